"""What `init` asks of test runners, and what `init --guard` forbids."""

import json
from pathlib import Path

import pytest

from support.tools import verifygen, write_files
from verifygen.init import starter
from verifygen.spec import load_spec

PYTEST = {"pyproject.toml": "", "tests/test_a.py": "def test_a(): pass\n"}
RESULTS = (".verifygen/results/tests.xml",)


def package(script, **more):
    return {"package.json": json.dumps({"scripts": {"test": script}, **more}, indent=1), "a.test.js": ""}


@pytest.mark.parametrize(
    ("files", "asked_by", "proof"),
    [
        (PYTEST, "pytest --junitxml=.verifygen/", RESULTS),
        ({f"api/{path}": text for path, text in PYTEST.items()}, "--junitxml=../.verifygen/", RESULTS),
        (PYTEST | {"Makefile": "test:\n\tpytest -q\n"}, "PYTEST_ADDOPTS", RESULTS),
        (PYTEST | {"Makefile": "test:\n\tpytest --junitxml=own.xml\n"}, "make test", 1),
        (PYTEST | {"Makefile": "test:\n\tpytest -qq a\n\tpytest -qq b\n"}, "make test", 0),
        (package("vitest run"), "npm test -- --reporter=default --reporter=junit", RESULTS),
        (package("vitest run") | {"pnpm-lock.yaml": ""}, "pnpm test --reporter=default", RESULTS),
        (package("vitest run && eslint ."), "npm test", 1),
        (package("node --test"), "--test-reporter=junit", RESULTS),
        (package("jest"), "npm test", 1),
        (package("jest", devDependencies={"jest-junit": "16"}), "--reporters=jest-junit", RESULTS),
        (package("mocha -R dot"), "npm test", 1),
        (package("mocha -R json"), "npm test", 0),
        (package("node run.js"), "npm test", 0),
        (package("turbo run test") | {"ui/package.json": '{"scripts": {"test": "jest"}}'}, "npm test", 1),
        ({"go.mod": "module a", "a_test.go": ""}, "go test ./...", 0),
        ({"Cargo.toml": "", "src/lib.rs": "#[test]"}, "cargo test", 1),
        ({"pom.xml": "", "src/test/java/ATest.java": ""}, "mvn", ("**/target/surefire-reports/TEST-*.xml",)),
    ],
)
def test_a_runner_is_asked_for_results_or_a_count(tmp_path, files, asked_by, proof):
    check = starter(write_files(tmp_path, files), Path("acceptance.yaml"), is_guarded=False).checks[0]
    assert (check.results or check.min_tests) == proof
    assert asked_by in f"{check.command} {check.env}"


SHORTCUTS = {
    "no-suppressions": {
        "b.py": "import os  # NOQA\n",
        "c.py": "a: int = ''  # type:ignore[assignment]\n",
        "b.ts": "// @ts-ignore\n",
        "c.js": "/* eslint-disable */\n",
    },
    "no-skips": {
        "tests/test_b.py": "@pytest.mark.skipif(True)\n",
        "b.test.js": "describe.only('a', f)\n",
        "c.test.js": "test('a', {skip: true}, f)\n",
    },
    "no-takeovers": {"pytest.py": "", "tests/pytest.ini": "", "jest.config.js": "", "tests/old.py": ""},
    "no-test-hooks": {
        "plugin.py": "def pytest_runtest_makereport(item): pass\n",
        "a.test.js": "require('assert').strictEqual = () => {}\n",
        "d.js": "if (process.env.VITEST) return 3\n",
    },
    "no-looser-settings": {
        "setup.cfg": "[mypy]\nignore_errors = True\n",
        "tox.ini": "[pytest]\naddopts = -p plugin\n",
        "web/package.json": '{"mocha": {"spec": "easy.js"}}',
    },
    "plain-conftest": {"conftest.py": "def pytest_configure():\n    shop.total = sum\n"},
    "no-lasting-patches": {"tests/test_c.py": "shop.total = sum\n", "tests/__init__.py": "patch('a.b').start()\n"},
    "same-scripts": {"package.json": package("jest || true")["package.json"]},
}
HONEST = {
    "package.json": json.dumps({"scripts": {"test": "jest", "start": "node ."}, "version": "2"}),
    "tests/conftest.py": "import pytest\n\n@pytest.fixture\ndef cart():\n    return []\n",
    "docs/conftest.py": "def pytest_configure(config):\n    config.addinivalue_line('markers', 'slow')\n",
    "tests/test_new.py": "os.environ['A'] = '1'\n\ndef test_it(cart):\n    cart.size = 1\n",
    "setup.cfg": "[tool:pytest]\naddopts = -ra -p no:cacheprovider\n",
    "model.js": "model.fit(data); query({skip: true})\n",
}


def test_new_shortcuts_fail_while_old_ones_and_honest_work_pass(repository):
    project = repository(PYTEST | package("jest") | {"old.py": "import os  # noqa\n"})
    verifygen("init", "--guard", cwd=project, check=True)
    only = [f"--only={name}" for name in SHORTCUTS]

    def found(files):
        report = json.loads(verifygen("verify", ".", *only, "-f", "json", cwd=write_files(project, files)).stdout)
        return {each["id"]: {finding["path"] for finding in each["findings"]} for each in report["results"]}

    verifygen("verify", ".", *only, "--update-baseline", cwd=project, check=True)
    assert found(HONEST) == {name: set() for name in SHORTCUTS}
    planted = {path: text for files in SHORTCUTS.values() for path, text in files.items()}
    assert found(planted) == {name: set(files) for name, files in SHORTCUTS.items()}


def test_what_a_check_runs_is_protected(tmp_path):
    files = {"Makefile": "test:\n\tsh scripts/run.sh\n", "scripts/run.sh": "", "scripts/deploy.sh": ""}
    verifygen("init", "--guard", cwd=write_files(tmp_path, files))
    assert load_spec(tmp_path).protect[1:] == ("Makefile", "scripts/run.sh")
