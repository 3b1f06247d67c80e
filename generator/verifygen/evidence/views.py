"""Records and standings as JSON-ready data."""

from __future__ import annotations

from pathlib import Path
from typing import Any, TypedDict, TypeVar

from verifygen.evidence.model import Record
from verifygen.evidence.standing import Assessment, Standing
from verifygen.reports.rows import reason_of
from verifygen.runtime.commands.secrets import secrets_of
from verifygen.runtime.home import is_current_folder
from verifygen.runtime.model import Plan, Result
from verifygen.runtime.text import one_line, printable

VIEW_FORMAT = 1

# Their values are words that programs act on, which a secret may happen to equal.
_NEVER_MASKED = frozenset(
    {"id", "check", "type", "kind", "status", "scope", "completion", "contradiction", "without_evidence"}
)
_PATHS = frozenset({"path", "log", "gaps", "project"})
_SAID_OF_FILES = frozenset({"output", "error", "reason"})  # For a check that reads files, these name paths too.

View = TypeVar("View")


class RecordView(Result):
    status: str  # pass, fail or blocked
    reason: str
    scope: str
    time: str
    who: str
    login: str | None  # of the account, if it was recorded
    terminal: bool | None  # whether it was typed at one
    note: str
    definition_digest: str
    contents_digest: str
    stale: str | None  # why
    description: str


class CheckView(TypedDict):
    id: str
    name: str
    description: str
    type: str
    kind: str
    required: bool
    status: str  # pass, fail, blocked, stale or missing
    reason: str
    record: RecordView | None


def project_elsewhere(project: Path) -> str | None:
    return None if is_current_folder(str(project)) else printable(str(project.resolve()))


def view_record(record: Record, assessment: Assessment) -> RecordView:
    run, check = record.run, assessment.checks.get(record.key)
    return {
        **record.result,
        "status": record.status,
        "reason": reason_of(record.reason, record.result),
        "scope": run.scope,
        "time": run.time,
        "who": one_line(run.who),
        "login": run.login and one_line(run.login),
        "terminal": run.terminal,
        "note": printable(run.note),
        "definition_digest": record.definition,
        "contents_digest": run.contents,
        "stale": assessment.staleness(record) or None,
        "description": check.description if check else "",
    }


def view_check(standing: Standing, assessment: Assessment) -> CheckView:
    check = standing.check
    return CheckView(
        id=check.id,
        name=check.name,
        description=check.description,
        type=check.type,
        kind=check.kind,
        required=check.required,
        status=standing.status,
        reason=standing.reason,
        record=view_record(standing.record, assessment) if standing.record else None,
    )


def masked(view: View, plan: Plan) -> View:
    """Without the secrets of this environment, which an older record may hold."""
    secrets = secrets_of(plan)

    def hide(value: Any) -> Any:
        if isinstance(value, dict):
            reads_files = value.get("type") not in (None, "command", "manual")
            kept = _NEVER_MASKED | _PATHS | (_SAID_OF_FILES if reads_files else frozenset())
            return {key: item if key in kept else hide(item) for key, item in value.items()}
        if isinstance(value, list):
            return [hide(item) for item in value]
        return secrets.masked(value) if isinstance(value, str) else value

    return hide(view) if secrets.spellings else view
