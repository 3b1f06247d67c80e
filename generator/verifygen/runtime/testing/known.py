"""Holding a run to the tests that the baseline knows, and updating them. known_tests.awk is its twin."""

from collections import Counter
from typing import Callable, Dict, Iterator, List, Mapping, NamedTuple, Optional, Sequence, Set, Tuple

from verifygen.runtime.commands.secrets import Secrets
from verifygen.runtime.commands.sentences import SAY_MASK
from verifygen.runtime.files.baseline import Baseline
from verifygen.runtime.files.names import some_names
from verifygen.runtime.matching.patterns import compile_pattern
from verifygen.runtime.model import Check, TestCase
from verifygen.runtime.testing.counts import Counts, as_quote
from verifygen.runtime.testing.names import fits_mask, known_name, storable_name
from verifygen.runtime.testing.sentences import (
    SAY_BASELINE_KNOWS,
    SAY_CANNOT_COUNT,
    SAY_FEWER_CASES,
    SAY_FEWER_THAN_KNOWN,
    SAY_KNOWN_TESTS_GONE,
    SAY_KNOWN_TESTS_SKIPPED,
)
from verifygen.runtime.text import counted

# The kinds of entries. A runner words a name differently in JUnit and in its output, so those are kept apart.
FROM_RESULTS, FROM_OUTPUT, _FORMAT_1, _BY_NUMBER = "test", "test-printed", "test-1", "tests"
_BY_NAME = (_FORMAT_1, FROM_RESULTS, FROM_OUTPUT)


class TestRun(NamedTuple):
    counts: Optional[Counts]
    kind: str = ""  # FROM_RESULTS or FROM_OUTPUT if `cases` holds every test
    cases: Sequence[TestCase] = ()
    short_names: Sequence[str] = ()  # of each case in JUnit, its class and title, as format 1 stored them


class Comparison(NamedTuple):
    problems: List[str]
    new_tests: int = 0


class _Tally(NamedTuple):
    ran: "Counter[str]"
    skipped: Set[str]


def known_test_entries(
    check: Check, baseline: Baseline, run: TestRun, succeeded: bool, secrets: Secrets
) -> Tuple[Tuple[str, str, int], ...]:
    """A run that failed or was not counted may have stopped early, so it adds tests and forgets none."""
    entries: List[Tuple[str, str, int]] = []
    if not (succeeded and run.counts):
        for kind in (*_BY_NAME, _BY_NUMBER):
            entries += [(kind, name, times) for name, times in baseline.entries(check.id, kind).items()]
    if run.kind:
        names = Counter(storable_name(case, secrets) for case in _required(check, run) if case.status != "skipped")
        entries += [(run.kind, name, times) for name, times in names.items()]
    elif run.counts and not any(kind in _BY_NAME for kind, _, _ in entries):
        entries.append((_BY_NUMBER, "", run.counts.passed + run.counts.failed))
    return tuple(entries)


def compare_with_known(check: Check, baseline: Baseline, run: TestRun, secrets: Secrets) -> Comparison:
    """By name where the run has names of the same kind as the baseline, and otherwise by number."""
    may_skip = _may_skip(check)
    known_number = baseline.entries(check.id, _BY_NUMBER).get("", 0)
    lost: Dict[str, Set[bytes]] = {SAY_KNOWN_TESTS_GONE: set(), SAY_KNOWN_TESTS_SKIPPED: set()}
    new_by_name: List[int] = []
    for kind in _BY_NAME:
        known: Mapping[str, int] = baseline.entries(check.id, kind)
        if known and kind == run.kind:
            tally = _tally([(known_name(case), case.status) for case in _required(check, run)])
            found = _times_found(known, tally.ran)
        elif known and kind == _FORMAT_1 and run.kind == FROM_RESULTS:
            known, tally = _as_format_1(known, run, secrets)
            found = {name: min(times, tally.ran[name]) for name, times in known.items()}
        else:
            known_number = max(known_number, sum(known.values()))
            continue
        for name, times in known.items():
            if found[name] < times and not may_skip(name):
                sentence = SAY_KNOWN_TESTS_SKIPPED if name in tally.skipped else SAY_KNOWN_TESTS_GONE
                lost[sentence].add(_lost_test(name, found[name], times))
        new_by_name.append(sum(tally.ran.values()) - sum(found.values()))

    by_number = _compare_number(known_number, run.counts)
    problems = [sentence.format(names=some_names(names)) for sentence, names in lost.items() if names]
    return Comparison(problems + by_number.problems, min(new_by_name, default=by_number.new_tests))


def _compare_number(known: int, counts: Optional[Counts]) -> Comparison:
    if counts is None:
        reason = SAY_BASELINE_KNOWS.format(tests=counted(known, "test"))
        return Comparison([SAY_CANNOT_COUNT.format(reason=reason)] if known else [])
    ran = counts.passed + counts.failed
    if ran < known:
        return Comparison([SAY_FEWER_THAN_KNOWN.format(tests=counted(ran, "test"), known=known)])
    return Comparison([], ran - known)


def _may_skip(check: Check) -> Callable[[str], bool]:
    regexes = [compile_pattern(pattern, check.case_sensitive) for pattern in check.may_skip]
    return lambda name: any(regex.search(name) for regex in regexes)


def _required(check: Check, run: TestRun) -> Iterator[TestCase]:
    """Those that `may_skip` matches are neither stored nor counted, or one could stand in for another case."""
    may_skip = _may_skip(check)
    for case, short_name in zip(run.cases, run.short_names or [case.title for case in run.cases]):
        if case.is_test and not may_skip(case.name) and not may_skip(short_name):
            yield case


def _tally(statuses: Sequence[Tuple[str, str]]) -> _Tally:
    ran = Counter(name for name, status in statuses if status != "skipped")
    return _Tally(ran, {name for name, status in statuses if status == "skipped"})


def _as_format_1(known: Mapping[str, int], run: TestRun, secrets: Secrets) -> Tuple[Mapping[str, int], _Tally]:
    """Format 1 compared whole names, each masked with the secrets of the present run."""
    masked: Counter[str] = Counter()
    for name, times in known.items():
        masked[secrets.masked(name)] += times
    return masked, _tally([(secrets.masked(name), case.status) for name, case in zip(run.short_names, run.cases)])


def _times_found(known: Mapping[str, int], ran: "Counter[str]") -> Dict[str, int]:
    """A name with a mask also takes the tests that fit it, unless their own name accounts for them."""
    surplus = ran - Counter(known)
    found = {}
    for name, times in known.items():
        fitting = sum(surplus[other] for other in surplus if fits_mask(name, other)) if SAY_MASK in name else 0
        found[name] = min(times, ran[name] + fitting)
    return found


def _lost_test(name: str, found: int, known: int) -> bytes:
    quote = as_quote(name.encode("utf-8", "surrogateescape"))
    return (SAY_FEWER_CASES.format(test=quote, lost=known - found, known=known) if found else quote).encode()
