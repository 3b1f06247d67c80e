"""What the ledger holds on a spec: the latest records or all of them, and a tally for each kind."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path
from typing import Any, TypedDict

from verifygen.changes.planner import Suggestion, suggest
from verifygen.changes.render import as_json
from verifygen.errors import CannotRun
from verifygen.evidence.model import Record
from verifygen.evidence.standing import Assessment, read_stored
from verifygen.evidence.views import VIEW_FORMAT, RecordView, masked, project_elsewhere, view_record
from verifygen.plan.lower import load_plan
from verifygen.reports.rows import state_of, tally_by_kind
from verifygen.runtime.host import HOST
from verifygen.runtime.model import Plan


class Summary(TypedDict):
    format: int
    spec_name: str
    project: str | None  # its folder, unless that is the current one
    kinds: dict[str, dict[str, int]]  # the fields of a Tally
    records: list[RecordView]
    without_evidence: list[str]  # ids
    history: bool
    plan: dict[str, Any] | None  # as `verifygen plan -f json` gives it; None without git, or under --only


def look_up(
    spec_path: Path, project: Path, history: bool, only: Collection[str], changed: str | None
) -> tuple[Summary, Suggestion | None]:
    HOST.prepare_process()
    spec, plan = load_plan(spec_path)
    assessment = Assessment(plan, project, read_stored(spec, project)).recheck_files(only=only)
    for name in set(only) - {check.id for check in plan.checks} - {record.key[0] for record in assessment.records}:
        raise CannotRun(f"no check has the id '{name}'")
    of_tasks = [record.key for record in assessment.records if record.run.scope == "task"]
    keys = [key for key in dict.fromkeys([*assessment.checks, *of_tasks]) if not only or key[0] in only]
    latest = [record for key in keys if (record := assessment.latest(key))]
    lacking = [assessment.checks[key] for key in keys if not assessment.history(key)]
    states = [(record.result["kind"], _state(assessment, record)) for record in latest]
    tallies = tally_by_kind([*states, *((check.kind, "missing") for check in lacking)])
    shown = [record for record in assessment.records if not only or record.key[0] in only] if history else latest
    suggestion = None if only and not changed else _suggestion(plan, project, changed)
    summary = Summary(
        format=VIEW_FORMAT,
        spec_name=plan.name,
        project=project_elsewhere(project),
        kinds={kind: tally._asdict() for kind, tally in tallies.items()},
        records=[view_record(record, assessment) for record in shown],
        without_evidence=[check.id for check in lacking],
        history=history,
        plan=as_json(suggestion) if suggestion else None,
    )
    return masked(summary, plan), suggestion


def _suggestion(plan: Plan, project: Path, changed: str | None) -> Suggestion | None:
    """Without git or a first commit there is none, which is an error only if a ref was asked for."""
    try:
        return suggest(project, changed or "HEAD", plan)
    except CannotRun:
        if changed:
            raise
        return None


def _state(assessment: Assessment, record: Record) -> str:
    return "stale" if assessment.staleness(record) else state_of(record.status, record.result)
