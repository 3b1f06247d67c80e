import json
import os
import pwd
import shlex
import subprocess
import sys

import pytest

from support.tools import call, verifygen
from verifygen.errors import CannotRun
from verifygen.evidence.confirmation import confirm
from verifygen.gate.verdict import rerun_gate

LOGIN = pwd.getpwuid(os.getuid()).pw_name
A = {"id": "a", "command": "true"}
LOOK = {"id": "look", "type": "manual"}
UNLESS_BROKEN = {"id": "a", "command": "test ! -e ../broken"}

FIVE_STATES = """\
checks:
  - id: tests
    kind: test
    command: '"$PYTHON" -m pytest -q || true'
  - id: staging
    command: "true"
    requires: [$STAGING_TOKEN]
  - id: look
    type: manual
"""


def test_real_pytest_through_all_five_states(project, cli):
    environment = {"PYTHON": sys.executable, "STAGING_TOKEN": "set", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}

    def run(*args, **variables):
        return verifygen(*args, cwd=project.root, env={**environment, **variables})

    def gate():
        done = cli("gate", ".", "-f", "json")
        verdict = json.loads(done.stdout)
        assert done.returncode == (verdict["completion"] != "DONE")
        return verdict["completion"], " ".join(verdict["reasons"])

    project.write({"acceptance.yaml": FIVE_STATES, "calc.py": "def add(a, b):\n    return a - b\n"})
    project.commit()
    run("verify", ".")
    completion, reasons = gate()
    assert (completion, "nothing_ran" in reasons) == ("IMPLEMENTED_UNVERIFIED", True)

    project.write({"test_calc.py": "from calc import add\n\ndef test_add():\n    assert add(1, 2) == 3\n"})
    run("verify", ".")
    completion, reasons = gate()
    assert (completion, "failure_in_output" in reasons) == ("FAILED", True)

    project.write({"calc.py": "def add(a, b):\n    return a + b  # mended\n"})
    run("verify", ".", STAGING_TOKEN="")
    completion, reasons = gate()
    assert (completion, "STAGING_TOKEN" in reasons) == ("BLOCKED", True)

    run("verify", ".", "--only", "staging")
    assert gate() == ("PARTIAL", "look has no evidence: not confirmed yet")

    run("confirm", ".", "look", "--note", "Added two numbers")
    assert gate()[0] == "DONE"

    project.write({"calc.py": ""})
    completion, reasons = gate()
    assert (completion, "tests: stale, since calc.py changed" in reasons) == ("IMPLEMENTED_UNVERIFIED", True)


def test_the_latest_record_decides(project):
    project.checks(UNLESS_BROKEN)
    project.verify()
    project.write({"../broken": ""})
    project.verify()
    assert project.completion() == "FAILED"
    (project.root / "../broken").unlink()
    project.verify()
    assert project.completion() == "DONE"


def test_checks_that_share_an_id_have_their_own_evidence(project):
    project.checks({"id": "a", "command": "false"}, A)
    project.verify()
    assert project.statuses() == ["fail", "pass"]


def test_two_specs_do_not_share_evidence(project):
    project.verify()
    project.spec = project.spec.rename(project.spec.with_name("other.yaml"))
    assert project.statuses() == ["missing"]


def test_optional_checks_neither_fail_it_nor_prove_it(project):
    optional = {"id": "b", "command": "false", "required": False, "needs": ["look"]}
    project.checks(A, optional, {**LOOK, "required": False})
    project.verify()
    assert (project.completion(), project.gate()["next"]) == ("DONE", [])
    project.checks({**A, "required": False})
    project.verify()
    assert project.completion() == "IMPLEMENTED_UNVERIFIED"
    assert "required" in project.gate()["next"][0]["why"]


@pytest.mark.parametrize("narrower", [{"changed": "HEAD"}, {"task": "1"}])
def test_a_narrower_scope_can_fail_the_project_but_not_finish_it(project, narrower):
    project.write({"../tasks.md": "## Task 1: Add\n\n**Verification checks:**\n- `a`\n- `echo own`\n"})
    project.checks(UNLESS_BROKEN)
    project.commit()
    project.write({"src/app.py": "x = 2\n"})
    assert project.verify(**narrower)["completion"] == "DONE"
    assert project.gate()["checks"][0]["reason"] == f"run only under --{next(iter(narrower))}"
    assert project.completion() == "IMPLEMENTED_UNVERIFIED"
    project.verify()
    project.verify(**narrower)
    assert project.completion() == "DONE"
    project.write({"../broken": ""})
    project.verify(**narrower)
    assert project.completion() == "FAILED"


def follow(project, cli):
    """Carry out what the gate says to do next, and return the commands."""
    commands = [step["command"] for step in project.gate()["next"]]
    for command in commands:
        cli(*shlex.split(command)[1:])
    place = shlex.join([str(project.spec), "-p", str(project.root)])
    return [command.replace(place, "SPEC") for command in commands]


