"""Filling {tests}, and keeping the whole command when in doubt."""

import json
import os
import shlex
import sys
from pathlib import Path

import pytest

from support.tools import call, tool, verifygen, write_files
from verifygen.changes.scopes import targeted_plan
from verifygen.plan.lower import lower
from verifygen.runtime.files.changed import Changes
from verifygen.spec.model import CheckSpec, Spec

PYTHON = {
    "cart.py": "TOTAL = 1\n",
    "tests/unit/test_a.py": "import cart\ndef test_total(): assert cart.TOTAL == 1\n",
    "tests/unit/test_other.py": "def test_other(): pass\n",
    "tests/slow/test_b.py": "import cart\ndef test_total(): assert cart.TOTAL\n",
}
WEB = {
    "web/package.json": '{"scripts": {"test": "jest"}}',
    "web/cart.js": "",
    "web/a.test.js": "require('./cart')",
    "web/other.test.js": "",
}
BOTH = "tests/slow/test_b.py tests/unit/test_a.py"


def command_for(root, files, whole, targeted, changed=("cart.py", "web/cart.js"), widened_by=None, kind=None):
    write_files(root, files)
    check = CheckSpec("t", "t", "command", kind=kind, command=whole, targeted=targeted)
    plan = lower(Spec("s", Path("acceptance.yaml"), (check,)))
    changes = Changes(tuple(path for path in changed if path in files), widened_by, None, "base")
    narrowed = targeted_plan(plan, root, changes)
    assert narrowed.digest == plan.digest
    return narrowed.checks[0].command


@pytest.mark.parametrize(
    ("whole", "targeted", "tests"),
    [
        ("pytest", "pytest {tests}", BOTH),
        ("make test", 'make test ARGS="{tests}"', BOTH),
        ("./run-tests", "./run-tests {tests}", BOTH),
        ("pytest -q tests/unit", "pytest -q {tests}", "tests/unit/test_a.py"),
        ("pytest --ignore tests/slow", "pytest {tests}", "tests/unit/test_a.py"),
        ("pytest --cov tests/slow", "pytest {tests}", BOTH),
        ("pytest tests/unit && pytest tests/slow", "pytest {tests}", BOTH),
        ("cd tests && pytest", "cd tests && pytest {tests}", "slow/test_b.py unit/test_a.py"),
        ("pytest", "sh -c 'cd tests/unit; pytest {tests}'", "test_a.py"),
        ("pytest", "(cd tests && ls) && pytest {tests}", BOTH),
    ],
)
def test_fills_in_the_tests_that_the_whole_command_would_run(tmp_path, whole, targeted, tests):
    assert command_for(tmp_path, PYTHON, whole, targeted) == targeted.replace("{tests}", tests)


@pytest.mark.parametrize(
    ("whole", "targeted", "tests"),
    [
        ("pytest", "pytest {tests}", BOTH),
        ("cd web && npm test", "cd web && npm test -- {tests}", "a.test.js"),
        ("npm --prefix web test", "npm --prefix web test -- {tests}", "a.test.js"),
        ("npx jest", "npx jest {tests}", "web/a.test.js"),
    ],
)
def test_each_runner_gets_its_own_language(tmp_path, whole, targeted, tests):
    assert command_for(tmp_path, PYTHON | WEB, whole, targeted) == targeted.replace("{tests}", tests)


def test_go_gets_packages_of_its_own_module(tmp_path):
    files = {
        "go.mod": "module shop\n",
        "cart/cart.go": "package cart\n",
        "cart/cart_test.go": "package cart\n",
        "mail/mail_test.go": "package mail\n",
        "tools/go.mod": "module tools\n",
        "tools/a_test.go": 'package tools\nimport "shop/cart"\n',
    }
    assert command_for(tmp_path, files, "go test ./...", "go test {tests}", ["cart/cart.go"]) == "go test ./cart"


@pytest.mark.parametrize(
    ("files", "targeted", "more"),
    [
        (PYTHON, "pytest {tests}", {"widened_by": "pyproject.toml"}),
        (PYTHON, "pytest {tests}", {"changed": ()}),
        (PYTHON | {"README.md": ""}, "pytest {tests}", {"changed": ["README.md"]}),
        (PYTHON | {"data.json": ""}, "pytest {tests}", {"changed": ["cart.py", "data.json"]}),
        (PYTHON, "ruff check {tests}", {"kind": "lint"}),
        (PYTHON, "cargo test {tests}", {}),
        (PYTHON, "cd $DIR && pytest {tests}", {}),
        (PYTHON, "make test ARGS={tests}", {}),
        (PYTHON, "pytest ${tests}", {}),
        (PYTHON | WEB, "./run-tests {tests}", {}),
        (WEB, "npm test -w web -- {tests}", {}),
        (WEB | {"web/[id].test.js": "require('./cart')"}, "jest {tests}", {}),
        (PYTHON | {"conftest.py": "collect_ignore = ['tests/slow']"}, "pytest {tests}", {}),
        (PYTHON | {"test_$(id).py": "import cart"}, 'sh -c "pytest {tests}"', {}),
        (PYTHON | {"test_$(id).py": "import cart"}, "eval pytest {tests}", {}),
        (PYTHON | {f"{'d' * 240}/test_{n}.py": "import cart" for n in range(400)}, "pytest {tests}", {}),
        (
            PYTHON | {"pytest.ini": "[pytest]\ntestpaths = tests", "lone.py": "", "demo/test_demo.py": "import lone"},
            "pytest {tests}",
            {"changed": ["cart.py", "lone.py"]},
        ),
    ],
)
def test_keeps_the_whole_command_when_in_doubt(tmp_path, files, targeted, more):
    assert command_for(tmp_path, files, "whole", targeted, **more) == "whole"


def test_doctests_asked_for_on_the_command_line_keep_it_whole(tmp_path):
    whole = "pytest --doctest-modules"
    assert command_for(tmp_path, PYTHON, whole, whole + " {tests}") == whole


def test_odd_names_reach_the_runner_as_they_are(tmp_path):
    names = ["-x/test_a.py", "test_$(touch made).py", "test_a b.py", "test_it's.py", "test_é\n;.py", "test_{tests}.py"]
    files = {"cart.py": "", **dict.fromkeys(names, "import cart")}
    command = command_for(tmp_path, files, "whole", r"printf '%s\0' {tests}")
    printed = call([tool("sh"), "-c", command], cwd=tmp_path).stdout.split("\0")[:-1]
    assert sorted(map(os.path.normpath, printed)) == sorted(names)
    assert not (tmp_path / "made").exists()


def test_verify_runs_the_tests_that_a_change_breaks(repository):
    runner = f"{shlex.quote(sys.executable)} -m pytest"
    spec = {"checks": [{"id": "tests", "command": runner, "targeted": runner + " {tests}"}]}
    project = repository(PYTHON | {"acceptance.yaml": json.dumps(spec)}, {"cart.py": "TOTAL = 2\n"})
    report = json.loads(verifygen("verify", ".", "--changed", "main", "-f", "json", cwd=project).stdout)
    assert (report["scope"], report["exit_code"]) == ("changed", 1)
    assert report["results"][0]["command"] == f"{runner} {BOTH}"
    assert "1 failed, 1 passed" in report["results"][0]["output"]
