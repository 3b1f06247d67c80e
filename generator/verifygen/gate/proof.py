"""`--prove`: a fix counts only if some test fails without it.

Today's harness runs on a copy whose other files are the base's. A test that fails there is run once more, on a copy of
the work as it is. If it passes then, the change is what makes the difference, and not the copy.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import TypedDict

from verifygen.gate.base.commit import BaseCommit
from verifygen.gate.base.harness import Division
from verifygen.gate.base.rules import Rules
from verifygen.gate.copy.work_copy import work_copy
from verifygen.gate.runs import CheckRun, TestNote
from verifygen.reports.rows import some_of
from verifygen.runtime.model import Check
from verifygen.runtime.testing.counts import MOST_FAILING
from verifygen.runtime.testing.names import known_name

_NO_TESTS = ("lint", "typecheck")  # kinds


class Proof(TypedDict):
    tests: list[TestNote]  # that fail without the change, and pass with it
    only_failed_to_load: bool  # none of them got as far as an assertion
    problem: str  # why there are none


def no_proof(problem: str) -> Proof:
    return Proof(tests=[], only_failed_to_load=False, problem=problem)


def prove(
    base: BaseCommit, today: Rules, division: Division, runs: Sequence[CheckRun], old_tests: Collection[str]
) -> Proof:
    """`runs` are today's, in the project. `old_tests` are the names that the base's baseline knows."""
    overlay = division.base_source
    commands = [runs[index] for index in today.plan.order if _may_prove(runs[index])]
    tests = {run.check.id for run in commands if run.counts or run.check.kind == "test"}
    tests = tests or {run.check.id for run in commands if run.check.kind == "custom"}
    if not tests:
        return no_proof("no check that runs tests has passed")
    if not overlay:
        return no_proof("nothing but the harness differs from the base, so there is no fix to prove")

    rules, checks = today._replace(baseline={}), _as_experiments([run.check for run in commands])
    with work_copy(base) as copy:
        failed = [run for run in copy.run(overlay, rules, checks) if run.check.id in tests and not run.passed]
        if not failed:
            return no_proof(_why_nothing_failed(copy.unread(overlay)))
        again = [check for check in checks if check.id not in tests or any(run.check is check for run in failed)]
        controls = [run for run in copy.run({}, rules, again) if run.check.id in tests]

    pairs = list(zip(failed, controls, strict=True))
    asserted = [note for without, control in pairs for note in _failed_tests(without, control)]
    # Old code may stop building under new settings or without a removed dependency. No test has shown anything then.
    loading = pairs if division.tests or not division.harness_files else []
    unloaded = [note for without, control in loading for note in _unloaded_tests(without, control, old_tests)]
    if asserted or unloaded:
        return Proof(tests=[*asserted, *unloaded][:MOST_FAILING], only_failed_to_load=not asserted, problem="")
    passed_in_place = {run.check.id for run in commands if run.passed}
    if control := next((run for run in controls if not run.passed and run.check.id in passed_in_place), None):
        cause = some_of([note["test"] for note in control.failures()]) or control.row.reason
        return no_proof(
            f"{control.check.id} fails in a copy of the work even with the change, so that is no proof: {cause}"
        )
    if without := next((run for run in failed if run.check.id in passed_in_place), None):
        return no_proof(f"{without.check.id} fails without the change, but no test does: {without.row.reason}")
    return no_proof("every test that fails without the change fails with it too")


def without_changed_tests(proof: Proof, expectations: Sequence[TestNote]) -> Proof:
    """A test that was rewritten to expect what the work does fails without the work, be that right or wrong."""
    changed = {(note["check"], note["test"]) for note in expectations}
    tests = [note for note in proof["tests"] if (note["check"], note["test"]) not in changed]
    if proof["tests"] and not tests:
        return no_proof("only tests whose expectations changed fail without it")
    return {**proof, "tests": tests}


def _may_prove(run: CheckRun) -> bool:
    """An optional check may fail for old reasons, and still hold the test of the fix."""
    is_usable = run.passed or bool(run.tests("passed"))
    return bool(run.check.command) and is_usable and bool(run.counts or run.check.kind not in _NO_TESTS)


def _as_experiments(checks: Sequence[Check]) -> list[Check]:
    """Only a test may make a check fail, or a build that it needs."""
    builds = {check.id for check in checks if check.kind == "build"}
    return [check._replace(min_tests=0, needs=tuple(builds.intersection(check.needs))) for check in checks]


def _why_nothing_failed(unread: Sequence[str]) -> str:
    if not unread:
        return "no test fails without the change"
    return (
        f"no test fails without the change. There is no sign that the tests read {some_of(unread)} in the copy: "
        "either none covers that, or an installed package or earlier build output takes its place"
    )


def _failed_tests(without: CheckRun, control: CheckRun) -> Iterator[TestNote]:
    passing = set(map(known_name, control.tests("passed"))) - set(map(known_name, control.tests("failed")))
    for case in without.tests("failed"):
        if known_name(case) in passing if control.lists_every_test else control.passed:
            yield without.note(case.name, case.message)
    # A command that names no test is one test itself.
    has_failure = without.counts["failed"] if without.counts else not control.counts
    if has_failure and control.passed and not any(case.status == "failed" for case in without.cases):
        yield without.note("", without.end_of_output())


def _unloaded_tests(without: CheckRun, control: CheckRun, old_tests: Collection[str]) -> Iterator[TestNote]:
    """Tests that never started, as when they use a function that the base lacks. The new ones stand for them all."""
    errors = [case for case in without.cases if case.status == "failed" and not case.is_test]
    if not (control.passed and control.counts) or not (errors or _stopped_early(without, control)):
        return
    started = {known_name(case) for case in without.cases if case.is_test}
    names = dict.fromkeys(map(known_name, control.tests("passed")))
    new = [name for name in names if name not in started and name not in old_tests] if old_tests else []
    cause = next((case.message for case in errors if case.message), without.end_of_output(most_lines=3))
    for number, name in enumerate(new or [case.name for case in errors] or [""]):
        yield without.note(name, "did not load or build" + ("" if number else f": {cause}"))


def _stopped_early(without: CheckRun, control: CheckRun) -> bool:
    if without.counts is None or control.counts is None:
        return without.counts is None
    return (
        not (without.counts["failed"] or without.counts["skipped"])
        and without.counts["passed"] < control.counts["passed"]
    )
