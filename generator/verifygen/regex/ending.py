r"""The filter for a pattern that is tied to the end of the text, such as `\n\n\Z`. Both runtimes use it.

It is an ERE that is matched against the end of the last few characters, as far back as they are ASCII and not NUL,
in lower case. In it, `^` stands for the point beyond which nothing is known: `\n\n\Z` gives `(^|(^|\n)\n)`.
"""

from __future__ import annotations

from verifygen.regex import ere, ir
from verifygen.regex.factors import unwrapped
from verifygen.regex.views import bracket, folded_bytes

_ANYTHING = ""
_MOST_ITEMS = 6
_MOST_TURNS = 4
_LONGEST = 200


def is_tied_to_end(node: ir.Node) -> bool:
    match unwrapped(node)[-1:]:
        case [ir.Anchor("end" | "last_line_end")]:
            return True
        case [ir.Choice(options)]:
            return all(map(is_tied_to_end, options))
    return False


def ending(node: ir.Node) -> str | None:
    regex = _after(_ANYTHING, node) if is_tied_to_end(node) else _ANYTHING
    if regex == _ANYTHING:
        return None
    # `$` also matches before the last line feed.
    has_dollar = any(isinstance(part, ir.Anchor) and part.place == "last_line_end" for part in ir.descendants(node))
    return regex + "\n?" * has_dollar


def _after(before: str, node: ir.Node) -> str:
    """Extend the ERE `before` by the node, so that it matches the end of a text that ends in both."""
    if len(before) > _LONGEST:
        before = _ANYTHING
    match node:
        case ir.Chars(chars):
            return f"(^|{before}{bracket(folded_bytes(chars))})"
        case ir.Look(ir.Chars(chars), back=1, negated=negated) if before == _ANYTHING:
            return _after(before, ir.Chars(~chars if negated else chars))
        case ir.Anchor() | ir.Boundary() | ir.Look():
            return before
        case ir.Capture() | ir.Atomic() | ir.Sequence():
            items = unwrapped(node)
            regex = before if len(items) <= _MOST_ITEMS else _ANYTHING
            for item in items[-_MOST_ITEMS:]:
                regex = _after(regex, item)
            return regex
        case ir.Choice(options):
            each = [_after(before, option) for option in options]
            return ere.either(each) if all(each) and sum(map(len, each)) <= 2 * _LONGEST else _ANYTHING
        case ir.Repeat():
            return _after_repeat(before, node)
    return _ANYTHING


def _after_repeat(before: str, node: ir.Repeat) -> str:
    body, low, high = node[:3]
    if (low, high) == (0, 1):
        return _after(before, ir.Choice((body, ir.Sequence(()))))
    is_known_in_full = low <= _MOST_TURNS and (high == low or isinstance(body, ir.Chars))
    regex = before if is_known_in_full else _ANYTHING
    for _ in range(min(low, _MOST_TURNS)):
        regex = _after(regex, body)
    if regex and high != low and isinstance(body, ir.Chars):
        regex += bracket(folded_bytes(body.chars)) + "*"
    return regex
