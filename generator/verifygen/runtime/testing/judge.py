"""What a command's output and result files prove about its tests. tests.sh and judge.awk are its twins."""

from typing import NamedTuple, Sequence

from verifygen.runtime.files.project import Project
from verifygen.runtime.model import Check, Outcome, Plan
from verifygen.runtime.testing.contradictions import read_contradiction

KINDS_WITH_SUMMARIES = ("test", "lint", "typecheck", "build")


class Before(NamedTuple):
    """How things stood when a command started."""


def reads_tests(check: Check) -> bool:
    return check.kind in KINDS_WITH_SUMMARIES or bool(check.results or check.min_tests)


def before_tests(check: Check, project: Project) -> Before:
    return Before()


def judge_tests(
    check: Check, plan: Plan, project: Project, before: Before, stream_paths: Sequence[str], outcome: Outcome
) -> Outcome:
    """`outcome` is what the exit status and the output assertions made of the command. It can only get worse."""
    if outcome.status != "pass" or check.kind not in KINDS_WITH_SUMMARIES:
        return outcome
    contradiction = read_contradiction(plan.contradiction_rules, check.kind, stream_paths)
    status = "fail" if contradiction and not check.kind_inferred else "pass"
    return outcome._replace(status=status, contradiction=contradiction)
