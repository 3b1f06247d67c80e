"""The jobs that a scheduler polls. A job's `_work` yields what it waits for, and returns the outcome."""

import os
import time
from typing import Any, Callable, Dict, Generator, List, NamedTuple, Optional, Sequence

from verifygen.runtime.commands.live import Display
from verifygen.runtime.commands.secrets import Secrets
from verifygen.runtime.commands.sentences import SAY_SURVEY_TIMED_OUT, SAY_TIMED_OUT
from verifygen.runtime.files.checks import inspect_files, survey
from verifygen.runtime.files.project import Project
from verifygen.runtime.files.surveyed import Surveyed
from verifygen.runtime.host import HOST
from verifygen.runtime.host_interface import Environment, ProcessTree, Worker
from verifygen.runtime.model import Check, Options, Outcome, Plan

Condition = Callable[[], bool]
Work = Generator[Condition, None, Outcome]


class RunContext(NamedTuple):
    """What all the jobs of a run share."""

    plan: Plan
    options: Options
    project: Project
    scratch: str
    environment: Environment  # of commands, before their own `env`
    secrets: Secrets
    display: Display
    processes: ProcessTree  # all that commands start
    surveyed: Dict[int, Surveyed]  # what surveys have left for checks that are still to come

    def limit(self, check: Check) -> float:
        return check.timeout or self.options.timeout or check.default_timeout or self.plan.timeout


class Job:
    def __init__(self, context: RunContext, index: int, name: str, limit: float) -> None:
        self.index = index
        self.check = context.plan.checks[index]
        self._context = context
        self._stem = os.path.join(context.scratch, f"{name}{index}")
        self._limit = limit
        self._started = time.monotonic()
        self._deadline = self._started + limit
        self._worker: Optional[Worker] = None
        self._progress = self._work()
        self._can_resume: Condition = lambda: True

    def poll(self) -> Optional[Outcome]:
        """Move on as far as possible without waiting."""
        while self._can_resume():
            try:
                self._can_resume = next(self._progress)
            except StopIteration as finished:
                return self.close(finished.value)
        if reason := self._reason_to_stop():
            self.kill()
            return self.close(Outcome("fail", (reason,)))
        return None

    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def pipes(self) -> List[int]:
        """The pipes to wait on. The job is polled when one of them has data."""
        return []

    def kill(self) -> None:
        if self._worker:
            self._worker.kill()

    def close(self, outcome: Outcome) -> Outcome:
        return outcome._replace(duration_ms=int((time.monotonic() - self._started) * 1000))

    def _work(self) -> Work:
        raise NotImplementedError

    def _reason_to_stop(self) -> str:
        return SAY_TIMED_OUT.format(seconds=f"{self._limit:g}") if self.seconds_left() <= 0 else ""

    def _in_worker(self, function: Callable[..., Any], *arguments: Any) -> Generator[Condition, None, Any]:
        self._worker = HOST.start_worker(function, arguments, self._stem)
        yield self._worker.is_done
        return self._worker.result()


class SurveyJob(Job):
    """Lists and reads the files of several checks at once. Its time limit is the sum of theirs."""

    def __init__(self, context: RunContext, surveyed: Sequence[int]) -> None:
        self.surveyed = {index: context.plan.checks[index] for index in surveyed}
        super().__init__(context, surveyed[0], "survey", sum(map(context.limit, self.surveyed.values())))

    def _work(self) -> Work:
        self._context.surveyed.update((yield from self._in_worker(survey, self.surveyed, self._context.project)))
        return Outcome("pass")

    def _reason_to_stop(self) -> str:
        return SAY_SURVEY_TIMED_OUT if self.seconds_left() <= 0 else ""


class FileJob(Job):
    def __init__(self, context: RunContext, index: int) -> None:
        super().__init__(context, index, "check", context.limit(context.plan.checks[index]))

    def _work(self) -> Work:
        surveyed = self._context.surveyed.pop(self.index)
        outcome: Outcome = yield from self._in_worker(inspect_files, self.check, self._context.project, surveyed)
        return outcome
