"""`verifygen plan`, on real repositories."""

import json

import pytest

from support.tools import git, verifygen
from verifygen.changes.planner import suggest
from verifygen.changes.render import as_json, as_text

PROJECT = {
    "pyproject.toml": "[tool.ruff]\n",
    "cart.py": "TOTAL = 1\n",
    "mail.py": "",
    "tests/test_cart.py": "import cart\n",
    "tests/test_mail.py": "import mail\n",
}
SPEC = """
shared: mail.py
checks:
  - {id: setup, command: 'true', when: 'tools/**'}
  - {id: unit, kind: test, command: echo all, targeted: 'echo {tests}', needs: setup}
  - {id: docs, command: 'true', when: 'docs/**'}
  - {id: code, type: pattern_absent, glob: '*.py', patterns: TODO}
  - {id: settings, type: pattern_absent, glob: '*.toml', patterns: TODO}
  - {id: each, command: 'cat {files}', glob: '{cart,other}.py'}
"""


def commands(plan):
    return [check["command"] for check in plan["checks"] if check["action"] != "skip"]


def test_without_a_spec_it_uses_the_projects_commands(repository):
    project = repository(PROJECT, {"cart.py": ""})
    plan = json.loads(verifygen("plan", "--changed", "main", "-p", project, "-f", "json").stdout)
    assert commands(plan) == ["python3 -m pytest tests/test_cart.py", "ruff check ."]
    assert all(line["reason"] for key in ("targeted", "nearby", "checks") for line in plan[key])


@pytest.mark.parametrize("edited", ["cart.py", "mail.py", "pyproject.toml", "README.md", "acceptance.yaml"])
def test_the_plan_is_what_verify_does(repository, edited):
    files = PROJECT | {"acceptance.yaml": SPEC}
    project = repository(files, {edited: files.get(edited, "") + "# edited\n"})
    plan = json.loads(verifygen("plan", "--changed", "main", "-f", "json", cwd=project).stdout)
    report = json.loads(verifygen("verify", ".", "--changed", "main", "-f", "json", cwd=project).stdout)
    planned = [check for check in plan["checks"] if check["action"] != "skip" and not check["found_in"]]
    assert [(c["id"], c["command"]) for c in planned] == [(r["id"], r["command"]) for r in report["results"]]
    assert (planned[1]["command"] == "echo tests/test_cart.py") == (edited == "cart.py")
    assert plan["widened"] == (edited not in ("cart.py", "README.md"))


def test_a_rename_selects_the_tests_of_the_old_name(repository):
    project = repository(PROJECT | {"tests/test_new.py": "import basket\n"})
    git(project, "mv", "cart.py", "basket.py")
    plan = as_json(suggest(project, "main"))
    assert {test["path"] for test in plan["targeted"]} == {"tests/test_cart.py", "tests/test_new.py"}


def test_a_project_in_a_subfolder(repository):
    root = repository({f"api/{name}": text for name, text in PROJECT.items()}, {"api/cart.py": ""})
    assert commands(as_json(suggest(root / "api", "main")))[0] == "python3 -m pytest tests/test_cart.py"


def test_no_change_calls_for_nothing(repository):
    suggestion = suggest(repository(PROJECT), "main")
    assert "no file differs from main" in as_text(suggestion)
    assert commands(as_json(suggestion)) == []


def test_a_name_cannot_drive_the_terminal(repository):
    text = as_text(suggest(repository(PROJECT, {"a\033[2J\nb.txt": ""}), "main"))
    assert "a<U+001B>[2J<U+000A>b.txt" in text


def test_an_unknown_ref_is_refused(repository):
    done = verifygen("plan", "--changed", "nowhere", cwd=repository(PROJECT))
    assert (done.returncode, done.stdout) == (2, "")
    assert "nowhere" in done.stderr
