"""The set-up steps that `init` writes for the workflow."""

import json

import pytest
import yaml

from support.tools import verifygen, write_files
from verifygen.init import first_spec

PYTEST = {"tests/test_a.py": "def test_a(): pass\n"}
GO = {"go.mod": "module shop\ngo 1.12\n"}
GRADLE_WRAPPER = "gradle/wrapper/gradle-wrapper.properties"
WORKFLOW = ".github/workflows/ci.yml"
COMMIT = "0123456789" * 4


def package(test="jest", **fields):
    return {"package.json": json.dumps({"scripts": {"test": test}, "devDependencies": {"jest": "29"}, **fields})}


def python(manifest=""):
    return PYTEST | {"pyproject.toml": f"[project]\nname = 'shop'\n{manifest}"}


@pytest.fixture
def spec_for(tmp_path, monkeypatch):
    """On a machine that has uv and Poetry."""
    monkeypatch.setattr("verifygen.init.discovery.python.shutil.which", lambda name: name in ("uv", "poetry"))
    return lambda files: first_spec(write_files(tmp_path, files), tmp_path / "acceptance.yaml", is_guarded=False)


def steps_of(spec):
    return yaml.safe_load(spec.text)["github"]["steps"]


@pytest.mark.parametrize(
    ("files", "inputs"),
    [
        (python(), {"python-version": "3.x"}),
        (python("requires-python = '>=3.9'"), {"python-version": "3.11"}),
        (python("requires-python = '>=3.13'"), {"python-version": "3.13"}),
        (python("requires-python = '>=3.8, <3.11'"), {"python-version": "3.10"}),
        (python("requires-python = '~=3.10.4'"), {"python-version": "3.10"}),
        (python() | {".python-version": "3.12\n"}, {"python-version-file": ".python-version"}),
        (python() | {".tool-versions": "nodejs 22\r\npython 3.12.4\r\n"}, {"python-version": "3.12.4"}),
        (package(engines={"node": ">=18"}), {"node-version": "lts/*"}),
        (package(engines={"node": "^20.10"}), {"node-version": "^20.10"}),
        (package() | {".nvmrc": "22"}, {"node-version-file": ".nvmrc"}),
        (package(packageManager="npm@10.9.0"), {"node-version": "lts/*", "package-manager-cache": False}),
        (package(packageManager="npm@10.9.0") | {"package-lock.json": "{}"}, {"node-version": "lts/*"}),
        ({"deno.json": "{}"}, {"deno-version": "2.x"}),
        (GO, {"go-version": "stable"}),
        (GO | {"a/go.mod": "module a\ngo 1.24.0\n"}, {"go-version": "1.24", "check-latest": True}),
        (
            {"build.gradle": "", GRADLE_WRAPPER: "distributionUrl=gradle-8.11-bin.zip"},
            {"distribution": "temurin", "java-version": "17"},
        ),
        (
            {"build.gradle.kts": "JavaLanguageVersion.of(25)", GRADLE_WRAPPER: "gradle-8.11-bin.zip"},
            {"distribution": "temurin", "java-version": "25\n21"},
        ),
        ({"pom.xml": "<java.version>21</java.version>"}, {"distribution": "temurin", "java-version": "21"}),
    ],
)
def test_versions_come_from_the_projects_files(spec_for, files, inputs):
    assert [step["with"] for step in steps_of(spec_for(files)) if isinstance(step, dict)] == [inputs]


