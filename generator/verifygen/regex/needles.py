"""The filter in front of `re` in the Python runtime: literals, and runs of classes, that a match needs.

Both are sought in a file's text in UTF-8, folded to lower case, with a line feed added at each end.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from verifygen.regex import ere, ir
from verifygen.regex.charset import CharSet
from verifygen.regex.factors import by_cost, factors, unwrapped
from verifygen.regex.views import NUL, WIDE, folded_bytes, likelihood, unfolded_wide

_MOST_OPTIONS = 8
_MOST_GROUPS = 3
_LONGEST = 24
_SHORTEST_RUN = 4
_LONGEST_RUN = 10_000
_RARE_CLASS = 0.15
_LINE_FEED = ir.Chars(CharSet.of(b"\n"))


@cache
def _spellings(chars: CharSet) -> list[str]:
    codes, wide = folded_bytes(chars) - {WIDE}, unfolded_wide(chars)
    if len(codes) + len(wide) > _MOST_OPTIONS or NUL in codes or any(c >> 11 == 0x1B for c in wide):
        return []  # too many, NUL, or surrogates
    return [*map(chr, sorted(codes)), *(ere.byte_text(chr(code)) for code in wide)]


def _cost(literals: list[str]) -> float:
    """Each literal costs one pass over the file, and each false hit costs a run of `re`."""
    return sum(1 + 1e7 * 0.12 ** len(literal) for literal in literals)


def _with_anchors_as_line_feeds(items: tuple[ir.Node, ...]) -> Iterator[ir.Node]:
    for index, item in enumerate(items):
        if isinstance(item, ir.Anchor) and not item.is_start:
            yield _LINE_FEED
            return
        yield _LINE_FEED if isinstance(item, ir.Anchor) and index == 0 else item


def _head(items: tuple[ir.Node, ...]) -> tuple[tuple[str, ...], float]:
    best = literals = [""]
    for item in _with_anchors_as_line_feeds(items):
        if isinstance(item, ir.Anchor | ir.Boundary | ir.Look):
            continue
        atom, low, high = item[:3] if isinstance(item, ir.Repeat) else (item, 1, 1)
        if not isinstance(atom, ir.Chars):
            break
        for _ in range(min(low, _LONGEST)):
            literals = [start + end for start in literals for end in _spellings(atom.chars)]
            if not 0 < len(literals) <= _MOST_OPTIONS or len(literals[0]) > _LONGEST:
                return tuple(best), _cost(best)
            best = literals if _cost(literals) <= _cost(best) else best
        if high != low:
            break
    return tuple(best), _cost(best)


def needles(node: ir.Node) -> tuple[tuple[bytes, ...], ...]:
    """Groups of literals, the rarest first: a match holds one out of each."""
    groups: list[tuple[str, ...]] = []
    for factor in sorted(factors(node, _head, by_cost), key=by_cost):
        known = [literal for group in groups for literal in group]
        news = all(len(new) > 1 and not any(new[:3] in old for old in known) for new in factor.options)
        if not groups or (news and len(groups) < _MOST_GROUPS):
            groups.append(factor.options)
    return tuple(tuple(literal.encode("latin-1") for literal in group) for group in groups)


class _Run(NamedTuple):
    codes: frozenset[int]
    length: int


def _run(item: ir.Node) -> _Run | None:
    """The least run of characters that a class, or a repeat of one, matches."""
    match item:
        case ir.Repeat(ir.Chars(chars), low) if low > 0:
            return _Run(folded_bytes(chars), min(low, _LONGEST_RUN))
        case ir.Chars(chars) if not _spellings(chars):
            return _Run(folded_bytes(chars), 1)
    return None


def class_runs(node: ir.Node, has_needles: bool) -> tuple[tuple[bytes, int], ...]:
    r"""The rarest stretch such as \d{9} or \d{3}[a-f]+: for each class its bytes, with 0x80 for any wide character."""
    stretches = []
    for run, following in pairwise([*map(_run, unwrapped(node)), None]):
        if run is None:
            continue
        stretch = [run, following] if following and not following.codes & run.codes else [run]
        chance = math.prod(likelihood(codes) ** length for codes, length in stretch)
        is_long = sum(each.length for each in stretch) >= _SHORTEST_RUN
        if is_long or (not has_needles and chance < _RARE_CLASS):
            stretches.append((float(f"{chance:.6g}"), tuple((_members(codes), length) for codes, length in stretch)))
    return min(stretches)[1] if stretches else ()


def _members(codes: frozenset[int]) -> bytes:
    return bytes(sorted({WIDE: 0x80, NUL: 0}.get(code, code) for code in codes))
