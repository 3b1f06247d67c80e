"""A command check: starting it, waiting for it and for its output, and having that output judged."""

import functools
import math
import subprocess
import time
from typing import Generator, List, Optional, Sequence

from verifygen.runtime.commands.capture import Capture
from verifygen.runtime.commands.jobs import Condition, Job, RunContext, Work
from verifygen.runtime.commands.logs import log_file
from verifygen.runtime.commands.sentences import SAY_EXIT_STATUS, SAY_FLOOD, SAY_NOT_STARTED
from verifygen.runtime.commands.surroundings import environment_of, folder_of, for_the_system
from verifygen.runtime.files.project import Project
from verifygen.runtime.host import HOST
from verifygen.runtime.host_interface import NeedsShell, ProcessTree
from verifygen.runtime.matching.output import output_problems
from verifygen.runtime.model import Check, Outcome, Plan
from verifygen.runtime.testing.judge import Before, before_tests, judge_tests

LARGEST_OUTPUT = 1 << 30
# Once the shell has exited, output may still be on its way, as through `exec > >(tee log)`.
_SILENCE_SECONDS = 0.5
_MOST_TRAILING_SECONDS = 5


class CommandJob(Job):
    def __init__(self, context: RunContext, index: int) -> None:
        super().__init__(context, index, "check", context.limit(context.plan.checks[index]))
        self._process_trees: List[ProcessTree] = []
        self._capture: Optional[Capture] = None
        self._listener = context.display.listener(self.check)
        self._exit_status = 0  # of the first script that failed

    def pipes(self) -> List[int]:
        return self._capture.pipes() if self._capture else []

    def kill(self) -> None:
        super().kill()
        for tree in self._process_trees:
            tree.kill()

    def close(self, outcome: Outcome) -> Outcome:
        while self._process_trees:
            self._process_trees.pop().release()
        capture, self._capture = self._capture, None
        return super().close(capture.close(outcome) if capture else outcome)

    def _reason_to_stop(self) -> str:
        return SAY_FLOOD if self._capture and self._capture.size() > LARGEST_OUTPUT else super()._reason_to_stop()

    def _work(self) -> Work:
        return self._run(self.check, [for_the_system(self.check.script or self.check.command or "")])

    def _run(self, check: Check, scripts: Sequence[str]) -> Work:
        """The scripts run one after another, and their output is judged as one."""
        context = self._context
        before = yield from self._look_before(check)
        folder, environment = folder_of(check, context.project.folder), environment_of(check, context.environment)
        try:
            launches = [HOST.shell_launch(script, folder, environment) for script in scripts]
        except NeedsShell as advice:
            return Outcome("blocked", (str(advice),))
        except OSError as error:
            return _not_started(error)

        asserts = _asserts(check)
        is_read = asserts or before is not None
        log = log_file(context.plan, context.options, self.index)
        capture = self._capture = Capture(self._stem, context.secrets, self._listener, log, keeps_real=is_read)
        self._exit_status = 0
        out, err = capture.open_pipes()
        for launch in launches:
            self._process_trees.append(context.processes.subtree())
            try:
                shell = self._process_trees[-1].start(launch, cwd=folder, stdout=out, stderr=err)
            except OSError as error:
                return _not_started(error)
            if launch is launches[-1]:
                capture.close_writers()
            yield functools.partial(_has_exited, shell, capture)
            self._exit_status = self._exit_status or shell.returncode

        yield from self._read_trailing_output(capture)
        if capture.size() > LARGEST_OUTPUT:
            self.kill()
            return Outcome("fail", (SAY_FLOOD,))
        outcome = _outcome_of_status(self._exit_status)
        if before is not None or (asserts and outcome.status == "pass"):
            evidence = before, capture.real_files(), outcome
            outcome = yield from self._in_worker(judge_output, check, context.plan, context.project, *evidence)
        return outcome

    def _look_before(self, check: Check) -> Generator[Condition, None, Optional[Before]]:
        """None if the command's tests are not judged."""
        if not check.results:
            return before_tests(check, self._context.project) if check.summary_kinds else None
        # A walk may be long, and the other commands' pipes have to be read meanwhile.
        before: Before = yield from self._in_worker(before_tests, check, self._context.project)
        return before

    def _read_trailing_output(self, capture: Capture) -> Generator[Condition, None, None]:
        """The time that this takes does not count against the limit."""
        exited, seconds_left, self._deadline = time.monotonic(), self.seconds_left(), math.inf

        def is_over() -> bool:
            now = time.monotonic()
            capture.read()
            is_silent = now - max(exited, capture.last_heard) >= _SILENCE_SECONDS
            return not capture.pipes() or is_silent or now - exited >= _MOST_TRAILING_SECONDS

        yield is_over
        capture.stop_reading()
        self._deadline = time.monotonic() + seconds_left


def _has_exited(shell: "subprocess.Popen[bytes]", capture: Capture) -> bool:
    capture.read()
    return shell.poll() is not None


def _asserts(check: Check) -> bool:
    return bool(check.output_present or check.output_absent)


def _not_started(error: OSError) -> Outcome:
    return Outcome("fail", (SAY_NOT_STARTED.format(reason=error.strerror),))


def _outcome_of_status(status: int) -> Outcome:
    """A negative status is a signal, which shells count from 128."""
    if status == 0:
        return Outcome("pass")
    return Outcome("fail", (SAY_EXIT_STATUS.format(status=status if status > 0 else 128 - status),))


def judge_output(
    check: Check, plan: Plan, project: Project, before: Optional[Before], files: Sequence[str], outcome: Outcome
) -> Outcome:
    """`outcome` is that of the exit status."""
    if outcome.status == "pass" and _asserts(check) and (problems := output_problems(check, files)):
        outcome = Outcome("fail", tuple(problems))
    return outcome if before is None else judge_tests(check, plan, project, before, files, outcome)
