"""What a run prints inside GitHub Actions, read the way a runner reads it."""

import json
import re

import pytest
from junitparser import JUnitXml

from support.engines import RUNTIMES, SCRIPTS, Bench

HOSTILE = "x ##[error]a\n::error::b\r  ::add-mask::c\n::verifygen-0::\n::endgroup::\n100%0A, ###[x] <b>"
CHECKS = [
    {"id": "scan", "name": "No: 1,2", "type": "pattern_absent", "glob": "*.py", "patterns": ["bad"]},
    {"id": "header", "type": "pattern_present", "glob": "*.py", "patterns": ["MIT"], "required": False},
    {"id": "fine", "command": "echo hello"},
    {"id": "odd", "command": "pytest() { echo 'no tests ran in 0.01s'; }; pytest"},
    {"id": "tool", "command": "true", "requires": ["$UNSET_HERE"]},
    {"id": "seen", "type": "manual"},
]
IN_ACTIONS = {"GITHUB_ACTIONS": "true"}


def commands(log):
    """The lines that a runner would obey, less those that suspend and resume its obeying."""
    obeyed, token = [], None
    for line in re.split(r"\r\n?|\n", log):
        if token:
            token = None if line.strip() == f"::{token}::" else token
        elif line.startswith("::stop-commands::"):
            token = line.removeprefix("::stop-commands::")
        elif line.lstrip().startswith("::") or "##[" in line:
            obeyed.append(line)
    assert token is None, "later steps would be ignored"
    return obeyed


@pytest.mark.parametrize("engine", ["verify", *SCRIPTS])
def test_groups_annotations_and_summary(tmp_path, engine):
    summary = tmp_path / "summary.md"
    summary.write_text("earlier\n")
    bench = Bench(tmp_path, engine, CHECKS, {"a,%.py": "\nbad\n"})
    run = bench.run(env={**IN_ACTIONS, "GITHUB_WORKSPACE": str(tmp_path), "GITHUB_STEP_SUMMARY": str(summary)})
    file = "file=my project/a%2C%25.py"
    assert commands(run.stdout) == [
        "::group::FAIL scan: No: 1,2",
        "::endgroup::",
        f"::error {file},line=2,title=scan%3A No%3A 1%2C2::Forbidden pattern 'bad' found in a,%25.py:2",
        "::group::FAIL header",
        "::endgroup::",
        f"::warning {file},title=header::Pattern 'MIT' not found in a,%25.py",
        "::group::PASS fine",
        "::endgroup::",
        "::group::FAIL odd",
        "::endgroup::",
        "::error title=odd::exited 0, but no test ran (nothing_ran): no tests ran in 0.01s; "
        "if that is expected, set `kind: custom`%0ATests: 0 passed, 0 failed, 0 skipped",
        "::group::BLOCKED tool",
        "::endgroup::",
        "::error title=tool::requires $UNSET_HERE, which is empty or not set",
        "::group::SKIP seen",
        "::endgroup::",
    ]
    assert "\n| hello\n" in run.stdout
    assert "Passed: 1  Failed: 4  Skipped: 1" in run.stdout.rpartition("::endgroup::")[2]
    assert summary.read_text().startswith("earlier\n<h3>Verification Report: demo-spec</h3>")
    assert "<td>header<td>FAIL<td>no<td>Pattern 'MIT' not found in a,%.py\n" in summary.read_text()


@pytest.mark.parametrize("engine", RUNTIMES)
def test_the_summary_counts_the_tests_of_a_failed_command(tmp_path, engine):
    summary = tmp_path / "summary.md"
    checks = [{"id": "tests", "kind": "test", "command": "echo '3 failed, 1 passed in 0.01s'; exit 1"}]
    Bench(tmp_path, engine, checks).run(env={**IN_ACTIONS, "GITHUB_STEP_SUMMARY": str(summary)})
    assert "<td>exited with status 1; Tests: 1 passed, 3 failed, 0 skipped\n" in summary.read_text()


@pytest.mark.parametrize("engine", ["verify", *RUNTIMES])
def test_no_text_becomes_a_workflow_command(tmp_path, engine):
    checks = [
        {"id": "::error::", "name": HOSTILE, "tags": "##[x]", "command": "cat x*; cat x* >&2; false\n::error::d"},
        {"id": "##[error]", "type": "pattern_absent", "glob": "*", "patterns": ["##[e]|\n::error::"], "allow": "^$"},
        {"id": "##[error]", "command": "pytest() { echo 'no tests ran in 0.01s (##[error])'; }; pytest"},
    ]
    bench = Bench(tmp_path, engine, checks, {HOSTILE: HOSTILE}, name=HOSTILE)
    summary = tmp_path / "summary.md"
    env = {**IN_ACTIONS, "GITHUB_STEP_SUMMARY": str(summary)}
    terminal, as_json, as_junit = (bench.run("-f", format, env=env) for format in ("terminal", "json", "junit"))

    obeyed = commands(terminal.stdout)
    assert " ".join(re.match(r"::(\w+)", line)[1] for line in obeyed) == (
        "group endgroup error group endgroup error group endgroup error"
    )
    assert not any("##[" in line for line in obeyed)
    assert commands(terminal.stderr) == commands(as_json.stdout) == commands(as_junit.stdout) == []
    assert commands(as_json.stderr) == commands(as_junit.stderr) == obeyed
    assert json.loads(as_json.stdout)["results"][0]["output"].startswith(HOSTILE)
    (suite,) = JUnitXml.fromstring(as_junit.stdout.encode())
    assert [case.classname for case in suite] == [check["id"] for check in checks]
    assert "&lt;b&gt;" in summary.read_text()
    for flags in (["--list"], ["--list", "-fjson"]):
        run = bench.run(*flags, env=env)
        assert commands(run.stdout) == commands(run.stderr) == [], flags


@pytest.mark.parametrize("engine", RUNTIMES)
def test_elsewhere_nothing_is_added(tmp_path, engine):
    summary = tmp_path / "summary.md"
    run = Bench(tmp_path, engine, CHECKS).run(env={"GITHUB_STEP_SUMMARY": str(summary)})
    assert run.stdout.startswith("Verification Report")
    assert "::" not in run.stdout + run.stderr
    assert not summary.exists()
