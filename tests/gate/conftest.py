import pytest

from support.projects import any_project, cli, project
from support.tools import call, git
from verifygen.gate.verdict import rerun_gate

__all__ = ["any_project", "cli", "project"]


@pytest.fixture
def work(project, monkeypatch):
    """A project that holds its spec. `start` commits it to main, and goes on to a branch."""
    monkeypatch.chdir(project.root)
    project.spec = project.root / "acceptance.yaml"

    def start(*checks, **top):
        project.checks(*checks, **top)
        if "baseline" in top:
            project.verify(update_baseline=True)
        project.commit()
        git(project.root, "checkout", "-qb", "work")
        (project.root / "../runs").write_text("")

    project.start = start
    project.shell = lambda script: call(["sh", "-ec", script], cwd=project.root, check=True)
    project.judge = lambda spec=project.root, **flags: rerun_gate(spec, project.root, "main", **flags)
    project.runs = lambda: (project.root / "../runs").read_text().count("\n")
    return project


# Each line of a file in tests/ is a test: its name, and a command. Status 77 skips it.
RUNNER = r"""
echo >> "$RUNS"
cat tests/* | while read -r name test; do
    (eval "$test")
    case $? in 0) verdict= ;; 77) verdict='<skipped/>' ;; *) verdict="<failure message='wanted: $test'/>" ;; esac
    echo "<testcase name='$name'>$verdict</testcase>"
done > cases.log
echo "<testsuite>$(cat cases.log)</testsuite>" > ran.xml
! grep -q failure ran.xml
"""


@pytest.fixture
def tested(work, monkeypatch):
    """`work`, with a quick test runner. `guard` commits it to main with a harness and a baseline."""
    monkeypatch.setenv("RUNS", str(work.root.with_name("runs")))
    work.write({"run.sh": RUNNER, "tests/a": "one grep -q 1 src/app.py\ntwo true\n", ".gitignore": "*.log\n*.xml\n"})

    def guard(*checks, command="sh run.sh", **fields):
        tests = {"id": "tests", "kind": "test", "command": command, "results": "ran.xml", **fields}
        work.start(tests, *checks, harness=["tests", "run.sh", "**/.*rc"], baseline="known")

    def change(script):
        work.shell(script)
        work.verify(update_baseline=True)
        work.root.with_name("runs").write_text("")

    work.guard, work.change = guard, change
    return work
