"""A YAML file's text, and the way from a node back to the characters that were typed."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_left, bisect_right
from functools import cached_property

from yaml import Node, ScalarNode

from verifygen.span import Span as Span

EXCERPT_REACH = 100  # characters shown on either side of the caret

_PROPERTIES = r"(?:[&!]\S*\s+(?:#.*\s+)*)*"
_OPENING = {"'": "'", '"': '"', "|": r".*?[\r\n]", ">": r".*?[\r\n]"}
# One match for each visible character of a scalar's value. The first group is white space in disguise.
_CHARACTER = {
    "'": r"''|\S",
    '"': r"(\\(?:[\stnvfrN_LP]|(?:x|u00|U000000)(?i:0[9a-d]|20|85|a0)))|\\(?:x..|u....|U........|.)|\S",
}


def span_of(node: Node) -> Span:
    return Span(node.start_mark.index, node.end_mark.index)


class Source:
    def __init__(self, name: str, text: str = "") -> None:
        self.name = name
        self.text = text
        # For a scalar's visible characters: their offsets in its value, and where they were typed.
        self._visible: dict[ScalarNode, tuple[list[int], list[tuple[int, int]]]] = {}

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer(r"\r\n?|\n", self.text))]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, in characters, counted from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def around(self, offset: int, reach: int = 1000) -> tuple[str, str]:
        """The text of an offset's line before it, and from it on, at most `reach` characters each."""
        _, column = self.position(offset)
        before = self.text[offset - min(column - 1, reach) : offset]
        return before, re.split(r"[\r\n]", self.text[offset : offset + reach], maxsplit=1)[0]

    def typed(self, node: Node) -> str:
        return self.text[slice(*span_of(node))]

    def inside(self, node: ScalarNode, start: int, end: int | None = None) -> Span:
        """Where `node.value[start:end]` was typed; one character if there is no `end`.

        Folding and indentation change only white space, so the nth visible character of the value is
        the nth one typed, once each escape counts as one.
        """
        if node not in self._visible:
            self._visible[node] = (
                [char.start() for char in re.finditer(r"\S", node.value)],
                self._typed_characters(node),
            )
        offsets, typed = self._visible[node]
        first = bisect_left(offsets, start)
        last = max(first, bisect_left(offsets, end or start) - 1)
        if first >= len(typed):
            return span_of(node)
        return Span(typed[first][0], typed[min(last, len(typed) - 1)][1])

    def _typed_characters(self, node: ScalarNode) -> list[tuple[int, int]]:
        style, whole = node.style or "", span_of(node)
        opening = re.compile(_PROPERTIES + _OPENING.get(style, "")).match(self.text, *whole)
        if opening is None:
            return []
        matches = re.compile(_CHARACTER.get(style, r"\S")).finditer(self.text, opening.end(), whole.end)
        return [match.span() for match in matches if not match.lastindex]

    def excerpt(self, span: Span) -> tuple[str, str]:
        """The line on which a span starts, fit for a terminal, and the carets to print below it."""
        before, after = self.around(span.start, EXCERPT_REACH + 1)
        if len(before) > EXCERPT_REACH:
            before = "..." + before[-EXCERPT_REACH // 2 :]
        if len(after) > EXCERPT_REACH:
            after = after[:EXCERPT_REACH] + "..."
        marked = printable(after[: span.end - span.start].rstrip(" "))
        return printable(before + after).rstrip(), " " * _width(printable(before)) + "^" * max(1, _width(marked))


def printable(text: str) -> str:
    """Text with tabs as spaces, and with what a terminal would hide or obey spelt out, as in <U+00A0>."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else f"<U+{ord(char):04X}>" for char in text.replace("\t", "    "))


def _width(text: str) -> int:
    """Columns on a terminal: none for a combining mark, two for a wide character."""
    if text.isascii():
        return len(text)
    spacing = [char for char in text if unicodedata.category(char) not in ("Mn", "Me")]
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)
