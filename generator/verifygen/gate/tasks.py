"""The checks that a task of tasks.md brings. They need no evidence, but a failure of one counts."""

from __future__ import annotations

import re
from collections.abc import Iterator

from verifygen.errors import CannotRun
from verifygen.evidence.model import Record
from verifygen.evidence.standing import Assessment, Standing, has_failed
from verifygen.plan.digest import check_digest
from verifygen.reports.rows import reason_of
from verifygen.runtime.model import Check, Plan
from verifygen.spec.model import Spec

_TASK_CHECK_ID = r"task-(.+)-(?:\d+|files)_*"


def failed_tasks(assessment: Assessment, spec: Spec) -> Iterator[Standing]:
    keys = (record.key for record in assessment.records if record.run.scope == "task")
    for key in dict.fromkeys(key for key in keys if key not in assessment.checks):
        record, task = assessment.latest(key), re.fullmatch(_TASK_CHECK_ID, key[0])
        if not (record and task and has_failed(record)) or assessment.staleness(record):
            continue
        if check := _still_in_the_task(record, task[1], assessment.plan, spec):
            yield Standing(check, record.status, reason_of(record.reason, record.result), record, task[1])


def _still_in_the_task(record: Record, task: str, plan: Plan, spec: Spec) -> Check | None:
    """tasks.md may lie outside the project, where an edit makes nothing stale."""
    from verifygen.changes.scopes import task_plan

    try:
        checks = task_plan(plan, spec, task)[0].checks
    except CannotRun:
        return None
    return next((check for check in checks if check_digest(check) == record.definition), None)
