"""The filters in front of the awk matcher. Each may let too much through, and never too little."""

from __future__ import annotations

import math
import re
import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from verifygen.regex import ere, ir
from verifygen.regex.charset import ASCII, CharSet
from verifygen.regex.factors import Factor, by_cost, factors, unwrapped
from verifygen.regex.views import NUL, bracket, folded_bytes, likelihood

_ANY_HIGH_BYTES = "[\x80-\xff]*"
_BYTES = CharSet((0, 256))
_MOST_SPELLED_OUT = 4
_LF, _CR = b"\n\r"
_MOST_OPTIONS = 64
_DEEPEST = 4
_LINE_BREAK_CHANCE = 0.03


class _Piece(NamedTuple):
    """Part of an ERE. What follows it goes between `opening` and `closing`."""

    opening: str
    chance: float
    width: float
    closing: str = ""
    escape: float = 0  # the chance of matching without what follows
    whole: bool = True  # false if it stops short of its item's end, so that nothing may follow


_STOP = _Piece("", 1, 0, whole=False)


class _Dialect(ABC):
    """Turns the start of a sequence into an ERE that matches a start of whatever the sequence matches."""

    budget: float
    line_start: str
    line_end: str
    least_with_escape: float  # A long word before an escape may still be a common one, such as `import`.

    @abstractmethod
    def repeat(self, chars: CharSet, low: int, high: int | None, room: float) -> _Piece: ...

    def head(self, items: tuple[ir.Node, ...]) -> tuple[tuple[str, ...], float]:
        piece = self.chain(items, self.budget, 0)
        if piece.opening and isinstance(items[0], ir.Anchor) and items[0].is_start:
            piece = piece._replace(opening=self.line_start + piece.opening, chance=piece.chance * _LINE_BREAK_CHANCE)
        return (piece.opening,) if piece.chance < 0.5 else (), piece.chance

    def chain(self, items: tuple[ir.Node, ...], room: float, depth: int) -> _Piece:
        pieces = []
        for item in items:
            piece = self.piece(item, room, depth) if room > 0 and depth < _DEEPEST else _STOP
            pieces.append(piece)
            room -= piece.width
            if not piece.whole:
                break
        whole = all(piece.whole and not piece.closing for piece in pieces)
        # At the end, what may match nothing or anything says nothing.
        while not whole and pieces and (pieces[-1].closing or pieces[-1].chance >= 1):
            pieces.pop()
        text, chance = "", 1.0
        for piece in reversed(pieces):
            text, chance = piece.opening + text + piece.closing, min(piece.escape + piece.chance * chance, 1)
        if any(piece.closing for piece in pieces):
            chance = max(chance, self.least_with_escape)
        return _Piece(text, chance, sum(piece.width for piece in pieces), whole=whole)

    def piece(self, item: ir.Node, room: float, depth: int) -> _Piece:
        match item:
            case ir.Anchor("line_end" | "last_line_end" | "end"):
                return _Piece(self.line_end, _LINE_BREAK_CHANCE, 1, whole=False)
            case ir.Anchor() | ir.Boundary() | ir.Look():
                return _Piece("", 1, 0)
            case ir.Chars(chars):
                return self.repeat(chars, 1, 1, room)
            case ir.Repeat(ir.Chars(chars), low, high):
                return self.repeat(chars, low, high, room)
            case ir.Repeat(body, 0, 1):
                return self.piece(ir.Choice((body, ir.Sequence(()))), room, depth)
            case ir.Repeat(body, low) if low > 0:
                return self.chain(unwrapped(body), room, depth + 1)._replace(whole=False)
            case ir.Choice(options) if len(options) <= _MOST_OPTIONS:
                each = [self.chain(unwrapped(option), room, depth + 1) for option in options]
                text, chance = ere.either(piece.opening for piece in each), sum(piece.chance for piece in each)
                return _Piece(text, chance, max(p.width for p in each), whole=all(p.whole for p in each))
        return _STOP


class _Locator(_Dialect):
    """For awk, over the folded text: no intervals, and bounded in length, so that it can be sought block by block."""

    budget = 24
    line_start = "(^|\n)"  # which is why the matcher also tries the place after a hit
    line_end = "(\n|$)"
    least_with_escape = 0

    def repeat(self, chars: CharSet, low: int, high: int | None, room: float) -> _Piece:
        codes = folded_bytes(chars)
        atom, chance = bracket(codes), likelihood(codes)
        # It takes many of a wide class to say anything. Even so, a locator fits in the overlap of two blocks.
        width = 0.12 if chance > 0.9 and low > self.budget else 1
        if low:
            count = min(low, math.ceil(room / width))
            return _Piece(atom * count, _run_chance(codes, count), count * width, whole=high == count)
        if high is not None and high <= 2:
            return _Piece(f"{atom}?" * high, 1, high)
        if chance > 0.5:
            return _STOP
        return _Piece(f"({atom * 2}|{atom}?", 1, 2, closing=")", escape=0.1 if ord(" ") in codes else chance**2)

    def chain(self, items: tuple[ir.Node, ...], room: float, depth: int) -> _Piece:
        return super().chain(tuple(part for item in items for part in _certain_first(item)), room, depth)


