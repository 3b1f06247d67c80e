"""What keeps evidence current, and what does not."""

import os
import shlex
import sys
import time

import pytest

from support.tools import call, git, verifygen

SAME_SIZE_AND_TIME = "cp -p src/app.py ../old && echo 'x = 2' > src/app.py && touch -r ../old src/app.py"


def shell(project, script):
    call(["sh", "-c", script], cwd=project.root, check=True)


@pytest.mark.parametrize(
    "script",
    [
        "touch src/app.py",
        "cp src/app.py ../copy && mv ../copy src/app.py",
        "mkdir src/__pycache__ node_modules && echo 1 > src/__pycache__/app.pyc && echo 1 > node_modules/a.js",
        "mkdir empty",
    ],
)
def test_what_keeps_the_contents_keeps_the_evidence(any_project, script):
    any_project.verify()
    shell(any_project, script)
    assert any_project.completion() == "DONE"


@pytest.mark.parametrize(
    ("script", "named"),
    [
        ("echo y >> src/app.py", "src/app.py"),
        (SAME_SIZE_AND_TIME, "src/app.py"),
        ("rm notes.txt", "notes.txt"),
        ("mv notes.txt other.txt", "notes.txt, other.txt"),
        (": > new.txt", "new.txt"),
        ("chmod +x src/app.py", "src/app.py"),
        ("ln -s nowhere link", "link"),
    ],
)
def test_an_edit_makes_evidence_stale(any_project, script, named):
    any_project.verify()
    shell(any_project, script)
    (check,) = any_project.gate()["checks"]
    assert (check["status"], check["reason"]) == ("stale", f"{named} changed")


def test_the_digest_cache_does_not_hide_an_edit_that_keeps_size_and_time(project, monkeypatch):
    later = time.time_ns() + 10**10
    monkeypatch.setattr(time, "time_ns", lambda: later)  # so that every file is old enough to be cached
    project.verify()
    assert (project.root / ".verifygen/digests-1.cache").stat().st_size > 2
    shell(project, SAME_SIZE_AND_TIME)
    assert project.statuses() == ["stale"]


def test_undoing_an_edit_brings_the_evidence_back(project):
    project.checks({"id": "a", "command": "grep -q 1 src/app.py"})
    project.verify()
    project.write({"src/app.py": "x = 2\n"})
    project.verify()
    assert project.completion() == "FAILED"
    project.write({"src/app.py": "x = 1\n"})
    assert project.completion() == "DONE"


def test_git_decides_what_counts(project):
    project.write({".gitignore": "secrets/\n"})
    project.verify()
    project.commit()
    project.write({"secrets/key": "1"})
    assert project.completion() == "DONE"
    assert git(project.root, "status", "--porcelain") == ""
    assert ".verifygen" not in git(project.root, "ls-files")


def test_a_nested_repository_counts_only_as_a_submodule(project):
    project.commit()
    project.write({"vendor/lib.c": "1"})
    git(project.root / "vendor", "init", "-q")
    project.verify()
    project.write({"vendor/lib.c": "2"})
    assert project.completion() == "DONE"
    git(project.root / "vendor", "add", "-A")
    git(project.root / "vendor", "commit", "-qm", "lib")
    git(project.root, "submodule", "add", "./vendor", "vendor")
    project.verify()
    project.write({"vendor/lib.c": "3"})
    assert project.gate()["checks"][0]["reason"] == "vendor/lib.c changed"


def test_evidence_moves_with_its_project(project):
    project.spec = project.spec.rename(project.root / "acceptance.yaml")
    project.verify()
    project.root = project.root.rename(project.root.with_name("moved"))
    project.spec = project.root
    assert project.completion() == "DONE"


def test_a_new_definition_makes_only_its_own_evidence_stale(project):
    project.checks({"id": "a", "command": "true"}, {"id": "b", "command": "true"})
    project.verify()
    project.checks({"id": "a", "command": "true"}, {"id": "b", "command": "true && true"})
    assert project.statuses() == ["pass", "stale"]
    assert project.completion() == "PARTIAL"


