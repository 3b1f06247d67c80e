"""EREs whose match proves that the pattern is in a file, so that the matcher need not read it.

The opposite of a filter: a proof may miss matches, and never invents one. It keeps to ASCII.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from verifygen.regex import ere, ir
from verifygen.regex.charset import ASCII, CharSet

_LARGEST = 400  # characters, with repeats spelled out: grep is slow to build more
_MOST_TURNS = 32
_MOST_SPELLED_TURNS = 3
_PLAIN = ASCII - CharSet.of(b"\0")
_IN_A_LINE = _PLAIN - CharSet.of(b"\n")
_RETURN = CharSet.of(b"\r")


class _Part(NamedTuple):
    regex: str
    size: int


@dataclass(frozen=True)
class _Prover:
    """For one view of a file: a line of it, its first bytes or its last."""

    usable: CharSet
    openings: Mapping[str, str]  # the EREs of the anchors that may open a pattern, and of a "boundary" with no gap
    closings: Mapping[str, str]
    has_intervals: bool = False

    def proof(self, node: ir.Node) -> str | None:
        part = self._prove(node, is_first=True, is_last=True)
        return part.regex if part and part.regex else None

    def _prove(self, node: ir.Node, is_first: bool = False, is_last: bool = False) -> _Part | None:
        match node:
            case ir.Chars(chars) if members := list(chars & self.usable):
                return _Part(ere.one_of(members), 1)
            case ir.Anchor(place) if is_first and place in self.openings:
                return _Part(self.openings[place], 1)
            case ir.Anchor(place) if is_last and place in self.closings:
                return _Part(self.closings[place], 1)
            case ir.Capture(_, body):
                return self._prove(body, is_first, is_last)
            case ir.Choice(options):
                parts = [part for option in options if (part := self._prove(option, is_first, is_last))]
                return _sized(ere.either(part.regex for part in parts), parts) if parts else None
            case ir.Repeat(body, low, high):
                # A repeat at either end of the pattern can be cut to its least count.
                return self._repeat(body, low, low if is_first or is_last else high)
            case ir.Sequence(items):
                each = [self._item(items, index, is_first, is_last) for index in range(len(items))]
                parts = [part for part in each if part]
                return _sized("".join(part.regex for part in parts), parts) if len(parts) == len(items) else None
        return None

    def _repeat(self, body: ir.Node, low: int, high: int | None) -> _Part | None:
        once = self._prove(body)
        if not once or not once.regex or high == 0:
            return _Part("", 0) if low == 0 else None
        if low >= 200:  # BSD counts up to 255.
            return None
        atom = once.regex if isinstance(body, ir.Chars) else f"({once.regex})"
        if high is None and not self.has_intervals and not isinstance(body, ir.Chars):
            high = low + 1  # mawk can take exponential time over a star within a star.
        if high is None:
            return _sized(self._turns(atom, low, low) + atom + "*", [once] * (low + 1))
        high = min(high, low + (_MOST_TURNS if self.has_intervals else _MOST_SPELLED_TURNS))
        return _sized(self._turns(atom, low, high), [once] * high)

    def _turns(self, atom: str, low: int, high: int) -> str:
        if self.has_intervals and high > 1:
            return f"{atom}{{{low}}}" if low == high else f"{atom}{{{low},{high}}}"
        return atom * low + f"{atom}?" * (high - low)

    def _item(self, items: tuple[ir.Node, ...], index: int, is_first: bool, is_last: bool) -> _Part | None:
        item = items[index]
        is_first, is_last = is_first and index == 0, is_last and index == len(items) - 1
        if not (isinstance(item, ir.Boundary) and not item.negated and (is_first or is_last)):
            return self._prove(item, is_first, is_last)
        neighbour = items[1 if is_first else -2]
        if isinstance(neighbour, ir.Repeat) and neighbour.low > 0:
            neighbour = neighbour.body
        if not isinstance(neighbour, ir.Chars) or (neighbour.chars & ASCII) - item.word:
            return None
        gap = ere.one_of(list((self.usable | _RETURN) - item.word))
        edge = (self.openings if is_first else self.closings).get("boundary")
        return _Part(f"({edge}|{gap})" if edge else gap, 1)


def _sized(regex: str, parts: list[_Part]) -> _Part | None:
    size = sum(part.size for part in parts)
    return _Part(regex, size) if size <= _LARGEST else None


class LineProof(NamedTuple):
    regex: str
    needs_whole_lines: bool  # It does not hold if grep takes NUL for a line's end, as some do.


def line_proof(node: ir.Node, raw: bool) -> LineProof | None:
    """For grep, over a file as it was saved."""
    usable = _IN_A_LINE if raw else _IN_A_LINE - _RETURN
    openings = {"line_start": "^", "boundary": "^"}
    closings = {"line_end": "$" if raw else "\r?$", "boundary": "$"}
    regex = _Prover(usable, openings, closings, has_intervals=True).proof(node)
    unanchored = _Prover(usable, {"boundary": "^"}, {"boundary": "$"}, has_intervals=True).proof(node)
    return LineProof(regex, regex != unanchored) if regex else None


def start_proof(node: ir.Node) -> str | None:
    """For awk, over the start of the text."""
    return _Prover(_PLAIN, {"start": "^", "line_start": "(^|\n)", "boundary": "^"}, {"line_end": "\n"}).proof(node)


def end_proof(node: ir.Node) -> str | None:
    """For awk, over the end of the text."""
    closings = {"end": "$", "last_line_end": "\n?$", "line_end": "(\n|$)", "boundary": "$"}
    return _Prover(_PLAIN, {"line_start": "\n"}, closings).proof(node)
