"""Starting jobs in order, side by side where allowed, until all are done or something stops the run."""

import collections
import contextlib
import os
import select
import signal
from typing import Deque, Dict, Iterator, List, NamedTuple, Sequence

from verifygen.runtime.commands.jobs import Job, Setting, obstacles
from verifygen.runtime.commands.processes import INTERRUPTS, callers_environment, kill_tree
from verifygen.runtime.files.project import Project
from verifygen.runtime.model import Options, Outcome, Plan
from verifygen.runtime.selection import needed_by_each, skipped
from verifygen.runtime.text import one_line, write_to

_LOOK_EVERY = 0.2  # seconds


class _Task(NamedTuple):
    check: int
    surveyed: Sequence[int] = ()


class Interrupts:
    """While entered, a signal is noted and not acted on, and it or a child's end cuts `pause` short."""

    number = 0

    def __enter__(self) -> "Interrupts":
        self._reader, self._writer = os.pipe()
        os.set_blocking(self._writer, False)
        self._old_descriptor = signal.set_wakeup_fd(self._writer, warn_on_full_buffer=False)
        # Commands get the default action for a signal that is handled here, and not for one that is ignored.
        handled = (*INTERRUPTS, signal.SIGQUIT, signal.SIGCHLD)
        under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        self._old = {n: signal.signal(n, self._note) for n in handled if n != signal.SIGHUP or not under_nohup}
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._old.items():
            signal.signal(number, handler)
        signal.set_wakeup_fd(self._old_descriptor)
        os.close(self._reader)
        os.close(self._writer)

    def _note(self, number: int, _: object) -> None:
        if number != signal.SIGCHLD:
            self.number = self.number or number

    def pause(self, seconds: float) -> None:
        if select.select([self._reader], [], [], max(seconds, 0))[0]:
            os.read(self._reader, 4096)


def carry_out(plan: Plan, options: Options, project: Project, scratch: str, outcomes: Dict[int, Outcome]) -> int:
    """Fill in `outcomes`. Returns the number of the signal that interrupted the run, or 0."""
    setting = Setting(plan, project, scratch, callers_environment(), options.timeout or plan.timeout, {})
    with Interrupts() as interrupts:
        Schedule(setting, options, outcomes).run(interrupts)
    return interrupts.number


class Schedule:
    def __init__(self, setting: Setting, options: Options, outcomes: Dict[int, Outcome]) -> None:
        """`outcomes` holds the checks that are left out, and is filled in as the others end."""
        self._setting = setting
        self._options = options
        self._outcomes = outcomes
        self._checks = setting.plan.checks
        self._needs = needed_by_each(setting.plan)
        self._waiting = collections.deque(self._tasks())
        self._running: List[Job] = []
        self._survey_ms: Dict[int, int] = {}
        self._stopped = ""
        self._live = os.isatty(2) and os.environ.get("TERM") != "dumb"

    def run(self, interrupts: Interrupts) -> None:
        try:
            while (self._waiting or self._running) and not (self._stopped or interrupts.number):
                self._start_what_can()
                if not self._collect(interrupts) and self._running:
                    self._show_progress()
                    interrupts.pause(min(_LOOK_EVERY, *(job.seconds_left() for job in self._running)))
        finally:
            for job in self._running:
                job.kill()
            if interrupts.number:
                kill_tree(None, self._setting.marker())
            if self._live:
                with contextlib.suppress(OSError):  # The terminal may have hung up.
                    write_to(2, "\r\033[K")
        for index in range(len(self._checks)):
            self._outcomes.setdefault(index, skipped(self._stopped or "interrupted"))

    def _tasks(self) -> Iterator[_Task]:
        """The checks, with a survey in front of each stretch of file checks that no command divides."""
        stretch: List[int] = []
        for index in self._setting.plan.order:
            if index in self._outcomes:
                continue
            if self._checks[index].type == "command":
                stretch = []
            elif self._checks[index].type != "manual":
                stretch.append(index)
                if len(stretch) == 1:
                    yield _Task(index, stretch)
            yield _Task(index)

    def _start_what_can(self) -> None:
        """A file check waits for the commands before it, and no command starts while files are being read."""
        passed_over: Deque[_Task] = collections.deque()
        command_ahead = False
        while self._waiting and len(self._running) < self._options.jobs and not self._stopped:
            task = self._waiting.popleft()
            is_command = self._checks[task.check].type == "command"
            if self._must_wait(task, is_command, command_ahead):
                passed_over.appendleft(task)
                command_ahead |= is_command
            else:
                self._start(task)
        self._waiting.extendleft(passed_over)

    def _must_wait(self, task: _Task, is_command: bool, command_ahead: bool) -> bool:
        if task.surveyed:
            place = self._setting.plan.order.index
            return command_ahead or any(
                job.is_command and place(job.index) < place(task.check) for job in self._running
            )
        if any(needed not in self._outcomes for needed in self._needs[task.check]):
            return True
        if is_command:
            return not all(job.is_command for job in self._running)
        return self._checks[task.check].type != "manual" and task.check not in self._setting.prospects

    def _start(self, task: _Task) -> None:
        index, check = task.check, self._checks[task.check]
        needed = [(self._checks[other], self._outcomes[other]) for other in self._needs[index] if not task.surveyed]
        if not task.surveyed and check.type == "manual" and check.id not in self._options.confirm:
            self._settle(index, skipped("manual check, not confirmed"))
        elif not task.surveyed and (problems := obstacles(self._setting, check, needed)):
            self._settle(index, Outcome("blocked", problems))
        elif check.type == "manual":
            self._settle(index, Outcome("pass", output="confirmed"))
        else:
            self._running.append(Job(self._setting, index, task.surveyed))

    def _collect(self, interrupts: Interrupts) -> bool:
        """Settle the jobs that have ended, and say whether any had."""
        before = len(self._running)
        for job in list(self._running):
            if interrupts.number or self._stopped or (outcome := job.poll()) is None:
                continue
            self._running.remove(job)
            if not job.surveyed:
                self._settle(job.index, outcome)
                continue
            self._survey_ms[job.index] = outcome.duration_ms
            if outcome.status != "pass":
                self._waiting = collections.deque(task for task in self._waiting if task.check not in job.surveyed)
                for index in job.surveyed:
                    self._settle(index, outcome._replace(duration_ms=0))
        return len(self._running) < before

    def _settle(self, index: int, outcome: Outcome) -> None:
        self._outcomes[index] = outcome._replace(duration_ms=outcome.duration_ms + self._survey_ms.get(index, 0))
        if self._options.fail_fast and self._checks[index].required and outcome.status in ("fail", "blocked"):
            self._stopped = "stopped by --fail-fast"

    def _show_progress(self) -> None:
        if self._live:
            names = ", ".join(job.check.id for job in self._running)
            with contextlib.suppress(OSError):
                # Line wrapping is off meanwhile, so that the next one overwrites it all.
                progress = f"[{len(self._outcomes)}/{len(self._checks)}] {one_line(names)}"
                write_to(2, f"\r\033[?7l{progress}\033[K\033[?7h")
