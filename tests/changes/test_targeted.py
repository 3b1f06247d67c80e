"""Filling {tests}, and keeping the whole command when in doubt."""

import json
import os
import shlex
import sys
from pathlib import Path

import pytest

from support.tools import call, git, tool, verifygen, write_files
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


def command_for(root, files, whole, targeted, changed=("cart.py", "web/cart.js"), widened_by=None, kind=None, cwd=""):
    write_files(root, files)
    check = CheckSpec("t", "t", "command", kind=kind, command=whole, targeted=targeted, cwd=cwd)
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
        ("pytest tests/unit # don't skip", "pytest -xq -ra {tests}", "tests/unit/test_a.py"),
        ("echo pytest tests/unit && pytest tests/slow", "pytest {tests}", "tests/slow/test_b.py"),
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


def test_tests_are_named_from_cwd(tmp_path):
    assert command_for(tmp_path, WEB, "npm test", "npm test -- {tests}", cwd="web") == "npm test -- a.test.js"
    assert command_for(tmp_path, WEB, "jest", "jest {tests}", cwd="gone") == "jest"


@pytest.mark.parametrize(
    ("script", "targeted", "is_certain"),
    [
        ("jest --ci --maxWorkers=2", "npm test -- {tests}", True),
        ("jest --testPathIgnorePatterns=e2e --ci", "npm test -- {tests}", True),
        ("jest --testPathIgnorePatterns=e2e", "npm test -- --runTestsByPath {tests}", True),
        ("jest --testPathIgnorePatterns=e2e", "npm test -- {tests}", False),
        ("jest --testPathIgnorePatterns e2e", "yarn test {tests}", False),
        ("jest --testPathIgnorePatterns=e2e", "npm test --runTestsByPath {tests}", False),
        ("jest --reporters=default", "npm test -- {tests}", False),
        ("jest # all of them", "npm test -- {tests}", False),
        ("jest && eslint .", "npm test -- {tests}", False),
        ("cross-env A=1 jest --roots src", "npm test -- {tests}", False),
        ("with-secrets jest", "npm test -- {tests}", False),
        ("vitest run --silent", "npm test -- {tests}", False),
        ("vitest run --silent=true", "npm test -- {tests}", True),
        ("playwright test --project=a", "npm test -- {tests}", False),
        ("mocha -R dot", "npm test -- {tests}", True),
    ],
)
def test_files_go_only_where_they_are_read_as_files(tmp_path, script, targeted, is_certain):
    files = WEB | {"web/package.json": json.dumps({"scripts": {"test": script}})}
    expected = targeted.replace("{tests}", "a.test.js") if is_certain else "npm test"
    assert command_for(tmp_path, files, "npm test", targeted, cwd="web") == expected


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
        (PYTHON, "pytest --cov {tests}", {}),
        (PYTHON, "pytest -qk {tests}", {}),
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


@pytest.mark.parametrize("test", ["@pytest.mark.slow\ndef test_a(): pass", "pytest.skip(allow_module_level=True)"])
@pytest.mark.parametrize(("other", "exit_code"), [("pass", 0), ("assert False", 1)])
def test_the_whole_command_runs_if_the_chosen_files_hold_no_test(repository, test, other, exit_code):
    runner = f"{shlex.quote(sys.executable)} -m pytest"
    files = {
        "acceptance.yaml": json.dumps({"checks": [{"command": runner, "targeted": runner + " {tests}"}]}),
        "pytest.ini": "[pytest]\naddopts = -m 'not slow'\nmarkers = slow\n",
        "cart.py": "",
        "test_a.py": f"import cart, pytest\n{test}\n",
        "test_other.py": f"def test_other(): {other}\n",
    }
    project = repository(files, {"cart.py": "TOTAL = 2\n"})
    report = json.loads(verifygen("verify", ".", "--changed", "main", "-f", "json", cwd=project).stdout)
    tests = report["results"][0]["tests"]
    assert (report["exit_code"], tests["passed"] + tests["failed"]) == (exit_code, 1)


def test_staged_files_choose_tests_too_and_no_count_is_asked_of_them(repository):
    runner = f"{shlex.quote(sys.executable)} -m pytest"
    check = {"command": f"{runner} --junitxml=a.xml", "targeted": runner + " {tests}", "results": "a.xml"}
    spec = {"checks": [check | {"min_tests": 3}]}
    project = repository(PYTHON | {"acceptance.yaml": json.dumps(spec)}, {"cart.py": "TOTAL = +1\n"})
    git(project, "add", "cart.py")
    report = json.loads(verifygen("verify", ".", "--staged", "-f", "json", cwd=project).stdout)
    assert (report["exit_code"], report["results"][0]["command"]) == (0, f"{runner} {BOTH}")
