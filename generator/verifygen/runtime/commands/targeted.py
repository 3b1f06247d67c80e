"""A check whose `targeted` command has been filled in. Only `verifygen verify` runs one; no verifier carries this."""

import time

from verifygen.runtime.commands.command import CommandJob
from verifygen.runtime.commands.jobs import Work
from verifygen.runtime.commands.surroundings import for_the_system
from verifygen.runtime.model import Outcome

_RAN_WHOLE = "the chosen files hold no test that runs, so the whole command ran"
_NO_TESTS_COLLECTED = 5  # pytest's exit status


class TargetedJob(CommandJob):
    """If the chosen tests turn out to be none, the whole command runs, with a time limit of its own."""

    def _work(self) -> Work:
        outcome = yield from super()._work()
        if self._exit_status != _NO_TESTS_COLLECTED and not _ran_no_test(outcome):
            return outcome
        self.close(outcome)
        self._deadline = time.monotonic() + self._limit
        whole = for_the_system(self.check.whole_command)
        outcome = yield from self._run(self.check._replace(narrowed=False), [whole])
        return outcome._replace(warnings=(*outcome.warnings, _RAN_WHOLE))


def _ran_no_test(outcome: Outcome) -> bool:
    if outcome.contradiction and outcome.contradiction[0] == "nothing_ran":
        return True
    return outcome.tests is not None and outcome.tests["passed"] + outcome.tests["failed"] == 0
