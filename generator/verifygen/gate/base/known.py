"""Comparing what the base's baseline and today's know about one check."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from verifygen.runtime.files.baseline import Sections

Entries = Mapping[str, Mapping[str, int]]  # of one check in a baseline: by kind and key, a count

_FINDING_KINDS = ("finding", "finding-1")


def excused_findings(old: Entries, new: Entries) -> Counter[str]:
    """The findings that only `new` knows. A format 1 entry also excuses its key in format 2, but not the reverse."""
    known, known_in_format_1 = (Counter(old.get(kind, {})) for kind in _FINDING_KINDS)
    in_format_1 = Counter(new.get("finding-1", {})) - known_in_format_1
    return in_format_1 + (Counter(new.get("finding", {})) - known - known_in_format_1)


def dropped_tests(old: Entries, new: Entries) -> Counter[str]:
    """The tests that only `old` knows. Those that are known only by their number have an empty name."""
    kinds = (kind for kind in old if kind not in _FINDING_KINDS)
    return sum((Counter(old[kind]) - Counter(new.get(kind, {})) for kind in kinds), Counter())


def known_test_names(baseline: Sections) -> set[str]:
    return {name for entries in baseline.values() for name in dropped_tests(entries, {})}


def without_known_tests(baseline: Sections) -> Sections:
    return {
        check_id: {kind: counts for kind, counts in entries.items() if kind in _FINDING_KINDS}
        for check_id, entries in baseline.items()
    }