@pytest.mark.parametrize(
    "command",
    [
        "echo y >> src/app.py",
        "echo two >> notes.txt",
        "echo y > src/new.py",
        "mkdir src/build && echo y > src/build/keys.py",
        "rm notes.txt",
        SAME_SIZE_AND_TIME,
        "cp src/app.py ../old && echo broken > src/app.py && sleep 0.02 && cat ../old > src/app.py",
    ],
)
def test_an_edit_during_the_run_makes_it_stale(any_project, command, capfd):
    any_project.checks({"id": "a", "command": command})
    assert any_project.verify()["exit_code"] == 0
    assert "changed during the run" in capfd.readouterr().err
    assert any_project.statuses() == ["stale"]


def test_a_tracked_file_is_no_output_until_the_spec_says_so(project, capfd):
    project.write({"expected_output.txt": "1"})
    project.commit()
    check = {"id": "a", "command": "echo more >> expected_output.txt"}
    project.checks(check)
    for _ in range(2):
        project.verify()
        assert project.statuses() == ["stale"]
    assert "list it under `outputs`" in capfd.readouterr().err
    assert "list it under `outputs`" in project.gate()["next"][0]["why"]
    project.checks(check, outputs=["expected_*"])
    project.verify()
    project.write({"expected_output.txt": "by hand"})
    assert project.statuses() == ["pass"]


@pytest.mark.parametrize(
    "command",
    [
        "echo $$ >> run.log",
        "echo $$ > junit.xml && echo $$ > .coverage",
        "mkdir -p build && echo $$ > build/app.js",
        r"printf 'ELF\0%s' $$ > program",
        "touch src/app.py",
        "chmod +x src/app.py",
    ],
)
def test_what_the_run_leaves_behind_does_not_count(any_project, command):
    any_project.checks({"id": "a", "command": command}, {"id": "b", "command": "true"})
    any_project.verify()
    assert any_project.completion() == "DONE"
    any_project.verify(only=("a",), json=str(any_project.root / "mine.json"))
    assert any_project.completion() == "DONE"


def test_build_output_counts_once_somebody_edits_it(project):
    project.checks({"id": "a", "command": "mkdir build; echo 1 > build/app.js"})
    project.verify()
    assert project.statuses() == ["pass"]
    project.write({"build/app.js": "2"})
    assert project.statuses() == ["stale"]


def test_a_generator_that_repeats_itself_is_current_from_its_second_run(project):
    project.checks({"id": "a", "command": "echo 'y = 1' > src/made.py"})
    project.verify()
    assert project.statuses() == ["stale"]
    project.verify()
    assert project.statuses() == ["pass"]


@pytest.mark.parametrize("redirection", ["> anything 2>&1", "| tee run.log"])
def test_the_callers_own_log_does_not_count(project, redirection):
    shell(project, f"{shlex.quote(sys.executable)} -m verifygen verify .. {redirection}")
    assert project.completion() == "DONE"


def test_a_file_that_has_long_been_empty_is_not_taken_for_the_callers_log(project):
    project.write({"report.md": ""})
    os.utime(project.root / "report.md", (0, 0))
    verifygen("verify", "..", cwd=project.root)
    project.write({"report.md": "text"})
    assert project.statuses() == ["stale"]


def test_odd_files_neither_block_nor_break_it(project):
    project.write({"pipe": {"fifo": True}, "loop": {"link": "loop"}, "up": {"link": ".."}, "two\nlines": "1"})
    project.verify()
    assert project.completion() == "DONE"
    project.write({"two\nlines": "2"})
    assert project.gate()["checks"][0]["reason"] == "two lines changed"


def test_a_command_with_files_minds_those_that_git_ignores(project):
    project.write({".gitignore": "dist\n"})
    project.commit()
    build = {"id": "build", "command": "mkdir -p dist && echo ok > dist/a.py"}
    project.checks(build, {"id": "lint", "glob": "**/*.py", "command": "cat {files}"})
    project.verify()
    shell(project, "touch src/app.py dist/a.txt")
    assert project.statuses() == ["pass", "pass"]
    shell(project, "echo bad > dist/a.py")
    assert project.statuses() == ["pass", "stale"]
