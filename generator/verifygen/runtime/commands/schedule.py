"""Starting jobs in order, side by side where allowed, until all are done or something stops the run."""

import collections
import contextlib
from typing import Callable, Deque, Dict, Iterator, List, NamedTuple, Optional, Sequence

from verifygen.runtime.commands.command import CommandJob
from verifygen.runtime.commands.file_arguments import FileArgumentsJob
from verifygen.runtime.commands.jobs import FileJob, Job, RunContext, SurveyJob
from verifygen.runtime.commands.live import choose_display
from verifygen.runtime.commands.logs import make_log_folder
from verifygen.runtime.commands.secrets import secrets_of
from verifygen.runtime.commands.sentences import (
    SAY_CONFIRMED,
    SAY_FAIL_FAST,
    SAY_INTERRUPTED,
    SAY_NEED_FAILED,
    SAY_NO_CWD,
    SAY_UNCONFIRMED,
)
from verifygen.runtime.commands.surroundings import can_enter_folder, common_environment, unmet_requirements
from verifygen.runtime.commands.targeted import TargetedJob
from verifygen.runtime.files.hooks import with_commit_index
from verifygen.runtime.files.project import Project
from verifygen.runtime.host import HOST
from verifygen.runtime.host_interface import Interrupts
from verifygen.runtime.model import Check, Options, Outcome, Plan
from verifygen.runtime.selection import needed_by_each, skipped

_LOOK_EVERY = 0.1  # seconds


class _Task(NamedTuple):
    check: int
    surveyed: Sequence[int] = ()  # if there are any, the task is the survey of these checks, and `check` is the first


def carry_out(plan: Plan, options: Options, project: Project, scratch: str, outcomes: Dict[int, Outcome]) -> int:
    """Fill in `outcomes`. Returns the number of the signal that interrupted the run, or 0."""
    if options.log_dir is not None:
        make_log_folder(options.log_dir)
    environment, secrets = common_environment(project.folder, scratch), secrets_of(plan)
    if any(check.type == "command" for check in plan.checks):
        environment = with_commit_index(environment, project.folder, scratch)
    with HOST.interrupts() as interrupts, contextlib.closing(choose_display(options)) as display:
        processes = HOST.new_process_tree()
        context = RunContext(plan, options, project, scratch, environment, secrets, display, processes, {})
        Schedule(context, outcomes, interrupts).run()
    return interrupts.number


def _job_for(check: Check) -> Callable[[RunContext, int], Job]:
    if check.type != "command":
        return FileJob
    return FileArgumentsJob if check.globs else TargetedJob if check.whole_command else CommandJob


