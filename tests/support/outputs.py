"""What a runtime makes of a command that prints given text and exits 0."""

from typing import NamedTuple

from support.engines import Bench
from support.tools import write_files
from verifygen.plan.lower import lower
from verifygen.runtime.files.project import Project
from verifygen.runtime.model import Outcome
from verifygen.runtime.testing.judge import before_tests, judge_tests


class Output(NamedTuple):
    kind: str
    stdout: str | bytes
    stderr: str | bytes = ""


class Reading(NamedTuple):
    contradiction: str | None = None
    line: str | None = None
    tests: dict | None = None


class Reader:
    """`engine` is one of Bench's, or "in-process" for the Python runtime without the commands, which is quicker."""

    def __init__(self, folder, engine):
        self.folder = folder
        self.engine = engine

    def read(self, outputs):
        if self.engine == "in-process":
            return self._read_in_process(outputs)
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

    def _read_in_process(self, outputs):
        kinds = sorted({output.kind for output in outputs})
        bench = Bench(self.folder, "python", [{"id": kind, "kind": kind, "command": "./script"} for kind in kinds])
        plan, project = lower(bench.export()), Project(str(bench.project))
        paths = [str(bench.project / "out"), str(bench.project / "err")]
        readings = []
        for output in outputs:
            write_files(bench.project, {"out": output.stdout, "err": output.stderr})
            check = plan.checks[kinds.index(output.kind)]
            outcome = judge_tests(check, plan, project, before_tests(check, project), paths, Outcome("pass"))
            readings.append(Reading(*outcome.contradiction or (), tests=outcome.tests))
        return readings
