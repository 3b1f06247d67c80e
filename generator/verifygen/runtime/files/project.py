"""The project as one run sees it: its scope, which files count, and its baseline."""

import os
from typing import Collection, List, Mapping, NamedTuple, Optional, Set

from verifygen.runtime.files.baseline import Baseline, read_baseline
from verifygen.runtime.files.changed import Changes, find_changes, out_of_scope
from verifygen.runtime.files.git import head_commit
from verifygen.runtime.files.sentences import SAY_NO_BASELINE
from verifygen.runtime.files.updating import refuse_irreplaceable, update_baseline
from verifygen.runtime.model import CannotRun, Options, Outcome, Plan
from verifygen.runtime.text import say


class Scope(NamedTuple):
    name: str = "project"
    outside: Collection[int] = ()  # the checks that do not count
    changes: Optional[Changes] = None


class Project(NamedTuple):
    folder: str
    changed: Optional[Collection[bytes]] = None  # None: read every file
    ignore: Collection[bytes] = ()
    commit: Optional[str] = None
    baseline: Optional[Baseline] = None
    updates_baseline: bool = False


def project_folder(options: Options) -> str:
    if not os.path.isdir(os.path.join(options.project, ".")):
        raise CannotRun(f"cannot enter the project folder {options.project}")
    return os.path.realpath(options.project)


def _own_reports(options: Options) -> Set[bytes]:
    places = (os.path.split(path) for path in options.report_files())
    paths = (os.path.join(os.path.realpath(folder), name) for folder, name in places)
    return {os.fsencode(os.path.relpath(path, project_folder(options))) for path in paths}


def find_scope(plan: Plan, options: Options) -> Scope:
    if options.changed is None:
        return Scope()
    changes = find_changes(plan, project_folder(options), options.changed, _own_reports(options))
    if all(path.startswith("../") for path in changes.paths):
        say(f"warning: no change since {options.changed}")
    return Scope("changed", {i for i, check in enumerate(plan.checks) if out_of_scope(check, changes)}, changes)


def open_project(plan: Plan, options: Options, scope: Scope, scratch: str, warnings: List[str]) -> Project:
    """Before any check runs. Adds to the run's `warnings`."""
    changes = scope.changes
    changed = {os.fsencode(path) for path in changes.paths} if changes and not changes.everything_by else None
    folder = project_folder(options)
    baseline = _open_baseline(plan, options, folder)
    return Project(folder, changed, _own_reports(options), head_commit(folder), baseline, options.update_baseline)


def _open_baseline(plan: Plan, options: Options, folder: str) -> Optional[Baseline]:
    name = options.baseline or plan.baseline
    if not name:
        if options.update_baseline:
            raise CannotRun(SAY_NO_BASELINE)
        return None
    path = os.path.join(os.getcwd() if options.baseline else folder, name)
    if options.update_baseline:
        refuse_irreplaceable(path, name)
    return read_baseline(path, name)


def close_project(project: Project, plan: Plan, outcomes: Mapping[int, Outcome], warnings: List[str]) -> None:
    """After the last check, unless the run was interrupted."""
    if project.baseline and project.updates_baseline:
        update_baseline(project.baseline, plan, outcomes, warnings)
