"""tasks.md, and `verify --task`."""

import json

import pytest

from support.tools import verifygen, write_files
from verifygen.changes.tasks import read_task
from verifygen.errors import CannotRun

SPEC = """
checks:
  - {id: build, command: 'true'}
  - {id: unit, command: 'true', needs: build}
  - {id: later, command: 'false'}
"""
TASKS = """# Implementation Tasks

| ID | Title |
|----|-------|
| 1 | Cart |

## Task 1: Cart

Files: only a few change.

**Status:** pending

**Files:**
- `src/cart.py`
- `src/*.py`

**Verification checks:**
- `unit`
- `test -d src`

## Task 10: Mail

**Files:**
- `src/mail.py`

## Task 11: Tests that find nothing

**Verification checks:**
- `./pytest`

## Task 12: Think
"""


def read(tmp_path, text, task_id="1"):
    return read_task(write_files(tmp_path, {"tasks.md": text}) / "tasks.md", task_id)


@pytest.mark.parametrize(
    "text",
    [TASKS, "\ufeff" + TASKS.replace("\n", "  \r\n"), TASKS.replace("Task ", "TASK ").replace("\n- ", "\n* [x] ")],
)
def test_reads_a_task_however_it_was_saved(tmp_path, text):
    task = read(tmp_path, text)
    assert (task.files, task.checks) == (("src/cart.py", "src/*.py"), ("unit", "test -d src"))


@pytest.mark.parametrize(
    ("body", "checks"),
    [
        ("\n- `a` (calls `b`)", ["a"]),
        ("\n- `a`, `b` and `c`", ["a", "b", "c"]),
        ("\n- `a` && `b`", ["a", "b"]),
        (" `a`, `b`", ["a", "b"]),
        ("\n1. make test", ["make test"]),
        ("\n- `test -n `date``", ["test -n `date`"]),
        ("\n- `test `id -u` -ge 0`", ["test `id -u` -ge 0"]),
        ("\n- `` echo `a` ``", ["echo `a`"]),
        ("\n- `cd src\nmake`\n- `b`", ["cd src\nmake", "b"]),
        ("\n`a`\n`b`", ["a", "b"]),
        ("\n```sh\n## Task 2: no\ncd src\nmake\n```\n- `b`", ["## Task 2: no\ncd src\nmake", "b"]),
        ("\n- `a`\n\n- `b`\n\n**Notes:**\n- `c`", ["a", "b"]),
        ("\n- **Unit:** `a`\n- `b`", ["a", "b"]),
        ("\n- `a`\n## Appendix\n**Verification checks:**\n- `c`", ["a"]),
        ("\n- None", []),
    ],
)
def test_reads_items_as_people_write_them(tmp_path, body, checks):
    assert list(read(tmp_path, f"## Task 1: x\n**Verification checks:**{body}\n").checks) == checks


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("## Task 2: a\n## Task 3: b", "no task 1 .* its tasks are 2, 3"),
        ("nothing", "starts with a heading"),
        ("## Task 1: a\n## Task 1: b", "2 tasks with the id 1"),
        (TASKS.encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_refuses_with_the_cause(tmp_path, text, message):
    with pytest.raises(CannotRun, match=message):
        read(tmp_path, text)


@pytest.fixture
def verify(tmp_path):
    files = {"spec/acceptance.yaml": SPEC, "spec/tasks.md": TASKS, "src/cart.py": ""}
    write_files(tmp_path, files | {"pytest": "#!/bin/sh\necho 'no tests ran in 0.01s'\n"})
    (tmp_path / "pytest").chmod(0o755)
    return lambda task: verifygen("verify", "spec", "--task", task, "-f", "json", cwd=tmp_path)


def test_runs_the_task_and_what_it_needs(verify):
    report = json.loads(verify("1").stdout)
    assert (report["scope"], report["completion"]) == ("task", "DONE")
    assert {check["id"]: check["status"] for check in report["checks"]} == {
        **dict.fromkeys(["build", "unit", "task-1-1", "task-1-files"], "pass"),
        "later": "skip",
    }


def test_a_missing_file_fails_the_task(verify):
    done = verify("10")
    assert done.returncode == 1
    assert "src/mail.py" in json.loads(done.stdout)["checks"][-1]["error"]


def test_a_task_command_is_read_for_contradictions(verify):
    assert json.loads(verify("11").stdout)["completion"] == "IMPLEMENTED_UNVERIFIED"


def test_a_task_with_nothing_to_verify_is_no_pass(verify):
    done = verify("12")
    assert done.returncode == 2
    assert "nothing to verify" in done.stderr


def test_a_missing_tasks_file_is_named(verify, tmp_path):
    (tmp_path / "spec/tasks.md").unlink()
    done = verify("1")
    assert done.returncode == 2
    assert "spec/tasks.md, which does not exist" in done.stderr
