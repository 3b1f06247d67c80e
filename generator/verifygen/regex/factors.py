"""Finding a factor of a regex: something short that every match contains.

Each filter has its own idea of what it can look for, given as a `Head` function. This module tries
that function at every place that a match must pass through.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from verifygen.regex import ir
from verifygen.regex.views import EVERY_BYTE, folded_bytes, likelihood

# From the items that follow a place: options, one of which starts there, and the cost of using them.
Head = Callable[[tuple[ir.Node, ...]], tuple[tuple[str, ...], float]]

HEAD_ITEMS = 64
_FAR = 2000


class Lead(NamedTuple):
    """What can stand between the start of a match and its factor."""

    alphabet: frozenset[int] = frozenset()
    longest: float = 0

    def then(self, other: Lead) -> Lead:
        return Lead(self.alphabet | other.alphabet, self.longest + other.longest)

    def expected_length(self) -> float:
        return min(self.longest, 1 / max(1 - likelihood(self.alphabet), 1 / _FAR))


class Factor(NamedTuple):
    options: tuple[str, ...]
    cost: float
    lead: Lead


def _any_lead(leads: list[Lead]) -> Lead:
    return Lead(frozenset().union(*(lead.alphabet for lead in leads)), max(lead.longest for lead in leads))


def _lead(node: ir.Node) -> Lead:
    match node:
        case ir.Chars(chars):
            return Lead(folded_bytes(chars), 1)
        case ir.Backreference():
            return Lead(EVERY_BYTE, float("inf"))
        case ir.Look():
            return Lead()
        case ir.Choice() | ir.Conditional():
            return _any_lead([_lead(child) for child in ir.children(node)])
        case ir.Repeat(body, _, high):
            once = _lead(body)
            return Lead(once.alphabet, float("inf") if high is None else high and once.longest * high)
    total = Lead()
    for child in ir.children(node):
        total = total.then(_lead(child))
    return total


def unwrapped(node: ir.Node) -> tuple[ir.Node, ...]:
    """The node's items without the groups around them, which can only narrow what matches."""
    items: list[ir.Node] = []
    for item in ir.items_of(node):
        items += unwrapped(item.body) if isinstance(item, ir.Capture | ir.Atomic) else [item]
    return tuple(items)


def factors(node: ir.Node, head: Head, rank: Callable[[Factor], float]) -> Iterator[Factor]:
    """Factors from left to right. Inside a choice, `rank` picks one for each option; lower is better."""
    items, before = unwrapped(node), Lead()
    for index, item in enumerate(items):
        options, cost = head(items[index : index + HEAD_ITEMS])
        if options and all(options):
            yield Factor(options, cost, before)
        found: list[Factor] = []
        match item:
            case ir.Repeat(ir.Chars() as body, low, high):
                if 0 < low != high:  # Its last turns, with what follows: the end of `[ \t]+$`.
                    options, cost = head((ir.Repeat(body, low, low), *items[index + 1 : index + HEAD_ITEMS]))
                    found += [Factor(options, cost, _lead(item))] if options and all(options) else []
            case ir.Repeat(body, low) if low > 0:
                found += factors(body, head, rank)
            case ir.Look(body, back=0, negated=False):
                found += factors(body, head, rank)
            case ir.Choice(branches):
                best = [min(factors(branch, head, rank), key=rank, default=None) for branch in branches]
                if len(each := [factor for factor in best if factor]) == len(branches):
                    union = tuple(dict.fromkeys(option for factor in each for option in factor.options))
                    found.append(Factor(union, sum(f.cost for f in each), _any_lead([f.lead for f in each])))
        yield from (factor._replace(lead=before.then(factor.lead)) for factor in found)
        before = before.then(_lead(item))


def by_cost(factor: Factor) -> float:
    """Rounded, since Pythons add floats differently and all must choose the same factor."""
    return float(f"{factor.cost:.6g}")
