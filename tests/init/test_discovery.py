"""The commands that are read from a project's files."""

import json

import pytest

from support.tools import write_files
from verifygen.changes.selection import Suite
from verifygen.changes.tree import Tree
from verifygen.init.discovery import discover, tool_checks

PYTEST = {"shop/__init__.py": "", "tests/test_a.py": "def test_a(): pass"}
UNITTEST = "import unittest\nclass A(unittest.TestCase):\n    def test_a(self): pass\n"
GO = {"go.mod": "module a", "a_test.go": ""}
JAVA = {"src/test/java/CartTest.java": ""}


def package(**scripts):
    return {"package.json": json.dumps({"scripts": scripts}), "test/a.test.js": ""}


def checks(root, files):
    return tool_checks(discover(Suite(Tree(write_files(root, files)))).tools)


@pytest.mark.parametrize(
    ("files", "commands"),
    [
        ({"notes.txt": ""}, []),
        (PYTEST, ["python3 -m pytest"]),
        ({"setup.py": "", "ruff.toml": "fix = true"}, ["ruff check --no-fix ."]),
        (
            PYTEST | {"pyproject.toml": "\ufeff[tool.ruff]\r\n[tool.mypy]\r\n"},
            ["python3 -m pytest", "ruff check .", "mypy shop"],
        ),
        (PYTEST | {"setup.cfg": "[flake8]\n[mypy]\nfiles = shop"}, ["python3 -m pytest", "flake8 shop", "mypy"]),
        (
            {
                "a.py": "",
                "pyproject.toml": "[build-system]\n[dependency-groups]\ndev = ['build>=1', 'ruff-lsp', 'Pyright']",
            },
            ["pyright", "python3 -m build"],
        ),
        ({"tests/test_a.py": UNITTEST}, ["python3 -m unittest discover -s tests"]),
        ({"tests/test_a.py": UNITTEST, "tests/__init__.py": ""}, ["python3 -m unittest discover"]),
        ({"manage.py": "", "shop/tests.py": UNITTEST}, ["python3 manage.py test"]),
        (package(test="jest", lint="eslint .", build="tsc"), ["npm test", "npm run lint", "npm run build"]),
        (package(test="jest", typecheck="tsc") | {"pnpm-lock.yaml": ""}, ["pnpm run test", "pnpm run typecheck"]),
        (package(test="jest") | {"yarn.lock": ""}, ["yarn test"]),
        (package(test="jest") | {"bun.lock": ""}, ["bun run test"]),
        (package(test="react-scripts test"), ["CI=true npm test"]),
        (package(test='echo "Error: no test specified" && exit 1'), []),
        (package(test="jest --watch", lint="eslint --fix .", **{"test:ci": "jest"}), ["npm run test:ci"]),
        (package(lint="npm run mend", mend="eslint --fix ."), []),
        (package(lint="run-s 'lint:*'", **{"lint:js": "eslint .", "lint:md": "prettier --write ."}), []),
        (package(lint="eslint .", postlint="prettier -w ."), []),
        (package(lint="pnpm -r lint") | {"ui/package.json": '{"scripts": {"lint": "biome check --write"}}'}, []),
        ({"deno.json": "{}", "cart_test.ts": ""}, ["deno test", "deno lint", "deno check ."]),
        (
            {"deno.jsonc": '{"tasks": {"test": "deno test -A", "lint": "deno lint --fix"}} // mine'},
            ["deno task test", "deno lint", "deno check ."],
        ),
        ({"go.mod": "", ".golangci.yml": "issues:\n  fix: true"}, ["golangci-lint run --fix=false", "go build ./..."]),
        ({"pyproject.toml": "", "api/pyproject.toml": "", "api/test_a.py": ""}, ["api: python3 -m pytest"]),
        (package(build="nx affected -t build", **{"build:all": "nx run-many -t build"}), ["npm run build:all"]),
        (package(test="jest", build="tsc") | {"pnpm-workspace.yaml": ""}, ["npm run build", "npm test"]),
        (
            {"package.json": '{"devDependencies": {"typescript": "5"}}', "tsconfig.json": "{}"},
            ["npx --no-install tsc --noEmit"],
        ),
        ({"package.json": '{"scripts": ["test"]}', "pyproject.toml": "tool = 3", "Cargo.toml": "["}, ["cargo build"]),
        ({"go.mod": "module a", "a_test.go": ""}, ["go test ./...", "go vet ./...", "go build ./..."]),
        (
            {"Cargo.toml": "[workspace]", "a/Cargo.toml": "", "a/src/lib.rs": "#[test]", "clippy.toml": ""},
            ["cargo test --workspace", "cargo clippy --workspace -- -D warnings", "cargo build --workspace"],
        ),
        (JAVA | {"pom.xml": ""}, ["mvn -B test", "mvn -B -DskipTests package"]),
        (JAVA | {"build.gradle.kts": "", "gradlew": ""}, ["sh gradlew test", "sh gradlew assemble"]),
        (
            {"Makefile": "A := 1\nall: a.o\r\n\ncheck: all\n\t./run-tests\nlint:\n\tx --fix\n"},
            ["make check", "make all"],
        ),
        (PYTEST | package(test="jest") | {"Makefile": "test:\n\t@pytest -q\n"}, ["make test", "npm test"]),
        (GO | {"Makefile": "test:\n\t./scripts/test.sh\n"}, ["make test", "go vet ./...", "go build ./..."]),
        (
            GO | {"Makefile": "test:\n\t$(GO) test ./...\nlint:\n\t./vet.sh\n"},
            ["make test", "make lint", "go build ./..."],
        ),
        (GO | {"Makefile": "test:\n\tcd $$dir && gotestsum\n"}, ["make test", "go vet ./...", "go build ./..."]),
        ({"a.py": "", "pyproject.toml": "[tool.black]\n[tool.ruff]\n"}, ["ruff check .", "black --check ."]),
        (
            {"a.py": "", ".flake8": "", "pyproject.toml": "[tool.ruff]\n[tool.pyright]\n[tool.mypy]"},
            ["ruff check .", "mypy ."],
        ),
        ({"a.py": "", "pyproject.toml": "[tool.black]\n[tool.ruff.format]\n"}, ["ruff check ."]),
        ({"a.py": "", "pyproject.toml": "[tool.black]", ".pre-commit-config.yaml": "- id: ruff-format"}, []),
        (
            {"api/pyproject.toml": "", "api/test_a.py": "", "examples/package.json": '{"scripts": {"test": "jest"}}'}
            | {"my web/package.json": '{"scripts": {"test": "jest"}}'},
            ["api: python3 -m pytest", "my web: npm test"],
        ),
    ],
)
def test_finds_the_commands(tmp_path, files, commands):
    found = checks(tmp_path, files)
    assert [f"{check.cwd}: {check.command}".removeprefix(": ") for check in found] == commands
    assert len({check.id for check in found}) == len(found)


