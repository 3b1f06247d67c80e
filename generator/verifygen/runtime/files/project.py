"""The project as one run sees it: its scope, which files count, and its baseline."""

import os
from types import MappingProxyType
from typing import Collection, Container, List, Mapping, NamedTuple, Optional, Tuple

from verifygen.runtime.commands.secrets import Secrets, secrets_of
from verifygen.runtime.files.baseline import Baseline, read_baseline
from verifygen.runtime.files.changed import Changes, find_changes, out_of_scope
from verifygen.runtime.files.git import head_commit
from verifygen.runtime.files.links import NO_LINKS, Links
from verifygen.runtime.files.moved import lists_moved_file
from verifygen.runtime.files.own import baseline_paths, own_files
from verifygen.runtime.files.repository import prefix_for_listing
from verifygen.runtime.files.sentences import SAY_NO_BASELINE, SAY_NO_CHANGE, SAY_NO_CHANGE_HERE, SAY_NOTHING_STAGED
from verifygen.runtime.files.staged import block_commands, only_announced, refuse_unmerged, staged_copy
from verifygen.runtime.files.updating import refuse_irreplaceable, update_baseline
from verifygen.runtime.model import CannotRun, Check, Options, Outcome, Plan
from verifygen.runtime.selection import leave_out
from verifygen.runtime.sentences import SAY_CANNOT_ENTER
from verifygen.runtime.text import say


class Scope(NamedTuple):
    name: str = "project"
    outside: Collection[int] = ()  # the checks that do not count
    changes: Optional[Changes] = None
    warnings: Tuple[str, ...] = ()


class Project(NamedTuple):
    folder: str
    changed: Optional[Collection[bytes]] = None  # None: read every file
    ignore: Container[bytes] = ()
    commit: Optional[str] = None
    baseline: Optional[Baseline] = None
    updates_baseline: bool = False
    scope_flag: str = ""  # --changed or --staged, if one is given
    git_may_list: bool = False  # whether `files: git` can be heeded
    prefix: bytes = b""  # its path from the top of its repository, where git lists files
    only_announced: Container[bytes] = ()  # what is in the index and not staged, from that top
    links: Links = NO_LINKS  # those that git tracks, under --changed or --staged
    blocked: Mapping[int, str] = MappingProxyType({})  # why each of these commands must not run
    scratch: str = ""
    secrets: Optional[Secrets] = None
    spec_name: str = ""
    runtime_file: str = ""  # as the plan has it

    @property
    def is_staged(self) -> bool:
        return self.scope_flag == "--staged"

    def narrows(self, check: Check) -> bool:
        """Whether the check reads only the files that changed."""
        return self.changed is not None and check.reads_contents and not check.match_any


def project_folder(options: Options) -> str:
    if not os.path.isdir(os.path.join(options.project, ".")):
        raise CannotRun(SAY_CANNOT_ENTER.format(folder=options.project))
    return os.path.realpath(options.project)


def find_scope(plan: Plan, options: Options) -> Scope:
    if options.changed is None and not options.staged:
        return Scope()
    folder = project_folder(options)
    baselines = baseline_paths(plan, options, folder)
    changes = find_changes(plan, folder, options.changed, own_files(options, folder), baselines)
    if changes.paths or options.staged:
        outside = {index for index, check in enumerate(plan.checks) if out_of_scope(check, changes)}
        scope = Scope("changed", outside, changes)
        if not changes.everything_by and all(path.startswith("../") for path in changes.paths):
            warning = SAY_NOTHING_STAGED if options.staged else SAY_NO_CHANGE_HERE.format(ref=options.changed)
            scope = scope._replace(warnings=(warning,))
    else:
        scope = Scope(warnings=(SAY_NO_CHANGE.format(ref=options.changed),))
    if scope.warnings and options.list_only:  # A list has no report to carry it.
        say(f"warning: {scope.warnings[0]}")
    return scope


def open_project(plan: Plan, options: Options, scope: Scope, scratch: str, warnings: List[str]) -> Project:
    """Before any check runs. Adds to the run's `warnings`."""
    folder, changes = project_folder(options), scope.changes
    left_out = leave_out(plan, options, scope.outside)
    selected = {index: check for index, check in enumerate(plan.checks) if index not in left_out}
    ignore = own_files(options, folder, baseline_paths(plan, options, folder))
    warnings += scope.warnings
    blocked: Mapping[int, str] = {}
    if changes and options.staged:
        refuse_unmerged(folder, changes.prefix)
        blocked = block_commands(plan, selected, folder, changes, ignore, warnings)
    wants_git = not options.staged and any(check.files == "git" and check.globs for check in selected.values())
    prefix = prefix_for_listing(folder, warnings) if wants_git else None
    baseline = _open_baseline(plan, options, folder, changes, scratch)
    changed = {os.fsencode(path) for path in changes.paths} if changes and not changes.everything_by else None
    if changed is not None and changes and baseline and lists_moved_file(baseline, plan.checks, folder, changes):
        changed = None
    return Project(
        folder,
        changed=changed,
        ignore=ignore,
        commit=head_commit(folder),
        baseline=baseline,
        updates_baseline=options.update_baseline,
        scope_flag="--staged" if options.staged else "--changed" if changes else "",
        git_may_list=prefix is not None,
        prefix=changes.prefix if changes else prefix or b"",
        only_announced=only_announced(folder) if options.staged else (),
        links=changes.links if changes else {},
        blocked=blocked,
        scratch=scratch,
        secrets=secrets_of(plan),
        spec_name=plan.name,
        runtime_file=plan.runtime_file,
    )


def _open_baseline(
    plan: Plan, options: Options, folder: str, changes: Optional[Changes], scratch: str
) -> Optional[Baseline]:
    name = options.baseline or plan.baseline
    if not name:
        if options.update_baseline:
            raise CannotRun(SAY_NO_BASELINE)
        return None
    path = os.path.join(os.getcwd() if options.baseline else folder, name)
    if options.update_baseline:
        refuse_irreplaceable(path, name)
    elif changes and options.staged:
        path = staged_copy(path, folder, changes.prefix, os.path.join(scratch, "staged-baseline"))
    return read_baseline(path, name)


def close_project(project: Project, plan: Plan, outcomes: Mapping[int, Outcome], warnings: List[str]) -> None:
    """After the last check, unless the run was interrupted."""
    if project.baseline and project.updates_baseline:
        update_baseline(project.baseline, plan, outcomes, warnings)
