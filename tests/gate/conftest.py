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
