"""Holding a run to the tests that the baseline knows. known_tests.awk is its twin."""

from collections import Counter
from typing import List, NamedTuple, Optional, Tuple

from verifygen.runtime.commands.secrets import Secrets
from verifygen.runtime.files.baseline import Baseline
from verifygen.runtime.files.names import some_names
from verifygen.runtime.matching.patterns import compile_pattern
from verifygen.runtime.model import Check
from verifygen.runtime.testing.counts import Counts, as_quote
from verifygen.runtime.testing.results import Results
from verifygen.runtime.testing.sentences import (
    SAY_BASELINE_KNOWS,
    SAY_CANNOT_COUNT,
    SAY_FEWER_THAN_KNOWN,
    SAY_KNOWN_TESTS_GONE,
    SAY_KNOWN_TESTS_SKIPPED,
)
from verifygen.runtime.text import counted

_BY_NAME, _BY_NUMBER = "test", "tests"  # the kinds of entries


class Comparison(NamedTuple):
    problems: List[str]
    new_tests: int = 0


def known_test_entries(counts: Optional[Counts], results: Optional[Results]) -> Tuple[Tuple[str, str, int], ...]:
    if results:
        return tuple((_BY_NAME, name, times) for name, times in results.ran.items())
    return ((_BY_NUMBER, "", counts.passed + counts.failed),) if counts else ()


def compare_with_known(
    check: Check, baseline: Baseline, counts: Optional[Counts], results: Optional[Results], secrets: Secrets
) -> Comparison:
    """By name where both have names. A check that has gained or lost `results` is still held to the number."""
    names: Counter[str] = Counter()
    for name, times in baseline.entries(check.id, _BY_NAME).items():
        names[secrets.masked(name)] += times
    if results and names:
        return _compare_names(check, names, results)
    known = max(baseline.entries(check.id, _BY_NUMBER).get("", 0), sum(names.values()))
    if counts is None:
        reason = SAY_BASELINE_KNOWS.format(tests=counted(known, "test"))
        return Comparison([SAY_CANNOT_COUNT.format(reason=reason)] if known else [])
    ran = counts.passed + counts.failed
    if ran < known:
        return Comparison([SAY_FEWER_THAN_KNOWN.format(tests=counted(ran, "test"), known=known)])
    return Comparison([], ran - known)


def _compare_names(check: Check, known: "Counter[str]", results: Results) -> Comparison:
    may_skip = [compile_pattern(pattern, check.case_sensitive) for pattern in check.may_skip]
    lost = [name for name in known - results.ran if not any(regex.search(name) for regex in may_skip)]
    groups = {
        SAY_KNOWN_TESTS_GONE: [name for name in lost if name not in results.skipped],
        SAY_KNOWN_TESTS_SKIPPED: [name for name in lost if name in results.skipped],
    }
    problems = [sentence.format(names=_some_tests(names)) for sentence, names in groups.items() if names]
    return Comparison(problems, sum((results.ran - known).values()))


def _some_tests(names: List[str]) -> str:
    return some_names(as_quote(name.encode("utf-8", "surrogateescape")).encode() for name in names)
