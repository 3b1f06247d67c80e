"""What every match of a regex must hold."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from verifygen.regex import ir
from verifygen.regex.charset import CharSet
from verifygen.regex.factors import unwrapped

_LINE_FEED = CharSet.of(b"\n")
_TELLING_LENGTH = 1000
_TELLING_LINE_FEEDS = 20


class LeastSize(NamedTuple):
    characters: int
    line_feeds: int


def least_size(node: ir.Node) -> LeastSize | None:
    """The size of the smallest text that can match, unless few files are smaller than that."""
    least = LeastSize(ir.fewest(node), ir.fewest(node, lambda chars: chars == _LINE_FEED))
    return least if least.characters >= _TELLING_LENGTH or least.line_feeds >= _TELLING_LINE_FEEDS else None


def always_meets(node: ir.Node, test: Callable[[tuple[ir.Node, ...]], bool]) -> bool:
    """Whether every way through the regex passes a place where `test` holds of the items that follow."""
    items = unwrapped(node)
    return any(test(items[index:]) or _always_meets_inside(item, test) for index, item in enumerate(items))


def _always_meets_inside(item: ir.Node, test: Callable[[tuple[ir.Node, ...]], bool]) -> bool:
    match item:
        case ir.Choice(options):
            return all(always_meets(option, test) for option in options)
        case ir.Repeat(body, low):
            return low > 0 and always_meets(body, test)
        case ir.Look(body, negated=False):
            return always_meets(body, test)
    return False
