"""Patterns that name something which the searched text never holds, such as a carriage return."""

from __future__ import annotations

from typing import Literal

from verifygen.regex import ir
from verifygen.regex.charset import END, CharSet
from verifygen.regex.needs import always_meets
from verifygen.regex.parse import parse

Unseen = Literal["carriage return", "byte order mark", "invalid byte", "wide character"]

_RETURN = CharSet.of(b"\r")
_SURROGATES = CharSet((0xD800, 0xE000))
_HIGH_BYTES = CharSet((0x80, 0x100))
_BEYOND_BYTES = CharSet((0x100, END))
_MARKS_AS_BYTES = (b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")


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
