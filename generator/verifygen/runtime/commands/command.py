"""A command check: starting it, waiting for it and for its output, and having that output judged."""

import math
import os
import subprocess
import time
from typing import Generator, List, Optional, Sequence

from verifygen.runtime.commands.capture import Capture
from verifygen.runtime.commands.jobs import Condition, Job, RunContext, Steps
from verifygen.runtime.commands.logs import log_file
from verifygen.runtime.commands.sentences import SAY_EXIT_STATUS, SAY_FLOOD, SAY_NOT_STARTED, SAY_RAN_WHOLE
from verifygen.runtime.commands.surroundings import environment_of, folder_of, for_the_system
from verifygen.runtime.files.project import Project
from verifygen.runtime.host import HOST
from verifygen.runtime.host_interface import NeedsShell
from verifygen.runtime.matching.output import output_problems
from verifygen.runtime.model import Check, Outcome, Plan
from verifygen.runtime.testing.judge import Before, before_tests, judge_tests

LARGEST_OUTPUT = 1 << 30
# Once the shell has exited, output may still be on its way, as through `exec > >(tee log)`.
_SILENCE_SECONDS = 0.5
_MOST_TRAILING_SECONDS = 5
_NO_TESTS_COLLECTED = 5  # pytest's exit status


class CommandJob(Job):
    def __init__(self, context: RunContext, index: int) -> None:
        super().__init__(context, index, "check", context.limit(context.plan.checks[index]))
        self._processes = context.processes.subtree()
        self._capture: Optional[Capture] = None
        self._listener = context.display.listener(self.check)
        self._exit_status: Optional[int] = None

    def pipes(self) -> List[int]:
        return self._capture.pipes() if self._capture else []

    def kill(self) -> None:
        super().kill()
        self._processes.kill()

    def close(self, outcome: Outcome) -> Outcome:
        self._processes.release()
        return super().close(self._capture.close(outcome) if self._capture else outcome)

    def _reason_to_stop(self) -> str:
        return SAY_FLOOD if self._capture and self._capture.size() > LARGEST_OUTPUT else super()._reason_to_stop()

    def _work(self) -> Steps:
        outcome = yield from self._run(self.check)
        if not self.check.whole_command or not (self._exit_status == _NO_TESTS_COLLECTED or _ran_no_test(outcome)):
            return outcome
        self.close(outcome)
        self._processes, self._capture = self._context.processes.subtree(), None
        self._deadline = time.monotonic() + self._limit
        outcome = yield from self._run(self.check._replace(script=self.check.whole_command, narrowed=False))
        return outcome._replace(warnings=(*outcome.warnings, SAY_RAN_WHOLE))

    def _run(self, check: Check) -> Steps:
        context = self._context
        before = yield from self._look_before(check)
        folder = folder_of(check, context.project.folder)
        try:
            command = for_the_system(check.script or check.command or "")
            launch = HOST.shell_launch(command, folder, environment_of(check, context.environment))
        except NeedsShell as advice:
            return Outcome("blocked", (str(advice),))
        except OSError as error:
            return _not_started(error)

        asserts = bool(check.output_present or check.output_absent)
        is_read = asserts or before is not None
        log = log_file(context.plan, context.options, self.index)
        capture = self._capture = Capture(self._stem, context.secrets, self._listener, log, keeps_real=is_read)
        out, err = capture.open_pipes()
        try:
            shell = self._processes.start(launch, cwd=folder, stdout=out, stderr=err)
        except OSError as error:
            return _not_started(error)
        finally:
            os.close(out)
            os.close(err)

        yield lambda: _has_exited(shell, capture)
        yield from self._read_trailing_output(capture)
        if capture.size() > LARGEST_OUTPUT:
            self.kill()
            return Outcome("fail", (SAY_FLOOD,))
        self._exit_status = shell.returncode
        outcome = _outcome_of_status(shell.returncode)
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


def _ran_no_test(outcome: Outcome) -> bool:
    if outcome.contradiction and outcome.contradiction[0] == "nothing_ran":
        return True
    return outcome.tests is not None and outcome.tests["passed"] + outcome.tests["failed"] == 0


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
    if outcome.status == "pass" and (problems := output_problems(check, files)):
        outcome = Outcome("fail", tuple(problems))
    return outcome if before is None else judge_tests(check, plan, project, before, files, outcome)
