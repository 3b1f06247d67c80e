"""Which commands must not run side by side: those whose `results` may match one file."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement, product

from verifygen.globs import chars_of, expand_braces, part_tokens
from verifygen.runtime.model import Check

_MOST_COMPARISONS = 10_000  # for two globs with many braces; beyond it, they are taken to overlap


def exclusive_groups(checks: Sequence[Check]) -> tuple[tuple[int, ...], ...]:
    """Indexes of checks. Any two in one group could take each other's result files for their own."""
    users = defaultdict(set)
    for index, check in enumerate(checks):
        for glob in check.results:
            users[glob.text].add(index)
    groups = (users[a] | users[b] for a, b in combinations_with_replacement(users, 2) if may_overlap(a, b))
    return tuple(sorted({tuple(sorted(group)) for group in groups if len(group) > 1}))


def may_overlap(one: str, other: str) -> bool:
    """Whether some path matches both globs, on a disk that may ignore letter case."""
    ones, others = ([_parts(text) for text in expand_braces(glob)] for glob in (one, other))
    if len(ones) * len(others) > _MOST_COMPARISONS:
        return True
    return any(_overlap(a, b, "**", _names_overlap) for a, b in product(ones, others))


def _parts(glob: str) -> list[str]:
    return [part for part in glob.split("/") if part not in ("", ".")]


def _names_overlap(one: str, other: str) -> bool:
    ones, others = (["*" if token[0] == "*" else token for token in part_tokens(part)] for part in (one, other))
    return _overlap(ones, others, "*", _characters_overlap)


def _characters_overlap(one: str, other: str) -> bool:
    return one.lower() == other.lower() or bool(chars_of(one) & chars_of(other))


def _overlap(one: Sequence[str], other: Sequence[str], star: str, items_overlap: Callable[[str, str], bool]) -> bool:
    """Whether some sequence matches both. `star` matches any run of items. It searches pairs of positions."""
    seen, pending = set(), [(0, 0)]
    while pending:
        i, j = pending.pop()
        if (i, j) in seen or i > len(one) or j > len(other):
            continue
        seen.add((i, j))
        if star in (*one[i : i + 1], *other[j : j + 1]):
            pending += [(i + 1, j), (i, j + 1)]  # The star ends, or takes the other side's item.
        elif i < len(one) and j < len(other) and items_overlap(one[i], other[j]):
            pending.append((i + 1, j + 1))
    return (len(one), len(other)) in seen