@pytest.mark.parametrize(
    ("files", "commands"),
    [
        (package() | {"package-lock.json": "{}"}, ["npm ci"]),
        ({"my web/package.json": package()["package.json"]}, ["cd './my web' && npm install"]),
        (package() | {"pnpm-lock.yaml": "lockfileVersion: '6.0'"}, ["npm install -g pnpm@8", "pnpm install"]),
        (
            package(engines={"pnpm": ">=10"}) | {"pnpm-lock.yaml": "lockfileVersion: '9.0'"},
            ["npm install -g pnpm@10", "pnpm install"],
        ),
        (package(packageManager="pnpm@9.1.0+sha512.ab"), ["npm install -g pnpm@9.1.0", "pnpm install"]),
        (package("playwright test"), ["npm install", "npx --no-install playwright install --with-deps"]),
        (
            python("[project.optional-dependencies]\ntest = []\ndev = ['sphinx']\n[tool.ruff]")
            | {".pre-commit-config.yaml": "- repo: https://example.com/ruff-pre-commit\n  rev: v0.9.1\n"},
            ["pip install -e '.[test]' pytest ruff==0.9.1"],
        ),
        (
            python("[dependency-groups]\nqa = ['pytest', 'pytest-playwright']")
            | {"pdm.lock": '[[package]]\nname = "pytest"\nversion = "8.3.0"\n'},
            [
                "python -m pip install --upgrade pip",
                "pip install -e . --group=qa pytest==8.3.0",
                "playwright install --with-deps",
            ],
        ),
        (
            {"Makefile": "test:\n\tuv pip install -e .\n\tpytest"},
            ["pip install uv", 'echo UV_SYSTEM_PYTHON=1 >>"$GITHUB_ENV"', "pip install pytest"],
        ),
        (
            {"Makefile": "test:\n\tpytest", "requirements-dev.txt": "", "requirements-docs.txt": ""},
            ["pip install -r requirements-dev.txt pytest"],
        ),
        (
            python("[project.optional-dependencies]\nqa = ['pytest>=8']\n[dependency-groups]\nstyle = ['ruff']")
            | {"uv.lock": ""},
            ["pip install uv", "uv sync --locked --extra=qa --group=style"],
        ),
        (
            python("[tool.uv]\nrequired-version = '>=0.5,<0.6'") | {"uv.lock": ""},
            ["pip install 'uv>=0.5,<0.6'", "uv sync --locked", "uv pip install pytest"],
        ),
        (
            python("[tool.poetry.group.qa.dependencies]\npytest = '*'")
            | {"poetry.lock": "# This file is automatically @generated by Poetry 1.8.3 and"},
            ["pip install poetry==1.8.3", "poetry install --with=qa"],
        ),
    ],
)
def test_dependencies_are_installed_as_the_project_does(spec_for, files, commands):
    assert [step for step in steps_of(spec_for(files)) if isinstance(step, str)] == commands


@pytest.mark.parametrize(
    ("files", "package"),
    [
        ({".golangci.yml": "version: '2'"}, "/v2/cmd/golangci-lint@latest"),
        ({".golangci.yml": "linters: {}"}, "lint/cmd/golangci-lint@v1.64.8"),
        (
            {".golangci.yml": "", WORKFLOW: "- uses: golangci/golangci-lint-action@v9\n  with:\n    version: v2.7\n"},
            "/v2/cmd/golangci-lint@v2.7",
        ),
    ],
)
def test_golangci_lint_is_one_that_reads_the_projects_settings(spec_for, files, package):
    assert steps_of(spec_for(GO | files))[-1].endswith(package)


@pytest.mark.parametrize(
    ("files", "unknown"),
    [
        (package("tsc && jest", devDependencies={"jest": "29", "typescript": "5"}), None),
        (package("jest && actionlint"), "actionlint"),
        ({"Makefile": "lint:\n\thadolint Dockerfile | sort\n\tcargo +stable deny check\n"}, "hadolint, cargo-deny"),
        ({"Makefile": "lint:\n\tgo install example.com/revive@v1\n\trevive ./...\n"}, None),
        ({"Makefile": "test:\n\tsh ci/run.sh\n", "ci/run.sh": ""}, "what ci/run.sh runs"),
    ],
)
def test_a_program_that_no_step_installs_is_named(spec_for, files, unknown):
    spec = spec_for(files)
    assert spec.warnings == ((f"cannot tell how to install {unknown}; add that to github.steps",) if unknown else ())
    assert all(warning in spec.text for warning in spec.warnings)


def test_the_steps_reach_the_workflow_with_the_projects_pins(tmp_path):
    theirs = {WORKFLOW: f"steps:\r\n  - uses: actions/setup-node@{COMMIT} # v6.1.0\r\n"}
    verifygen("init", cwd=write_files(tmp_path, package() | theirs), check=True)
    assert "}}  # v6.1.0\n" in (tmp_path / "acceptance.yaml").read_text()
    verifygen("export", ".", "-f", "github", "--thin", cwd=tmp_path, check=True)
    steps = yaml.safe_load((tmp_path / ".github/workflows/verify.yml").read_text())["jobs"]["verify"]["steps"]
    assert [step.get("uses") or step["run"] for step in steps[1:3]] == [f"actions/setup-node@{COMMIT}", "npm install"]
