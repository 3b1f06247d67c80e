"""The trial: the base's commands run on a copy of the work whose harness is the base's.

However a change edits its tests or their settings, it cannot affect this run. So work that passes here has broken
nothing that the base tested, and work that fails has changed what a test expects.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from verifygen.gate.base.changes import is_test_file
from verifygen.gate.base.checks import with_needs
from verifygen.gate.base.commit import BaseCommit
from verifygen.gate.base.harness import Division, Overlay
from verifygen.gate.base.known import dropped_tests
from verifygen.gate.base.rules import Rules
from verifygen.gate.copy.work_copy import WorkCopy, work_copy
from verifygen.gate.runs import CheckRun, TestNote
from verifygen.reports.rows import some_of
from verifygen.runtime.matching.patterns import compile_pattern
from verifygen.runtime.model import Plan, TestCase
from verifygen.runtime.testing.names import known_name
from verifygen.runtime.text import counted

_TOO_LITTLE_COVERAGE = re.compile(r"(?i)coverage.*(not (been )?(meet|met|reached)|less than|below)|below.*coverage")


@dataclass
class Trial:
    must_review: list[str] = field(default_factory=list)
    expectations: list[TestNote] = field(default_factory=list)  # those of the base that the work changed
    copy_failures: list[TestNote] = field(default_factory=list)  # of today's harness, which passes in the project
    renamed: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def run_trial(
    base: BaseCommit, rules: Rules, today: Rules, division: Division, in_place: Mapping[int, CheckRun]
) -> Trial:
    """`in_place` holds the runs of the base's checks in the project, by index. One that failed there is not tried."""
    trial, checks = Trial(), rules.plan.checks
    judged = [n for n, run in in_place.items() if checks[n].command and checks[n].required and run.passed]
    if not judged:
        return trial
    with work_copy(base) as copy:
        runs = _run(copy, division.base_harness, rules, judged)
        failed = [index for index in judged if not runs[index].passed]
        trial.warnings += () if failed else _unread_tests(copy, division.base_harness)
        for_todays_tests = rules._replace(baseline=today.baseline)
        # The base's tests cannot cover new code. Today's have to, under the base's threshold.
        if uncovered := [index for index in failed if _lacks_only_coverage(runs[index], rules, runs.values())]:
            measured = _run(copy, division.base_settings, for_todays_tests, judged)
            failed = [index for index in failed if not (index in uncovered and measured[index].passed)]
        # Is it the base's harness that fails, or the copy?
        controls = _run(copy, {}, for_todays_tests, failed) if failed else {}
    for index in failed:
        _add_failure(trial, runs[index], controls[index])
    _compare(trial, [(runs[index], in_place[index]) for index in judged if index not in failed])
    return trial


def _run(copy: WorkCopy, overlay: Overlay, rules: Rules, indexes: Sequence[int]) -> dict[int, CheckRun]:
    order = _with_builds(rules.plan, indexes)
    return dict(zip(order, copy.run(overlay, rules, [rules.plan.checks[index] for index in order]), strict=True))


def _with_builds(plan: Plan, indexes: Sequence[int]) -> list[int]:
    """Tests may run what a build made from them, whether or not they say so with `needs`."""
    builds = (index for index, check in enumerate(plan.checks) if check.command and check.kind == "build")
    no_commands = {index for index, check in enumerate(plan.checks) if not check.command}
    return with_needs(plan, [*indexes, *builds], leaving_out=no_commands)


def _lacks_only_coverage(run: CheckRun, rules: Rules, all_runs: Iterable[CheckRun]) -> bool:
    if run.failures() or not _TOO_LITTLE_COVERAGE.search(run.row.output):
        return False
    if run.counts is None:  # It may only read what another check measured.
        return run.check.kind != "test" and any(other.counts for other in all_runs)
    # A command that fails is not held to the known tests, so their number is compared here.
    known = dropped_tests(rules.baseline.get(run.check.id, {}), {}).total()
    return not run.counts["failed"] and run.counts["passed"] >= max(known, 1)


def _unread_tests(copy: WorkCopy, overlay: Overlay) -> Iterator[str]:
    """A command may leave some tests out, or run those of the project by a path that the copy could not redirect."""
    tests = [path for path in overlay if is_test_file(path) and (copy.project / path).is_file()]
    if tests and set(tests) <= set(copy.unread(overlay)) and copy.keeps_access_times():
        yield f"no command read the base's {some_of(tests)} in the copy, so the change to that was not tested"


def _add_failure(trial: Trial, run: CheckRun, control: CheckRun) -> None:
    if not control.passed:
        trial.copy_failures += _notes(control)
        trial.must_review.append(
            f"{run.check.id} cannot be tried with the base's harness, since it fails in a copy of the work "
            f"with today's harness too: {control.row.reason}"
        )
    elif run.row.entry["status"] == "fail" or not trial.expectations:  # One that is blocked only follows another.
        notes = _notes(run)
        trial.expectations += notes
        cause = some_of(list(dict.fromkeys(note["test"] for note in notes if note["test"]))) or run.row.reason
        trial.must_review.append(f"{run.check.id} fails with the base's harness: {cause}")


def _notes(run: CheckRun) -> list[TestNote]:
    failures = run.failures()
    return failures if any(note["message"] for note in failures) else [*failures, run.note("", run.end_of_output())]


def _compare(trial: Trial, pairs: Sequence[tuple[CheckRun, CheckRun]]) -> None:
    """Each pair is a check's run with the base's harness, and its run with today's. Both passed."""
    skipped = [note for there, today in pairs for note in _newly_skipped(there, today)]
    lost = [there.note(name, "") for there, today in pairs for name in _passing(there) - _passing(today)]
    lost = [note for note in lost if not any(note["test"] == other["test"] for other in skipped)]
    before, now = (sum(_number_passing(pair[side]) for pair in pairs if pair[0].counts) for side in (0, 1))
    if skipped:
        trial.expectations += skipped
        names = some_of([note["test"] for note in skipped])
        trial.must_review.append(f"tests that pass with the base's harness are skipped today: {names}")
    if now + len(skipped) < before:
        trial.expectations += (
            {**note, "message": "passes with the base's harness, and is gone today"} for note in lost
        )
        names = f": {some_of([note['test'] for note in lost])}" if lost else ""
        trial.must_review.append(f"{counted(now, 'test')} passed today, and {before} with the base's harness{names}")
    else:
        trial.renamed += (note["test"] for note in lost)


def _newly_skipped(there: CheckRun, today: CheckRun) -> Iterator[TestNote]:
    more_skipped = _names(today, today.tests("skipped")) - _names(there, there.tests("skipped"))
    for name in (_passing(there) - _passing(today)) & more_skipped:
        yield there.note(name, "passes with the base's harness, and is skipped today")


def _passing(run: CheckRun) -> Counter[str]:
    return _names(run, run.tests("passed"))


def _number_passing(run: CheckRun) -> int:
    return _passing(run).total() if run.lists_every_test else run.counts["passed"] if run.counts else 0


def _names(run: CheckRun, cases: Iterable[TestCase]) -> Counter[str]:
    """Without the tests that `may_skip` excuses."""
    excuses = [compile_pattern(pattern, run.check.case_sensitive) for pattern in run.check.may_skip]
    required = (case for case in cases if not any(e.search(case.name) or e.search(case.title) for e in excuses))
    return Counter(map(known_name, required))
