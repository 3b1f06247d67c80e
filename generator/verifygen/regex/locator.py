"""The regex with which awk skips to the places where a match can start. It may stop too often, never too seldom."""

from __future__ import annotations

import math
from typing import NamedTuple

from verifygen.regex import ere, ir
from verifygen.regex.charset import CharSet
from verifygen.regex.dialect import LONG_RUN, STOP, Dialect, Piece, width_in_run
from verifygen.regex.factors import Factor, factors, unwrapped
from verifygen.regex.views import bracket, folded_bytes, likelihood


class _Awk(Dialect):
    """For awk, over the folded text: no intervals, and bounded in length, so that it can be sought block by block."""

    budget = 24
    line_start = "(^|\n)"  # which is why the matcher also tries the place after a hit
    line_end = "(\n|$)"
    least_with_escape = 0

    def repeat(self, chars: CharSet, low: int, high: int | None, room: float) -> Piece:
        codes = folded_bytes(chars)
        atom, chance = bracket(codes), likelihood(codes)
        width = width_in_run(codes, low)  # Even at its least, a locator fits in the overlap of two blocks.
        if low:
            count = min(low, math.ceil(room / width))
            return Piece(atom * count, _run_chance(codes, count), count * width, whole=high == count)
        if high is not None and high <= 2:
            return Piece(f"{atom}?" * high, 1, high)
        if chance > 0.5:
            return STOP
        return Piece(f"({atom * 2}|{atom}?", 1, 2, closing=")", escape=0.1 if ord(" ") in codes else chance**2)

    def chain(self, items: tuple[ir.Node, ...], room: float, depth: int) -> Piece:
        return super().chain(tuple(part for item in items for part in _certain_first(item)), room, depth)


def _run_chance(codes: frozenset[int], count: int) -> float:
    """The chance of `count` such characters in a row. Hashes and long names make runs of letters fairly common."""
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


class Locator(NamedTuple):
    """A match starts where `regex` does, or up to `reach` characters of `lead` before."""

    regex: str
    lead: str
    reach: int
    attempts: float  # a rough guess at how often the matcher is started, for each character of a text


def _attempts(factor: Factor) -> float:
    """How often the matcher would be started. Among very rare factors, the one with the shortest lead wins."""
    return float(f"{max(factor.cost, 1e-9) * (1 + factor.lead.expected_length()):.6g}")


def locator(node: ir.Node) -> Locator | None:
    best = min(factors(_with_line_start(node), _Awk().head, _attempts), key=_attempts, default=None)
    if best is None or _attempts(best) >= 1:
        return None
    reach = int(min(best.lead.longest, 1e9))
    return Locator(ere.either(best.options), bracket(best.lead.alphabet), reach, _attempts(best))


def _with_line_start(node: ir.Node) -> ir.Node:
    """The first match of `.{121}` in a line is at its start. Seeking it from every place would take quadratic time."""
    match unwrapped(node):
        case [ir.Repeat(ir.Chars(chars), low)] if chars == ~CharSet.of(b"\n") and low > LONG_RUN:
            return ir.sequence([ir.Anchor("line_start"), node])
        case [ir.Repeat(_, _, None) as run, ir.Anchor("line_end")] if _with_line_start(run) != run:
            return ir.sequence([ir.Anchor("line_start"), node])
    return node