def test_next_steps_lead_to_done_whatever_the_ids(project, cli):
    project.checks(A, {"id": "-b $c", "command": "true"}, {"id": "-look", "type": "manual"})
    project.verify(only=("a",))
    assert follow(project, cli) == [
        "verifygen verify SPEC '--only=-b $c'",
        "verifygen confirm SPEC --note TEXT -- -look",
    ]
    assert project.completion() == "DONE"


def test_next_steps_pass_on_a_confirmation_that_a_check_needs(project, cli):
    project.checks({**A, "needs": ["look"]}, LOOK)
    assert follow(project, cli) == ["verifygen confirm SPEC look --note TEXT", "verifygen verify SPEC"]
    assert follow(project, cli) == ["verifygen verify SPEC --confirm=look"]
    assert project.completion() == "DONE"
    assert project.gate()["checks"][1]["record"]["note"] == "TEXT"


def test_rerun_trusts_no_recorded_command(project):
    project.checks(UNLESS_BROKEN)
    project.verify()
    project.write({"../broken": ""})
    assert project.completion() == "DONE"
    gate = rerun_gate(project.spec, project.root)
    assert (gate["completion"], gate["exit_code"], gate["diff"]) == ("FAILED", 1, None)
    assert project.completion() == "FAILED"


def test_rerun_keeps_confirmations_under_their_own_names(project):
    project.checks({**A, "needs": ["look"]}, LOOK)
    assert rerun_gate(project.spec, project.root)["completion"] == "BLOCKED"
    confirm(project.spec, project.root, "look", "seen", who="qa")
    assert rerun_gate(project.spec, project.root)["completion"] == "DONE"
    assert [record["who"] for record in project.summary(history=True, only=["look"])["records"]] == ["qa"]


def test_rerun_does_not_pass_a_run_that_edits_the_project(project):
    project.checks({"id": "a", "command": "echo y >> src/app.py"})
    assert rerun_gate(project.spec, project.root)["checks"][0]["status"] == "stale"


def test_an_interrupted_rerun_does_not_fall_back_on_the_ledger(project):
    project.checks(A, {"id": "b", "command": 'test -z "$STOP" || { kill -TERM "$STOP"; sleep 60; }'})
    project.verify()
    script = 'export STOP=$$; exec "$0" -m verifygen gate .. --rerun'
    run = call(["sh", "-c", script, sys.executable], cwd=project.root)
    assert (run.returncode, "Completion: PARTIAL" in run.stdout) == (143, True)


def test_rerun_shows_the_diff(project, cli):
    project.write({"logo.bin": b"\0\1"})
    project.commit()
    project.write({"src/app.py": "x = 2\ny = 3\n", "logo.bin": b"\0\2", "new.py": ""})
    run = cli("gate", "..", "--rerun")
    assert run.returncode == 0
    assert (
        "Uncommitted: 3 files changed, 2 insertions(+), 1 deletion(-)\n"
        "  logo.bin  binary\n  new.py  untracked\n  src/app.py  +2 -1\n"
    ) in run.stdout


def test_a_confirmation_says_who_and_why_and_goes_stale(project, cli):
    project.checks(LOOK)
    run = cli("confirm", "..", "look", "--note", "Fine on \033[2Ja phone", "--by", "qa")
    assert run.returncode == 0
    assert f"confirmed by qa (login {LOGIN}, not at a terminal): Fine on \ufffd[2Ja phone" in cli("gate", "..").stdout
    project.write({"src/app.py": ""})
    assert project.statuses() == ["stale"]


@pytest.mark.parametrize(
    ("check_id", "note", "complaint"),
    [("a", "x", "not a manual check"), ("lok", "x", "the manual checks are look"), ("look", " ", "--note is empty")],
)
def test_confirm_refuses(project, check_id, note, complaint):
    project.checks(A, LOOK)
    with pytest.raises(CannotRun, match=complaint):
        confirm(project.spec, project.root, check_id, note)
    assert not project.ledger.exists()


def test_a_confirmation_shows_the_real_login_and_the_terminal(project, cli):
    project.checks({"id": "look", "type": "manual"})
    words = [sys.executable, "-m", "verifygen", "confirm", "..", "look", "--note", "Seen", "--by", "qa"]
    posing = {**os.environ, "USER": "qa", "LOGNAME": "qa"}
    screen, terminal = os.openpty()
    with open(screen, "rb"), open(terminal, "rb"):
        subprocess.run(words, cwd=project.root, env=posing, stdin=terminal, stdout=terminal, check=True)
    assert f"confirmed by qa (login {LOGIN}, at a terminal): Seen" in cli("gate", "..").stdout
