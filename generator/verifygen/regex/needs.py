"""What every match of a regex must hold."""

from __future__ import annotations

from collections.abc import Callable

from verifygen.regex import ir
from verifygen.regex.factors import unwrapped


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
