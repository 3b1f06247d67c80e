"""Records and standings as JSON-ready data."""

from __future__ import annotations

from typing import TypedDict

from verifygen.evidence.model import Record
from verifygen.evidence.standing import Assessment, Standing
from verifygen.reports.rows import reason_of
from verifygen.runtime.model import Result
from verifygen.runtime.text import one_line, printable

VIEW_FORMAT = 1


class RecordView(Result):
    status: str  # pass, fail or blocked
    reason: str
    scope: str
    time: str
    who: str
    note: str
    definition_digest: str
    contents_digest: str
    stale: str | None  # why


class CheckView(TypedDict):
    id: str
    name: str
    kind: str
    required: bool
    status: str  # pass, fail, blocked, stale or missing
    reason: str
    record: RecordView | None


def view_record(record: Record, assessment: Assessment) -> RecordView:
    run = record.run
    return {
        **record.result,
        "status": record.status,
        "reason": reason_of(record.reason, record.result),
        "scope": run.scope,
        "time": run.time,
        "who": one_line(run.who),
        "note": printable(run.note),
        "definition_digest": record.definition,
        "contents_digest": run.contents,
        "stale": assessment.staleness(record) or None,
    }


def view_check(standing: Standing, assessment: Assessment) -> CheckView:
    check = standing.check
    return CheckView(
        id=check.id,
        name=check.name,
        kind=check.kind,
        required=check.required,
        status=standing.status,
        reason=standing.reason,
        record=view_record(standing.record, assessment) if standing.record else None,
    )
