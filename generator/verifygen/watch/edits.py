"""Which changes start a run: the edits, by the rule in project/outputs.py, until one proves to be a check's doing."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from verifygen.project.outputs import LOG_FILE, Outputs, Written
from verifygen.watch.looks import Look

RUNS_IN_A_ROW = 4  # in which a file has to change for watch to stop running again for it
EDITOR_FILE = r"(^|/)(\.[^/]*\.sw[a-px]|\.#[^/]*|#[^/]*#|4913)$|(~|\.kate-swp|___jb_(tmp|old)___)$"

_PASSING_FILES = ""  # stands for all files that come or go, since a check may pick a new name in each run


class Sorting(NamedTuple):
    edits: set[str]
    given_up: set[str]  # would be edits, but change in every run


class _Streak(NamedTuple):
    last_run: int
    length: int


class EditFinder:
    def __init__(self, first: Look) -> None:
        self._there_at_first = set(first.snapshot.digests)
        self._written: Mapping[str, Written] = {}
        self._written_last_time: list[str] = []
        self._runs = 0
        self._streaks: dict[str, _Streak] = {}
        self._by_hand: set[str] = set()  # changed while nothing ran, so they are never given up

    def after_run(self, before: Look, after: Look) -> Sorting:
        self._runs += 1
        checks = before.plan.checks
        ran_commands = any(check.command for check in checks)
        outputs, edited, self._written_last_time = Outputs(after.outputs, self._written).after_run(
            before.snapshot,
            after.snapshot,
            own_files=before.own_files | after.own_files,
            results=[glob for check in checks for glob in check.results],
            ran_commands=ran_commands,
            written_last_time=self._written_last_time,
        )
        self._written = outputs.written
        changed = {*edited, *_differing(before.rules, after.rules)}
        if not ran_commands:  # Otherwise, what git ignores is taken to be theirs.
            changed |= _unlisted_changes(before, after, outputs)
        return self._sort(_worth_a_run(changed, after), before, after)

    def after_pause(self, before: Look, after: Look, *, draining: bool, left_processes: bool) -> Sorting:
        """`draining`: output of the last run may still be on its way. `left_processes`: some of its processes live."""
        outputs = Outputs(after.outputs, self._written)
        changed = {*outputs.edits(before.snapshot.digests, after.snapshot), *_differing(before.rules, after.rules)}
        changed = _worth_a_run(changed | _unlisted_changes(before, after, outputs), after)
        late = {
            path
            for path in changed - after.snapshot.tracked - after.rules.keys()
            if (draining and self._changed_in_last_run(path)) or (left_processes and path not in self._there_at_first)
        }
        told_already = {path for path in late if self._changed_in_last_run(path)}
        self._by_hand |= {path for path in changed - late if not self._is_given_up(path)}
        sorting = self._sort(late, before, after)
        return Sorting(sorting.edits | (changed - late), sorting.given_up - told_already)

    def _sort(self, changed: set[str], before: Look, after: Look) -> Sorting:
        passing = changed & (before.snapshot.digests.keys() ^ after.snapshot.digests.keys())
        for key in changed | ({_PASSING_FILES} if passing else set()):
            self._extend_streak(key)
        given_up = set(filter(self._is_given_up, changed)) | (passing if self._is_given_up(_PASSING_FILES) else set())
        given_up -= self._by_hand
        return Sorting(changed - given_up, given_up)

    def _extend_streak(self, key: str) -> None:
        streak = self._streaks.get(key, _Streak(0, 0))
        if streak.last_run != self._runs:
            self._streaks[key] = _Streak(self._runs, streak.length + 1 if streak.last_run == self._runs - 1 else 1)

    def _changed_in_last_run(self, key: str) -> bool:
        return key in self._streaks and self._streaks[key].last_run == self._runs

    def _is_given_up(self, key: str) -> bool:
        return self._changed_in_last_run(key) and self._streaks[key].length >= RUNS_IN_A_ROW


def _differing(old: Mapping[str, str], new: Mapping[str, str]) -> set[str]:
    return {path for path, _ in old.items() ^ new.items()}


def _unlisted_changes(before: Look, after: Look, outputs: Outputs) -> set[str]:
    """To folders and ignored files that a check names."""
    if before.plan.checks != after.plan.checks:
        return set()  # They name other files now, and the spec has changed anyway.
    unlisted = _differing(before.named, after.named) - before.snapshot.digests.keys() - after.snapshot.digests.keys()
    return {path for path in unlisted if not outputs.is_declared(path)}


def _worth_a_run(paths: Iterable[str], look: Look) -> set[str]:
    def is_noise(path: str) -> bool:
        is_wanted = path in look.snapshot.tracked or path in look.named
        return not is_wanted and bool(re.search(f"{LOG_FILE}|{EDITOR_FILE}", path))

    return {path for path in paths if path not in look.own_files and not is_noise(path)}
