"""The plan that `verifygen verify` runs under --changed and under --task.

Both keep the spec's digest, by which evidence knows that a narrowed command is still that spec's check.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from pathlib import Path

from verifygen.changes.filling import fill
from verifygen.changes.selection import Suite
from verifygen.changes.tasks import Task, read_task
from verifygen.changes.tree import Tree
from verifygen.command_lines.strict import strict_script
from verifygen.errors import CannotRun
from verifygen.plan.lower import lower
from verifygen.runtime.files.changed import Changes
from verifygen.runtime.model import Check, Plan
from verifygen.spec.matchers import glob_error
from verifygen.spec.model import CheckSpec, Spec
from verifygen.summaries.choosing import rules_for


def targeted_plan(plan: Plan, project: str | Path, changes: Changes) -> Plan:
    """The plan with each `targeted` command filled in as its check's command, wherever that is beyond doubt."""
    if changes.widened_by or changes.everything_by or not any(check.targeted for check in plan.checks):
        return plan
    suite = Suite(Tree(Path(project), changes.paths))
    selection = suite.select(changes)
    filled = (fill(check, suite, selection, changes.paths).command for check in plan.checks)
    return plan._replace(checks=tuple(map(_narrowed, plan.checks, filled)))


def _narrowed(check: Check, command: str | None) -> Check:
    if not command:
        return check
    whole = check.script or check.command or ""
    script = strict_script(command, cat_is_tee=bool(check.results))
    return check._replace(command=command, script=script, narrowed=True, whole_command=whole)


def task_plan(plan: Plan, spec: Spec, task_id: str) -> tuple[Plan, frozenset[int]]:
    """The plan with checks added for a task's files and commands, and the indexes of the task's checks."""
    path = spec.path.with_name("tasks.md")
    task = read_task(path, task_id)
    if not task.files and not task.checks:
        raise CannotRun(
            f"task {task.id} of {path} has nothing to verify; "
            "list back-quoted items under **Files:** or **Verification checks:**"
        )
    ids = {check.id for check in plan.checks}
    added = lower(dataclasses.replace(spec, checks=tuple(_own_checks(task, ids, path)))).checks
    checks = (*plan.checks, *added)
    new = range(len(plan.checks), len(checks))

    wanted = ids.intersection(task.checks)
    for index in reversed(plan.order):
        if checks[index].id in wanted:
            wanted.update(checks[index].needs)
    extended = plan._replace(checks=checks, order=(*plan.order, *new), summary_rules=rules_for(checks))
    return extended, frozenset([*(index for index, check in enumerate(plan.checks) if check.id in wanted), *new])


def _own_checks(task: Task, taken: set[str], path: Path) -> Iterator[CheckSpec]:
    def unused_id(ending: object) -> str:
        check_id = f"task-{task.id}-{ending}"
        while check_id in taken:
            check_id += "_"
        return check_id

    commands = [item for item in task.checks if item not in taken]
    for number, command in enumerate(commands, 1):
        yield CheckSpec(unused_id(number), " ".join(command.split()), "command", command=command)
    if task.files:
        globs = tuple(file for file in task.files if "*" in file)
        for glob in globs:
            if error := glob_error(glob):
                raise CannotRun(f"{path}: task {task.id}: {glob}: {error.message}; {error.hint}")
        paths = tuple(file for file in task.files if file not in globs)
        # Last, since a command may be what makes them.
        yield CheckSpec(
            unused_id("files"), f"The files of task {task.id} exist", "files_exist", paths=paths, glob=globs
        )
