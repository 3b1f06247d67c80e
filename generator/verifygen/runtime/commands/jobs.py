"""A run's units of work. Each is a generator that yields the processes it waits for, and returns its outcome."""

import os
import subprocess
import time
from typing import Dict, Generator, List, NamedTuple, Optional, Sequence, Tuple, Union

from verifygen.runtime.commands.command import (
    LARGEST_OUTPUT,
    Streams,
    needs_reading,
    read_output,
    start_command,
    unmet_requirements,
)
from verifygen.runtime.commands.processes import Worker, kill_tree
from verifygen.runtime.files.checks import Prospects, inspect_files, survey
from verifygen.runtime.files.project import Project
from verifygen.runtime.model import Check, Outcome, Plan

Process = Union["subprocess.Popen[bytes]", Worker]
Steps = Generator[Process, None, Outcome]


class Setting(NamedTuple):
    """What all the jobs of a run share."""

    plan: Plan
    project: Project
    scratch: str
    environment: Dict[bytes, bytes]
    timeout: float
    prospects: Dict[int, Prospects]

    def marker(self, job: str = "") -> bytes:
        """Text in the environment of all that a job starts; or, with no job, that any job starts."""
        return os.fsencode(f"{os.path.basename(self.scratch)}/{job}")

    def limit(self, check: Check) -> float:
        return check.timeout or self.timeout


class Job:
    """One check, or the survey for several."""

    def __init__(self, setting: Setting, index: int, surveyed: Sequence[int] = ()) -> None:
        self.index = index
        self.surveyed = surveyed
        self.check = setting.plan.checks[index]
        self.is_command = self.check.type == "command"
        self._setting = setting
        self._name = f"{'survey' if surveyed else 'check'}{index};"
        self._stem = os.path.join(setting.scratch, self._name)
        self._limit = sum(setting.limit(setting.plan.checks[each]) for each in surveyed or [index])
        self._started = time.monotonic()
        self._streams: Optional[Streams] = None
        self._process: Optional[Process] = None
        self._steps = self._survey() if surveyed else self._command() if self.is_command else self._inspect()

    def poll(self) -> Optional[Outcome]:
        """Move on as far as possible without waiting."""
        while self._process is None or self._process.poll() is not None:
            try:
                self._process = next(self._steps)
            except StopIteration as finished:
                return self._close(finished.value)
        if self.seconds_left() <= 0:
            when = "while listing and sifting files" if self.surveyed else f"after {self._limit:g} s"
            return self.stop(Outcome("fail", (f"timed out {when}",)))
        if self._streams and self._streams.size() > LARGEST_OUTPUT:
            return self.stop(Outcome("fail", ("stopped: its output is over the limit of 1 GiB",)))
        return None

    def seconds_left(self) -> float:
        return self._started + self._limit - time.monotonic()

    def stop(self, outcome: Outcome) -> Outcome:
        self.kill()
        return self._close(outcome)

    def kill(self) -> None:
        if self._process:
            kill_tree(self._process.pid, self._setting.marker(self._name))
            self._process.wait()

    def _close(self, outcome: Outcome) -> Outcome:
        if self._streams:
            outcome = outcome._replace(output=self._streams.tail())
            self._streams.discard()
        return outcome._replace(duration_ms=int((time.monotonic() - self._started) * 1000))

    def _survey(self) -> Steps:
        setting = self._setting
        checks = {index: setting.plan.checks[index] for index in self.surveyed}
        worker = Worker(lambda: survey(checks, setting.project), self._stem)
        yield worker
        setting.prospects.update(worker.result())
        return Outcome("pass")

    def _inspect(self) -> Steps:
        setting = self._setting
        prospects = setting.prospects.pop(self.index)
        worker = Worker(lambda: inspect_files(self.check, setting.project, prospects), self._stem)
        yield worker
        outcome: Outcome = worker.result()
        return outcome

    def _command(self) -> Steps:
        setting = self._setting
        streams = self._streams = Streams(self._stem)
        marker = setting.marker(self._name)
        try:
            shell = start_command(
                self.check.command or "", setting.project.folder, setting.environment, marker, streams
            )
        except OSError as error:
            return Outcome("fail", (f"could not be started: {error.strerror}",))
        yield shell
        if status := shell.wait():
            return Outcome("fail", (f"exited with status {status if status > 0 else 128 - status}",))
        if not needs_reading(self.check):
            return Outcome("pass")
        worker = Worker(lambda: read_output(self.check, streams, setting.plan.contradiction_rules), self._stem)
        yield worker
        outcome: Outcome = worker.result()
        return outcome


def obstacles(setting: Setting, check: Check, needed: List[Tuple[Check, Outcome]]) -> Tuple[str, ...]:
    """Why a check is blocked. A need that no change concerns stands as it did at the base."""
    unmet = [other.id for other, outcome in needed if outcome.status != "pass" and outcome.in_scope]
    if unmet:
        return (f"needs {unmet[0]}, which did not pass",)
    return tuple(unmet_requirements(check, setting.project.folder, setting.environment))
