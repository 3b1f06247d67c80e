"""Generated files leave a project's linters green, with their default settings."""

import itertools
import re

import pytest
import yaml

from support.tools import call, tool, verifygen, write_files
from verifygen.plan.digest import spec_digest
from verifygen.runtime.model import Check

# Nothing here is misspelled, but the compiled forms cut words, and need every table and every rule for summaries.
PATTERNS = [r"\bkey\w*\s*=\d", r"(\w+) \1", "dependencies?", "libraries?", "contraseña", "nº", "ключ", "a\n  \nb "]
PATTERNS += [r"\bteh\b", r"\baLot", "[BAD]", r"\bte(a|h)", "[a-f0-9]{32}"]
CHECKS = [
    {"id": "tests", "command": "make test", "results": "junit.xml", "may_skip": "slow", "output_absent": "warning"},
    {"id": "script", "command": "./lint.sh \n\n\t./more.sh | tee log", "kind": "lint", "requires": "make", "when": "*"},
    {"id": "absent", "type": "pattern_absent", "glob": "**/*.py", "patterns": PATTERNS, "files": "git"},
    {"id": "present", "type": "pattern_present", "glob": "*.py", "patterns": PATTERNS, "needs": "absent"},
    {"id": "paths", "type": "files_exist", "paths": "README.md"},
]
FORMATS = ["-f", "sh", "-f", "python", "-f", "make", "-f", "github", "-f", "gitlab"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("linted")
    spec = {"header": "Copyright The Shop Authors", "baseline": "verify.baseline", "checks": CHECKS}
    write_files(folder, {"acceptance.yaml": yaml.safe_dump({**spec, "runtime": ".verify/runtime.sh"})})
    for flags in (["--thin"], ["--thin", "--name", "sharded", "--shards", "2"]):
        assert verifygen("export", ".", *FORMATS, *flags, cwd=folder).returncode == 0
    write_files(folder, {"acceptance.yaml": yaml.safe_dump(spec)})
    assert verifygen("export", ".", *FORMATS, "--name", "whole", "--shards", "2", cwd=folder).returncode == 0
    (folder / "acceptance.yaml").unlink()
    return folder


@pytest.mark.parametrize(
    "command",
    [
        "typos --hidden",
        "codespell --check-hidden",
        "ruff check --no-cache --select ALL --preview verify.py",
        "ruff format --no-cache --check verify.py",
        "black --check verify.py",
        "isort --check verify.py",
        "flake8 verify.py",
        "pylint --persistent=n verify.py",
        "mypy --strict --cache-dir=/dev/null verify.py",
        "shfmt --diff verify.sh",
        "yamllint --strict .github/workflows/verify.yml .github/workflows/sharded.yml verify.gitlab-ci.yml",
    ],
    ids=lambda command: " ".join(command.split()[:2]),
)
def test_a_linter_finds_nothing(project, command):
    name, *arguments = command.split()
    done = call([tool(name), *arguments], cwd=project)
    assert done.returncode == 0, done.stdout[:3000] + done.stderr[:3000]


def test_typos_finds_no_word_in_a_digest(tmp_path):
    commands = (f"echo {number}" for number in itertools.count())
    command = next(c for c in commands if re.search(r"\dba\d", spec_digest([Check("a", "a", "command", command=c)])))
    write_files(tmp_path, {"acceptance.yaml": f"checks: [{{id: a, command: {command}}}]"})
    assert verifygen("export", ".", *FORMATS, "--shards", "2", cwd=tmp_path).returncode == 0
    assert re.search(r"digest .*\dba\d", (tmp_path / "verify.sh").read_text(encoding="utf-8"))
    assert call([tool("typos"), "--hidden"], cwd=tmp_path).stdout == ""


def test_the_runtime_is_no_large_file_to_pre_commit(project):
    assert (project / ".verify/runtime.sh").stat().st_size <= 500 * 1024  # the default of check-added-large-files


def test_no_hook_has_white_space_to_fix(project):
    texts = {path.name: path.read_text(encoding="utf-8") for path in project.rglob("*") if path.is_file()}
    assert "runtime.sh" in texts
    assert [name for name, text in texts.items() if re.search(r"[ \t\r]\n|\n\n\Z|[^\n]\Z", text)] == []
