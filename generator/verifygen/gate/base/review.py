"""What a person has to review before work that passes today's rules is done."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypedDict

from verifygen.gate.base.changes import Changes, list_changes
from verifygen.gate.base.checks import Twin, answer_for_the_base, find_twins, substance
from verifygen.gate.base.commit import ADDED, BaseCommit
from verifygen.gate.base.hidden import search_hidden_files
from verifygen.gate.base.rules import (
    Rules,
    UnreadableRules,
    places_of_spec,
    rules_at,
    rules_before_a_move,
    todays_rules,
)
from verifygen.plan.lower import load_plan
from verifygen.project.matching import is_covered, subtrees
from verifygen.project.snapshot import Snapshot
from verifygen.reports.rows import Row
from verifygen.runtime.model import Glob, Options, Report, Result
from verifygen.runtime.text import counted


class BaseResult(Result):
    description: str


class BaseView(TypedDict):
    ref: str
    commit: str
    must_review: list[str]  # why the work is BLOCKED, unless it has FAILED
    results: list[BaseResult]  # of the base's checks that did not pass
    changes: Changes


class Review:
    """Make one before today's checks run, and call `hold` after."""

    def __init__(self, spec_path: Path, project: Path, ref: str) -> None:
        self._base = BaseCommit(project, ref)
        self._rules: Rules | None = None
        self._must_review: list[str] = []
        self._notes: list[str] = []  # on the spec's file
        self.faults: list[Row] = []  # the base's checks that did not pass
        self.warnings: list[str] = []
        self.interrupted = 0  # the exit code
        try:
            self._rules = rules_at(self._base, spec_path)
        except UnreadableRules as error:
            self._note_unreadable(error)
        self.today = self._todays_rules(spec_path)
        looks_beyond = not self._rules or any(".." in glob for glob in self._rules.spec.protect)
        self._differences = self._base.differences(beyond_project=looks_beyond)
        if not (self._rules or self._must_review):
            self._look_for_a_move()
        self._protected = subtrees(self._rules.spec.protect if self._rules else ())
        self._must_review += self._protected_changes()
        self.warnings += self._doubts_about_the_base()

    def _todays_rules(self, spec_path: Path) -> Rules:
        if self._rules is None or any(map(os.path.exists, places_of_spec(spec_path))):
            return todays_rules(*load_plan(spec_path), self._base.project)
        self._must_review.append(f"the spec {self._base.path_of(self._rules.spec.path)} was removed")
        return todays_rules(self._rules.spec, self._rules.plan, self._base.project)

    def _look_for_a_move(self) -> None:
        try:
            self._rules = rules_before_a_move(self._base, self.today.spec, self._differences)
        except UnreadableRules as error:
            self._note_unreadable(error)
            return
        if self._rules:
            self._notes.append(f"it was {self._base.path_of(self._rules.spec.path)}")
        else:
            self._notes.append("it is new")
            self.warnings.append(f"the base, {self._base.ref}, has no such spec, so only today's rules apply")

    def _note_unreadable(self, error: UnreadableRules) -> None:
        self._must_review.append(f"the base's rules cannot be read: {error}")

    def _doubts_about_the_base(self) -> Iterator[str]:
        """Work that was committed to the base has set its own rules. So does a person's, and so this only warns."""
        count, upstream = self._base.unshared_commits()
        if count:
            yield (
                f"the base, {self._base.ref}, has {counted(count, 'commit')} that {upstream} lacks; "
                f"if that is part of the work, give --base {upstream}"
            )
        elif not self._differences:
            yield f"nothing differs from the base, {self._base.ref}; if the work is committed there, give an older ref"

    def _protected_changes(self) -> list[str]:
        return [
            f"{path} is protected, and was {change}"
            for path, change in self._differences.items()
            if change != ADDED and self.protects(path + "/" * (self._base.project / path).is_dir())
        ]

    def protects(self, path: str) -> bool:
        """A folder's path ends in a slash, and it is protected if a file in it may be."""
        return is_covered(path, self._protected)

    @property
    def outputs(self) -> tuple[str, ...]:
        """The base's commands may run too, and write these."""
        return self._rules.spec.outputs if self._rules else ()

    @property
    def results(self) -> list[Glob]:
        return [glob for check in self._rules.plan.checks for glob in check.results] if self._rules else []

    def hold(self, report: Report, before: Snapshot, options: Options) -> None:
        """Hold the work to the base's checks, given today's report and the files as they were before that run."""
        if self._rules is None or report["interrupted"]:
            return
        twins = self._trusted_twins(self._rules, report, before)
        self.faults, self.interrupted = answer_for_the_base(self._rules, twins, options)
        self._must_review += (f"the base's {_fault(row)}" for row in self.faults)
        if not self.interrupted:
            hidden, self.interrupted = search_hidden_files(self._rules, self._base, self._differences, options)
            self.faults += hidden
            self._must_review += (f"in files that only today's git ignores, the base's {_fault(row)}" for row in hidden)

    def _trusted_twins(self, rules: Rules, report: Report, before: Snapshot) -> dict[int, Twin]:
        """None, if a command that the base lacks may have changed its files for as long as the other checks ran."""
        after = Snapshot(self._base.project, before)
        written = self._of_the_work(after.writes_since(before) & before.digests.keys(), before)
        known = {substance(check) for check in rules.plan.checks}
        has_new_command = any(check.command and substance(check) not in known for check in self.today.plan.checks)
        # Only today's `outputs` or `results` would keep such a change from making the evidence stale.
        excusing = [*subtrees(self.today.spec.outputs), *(g for check in self.today.plan.checks for g in check.results)]
        self._must_review += (
            f"{path} changed during the run, and the base does not list it under `outputs`"
            for path in sorted(written & after.differences(before.digests))
            if is_covered(path, excusing)
        )
        return {} if written and has_new_command else find_twins(rules, self.today, report)

    def _of_the_work(self, paths: Iterable[str], before: Snapshot) -> set[str]:
        """Those that were at the base, and no outputs there."""
        outputs = [*subtrees(self.outputs), *self.results]
        at_base = (path for path in paths if path in before.tracked and self._differences.get(path) != ADDED)
        return {path for path in at_base if not is_covered(path, outputs)}

    def view(self) -> BaseView:
        own = {path: change for path, change in self._differences.items() if not path.startswith("../")}
        changes = list_changes(self._rules, self.today, own)
        changes["spec"][:0] = self._notes
        return BaseView(
            ref=self._base.ref,
            commit=self._base.commit,
            must_review=self._must_review,
            results=[{**result, "description": entry["description"]} for entry, result in self.faults if result],
            changes=changes,
        )


def _fault(row: Row) -> str:
    gaps = row.result["gaps"] if row.result else []
    return f"check {row.entry['id']} does not pass: {row.reason or '; '.join(gaps)}"
