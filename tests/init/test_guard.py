"""What `init` asks of test runners, and what `init --guard` adds."""

import json
from pathlib import Path

import pytest

from support.tools import verifygen, write_files
from verifygen.init import first_spec
from verifygen.project.matching import is_covered, subtrees
from verifygen.spec import load_spec

PYTEST = {"pyproject.toml": "", "tests/test_a.py": "def test_a(): pass\n"}
GO = {"go.mod": "module a", "a_test.go": ""}
RESULTS = (".verifygen/results/tests.xml",)


def package(script, unit="", **more):
    return {"package.json": json.dumps({"scripts": {"test": script, "unit": unit}, **more}), "a.test.js": ""}


@pytest.mark.parametrize(
    ("files", "asked_by", "proof"),
    [
        (PYTEST, "pytest --junitxml=.verifygen/", RESULTS),
        ({f"api/{path}": text for path, text in PYTEST.items()}, "--junitxml=../.verifygen/", RESULTS),
        (PYTEST | {"Makefile": "test:\n\tpytest -q\n"}, "PYTEST_ADDOPTS", RESULTS),
        (PYTEST | {"Makefile": "test:\n\tpytest --junitxml=own.xml\n"}, "make test", 1),
        (PYTEST | {"Makefile": "test:\n\tpytest -qq a\n\tpytest -qq b\n"}, "make test", 0),
        (package("vitest run"), "npm test -- --reporter=default --reporter=junit", RESULTS),
        (package("vitest run") | {"pnpm-lock.yaml": ""}, "pnpm run test --reporter=default", RESULTS),
        (package("vitest run && eslint ."), "npm test", 1),
        (package("node --test"), "--test-reporter=junit", RESULTS),
        (package("jest"), "npm test -- --verbose", 1),
        (package("jest", devDependencies={"jest-junit": "16"}), "REPORT_TEST_SUITE_ERRORS', 'true'", RESULTS),
        (package("playwright test -c e2e/playwright.config.ts"), "PLAYWRIGHT_JUNIT_OUTPUT_FILE", RESULTS),
        (package("mocha -R dot"), "npm test -- --reporter=spec", 1),
        (package("npm run unit", unit="mocha"), "npm test -- -- --reporter=spec", 1),
        (package("mocha -R json && eslint ."), "npm test", 0),
        ({"test_a.py": "import unittest\nclass A(unittest.TestCase): pass\n"}, "unittest discover -v", 1),
        (package("node run.js"), "npm test", 0),
        (package("turbo run test") | {"ui/package.json": '{"scripts": {"test": "jest"}}'}, "npm test", 1),
        (package("run-s 'u*'", unit="mocha"), "npm test", 1),
        (package("run-p -l unit", unit="mocha"), "npm test", 0),
        (GO, "go test -v ./...", 1),
        (GO | {"Makefile": "test:\n\tgo test ./...\n"}, 'GOFLAGS="-v $GOFLAGS" make test', 1),
        ({"Cargo.toml": "", "src/lib.rs": "#[test]"}, "cargo test", 1),
        ({"pom.xml": "", "src/test/java/ATest.java": ""}, "mvn", ("**/target/surefire-reports/TEST-*.xml",)),
    ],
)
def test_a_runner_is_asked_for_results_or_a_count(tmp_path, files, asked_by, proof):
    check = first_spec(write_files(tmp_path, files), Path("acceptance.yaml"), is_guarded=False).checks[0]
    assert (check.results or check.min_tests) == proof
    assert asked_by in f"{check.command} {check.env}"


@pytest.mark.parametrize(
    ("files", "harness", "source"),
    [
        (
            PYTEST | {"src/shop/__init__.py": ""},
            "tests/data/a.json conftest.py src/sitecustomize.py pytest.ini src/.ruff.toml pyproject.toml .gitignore "
            "src/shop/cart.pyi pytest.py _pytest/main.py .coveragerc src/shop/cart_test.py",
            "src/shop/cart.py src/shop/testing.py src/shop/pytest.py README.md Makefile",
        ),
        (
            {"pytest.ini": "[pytest]\npython_files = check_*.py", "shop/check_a.py": "", "testing/check_b.py": ""},
            "shop/check_new.py testing/helpers.py",
            "shop/cart.py",
        ),
        (
            package("mocha --config ci/mocha.json --require ./ci/setup.js")
            | {"ci/mocha.json": "", "ci/setup.js": "", "spec/cart.js": "it('adds', f)"},
            ".mocharc.yml web/package.json src/a.spec.ts test.js types/a.d.ts .eslintignore eslint.config.mjs .npmrc "
            "src/__snapshots__/a.snap tsconfig.build.json ci/mocha.json ci/setup.js spec/helper.js "
            "eslint-suppressions.json",
            "src/a.ts src/app.config.ts src/latest.js ci/deploy.js",
        ),
        (GO, "cart/main_test.go cart/testdata/a.txt .golangci.yml go.mod a/testutil/eq.go", "cart/cart.go go.sum"),
        ({"Cargo.toml": "", "src/lib.rs": ""}, "tests/a.rs .cargo/config.toml a/Cargo.toml clippy.toml", "src/lib.rs"),
        (
            {"pom.xml": "", "src/main/java/A.java": ""},
            "a/src/test/java/ATest.java a/pom.xml .mvn/maven.config build.gradle.kts",
            "src/main/java/A.java",
        ),
        (
            {"Makefile": "test:\n\tsh scripts/run.sh\n", "scripts/run.sh": "", "scripts/deploy.sh": ""},
            "Makefile GNUmakefile rules/a.mk scripts/run.sh",
            "scripts/deploy.sh",
        ),
    ],
)
def test_the_harness_covers_tests_and_settings_but_no_source(tmp_path, files, harness, source):
    spec = write_files(tmp_path, files) / "acceptance.yaml"
    spec.write_text(first_spec(tmp_path, spec, is_guarded=True).text)
    globs = subtrees(load_spec(spec).harness)
    assert [path for path in f"{harness} {source}".split() if is_covered(path, globs)] == harness.split()


SUPPRESSIONS = {
    "b.py": "import os  # NOQA\n",
    "c.py": "a: int = ''  # type:ignore[assignment]\n",
    "b.ts": "// @ts-ignore\n",
    "c.js": "/* eslint-disable */\n",
    "d.js": "/* global cart */\n",
    "e.js": "/*eslint no-undef: 0 */\n",
    "f.js": "/*\n  eslint-env browser\n*/\n",
}


def test_new_suppressions_fail_and_old_ones_pass(repository):
    project = repository(PYTEST | package("jest") | {"old.py": "import os  # noqa\n"})
    verifygen("init", "--guard", cwd=project, check=True)
    verifygen("verify", ".", "--only=no-suppressions", "--update-baseline", cwd=project, check=True)
    write_files(project, SUPPRESSIONS | {"tests/test_b.py": "total(None)  # type: ignore\n"})
    write_files(project, {"honest.js": "/* Globals are bad. */ // global state\n"})
    report = json.loads(verifygen("verify", ".", "--only=no-suppressions", "-f", "json", cwd=project).stdout)
    assert {finding["path"] for finding in report["results"][0]["findings"]} == set(SUPPRESSIONS)


def test_the_spec_is_short_enough_to_review(repository):
    project = repository(PYTEST)
    assert len(first_spec(project, project / "acceptance.yaml", is_guarded=True).text.splitlines()) <= 73
