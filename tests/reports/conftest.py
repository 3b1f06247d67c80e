import itertools
import json
import os

import pytest
from click.testing import CliRunner

from verifygen import runner
from verifygen.cli import main
from verifygen.runtime.model import Options


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)
    (tmp_path / "project").mkdir()
    return tmp_path / "project"


@pytest.fixture
def run(project):
    """Runs these checks, and returns the path of the JSON report."""
    numbers = itertools.count()

    def run(checks, name="demo", task=None, **options):
        spec, report = project.with_name("acceptance.yaml"), project.with_name(f"{next(numbers)}.json")
        spec.write_text(json.dumps({"name": name, "checks": checks}))
        runner.verify(spec, Options(str(project), output=os.devnull, json=str(report), **options), task, record=False)
        return report

    return run


@pytest.fixture
def report(project):
    """Runs `verifygen report`, and returns the exit status with what it wrote, or with its complaint."""

    def report(*args, output_format="json"):
        output = project.with_name("output")
        words = ["report", *map(str, args), "-f", output_format, "-o", str(output)]
        done = CliRunner().invoke(main, words, catch_exceptions=False)
        assert output.exists() == (done.exit_code != 2)
        return done.exit_code, output.read_text("utf-8") if output.exists() else done.stderr

    return report
