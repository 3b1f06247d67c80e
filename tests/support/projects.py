"""A project with a ledger, and the fixtures that the tests of the evidence and of the gate share."""

import json
import os
from subprocess import CompletedProcess

import pytest
from click.testing import CliRunner

from support.tools import git, write_files
from verifygen import runner
from verifygen.cli import main
from verifygen.evidence.summary import look_up
from verifygen.gate.verdict import judge_gate
from verifygen.runtime.model import Options


class Project:
    """A project with its spec beside it, so that the two can change apart."""

    def __init__(self, folder):
        self.root = write_files(folder / "project", {"src/app.py": "x = 1\n", "notes.txt": "one\n"})
        self.spec = folder / "acceptance.yaml"
        self.ledger = self.root / ".verifygen/evidence.db"
        self.checks({"id": "a", "command": "true"})

    def checks(self, *checks, **top):
        self.spec.write_text(json.dumps({"name": "demo", **top, "checks": checks}))

    def write(self, files):
        write_files(self.root, files)

    def commit(self):
        git(self.root, "init", "-q", "-b", "main")
        git(self.root, "add", "-A")
        git(self.root, "commit", "-qm", "work")

    def verify(self, task=None, **options):
        return runner.verify(self.spec, Options(str(self.root), output=os.devnull, **options), task)

    def gate(self):
        return judge_gate(self.spec, self.root)

    def completion(self):
        return self.gate()["completion"]

    def statuses(self):
        return [check["status"] for check in self.gate()["checks"]]

    def summary(self, history=False, only=(), changed=None):
        return look_up(self.spec, self.root, history, only, changed)[0]


@pytest.fixture
def project(tmp_path, monkeypatch):
    for name in ("GITHUB_ACTIONS", "CI"):
        monkeypatch.delenv(name, raising=False)
    return Project(tmp_path)


@pytest.fixture
def cli(project, monkeypatch, capfd):
    """Runs a verifygen command in the project, without the cost of a new Python."""
    monkeypatch.chdir(project.root)

    def run(*args, **variables):
        capfd.readouterr()
        done = CliRunner().invoke(main, args, env=variables, catch_exceptions=False)
        out, err = capfd.readouterr()
        return CompletedProcess(args, done.exit_code, out + done.stdout, err + done.stderr)

    return run


@pytest.fixture(params=["plain", "git"])
def any_project(project, request):
    if request.param == "git":
        project.commit()
    return project