class Schedule:
    def __init__(self, context: RunContext, outcomes: Dict[int, Outcome], interrupts: Interrupts) -> None:
        """`outcomes` holds the checks that are left out, and is filled in as the others end."""
        self._context = context
        self._outcomes = outcomes
        self._interrupts = interrupts
        self._checks = context.plan.checks
        self._selected = len(self._checks) - len(outcomes)
        self._needs = needed_by_each(context.plan)
        self._waiting = collections.deque(self._tasks())
        self._running: List[Job] = []
        self._survey_ms: Dict[int, int] = {}
        self._failed_fast = False

    def run(self) -> None:
        try:
            while (self._waiting or self._running) and self._may_go_on():
                self._start_what_can()
                if not self._collect() and self._running:
                    self._wait_for_event()
        finally:
            for job in self._running:
                job.kill()
            if self._interrupts.number:
                self._context.processes.kill()
        not_reached = skipped(SAY_FAIL_FAST if self._failed_fast else SAY_INTERRUPTED)
        for job in self._running:
            if not isinstance(job, SurveyJob):
                self._settle(job.index, job.close(not_reached))
        for index in range(len(self._checks)):
            self._outcomes.setdefault(index, not_reached)

    def _may_go_on(self) -> bool:
        return not self._failed_fast and not self._interrupts.number

    def _tasks(self) -> Iterator[_Task]:
        """The checks, with a survey in front of each stretch of file checks that no command divides."""
        stretch: List[int] = []
        for index in self._context.plan.order:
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
        while self._waiting and len(self._running) < self._context.options.jobs and self._may_go_on():
            task = self._waiting.popleft()
            if self._must_wait(task, command_ahead):
                passed_over.appendleft(task)
                command_ahead |= self._checks[task.check].type == "command"
            else:
                self._start(task)
        self._waiting.extendleft(passed_over)

    def _must_wait(self, task: _Task, command_ahead: bool) -> bool:
        commands = [job for job in self._running if isinstance(job, CommandJob)]
        if task.surveyed:
            place = self._context.plan.order.index
            return command_ahead or any(place(job.index) < place(task.check) for job in commands)
        if any(needed not in self._outcomes for needed in self._needs[task.check]):
            return True
        if self._checks[task.check].type == "command":
            rivals = {index for group in self._context.plan.exclusive if task.check in group for index in group}
            return len(commands) < len(self._running) or any(job.index in rivals for job in commands)
        return self._checks[task.check].type != "manual" and task.check not in self._context.surveyed

    def _start(self, task: _Task) -> None:
        check = self._checks[task.check]
        if task.surveyed:
            self._running.append(SurveyJob(self._context, task.surveyed))
        elif outcome := self._outcome_without_running(task.check):
            self._settle(task.check, outcome)
        else:
            self._context.display.check_starts(check)
            self._running.append(_job_for(check)(self._context, task.check))

    def _outcome_without_running(self, index: int) -> Optional[Outcome]:
        check, project = self._checks[index], self._context.project.folder
        if check.type == "manual" and check.id not in self._context.options.confirm:
            return skipped(SAY_UNCONFIRMED)
        for needed in self._needs[index]:
            # A needed check that was skipped because none of its files changed does not block.
            if self._outcomes[needed].status != "pass" and self._outcomes[needed].in_scope:
                return Outcome("blocked", (SAY_NEED_FAILED.format(id=self._checks[needed].id),))
        if not can_enter_folder(check, project):
            return Outcome("fail", (SAY_NO_CWD.format(folder=check.cwd),))
        if index in self._context.project.blocked:
            return Outcome("blocked", (self._context.project.blocked[index],))
        if check.requires and (unmet := tuple(unmet_requirements(check, project, self._context.environment))):
            return Outcome("blocked", unmet)
        return Outcome("pass", output=SAY_CONFIRMED) if check.type == "manual" else None

    def _collect(self) -> bool:
        """Settle the jobs that have ended, and say whether any had."""
        before = len(self._running)
        for job in list(self._running):
            outcome = job.poll() if self._may_go_on() else None
            if outcome is None:
                continue
            self._running.remove(job)
            if isinstance(job, SurveyJob):
                self._settle_survey(job, outcome)
            else:
                self._settle(job.index, outcome)
        return len(self._running) < before

    def _settle_survey(self, job: SurveyJob, outcome: Outcome) -> None:
        """The survey's time is added to its first check. If it failed, all of its checks fail."""
        self._survey_ms[job.index] = outcome.duration_ms
        if outcome.status != "pass":
            self._waiting = collections.deque(task for task in self._waiting if task.check not in job.surveyed)
            for index in job.surveyed:
                self._settle(index, outcome._replace(duration_ms=0))

    def _settle(self, index: int, outcome: Outcome) -> None:
        check = self._checks[index]
        self._outcomes[index] = outcome._replace(duration_ms=outcome.duration_ms + self._survey_ms.get(index, 0))
        self._context.display.check_ends(check, self._outcomes[index])
        if self._context.options.fail_fast and check.required and outcome.status in ("fail", "blocked"):
            self._failed_fast = True

    def _wait_for_event(self) -> None:
        done = self._selected - (len(self._checks) - len(self._outcomes))
        self._context.display.waiting_for([job.check for job in self._running], done, self._selected)
        seconds = min(_LOOK_EVERY, *(job.seconds_left() for job in self._running))
        self._interrupts.pause(seconds, [pipe for job in self._running for pipe in job.pipes()])
