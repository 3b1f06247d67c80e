"""Where `init` gives {files} to a linter."""

import json

import pytest

from support.manual import AS_INSTALLED
from support.tools import git, verifygen, write_files
from verifygen.init import first_spec

RUFF = {"pyproject.toml": "[tool.ruff]\nextend-exclude = ['old']\n", "shop/__init__.py": ""}
PACKAGE = {"pyproject.toml": "", "shop/__init__.py": ""}
UNUSED = "import os\n"


def lint_check(project):
    return first_spec(project, project / "acceptance.yaml", is_guarded=False).checks[0]


@pytest.mark.parametrize(
    ("files", "command", "globs"),
    [
        (RUFF, "ruff check --force-exclude {files}", ["**/{*.py,*.pyi,*.ipynb,pyproject.toml}"]),
        (PACKAGE | {"ruff.toml": "extend-include = ['bin/*']"}, "ruff check .", []),
        (RUFF | {"tools/ruff.toml": "include = ['a.py']"}, "ruff check .", []),
        ({"api/setup.cfg": "[flake8]", "api/src/a.py": ""}, "flake8 {files}", ["api/src/**/*.py"]),
        (PACKAGE | {".flake8": "[flake8]\nextend-exclude = migrations"}, "flake8 shop", []),
        (PACKAGE | {"pyproject.toml": "[tool.black]"}, "black --check {files}", ["**/*.{py,pyi}"]),
        (PACKAGE | {"pyproject.toml": "[tool.black]", "shop/build/a.py": ""}, "black --check .", []),
        (PACKAGE | {"pyproject.toml": "[tool.pylint]"}, "pylint shop", []),
    ],
)
def test_only_where_the_linter_reads_the_same_files(repository, files, command, globs):
    check = lint_check(repository(files))
    assert (check.command, list(check.glob)) == (command, globs)


def test_not_where_git_tracks_what_the_linter_would_ignore(repository):
    project = repository(RUFF | {".gitignore": "generated.py\n", "generated.py": UNUSED})
    git(project, "add", "-f", "generated.py")
    assert lint_check(project).command == "ruff check ."


def test_ruff_reads_the_changed_files_and_keeps_its_exclusions(repository):
    project = repository(RUFF | {"shop/before.py": UNUSED, "old/a.py": UNUSED})
    verifygen("init", cwd=project, check=True)
    git(project, "add", "-A")
    git(project, "commit", "-qm", "Add a spec")

    def reported(*flags):
        done = verifygen("verify", "--only=lint", "-f", "json", *flags, cwd=project, env=AS_INSTALLED)
        (result,) = json.loads(done.stdout)["results"]
        return [name for name in ("before.py", "a.py", "new.py") if name in result["excerpt"]]

    assert reported() == ["before.py"]
    write_files(project, {"shop/new.py": UNUSED, "old/a.py": UNUSED * 2})
    assert reported("--changed", "main") == ["new.py"]
