"""What to check for a change, and why."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from verifygen.changes.filling import fill
from verifygen.changes.selection import Explained, Selection, Suite
from verifygen.changes.tree import Tree
from verifygen.init.discovery import ProjectTool, discover, tool_checks
from verifygen.plan.lower import lower
from verifygen.runtime.files.changed import Changes, find_changes, out_of_scope
from verifygen.runtime.files.routes import covers
from verifygen.runtime.files.when import first_widening, is_among_files, meets_when
from verifygen.runtime.model import Check, Options, Plan
from verifygen.runtime.selection import leave_out
from verifygen.spec.model import Spec

Action = Literal["targeted", "whole", "skip"]


@dataclass(frozen=True)
class Decision:
    """What becomes of one check."""

    id: str
    kind: str
    action: Action
    command: str | None  # to type in the project's folder; None for a check that is no command
    reason: str
    found_in: str | None = None  # the project's file that a command outside the spec comes from


@dataclass(frozen=True)
class Suggestion:
    ref: str
    base: str
    changed: tuple[str, ...]
    selection: Selection
    test_count: int
    decisions: tuple[Decision, ...]
    unreadable: tuple[Explained, ...]


def suggest(project: str | Path, ref: str, plan: Plan | None = None) -> Suggestion:
    """The checks of the plan, then the project's own commands of each kind that the plan lacks."""
    plan = plan or _plan_of([])
    changes = find_changes(plan, project, ref)
    changes = changes._replace(widened_by=changes.widened_by or first_widening(plan, changes.paths))
    suite = Suite(Tree(Path(project), changes.paths))
    selection = suite.select(changes)
    kinds = {check.kind for check in plan.checks}
    tools = [tool for tool in discover(suite).tools if tool.kind not in kinds]
    decisions = (*_decide_checks(plan, suite, selection, changes), *_decide_tools(tools, suite, selection, changes))
    return Suggestion(
        ref=ref,
        base=changes.base,
        changed=tuple(sorted(changes.paths)),
        selection=selection,
        test_count=len(suite.tests),
        decisions=decisions,
        unreadable=tuple(Explained(*item) for item in sorted(suite.tree.unreadable.items())),
    )


def _plan_of(tools: Sequence[ProjectTool]) -> Plan:
    return lower(Spec("acceptance", Path("acceptance.yaml"), tuple(tool_checks(tools))))


def _decision(check: Check, action: Action, reason: str, found_in: str | None = None) -> Decision:
    command = check.command
    if command and check.cwd:
        command = f"cd {shlex.quote(f'./{check.cwd}' if check.cwd[0] in '-+' else check.cwd)} && {command}"
    return Decision(check.id, check.kind, action, command, reason, found_in)


def _decide_checks(plan: Plan, suite: Suite, selection: Selection, changes: Changes) -> Iterator[Decision]:
    outside = {index for index, check in enumerate(plan.checks) if out_of_scope(check, changes)}
    left_out = leave_out(plan, Options(), outside) if outside else {}
    for index, check in enumerate(plan.checks):
        if not changes.paths:
            yield _decision(check, "whole", "nothing changed, so the whole project is checked")
        elif index in left_out:
            yield _decision(check, "skip", "its `when` matches no changed file")
        elif check.type.startswith("pattern") and not check.match_any and not changes.everything_by:
            yield _decide_patterns(check, suite.tree, changes)
        elif check.command and check.globs and not changes.everything_by:
            yield _decide_file_arguments(check, suite.tree, changes)
        elif check.command and (check.targeted or check.kind == "test"):
            yield _decide_tests(check, suite, selection, changes)
        else:
            yield _decision(check, "whole", _why_it_runs(check, changes))


def _decide_tools(
    tools: Sequence[ProjectTool], suite: Suite, selection: Selection, changes: Changes
) -> Iterator[Decision]:
    for tool, check in zip(tools, _plan_of(tools).checks, strict=True):
        if not changes.paths:
            yield _decision(check, "skip", "nothing changed", tool.source)
        elif check.kind != "test":
            reason = f"any change can break the {'build' if check.kind == 'build' else check.kind + ' check'}"
            yield _decision(check, "whole", reason, tool.source)
        elif not (selection.widened or selection.targeted):
            yield _decision(check, "skip", "no changed file calls for a test", tool.source)
        else:
            yield _decide_tests(check, suite, selection, changes, tool.source)


def _decide_tests(
    check: Check, suite: Suite, selection: Selection, changes: Changes, found_in: str | None = None
) -> Decision:
    command, reason = fill(check, suite, selection, changes.paths)
    return _decision(
        check._replace(command=command or check.command), "targeted" if command else "whole", reason, found_in
    )


def _decide_file_arguments(check: Check, tree: Tree, changes: Changes) -> Decision:
    if any(is_among_files(check, os.fsencode(path)) and tree.exists(path) for path in changes.paths):
        return _decision(check, "targeted", "{files} holds the changed files among its own")
    return _decision(check, "skip", "none of its files changed")


def _decide_patterns(check: Check, tree: Tree, changes: Changes) -> Decision:
    own = [path for path in changes.paths if is_among_files(check, os.fsencode(path))]
    if any(map(tree.exists, own)):
        return _decision(check, "targeted", "it reads the changed files among its own")
    if own:
        return _decision(check, "targeted", "some of its files are gone, and it fails if none is left")
    return _decision(check, "skip", "none of its files changed")


def _why_it_runs(check: Check, changes: Changes) -> str:
    if changes.everything_by:
        return f"{changes.everything_by} changed, so everything runs on every file"
    if not check.when:
        return "it has no `when`, so it runs for any change"
    if changes.widened_by:
        return f"{changes.widened_by} widens the run, which sets its `when` aside"
    matched = next((path for path in changes.paths if meets_when(check, os.fsencode(path))), None)
    if matched is None:
        return "a check that runs needs it"
    is_in_when = covers(check.when, os.fsencode(matched))
    return f"its `when` matches {matched}" if is_in_when else f"{matched} is among its own files"
