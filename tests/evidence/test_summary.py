"""`verifygen evidence`."""

import json
import subprocess
import sys

import pytest

from verifygen.errors import CannotRun


def shown(cli, *flags):
    run = cli("evidence", "..", *flags)
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout


def test_it_says_where_there_is_no_evidence_yet(project, cli):
    assert "custom: no evidence yet\n\nNo evidence yet" in shown(cli)


def test_it_counts_by_kind(project, cli):
    project.checks(
        {"id": "unit", "kind": "test", "command": "true"},
        {"id": "slow", "kind": "test", "command": "echo why; false"},
        {"id": "style", "kind": "lint", "command": "true"},
    )
    project.verify(only=("unit", "slow"))
    text = shown(cli)
    assert "test: 1 ok, 1 failed\nlint: no evidence yet\n" in text
    assert "No evidence yet for style" in text
    assert "| why" in text
    project.write({"notes.txt": "two\n"})
    text = shown(cli)
    assert "test: 0 ok, 0 failed, 2 stale" in text
    assert "Stale, since notes.txt changed" in text


def test_a_record_holds_what_ran_and_on_what(project, cli):
    project.checks({"id": "a", "kind": "build", "command": "cat notes.txt"})
    project.verify()
    project.write({"notes.txt": "two\n"})
    project.verify()
    new, old = json.loads(shown(cli, "--history", "-f", "json"))["records"]
    assert [new[key] for key in ("kind", "scope", "command", "status")] == ["build", "project", "cat notes.txt", "pass"]
    assert (new["output"].strip(), new["stale"]) == ("two", None)
    assert (old["output"].strip(), old["stale"]) == ("one", "notes.txt changed")
    assert old["time"] <= new["time"]
    assert old["definition_digest"] == new["definition_digest"]
    assert old["contents_digest"] != new["contents_digest"]
    assert project.summary()["records"] == [new]


def test_a_tasks_own_commands_are_shown_with_their_scope(project):
    project.write({"../tasks.md": "## Task 1: Add\n\n**Verification checks:**\n- `echo own`\n"})
    project.verify(task="1")
    (record,) = project.summary()["records"]
    assert (record["command"], record["scope"], record["stale"]) == ("echo own", "task", None)


def test_it_suggests_a_plan_where_there_is_git(project, cli):
    assert project.summary()["plan"] is None
    project.write({"test_app.py": "from src import app\n"})
    project.commit()
    project.write({"src/app.py": "x = 2\n"})
    assert project.summary()["plan"]["changed"] == ["src/app.py"]
    assert project.summary(only=["a"])["plan"] is None
    assert "test_app.py" in shown(cli)


@pytest.mark.skipif(sys.platform == "darwin", reason="its file systems refuse such names")
def test_a_name_that_is_not_utf_8_gives_valid_json(project):
    project.commit()
    project.verify()
    project.write({"\udcff.py": ""})
    command = [sys.executable, "-m", "verifygen", "evidence", "..", "-f", "json"]
    summary = json.loads(subprocess.check_output(command, cwd=project.root))
    assert (summary["plan"]["changed"], summary["records"][0]["stale"]) == (["\ufffd.py"], "\ufffd.py changed")


@pytest.mark.parametrize("options", [{"only": ["nope"]}, {"changed": "nope"}])
def test_an_unknown_name_is_an_error(project, options):
    project.commit()
    with pytest.raises(CannotRun, match="nope"):
        project.summary(**options)
