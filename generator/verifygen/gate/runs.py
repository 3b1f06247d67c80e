"""What the gate knows about one run of one check, and how it runs checks of its own choice."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypedDict

from verifygen.errors import CannotRun
from verifygen.evidence.recheck import plan_of
from verifygen.gate.base.rules import Rules
from verifygen.reports.rows import Row, rows_of
from verifygen.runtime.commands.excerpt import shown_line
from verifygen.runtime.commands.secrets import secrets_of
from verifygen.runtime.files.baseline import baseline_bytes
from verifygen.runtime.files.project import Scope
from verifygen.runtime.files.walk import TEMPORARY_PREFIX
from verifygen.runtime.host import HOST
from verifygen.runtime.model import Check, Options, Plan, Report, TestCase, Tests
from verifygen.runtime.run import run_with_outcomes
from verifygen.runtime.testing.counts import MOST_FAILING
from verifygen.summaries.failure_text import with_failure_text

MOST_OUTPUT_LINES = 20
_MOST_BYTES_OF_A_LOG = 10_000_000


class Interrupted(Exception):
    def __init__(self, exit_code: int) -> None:
        self.exit_code = exit_code


class TestNote(TypedDict):
    """A test, and what became of it."""

    check: str  # its id
    test: str  # empty for a check that fails without naming a test
    message: str  # the assertion, or else the end of the output


class CheckRun(NamedTuple):
    check: Check
    row: Row
    cases: Sequence[TestCase]
    lists_every_test: bool  # otherwise `cases` holds at most those that failed

    @property
    def passed(self) -> bool:
        return self.row.state == "pass"

    @property
    def counts(self) -> Tests | None:
        return self.row.result["tests"] if self.row.result else None

    def tests(self, status: str) -> list[TestCase]:
        return [case for case in self.cases if case.status == status and case.is_test]

    def note(self, test: str, message: str) -> TestNote:
        return TestNote(check=self.check.id, test=test, message=message)

    def failures(self) -> list[TestNote]:
        """The failing tests, and the files that did not load."""
        return [self.note(case.name, case.message) for case in self.cases if case.status == "failed"][:MOST_FAILING]

    def end_of_output(self, most_lines: int = MOST_OUTPUT_LINES) -> str:
        """Why the check did not pass, and its last lines."""
        lines = [line for line in self.row.output.splitlines() if line.strip()]
        return "\n".join([self.row.reason, *lines[-most_lines:]])


def run_plan(plan: Plan, options: Options) -> tuple[Report, list[CheckRun]]:
    """Logs are kept for the moment: in a long output, a report's excerpt would miss why a test failed."""
    mask, runs = secrets_of(plan).masked, []
    with _temporary_folder() as logs:
        report, outcomes = run_with_outcomes(plan, options._replace(log_dir=logs), Scope())
        for index, (check, row) in enumerate(zip(plan.checks, rows_of(report), strict=True)):
            cases = [case._replace(message=mask(case.message)) for case in outcomes[index].test_cases]
            if row.result:
                log, row.result["log"] = row.result["log"], None
                cases = with_failure_text(cases, _text_of(log)) if log and not row.result["passed"] else cases
            runs.append(CheckRun(check, row, cases, outcomes[index].lists_every_test))
    return report, runs


def _temporary_folder() -> tempfile.TemporaryDirectory[str]:
    try:
        return tempfile.TemporaryDirectory(prefix=TEMPORARY_PREFIX, dir=HOST.temporary_folder())
    except OSError as error:
        raise CannotRun(f"cannot make a temporary folder in {HOST.temporary_folder()}: {error.strerror}") from None


def _text_of(log: str) -> str:
    with open(log, "rb") as file:
        return "\n".join(map(shown_line, file.read(_MOST_BYTES_OF_A_LOG).splitlines()))


def run_under(rules: Rules, checks: Sequence[Check], options: Options) -> list[CheckRun]:
    """Run these checks in this order, with the baseline and the time limit of `rules`. Raises Interrupted."""
    if not checks:
        return []
    plan = plan_of(rules.plan, checks)
    with _temporary_folder() as scratch:
        baseline = Path(scratch, "baseline")
        baseline.write_bytes(baseline_bytes(rules.baseline))
        options = options._replace(baseline=str(baseline) if plan.baseline else None)
        report, runs = run_plan(plan, options)
    if report["interrupted"]:
        raise Interrupted(report["exit_code"])
    return runs
