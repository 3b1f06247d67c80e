"""The ledger under strain: side by side, killed, read-only, damaged, and from a newer release."""

import contextlib
import signal
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.faults import unprivileged
from support.tools import call, verifygen
from verifygen.errors import CannotRun
from verifygen.evidence import ledger

KILLED_WRITER = """
import os, pathlib, signal, sys
from verifygen.evidence import ledger

with ledger.writing(pathlib.Path(sys.argv[1])) as book:
    (record,) = book.records(sys.argv[2])
    # More than SQLite keeps in memory, so that the file itself is half written.
    book.add([record._replace(status="fail", reason="x" * 100_000)] * 60, {})
    os.kill(os.getpid(), signal.SIGKILL)
"""


def run_sql(path, script):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def test_runs_side_by_side_lose_nothing(project):
    names = [f"c{number}" for number in range(8)]
    # Each waits for all of the others, so that they reach a ledger that does not exist yet at the same moment.
    meet = 'touch ../at-$$; until [ "$(ls ../at-* | wc -l)" -eq 8 ]; do sleep 0.02; done'
    project.checks(*({"id": name, "command": meet} for name in names))
    with ThreadPoolExecutor(len(names)) as pool:
        runs = list(pool.map(lambda name: verifygen("verify", "..", "--only", name, cwd=project.root), names))
    assert [(run.returncode, run.stderr) for run in runs] == [(0, "")] * len(names)
    assert project.statuses() == ["pass"] * len(names)


def test_a_kill_in_mid_write_loses_nothing(project):
    project.verify()
    size = project.ledger.stat().st_size
    killed = call([sys.executable, "-c", KILLED_WRITER, project.root, project.spec.parent.resolve()])
    assert killed.returncode == -signal.SIGKILL, killed.stderr
    assert project.ledger.stat().st_size > size
    assert project.completion() == "DONE"
    project.verify()
    assert [record["status"] for record in project.summary(history=True)["records"]] == ["pass", "pass"]


def test_a_kill_before_the_first_write_leaves_a_usable_ledger(project):
    project.write({".verifygen/evidence.db": "", ".verifygen/.gitignore": ""})
    assert project.statuses() == ["missing"]
    project.verify()
    assert project.completion() == "DONE"
    assert project.ledger.with_name(".gitignore").read_text() == "*\n"


def test_history_is_bounded(project, monkeypatch):
    monkeypatch.setattr(ledger, "RECORDS_KEPT", 2)
    monkeypatch.setattr(ledger, "RUNS_KEPT", 5)
    project.checks({"id": "rare", "command": "true"}, {"id": "often", "command": "true"})
    project.verify()

    def ids_after(runs):
        for _ in range(runs):
            project.verify(only=("often",))
        return [record["id"] for record in project.summary(history=True)["records"]]

    assert ids_after(4) == ["often", "often", "rare"]
    assert ids_after(1) == ["often", "often"]


@pytest.fixture
def in_read_only(project):
    """Makes the project read-only, and runs verifygen there."""
    prefix = unprivileged()

    def run(*args):
        call(["chmod", "-R", "a-w", project.root], check=True)
        return call([*prefix, sys.executable, "-m", "verifygen", *args], cwd=project.root)

    yield run
    call(["chmod", "-R", "u+w", project.root], check=True)


@pytest.mark.parametrize("has_ledger", [False, True])
def test_a_read_only_project_warns_and_gives_its_verdict(project, in_read_only, has_ledger):
    if has_ledger:
        project.verify()
    for command in (["verify", ".."], ["gate", "..", "--rerun"]):
        run = in_read_only(*command)
        assert (run.returncode, "Completion: DONE" in run.stdout) == (0, True), run.stderr
        assert "warning: no evidence was recorded" in run.stderr
    assert in_read_only("gate", "..").returncode == (0 if has_ledger else 1)


def test_a_confirmation_that_cannot_be_recorded_is_an_error(project, in_read_only):
    project.checks({"id": "look", "type": "manual"})
    run = in_read_only("confirm", "..", "look", "--note", "seen")
    assert (run.returncode, run.stdout) == (2, "")
    assert "cannot write" in run.stderr


def test_a_newer_ledger_is_refused_untouched(project, cli):
    project.checks({"id": "a", "command": "true"}, {"id": "look", "type": "manual"})
    project.verify()
    run_sql(project.ledger, f"PRAGMA user_version = {ledger.FORMAT + 1}")
    before = {path: path.read_bytes() for path in project.ledger.parent.iterdir()}
    commands = {"verify ..": 0, "gate ..": 2, "gate .. --rerun": 2, "evidence ..": 2, "confirm .. look --note x": 2}
    for command, status in commands.items():
        run = cli(*command.split())
        assert (run.returncode, "from a newer verifygen" in run.stderr) == (status, True), command
    assert {path: path.read_bytes() for path in project.ledger.parent.iterdir()} == before


@pytest.mark.parametrize("foreign", [False, True])
def test_a_file_that_is_no_ledger_is_left_alone(project, foreign, capfd):
    project.write({".verifygen/evidence.db": "" if foreign else "not a database " * 20})
    if foreign:
        run_sql(project.ledger, "CREATE TABLE theirs (x)")
    before = project.ledger.read_bytes()
    assert project.verify()["exit_code"] == 0
    assert "is damaged" in capfd.readouterr().err
    with pytest.raises(CannotRun, match="move it away"):
        project.gate()
    assert project.ledger.read_bytes() == before


def test_looking_creates_nothing(project):
    project.gate()
    project.summary()
    assert not project.ledger.parent.exists()


def test_no_secret_is_stored(project, cli):
    secret = "made-up-secret"
    project.write({"src/app.py": f"key = '{secret}'\n"})
    project.checks(
        {"id": "loud", "command": 'echo "$A_TOKEN"; echo "1 failed: $A_TOKEN" >&2; false'},
        {"id": "found", "type": "pattern_absent", "glob": "**/*.py", "patterns": "key", "show_lines": True},
        {"id": "look", "type": "manual"},
    )
    cli("verify", "..", A_TOKEN=secret)
    cli("confirm", "..", "look", "--note", f"Signed in with {secret}", A_TOKEN=secret)
    stored = b"".join(path.read_bytes() for path in project.ledger.parent.iterdir())
    assert secret.encode() not in stored
    assert all(masked in stored for masked in (b"1 failed: ***", b"key = '***'", b"Signed in with ***"))
