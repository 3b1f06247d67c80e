"""What Tab offers."""

import os
import shlex
import sys
from pathlib import Path

import pytest
from click.shell_completion import ShellComplete

from support.tools import call, tool, write_files
from verifygen.cli import main

SPEC = """
include: common.yaml
checks:
  - {id: no print, command: x, tags: [fast, ci]}
  - {id: "two\\nlines", command: x, tags: slow}
  - {id: look, type: manual}
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    files = {"acceptance.yaml": SPEC, "common.yaml": "checks: [{id: shared, command: x}]", ".git": ""}
    api = {"api/acceptance.yaml": "checks: [{id: login, type: manual}, {id: faulty, timeout: never}]"}
    write_files(tmp_path, {**files, **api, "src/a.py": "", "broken.yaml": "checks: ["})
    monkeypatch.chdir(tmp_path)


def offers(line):
    *words, typed = line.split(" ")
    items = ShellComplete(main, {}, "verifygen", "").get_completions(words, typed)
    return [item.value if item.type == "plain" else f"<{item.type}>" for item in items]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("verify --only ", ["shared", "no print", "look"]),
        ("verify --only look --only s", ["shared"]),
        ("verify api -j 2 --only ", ["login", "faulty"]),
        ("watch --skip-tags ", ["fast", "ci", "slow"]),
        ("verify -t fast,", ["fast,ci", "fast,slow"]),
        ("verify --confirm ", ["look"]),
        ("evidence api --only l", ["login"]),
        ("confirm ", ["look"]),
        ("confirm api ", ["login"]),
        ("confirm a", ["<file>"]),
        ("verify -f j", ["json", "junit"]),
        ("verify --junit ", ["<file>"]),
        ("verify -p ", ["<dir>"]),
        ("verify broken.yaml --only ", []),
        ("verify nowhere --only ", []),
    ],
)
def test_offers(line, expected):
    assert offers(line) == expected


def test_the_nearest_spec_is_used(monkeypatch):
    monkeypatch.chdir("src")
    assert offers("verify --only l") == ["look"]


def test_tab_removes_no_report():
    Path("old.txt").write_text("Verification Report: a\n")
    assert offers("verify -o old.txt --json --only l") == ["look"]
    assert Path("old.txt").exists()


def test_bash_gets_an_id_as_one_word():
    script = """
        eval "$(_VERIFYGEN_COMPLETE=bash_source verifygen)"
        COMP_WORDS=(verifygen verify --only no) COMP_CWORD=3
        _verifygen_completion verifygen
        printf '%s\\n' "${COMPREPLY[@]}"
    """
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    assert shlex.split(call([tool("bash"), "-c", script], env={"PATH": path}).stdout) == ["no print"]
