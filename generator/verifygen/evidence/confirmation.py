"""Recording that a person has made a manual check."""

from __future__ import annotations

from pathlib import Path

from verifygen.errors import CannotRun
from verifygen.evidence.model import Run
from verifygen.evidence.recording import Recording
from verifygen.plan.lower import load_plan
from verifygen.reports.rows import some_of
from verifygen.runtime.model import Options, Outcome, Plan
from verifygen.runtime.reports.results import entry_and_result
from verifygen.runtime.reports.verdict import build_report

CONFIRMED = Outcome("pass", output="confirmed")


def confirm(spec_path: Path, project: Path, check_id: str, note: str, who: str | None = None) -> Run:
    """The confirmation holds for the project's contents as they are now."""
    spec, plan = load_plan(spec_path)
    _refuse_unless_manual(plan, check_id)
    if not note.strip():
        raise CannotRun("--note is empty: say what was checked, and how")
    worded = [
        entry_and_result(check, CONFIRMED if (check.id, check.type) == (check_id, "manual") else Outcome("skip"))
        for check in plan.checks
    ]
    results = [result for _, result in worded if result["passed"]]
    report = build_report(plan.name, plan.digest, [entry for entry, _ in worded], results)
    return Recording(plan, spec, Options(str(project))).save(report, who=who, note=note.strip()).run


def _refuse_unless_manual(plan: Plan, check_id: str) -> None:
    manual = [check.id for check in plan.checks if check.type == "manual"]
    if check_id in manual:
        return
    if any(check.id == check_id for check in plan.checks):
        raise CannotRun(f"'{check_id}' is not a manual check, so only a run can pass it")
    known = f"the manual checks are {some_of(manual, 10)}" if manual else "the spec has no manual check"
    raise CannotRun(f"no check has the id '{check_id}'; {known}")
