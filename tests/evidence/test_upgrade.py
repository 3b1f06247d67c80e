"""Ledgers and reports of format 1 open with every record.

The files in format-1/ stand for what users have stored: never regenerate them.
"""

import contextlib
import json
import sqlite3
from pathlib import Path

import pytest

FORMAT_1 = Path(__file__).with_name("format-1")
# By version 0.1: a whole run, a task, a run of the changes and a confirmation, all in git.
EVERYDAY = FORMAT_1 / "everyday"
# By version 0.2: its runs have a third column, with the login and the baseline, and one check is doubted.
WITH_BASELINE = FORMAT_1 / "with-baseline"

SOURCES = {"tasks.md": "## Task 1: Notes\n\n**Files:**\n- `notes.txt`\n"}
LEFT_BY_THE_RUNS = {"test.log": "2 passed in 0.01s\n", "src/build/made.js": "1\n", "stamp.dat": "1\n"}


def restore_ledger(project, folder):
    """Gives the stored results, the newest run's first."""
    project.spec = project.root
    project.ledger.parent.mkdir()
    with contextlib.closing(sqlite3.connect(project.ledger)) as connection:
        connection.executescript((folder / "ledger.sql").read_text("utf-8"))
        return [json.loads(row) for (row,) in connection.execute("SELECT result FROM records ORDER BY run DESC, rowid")]


def holds_all_of(old, new):
    if isinstance(old, dict):
        return all(holds_all_of(old[key], new[key]) for key in old)
    if isinstance(old, list):
        return len(old) == len(new) and all(map(holds_all_of, old, new))
    return old == new


@pytest.fixture
def stored_results(project):
    project.write({"acceptance.yaml": (EVERYDAY / "spec.yaml").read_bytes(), **SOURCES})
    project.commit()
    project.write({"report.json": (EVERYDAY / "report.json").read_bytes(), **LEFT_BY_THE_RUNS})
    return restore_ledger(project, EVERYDAY)


def test_every_record_opens_whole(project, stored_results):
    records = project.summary(history=True)["records"]
    assert holds_all_of(stored_results, records)
    assert {record["scope"] for record in records} == {"project", "task", "changed"}


def test_a_confirmation_holds_until_an_edit(project, stored_results, cli):
    shown = cli("gate", ".", "--rerun")
    assert (shown.returncode, "confirmed by release: Seen on a phone" in shown.stdout) == (0, True)
    project.write({"notes.txt": "two\n"})
    assert set(project.statuses()) == {"stale"}


@pytest.mark.parametrize("folder", [EVERYDAY, WITH_BASELINE], ids=lambda folder: folder.name)
def test_the_report_opens_whole(cli, folder):
    report = folder / "report.json"
    assert holds_all_of(json.loads(report.read_bytes()), json.loads(cli("report", str(report), "-f", "json").stdout))


def test_a_failure_keeps_its_findings_and_new_runs_add_to_it(project):
    project.write({"acceptance.yaml": (FORMAT_1 / "spec.yaml").read_bytes()})
    stored = restore_ledger(project, FORMAT_1)
    assert (project.completion(), project.statuses()) == ("FAILED", ["stale", "fail", "pass"])
    project.verify()
    assert holds_all_of(stored, project.summary(history=True)["records"][2:])


def test_reading_leaves_the_file_alone_and_writing_migrates_it(project, cli):
    project.write({"acceptance.yaml": (WITH_BASELINE / "spec.yaml").read_bytes()})
    project.write({name: (WITH_BASELINE / name).read_bytes() for name in ("known.txt", "report.json")})
    stored = restore_ledger(project, WITH_BASELINE)
    as_stored = project.ledger.read_bytes()
    records = project.summary(history=True)["records"]
    assert holds_all_of(stored, records)
    assert {(record["who"], record["login"], record["terminal"]) for record in records} == {("release", "root", False)}
    assert project.ledger.read_bytes() == as_stored
    doubted = [record for record in records if record["id"] == "doubted"]
    assert {(record["status"], record["contradiction"]) for record in doubted} == {("pass", "failure_in_output")}
    assert "DOUBTED" in cli("evidence", ".", "--history").stdout

    project.verify()
    migrated = project.summary(history=True)["records"][3:]
    assert [{**record, "stale": None} for record in migrated] == [{**record, "stale": None} for record in records]
    assert project.completion() == "DONE"
