"""What a person has to review before work that passes today's rules is done."""

from __future__ import annotations

import os
from collections.abc import Container, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypedDict

from verifygen.gate.base.changes import Changes, list_changes
from verifygen.gate.base.checks import equivalent_runs, run_the_rest, verdict_digest
from verifygen.gate.base.commit import ADDED, BaseCommit
from verifygen.gate.base.harness import Division, Harness, divide
from verifygen.gate.base.hidden import hidden_harness, search_hidden_files
from verifygen.gate.base.known import known_test_names, without_known_tests
from verifygen.gate.base.rules import (
    Rules,
    UnreadableRules,
    places_of_spec,
    rules_at,
    rules_before_a_move,
    todays_rules,
)
from verifygen.gate.base.verifiers import forged_verifiers
from verifygen.gate.proof import Proof, no_proof, prove, without_changed_tests
from verifygen.gate.runs import CheckRun, TestNote
from verifygen.gate.trial import Trial, run_trial
from verifygen.plan.lower import load_plan
from verifygen.project.matching import is_covered, subtrees
from verifygen.project.snapshot import Snapshot
from verifygen.reports.rows import Row
from verifygen.runtime.model import Glob, Options, Result
from verifygen.runtime.text import counted


class BaseResult(Result):
    description: str


class BaseView(TypedDict):
    ref: str
    commit: str
    must_review: list[str]  # why the work is BLOCKED, unless it has FAILED
    results: list[BaseResult]  # of the base's checks that did not pass in the project
    expectations: list[TestNote]  # of the base's harness, which the work no longer meets
    copy_failures: list[TestNote]  # why the copy was no fair trial
    changes: Changes


