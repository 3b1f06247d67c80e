"""Telling the patterns that verify.sh is slow on: those that none of its shortcuts help with."""

from __future__ import annotations

import re
import warnings

from verifygen.regex import ir
from verifygen.regex.ending import is_tied_to_end
from verifygen.regex.factors import unwrapped
from verifygen.regex.filters import grep_filters
from verifygen.regex.locator import locator
from verifygen.regex.needs import least_size

_ORDINARY_TEXT = """\
# Returns the price of all that is in a basket, with its tax.
def total_price(basket, tax_rate):
    subtotal = sum(item.price * item.count for item in basket)
    return round(subtotal * (1 + tax_rate), 2)
"""
_MANY_STOPS = 4


def is_slow_in_sh(node: ir.Node, raw: bool) -> bool:
    """Whether an ordinary text would pass every filter, and then stop the matcher in awk at least once in each line."""
    if unwrapped(node)[:1] == (ir.Anchor("start"),) or is_tied_to_end(node) or least_size(node):
        return False
    if ir.fewest(node) <= 1 and not any(isinstance(part, ir.Backreference) for part in ir.descendants(node)):
        return False  # Nearly each stop is a match, which ends the search in that line.
    with warnings.catch_warnings(action="ignore"):  # about brackets that hold [ or &&
        if not all(re.search(regex, _ORDINARY_TEXT, re.MULTILINE) for regex in grep_filters(node, raw)):
            return False
        start = locator(node)
        return start is None or len(re.findall(start.regex, _ORDINARY_TEXT.lower())) >= _MANY_STOPS