@pytest.mark.parametrize(
    ("files", "targeted"),
    [
        (package(test="vitest run"), "npm test -- {tests}"),
        (package(test="eslint . && jest") | {"yarn.lock": ""}, "yarn test {tests}"),
        (package(test="TZ=UTC mocha -R spec --bail test/"), "TZ=UTC npx --no-install mocha -R spec --bail {tests}"),
        (package(test="node --test 'test/**/*.test.js'"), "node --test {tests}"),
        (package(test="jest --testPathIgnorePatterns=e2e"), "npm test -- --runTestsByPath {tests}"),
        (package(test="jest --reporters default"), "npm test -- --runTestsByPath {tests}"),
        (package(test="vitest run --silent"), None),
        (package(test="jest && eslint ."), None),
        (package(test="tsc && mocha test"), None),
        (package(test="npm run unit", unit="jest"), None),
        (package(test="c8 --100 node --test"), None),
        (package(test="jest") | {"jest.config.js": "coverageThreshold: {}"}, None),
        (package(test="node run.js"), None),
        (PYTEST | {"Makefile": "PY = python3\ntest:\n\t$(PY) -m pytest\n"}, "python3 -m pytest {tests}"),
        (PYTEST | {"Makefile": "test:\n\tPYTHONPATH=. pytest -q tests\n"}, "PYTHONPATH=. pytest -q {tests}"),
        (PYTEST | {"Makefile": "test: data\n\tpytest\ndata:\n\t./make-data\n"}, None),
        (
            PYTEST | {"pytest.ini": "[pytest]\naddopts = --cov=shop --cov-fail-under=90"},
            "python3 -m pytest --no-cov {tests}",
        ),
    ],
)
def test_offers_targeted_only_where_the_command_takes_files(tmp_path, files, targeted):
    assert checks(tmp_path, files)[0].targeted == targeted


def test_uses_the_python_manager_that_is_installed(tmp_path, monkeypatch):
    files = PYTEST | {"pyproject.toml": "", "uv.lock": "", "bin/uv": ""}
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    assert checks(tmp_path, files)[0].command == "python3 -m pytest"
    (tmp_path / "bin/uv").chmod(0o755)
    assert checks(tmp_path, files)[0].command == "uv run python -m pytest"


@pytest.mark.parametrize(
    "makefile",
    [
        "lint: spell vet\nvet:\n\tgo vet ./...\nspell:\n\t@$(MISSPELL) -w .\nMISSPELL = $(CURDIR)/.tools/misspell\n",
        "lint: $(MODULES:%=tidy/%)\ntidy/%:\n\tcd $* \\\n\t&& go mod tidy\n",
        "lint: ARGS=--fix\nlint:\n\tgolangci-lint run $(ARGS)\n",
        "lint:\n\t$(MAKE) format\nformat:\n\tgofmt -s -w .\n",
    ],
)
def test_a_target_that_rewrites_files_is_left_out(tmp_path, makefile):
    tools, left_out = discover(Suite(Tree(write_files(tmp_path, GO | {"Makefile": makefile}))))
    assert [tool.command for tool in tools if tool.kind == "lint"] == ["go vet ./..."]
    assert [(what, "rewrites files" in why) for what, why in left_out] == [("`make lint`", True)]


def test_every_go_module_gets_checks_or_is_named(tmp_path):
    folders = [".", "a/b/c/d/e", "bridge/test", "examples/hello"]
    files = {f"{folder}/{name}": text for folder in folders for name, text in GO.items()}
    tools, left_out = discover(Suite(Tree(write_files(tmp_path, files))))
    assert [tool.folder for tool in tools if tool.kind == "test"] == folders[:3]
    assert [what for what, _ in left_out] == ["examples/hello/"]
