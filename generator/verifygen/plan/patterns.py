"""A regex as the plan holds it, and what the spec's reader may ask about one."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Literal

from verifygen.regex import ir
from verifygen.regex.charset import END, CharSet
from verifygen.regex.ending import ending
from verifygen.regex.needles import class_runs, needles
from verifygen.regex.needs import always_meets
from verifygen.regex.parse import parse
from verifygen.runtime.matching.decoding import file_text
from verifygen.runtime.matching.model import Pattern
from verifygen.runtime.matching.patterns import Regex, matching_lines

Unseen = Literal["carriage return", "byte order mark", "invalid byte", "wide character"]

_RETURN = CharSet.of(b"\r")
_SURROGATES = CharSet((0xD800, 0xE000))
_HIGH_BYTES = CharSet((0x80, 0x100))
_BEYOND_BYTES = CharSet((0x100, END))
_MARKS_AS_BYTES = (b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")


def plan_pattern(text: str, case_sensitive: bool) -> Pattern:
    """The same under `raw`, since all that it holds is about the text, however that was read."""
    # No shell can hold NUL, so it is spelled out, with or without a backslash before it.
    text = re.sub(r"(\\\\)|\\?\0", lambda match: match[1] or r"\x00", text)
    node = parse(text, case_sensitive)
    atomic = any(isinstance(part, ir.Atomic) for part in ir.descendants(node))
    return Pattern(text, needles(node), class_runs(node), atomic, (ending(node) or "").encode("latin-1"))


def finds(pattern: str, example: str, case_sensitive: bool, raw: bool, allow: Sequence[str] = ()) -> bool:
    """Whether a check would find the pattern in a file that holds the example.

    Under `raw`, an example with no character beyond U+00FF stands for those bytes.
    """
    is_bytes = raw and max(example, default="") <= "\xff"
    data = example.encode("latin-1" if is_bytes else "utf-8", "surrogatepass")
    allowed = [Regex(each, case_sensitive) for each in allow]
    return any(matching_lines(Regex(pattern, case_sensitive), file_text(data, raw), allowed))


def unseen_need(pattern: str, raw: bool) -> Unseen | None:
    """What every match is meant to hold, though the text that is searched never has it."""
    if raw:
        node = parse(pattern, case_sensitive=False)
        return "wide character" if always_meets(node, lambda items: _is_among(items[0], _BEYOND_BYTES)) else None
    node = parse(pattern, case_sensitive=True)
    if always_meets(node, lambda items: _is_among(items[0], _RETURN)):
        return "carriage return"
    # Typed as they look, the bytes of a mark are a rule against text that was decoded twice.
    if always_meets(node, _is_mark) or (pattern.isascii() and always_meets(node, _is_mark_as_bytes)):
        return "byte order mark"
    return "invalid byte" if always_meets(node, _is_invalid_byte) else None


def _is_among(item: ir.Node, chars: CharSet) -> bool:
    return isinstance(item, ir.Chars) and bool(item.chars) and not item.chars - chars


def _is_mark(items: tuple[ir.Node, ...]) -> bool:
    return _is_among(items[0], CharSet.of([0xFEFF]))


def _is_mark_as_bytes(items: tuple[ir.Node, ...]) -> bool:
    return any(items[: len(mark)] == tuple(ir.Chars(CharSet.of([code])) for code in mark) for mark in _MARKS_AS_BYTES)


def _is_invalid_byte(items: tuple[ir.Node, ...]) -> bool:
    r"""`[\x80-\xff]` does match é in UTF-8, but whoever writes it means bytes."""
    return _is_among(items[0], _SURROGATES) or items[0] == ir.Chars(_HIGH_BYTES)
