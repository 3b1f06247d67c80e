"""What a runtime makes of a command that prints given text and exits 0."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from support.engines import Bench
from support.tools import write_files
from verifygen.runtime.files.project import Project
from verifygen.runtime.model import Check, Outcome, Plan
from verifygen.runtime.testing.judge import before_tests, judge_tests
from verifygen.summaries.choosing import rules_for, with_summaries

RECORDINGS = [
    json.loads(line)
    for path in sorted(Path(__file__).parents[1].glob("contradictions/recordings/*.jsonl"))
    for line in path.read_bytes().splitlines()
]


class Output(NamedTuple):
    kind: str
    stdout: str | bytes
    stderr: str | bytes = ""
    command: str = "./script"  # which chooses the rules, in process only. A script gets them all.


class Reading(NamedTuple):
    contradiction: str | None = None
    line: str | None = None
    tests: dict | None = None


def recorded(run):
    return Output(run["kind"], run["stdout"], run["stderr"])


@cache
def _plan_of(kind, command):
    check = with_summaries(Check("a", "a", "command", kind, command=command))
    return Plan("a", "", 1, (check,), (0,), summary_rules=rules_for([check]))


def judged(folder, output):
    """The outcome that the Python runtime makes of it, without running a command."""
    plan, project = _plan_of(output.kind, output.command), Project(str(folder))
    write_files(folder, {"out": output.stdout, "err": output.stderr})
    paths = [str(folder / "out"), str(folder / "err")]
    return judge_tests(plan.checks[0], plan, project, before_tests(plan.checks[0], project), paths, Outcome("pass"))


class Reader:
    """`engine` is one of Bench's, or "in-process" for the Python runtime without the commands, which is quicker."""

    def __init__(self, folder, engine):
        self.folder = folder
        self.engine = engine

    def read(self, outputs):
        if self.engine == "in-process":
            outcomes = [judged(self.folder, output) for output in outputs]
            return [Reading(*outcome.contradiction or (), tests=outcome.tests) for outcome in outcomes]
        run = self.bench(outputs).run(timeout=600)
        assert run.report, run.stderr
        return [
            Reading(*map(each.get, ("contradiction", "contradiction_line", "tests"))) for each in run.report["results"]
        ]

    def bench(self, outputs):
        checks, files = [], {}
        for number, output in enumerate(outputs):
            files |= {f"{number}.out": output.stdout, f"{number}.err": output.stderr}
            checks.append(
                {"id": f"c{number}", "kind": output.kind, "command": f"cat {number}.out; cat {number}.err >&2"}
            )
        return Bench(self.folder, self.engine, checks, files)
