"""Run, wait for an edit, wait for the files to rest, and run again."""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import Collection, Sequence
from pathlib import Path

from verifygen.errors import CannotRun
from verifygen.reports.rows import some_of
from verifygen.runtime.files.project import project_folder
from verifygen.runtime.host import HOST
from verifygen.runtime.host_interface import Interrupts
from verifygen.runtime.model import Options
from verifygen.runtime.reports.actions import as_plain_log, in_actions
from verifygen.runtime.text import one_line, write_to
from verifygen.spec.loader import find_spec_file
from verifygen.watch.edits import RUNS_IN_A_ROW, EditFinder, Sorting
from verifygen.watch.looks import Look, Looker
from verifygen.watch.notifications import Notifications
from verifygen.watch.runs import Runs

DRAIN_SECONDS = 1.0  # for `| tee FILE` to pass on what a run printed
LONGEST_DELAY_SECONDS = 10.0  # on top of the debounce, for files that never rest
LOOKING_SHARE = 0.2  # of the time, however busy the project's folder is


def watch(spec_path: Path, options: Options, flags: Sequence[str], debounce: float) -> int:
    """Watch until a signal comes, and give the exit status for it. `flags` are the options as typed."""
    project = Path(project_folder(options))
    if not os.path.lexists(find_spec_file(spec_path)):
        raise CannotRun(f"there is no spec at {spec_path}")
    with (
        HOST.interrupts() as interrupts,
        contextlib.closing(Notifications(project, _say)) as notifications,
        contextlib.closing(Runs([*flags, "--", str(spec_path)], interrupts)) as runs,
    ):
        _Session(Looker(project, spec_path, options), notifications, runs, interrupts, debounce).loop()
        with contextlib.suppress(OSError):  # the terminal may be what has gone
            _say("stopped")
    return 128 + interrupts.number


class _Session:
    def __init__(
        self, looker: Looker, notifications: Notifications, runs: Runs, interrupts: Interrupts, debounce: float
    ) -> None:
        self._looker = looker
        self._notifications = notifications
        self._runs = runs
        self._interrupts = interrupts
        self._debounce = debounce
        notifications.tick()  # listen before the first look, so that nothing falls between the two
        self._first_look = looker.look()
        self._finder = EditFinder(self._first_look)

    def loop(self) -> None:
        look, cause = self._first_look, "starting"
        while not self._interrupts.number:
            _say(f"run {self._runs.count + 1} at {time.strftime('%H:%M:%S')}: {cause}")
            status = self._runs.run()
            if self._interrupts.number:
                return
            left_processes = self._runs.last_left_processes()
            before, look = look, self._looker.look()
            edits = _edits_of(self._finder.after_run(before, look))
            if edits:
                _say(f"{_listed(edits)} changed during the run, so another follows")
            else:
                _say(f"{'' if status in (0, 1) else 'that run gave no verdict; '}waiting for changes (Ctrl-C ends)")
            look, edits = self._pause(look, edits, left_processes)
            cause = f"{_listed(edits)} changed"

    def _pause(self, look: Look, edits: set[str], left_processes: bool) -> tuple[Look, set[str]]:
        """Wait until there are edits and none has come for a while. The look is the last thing before the run."""
        began = first_edit = last_edit = next_look = time.monotonic()
        stirred = False
        while not self._interrupts.number:
            stirred |= self._notifications.tick(self._looker.far_files)
            now = time.monotonic()
            if not (self._is_due(edits, first_edit, last_edit, now) or (stirred and now >= next_look)):
                continue
            before, look, stirred = look, self._looker.look(), False
            next_look = now + (time.monotonic() - now) / LOOKING_SHARE
            draining = left_processes or now < began + DRAIN_SECONDS
            sorting = self._finder.after_pause(before, look, draining=draining, left_processes=left_processes)
            if _edits_of(sorting):
                first_edit, last_edit = first_edit if edits else now, now
                edits = edits | sorting.edits
            if self._is_due(edits, first_edit, last_edit, now):
                break
        return look, edits

    def _is_due(self, edits: Collection[str], first_edit: float, last_edit: float, now: float) -> bool:
        return bool(edits) and now >= self._debounce + min(last_edit, first_edit + LONGEST_DELAY_SECONDS)


def _edits_of(sorting: Sorting) -> set[str]:
    if sorting.given_up:
        _say(
            f"not running again for {_listed(sorting.given_up)}, after changes in {RUNS_IN_A_ROW} runs in a row. "
            "If a check writes it, list it under `outputs`; if you did, change it once more"
        )
    return sorting.edits


def _listed(paths: Collection[str]) -> str:
    return some_of(sorted(paths))


def _say(message: str) -> None:
    line = f"watch: {one_line(message)}\n"
    write_to(2, as_plain_log(line) if in_actions() else line)
