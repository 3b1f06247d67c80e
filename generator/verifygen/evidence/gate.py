"""The gate: a spec's completion, judged from evidence alone."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TypedDict

from verifygen.errors import CannotRun
from verifygen.evidence.diff import FileChange, uncommitted_changes
from verifygen.evidence.recording import Evidence, Recording, warn_unrecorded
from verifygen.evidence.standing import Assessment, Standing, confirmed_ids
from verifygen.evidence.steps import Step, next_steps
from verifygen.evidence.views import VIEW_FORMAT, CheckView, view_check
from verifygen.plan.lower import load_plan
from verifygen.runtime.files.project import Scope
from verifygen.runtime.model import Entry, Options, Report
from verifygen.runtime.reports.verdict import judge, with_results
from verifygen.runtime.run import run_checks


class Gate(TypedDict):
    format: int
    spec_name: str
    completion: str
    reasons: list[str]
    exit_code: int
    next: list[Step]
    checks: list[CheckView]
    rerun: bool
    diff: list[FileChange] | None  # after a rerun, in a git repository


def judge_gate(spec_path: Path, project: Path) -> Gate:
    """Judge by the ledger. Nothing is run, and nothing is written."""
    spec, plan = load_plan(spec_path)
    return _verdict(Assessment.from_ledger(plan, spec.path, project), spec_path, project)


def rerun_gate(spec_path: Path, project: Path) -> Gate:
    """Run every check, and judge by that run. Of the ledger, only confirmations count. Needs the main thread."""
    spec, plan = load_plan(spec_path)
    earlier = Assessment.from_ledger(plan, spec.path, project)
    diff = uncommitted_changes(project)
    options = Options(str(project), confirm=confirmed_ids(earlier.standings()), format="json", output=os.devnull)
    recording = Recording(plan, spec.path, project, report_files=())
    report = run_checks(plan, options, Scope())
    gate = _verdict(earlier.after(_record(recording, _without_confirmations(report))), spec_path, project)
    gate["rerun"], gate["diff"] = True, diff
    if report["interrupted"]:
        gate["exit_code"] = report["exit_code"]
    return gate


def _without_confirmations(report: Report) -> Report:
    """They are in the ledger already, under the names of those who gave them."""
    entries: list[Entry] = []
    results = []
    for entry, result in with_results(report["checks"], report["results"]):
        if result is None or (result["type"] == "manual" and result["passed"]):
            entries.append({**entry, "status": "skip"})
        else:
            entries.append(entry)
            results.append(result)
    return {**report, "checks": entries, "results": results}


def _record(recording: Recording, report: Report) -> Evidence:
    try:
        return recording.save(report)
    except CannotRun as error:
        warn_unrecorded(error)
        return recording.unsaved(report)


def _verdict(assessment: Assessment, spec_path: Path, project: Path) -> Gate:
    standings = assessment.standings()
    entries = [_entry(standing) for standing in standings]
    results = [standing.record.result for standing in standings if standing.record and standing.is_current]
    completion, reasons = judge(entries, results)
    if completion == "IMPLEMENTED_UNVERIFIED":  # say why nothing passed
        reasons += [f"{row['id']}: {row['error']}" for row in entries if row["required"] and row["status"] == "skip"]
    return Gate(
        format=VIEW_FORMAT,
        spec_name=assessment.plan.name,
        completion=completion,
        reasons=reasons,
        exit_code=int(completion != "DONE"),
        next=next_steps(standings, spec_path, project),
        checks=[view_check(standing, assessment) for standing in standings],
        rerun=False,
        diff=None,
    )


def _entry(standing: Standing) -> Entry:
    return Entry(
        id=standing.check.id,
        name=standing.check.name,
        description=standing.check.description,
        tags=list(standing.check.tags),
        status=standing.status if standing.is_current else "skip",
        error=f"stale, since {standing.reason}" if standing.status == "stale" else standing.reason,
        required=standing.check.required,
        in_scope=True,
    )