def _run_chance(codes: frozenset[int], count: int) -> float:
    """Hashes and long names are far more common than chance would have it, and one of them stops the matcher often."""
    chance = likelihood(codes)
    if sum(bytes([code]).isalpha() for code in codes) < 6 or chance > 0.9:
        return chance**count
    return max(chance ** (count if chance < 0.5 else count**0.6), 5e-3)


def _certain_first(item: ir.Node) -> tuple[ir.Node, ...]:
    """x{2,5} as x{2} and x{0,3}."""
    if isinstance(item, ir.Repeat) and isinstance(item.body, ir.Chars) and 0 < item.low != item.high:
        rest = None if item.high is None else item.high - item.low
        return ir.Repeat(item.body, item.low, item.low), ir.Repeat(item.body, 0, rest)
    return (item,)


class _Grep(_Dialect):
    """For `grep -E` over a file as it was saved, one line at a time.

    Both cases are spelled out, because with -i some greps turn a range such as [_-~] to upper case.
    """

    budget = 48
    least_with_escape = 5e-4

    def __init__(self, raw: bool) -> None:
        self.raw = raw
        self.line_start = "^" if raw else f"(^|\r){_ANY_HIGH_BYTES}"
        self.line_end = "$" if raw else "(\r|$)"

    def repeat(self, chars: CharSet, low: int, high: int | None, room: float) -> _Piece:
        codes = folded_bytes(chars)
        once, often = _raw_atoms(chars) if self.raw else _utf8_atoms(chars)
        chance, count = likelihood(codes), min(low, math.ceil(room))
        # BusyBox ends a line at NUL too. The rest of a match may then be on the next line.
        if codes & {_LF, NUL}:
            if high != 1 and chance > 0.9:
                return _STOP
            if not once:
                return _Piece(self.line_end, 0.9, 1, whole=False) if low else _STOP
            if high == low == 1:
                return _Piece(f"({self.line_end}|{once}", chance, 1, closing=")", escape=0.002)
            return _Piece(f"{often}*({self.line_end}|", 1, 1, closing=")", escape=0.002)
        if not once:
            return _STOP
        text = once * count if count < 2 else f"({once}){{{count}}}"
        chance **= count if chance < 0.5 else count**0.6  # Long names are far more common than chance would have it.
        if high == count or count >= room:
            return _Piece(text, chance, count, whole=high == count)
        return _Piece(f"{text}{often}*", chance, count + 1)


def _byte_among(codes: Iterable[int]) -> str:
    """No regex can hold NUL or a line feed, so a set with NUL is written by what it lacks."""
    members = set(codes) - {_LF}
    if 0 in members:
        return ere.none_of(set(range(256)) - members - {_LF})
    return ere.one_of(members) if members else ""


def _raw_atoms(chars: CharSet) -> tuple[str, str]:
    atom = _byte_among(chars & _BYTES)
    return atom, atom


@cache
def _utf8_atoms(chars: CharSet) -> tuple[str, str]:
    """EREs for one member and, before a star, for many.

    A member is its first byte, and then any high bytes: they are its own, or invalid and dropped before matching.
    """
    narrow, wide = set(chars & ASCII) - {_LF, _CR}, chars - ASCII
    if not narrow and not wide:
        return "", ""
    is_literal = not narrow and len(wide) <= _MOST_SPELLED_OUT
    start = ere.utf8(wide) if is_literal else _byte_among(narrow | ere.first_bytes(wide))
    return start and start + _ANY_HIGH_BYTES, _byte_among(narrow | set(range(128, 256)))


def grep_filter(node: ir.Node, raw: bool) -> str | None:
    """An ERE that some line of every matching file matches, unless the file is UTF-16."""
    regexes = ("|".join(factor.options) for factor in sorted(factors(node, _Grep(raw).head, by_cost), key=by_cost))
    with warnings.catch_warnings(action="ignore"):
        # One that takes an empty line says nothing, and would lose the empty file, which has no line.
        return next((regex for regex in regexes if not re.search(regex, "")), None)


class Locator(NamedTuple):
    """A match starts where `regex` does, or up to `reach` characters of `lead` before."""

    regex: str
    lead: str
    reach: int


def _attempts(factor: Factor) -> float:
    """How often the matcher would be started. Past a point, rarer is no better than nearer."""
    return float(f"{max(factor.cost, 1e-9) * (1 + factor.lead.expected_length()):.6g}")


def locator(node: ir.Node) -> Locator | None:
    best = min(factors(node, _Locator().head, _attempts), key=_attempts, default=None)
    if best is None or _attempts(best) >= 1:
        return None
    return Locator("|".join(best.options), bracket(best.lead.alphabet), int(min(best.lead.longest, 1e9)))