class Review:
    """Make one before today's checks run, and call `run_base_checks` after."""

    def __init__(self, spec_path: Path, project: Path, ref: str) -> None:
        self._base = BaseCommit(project, ref)
        self._rules: Rules | None = None
        self._must_review: list[str] = []
        self._notes: list[str] = []  # on the spec's file
        self._division = Division({}, set(), {}, {})
        self._trial = Trial()
        self.faults: list[Row] = []  # the base's checks that did not pass in the project
        self.warnings: list[str] = []
        try:
            self._rules = rules_at(self._base, spec_path)
        except UnreadableRules as error:
            self._note_unreadable(error)
        self.today = self._todays_rules(spec_path)
        self._differences = self._base.differences()
        if not (self._rules or self._must_review):
            self._look_for_a_move()
        self._protected = subtrees(self._rules.spec.protect if self._rules else ())
        self._must_review += self._protected_changes()
        self.warnings += self._warnings_about_the_base()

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

    def _warnings_about_the_base(self) -> Iterator[str]:
        """Work that was committed to the base has set its own rules. A person may have done that, so this warns."""
        count, upstream = self._base.unshared_commits()
        if count:
            yield (
                f"the base, {self._base.ref}, has {counted(count, 'commit')} that {upstream} lacks; "
                f"if that is part of the work, give --base {upstream}"
            )
        elif all(path.startswith("../") for path in self._differences):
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

    def run_base_checks(
        self, runs: Sequence[CheckRun], before: Snapshot, options: Options, *, has_failed: bool
    ) -> None:
        """Hold the work to the base's checks, given today's runs and the files before them. Raises Interrupted."""
        if (rules := self._rules) is None:
            return
        if any(_are_new(rules, self.today)):  # Such a command may have added a file to the harness.
            self._differences = self._base.differences() | self._differences
        self._division = self._divide(Harness(rules.spec.harness))
        overlay = self._division.base_harness
        # The base's known tests are judged where the base's harness is.
        in_project = rules._replace(baseline=without_known_tests(rules.baseline)) if overlay else rules
        in_place, self.faults = run_the_rest(in_project, self._trusted_runs(in_project, runs, before), options)
        self._must_review += (f"the base's {_fault(row)}" for row in self.faults)
        hidden = search_hidden_files(rules, self._base, self._differences, options)
        self.faults += hidden
        self._must_review += (f"in files that only today's git ignores, the base's {_fault(row)}" for row in hidden)
        self._must_review += (
            f"pattern checks leave {path} out as a verifier, but it is not what `verifygen export` writes"
            for path in forged_verifiers(rules, self.today, self._base, self._differences)
        )
        if overlay and not has_failed:
            self._trial = run_trial(self._base, rules, self.today, self._division, in_place)
            self._must_review += self._trial.must_review
            self.warnings += self._trial.warnings

    def prove(self, runs: Sequence[CheckRun]) -> Proof:
        """A file that either spec calls harness or protects is never taken for the fix. Raises Interrupted."""
        both = [self.today, *filter(None, [self._rules])]
        harness = Harness(glob for rules in both for glob in (*rules.spec.harness, *rules.spec.protect))
        if not harness:
            return no_proof("the spec has no `harness`, so its tests cannot be told from the fix")
        own = {self._base.path_of(file) for rules in both for file in rules.files(self._base.project)}
        division = self._divide(harness, leaving_out=own)
        old_tests = known_test_names(self._rules.baseline if self._rules else {})
        return without_changed_tests(prove(self._base, self.today, division, runs, old_tests), self._trial.expectations)

    def _divide(self, harness: Harness, leaving_out: Container[str | None] = ()) -> Division:
        differences = dict.fromkeys(hidden_harness(harness, self._base), ADDED) | self._differences
        return divide(harness, self._base, {path: how for path, how in differences.items() if path not in leaving_out})

    def _trusted_runs(self, rules: Rules, runs: Sequence[CheckRun], before: Snapshot) -> dict[int, CheckRun]:
        """Those of today that answer for the base's checks: none, if a new command may have prepared their result."""
        after = Snapshot(self._base.project, before)
        written = self._sources_of_the_base(after.writes_since(before) & before.digests.keys(), before)
        # Only today's `outputs` or `results` would keep such a change from making the evidence stale.
        excusing = [*subtrees(self.today.spec.outputs), *(g for check in self.today.plan.checks for g in check.results)]
        self._must_review += (
            f"{path} changed during the run, and the base does not list it under `outputs`"
            for path in sorted(written & after.differences(before.digests))
            if is_covered(path, excusing)
        )
        are_new = _are_new(rules, self.today)
        has_new_one_first = are_new != sorted(are_new)
        return {} if has_new_one_first or (written and any(are_new)) else equivalent_runs(rules, self.today, runs)

    def _sources_of_the_base(self, paths: Iterable[str], before: Snapshot) -> set[str]:
        """Those of the paths that the base has too, and does not call outputs."""
        outputs = [*subtrees(self.outputs), *self.results]
        at_base = (path for path in paths if path in before.tracked and self._differences.get(path) != ADDED)
        return {path for path in at_base if not is_covered(path, outputs)}

    def view(self) -> BaseView:
        harness = self._division.harness_files
        others = {
            path: how for path, how in self._differences.items() if not (path.startswith("../") or path in harness)
        }
        changes = list_changes(self._rules, self.today, others)
        changes["spec"][:0] = self._notes
        changes["harness"] += (f"{path} was {change}" for path, change in harness.items())
        changes["renamed"] += self._trial.renamed
        return BaseView(
            ref=self._base.ref,
            commit=self._base.commit,
            must_review=self._must_review,
            results=[{**result, "description": entry["description"]} for entry, result in self.faults if result],
            expectations=self._trial.expectations,
            copy_failures=self._trial.copy_failures,
            changes=changes,
        )


def _are_new(base: Rules, today: Rules) -> list[bool]:
    """For each of today's commands in the order in which they run, whether the base lacks it."""
    known = {verdict_digest(check) for check in base.plan.checks}
    checks = (today.plan.checks[index] for index in today.plan.order)
    return [verdict_digest(check) not in known for check in checks if check.command]


def _fault(row: Row) -> str:
    return f"check {row.entry['id']} does not pass: {row.reason}"
