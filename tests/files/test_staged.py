"""--staged, and runs from git's hooks."""

import shlex
import shutil

import pytest

from files.repositories import (
    FIXME,
    ODD_NAMES,
    add_submodule,
    commit,
    committed,
    first_lines,
    new_repository,
    on_runtimes,
    on_scripts,
)
from support.engines import RUNTIMES, SCRIPTS, Bench
from support.faults import assert_refused
from support.tools import call, git, tool, write_files
from verifygen.runtime.files.hooks import GIT_WRAPPER
from verifygen.targets.base import source

IDENTITY = ["-c", "user.name=test", "-c", "user.email=test@example.com"]


def stage(folder, files):
    git(write_files(folder, files), "add", "--", *files)


@on_scripts
def test_any_staged_file_is_read_as_it_is_staged(tmp_path, engine):
    bench = committed(tmp_path, engine, [FIXME], {"old.py": "FIXME", "edited.py": ""}, subfolder="a\\ñ/l\nb")
    names = [f"d\nir/{name}" for name in ODD_NAMES]
    git(write_files(bench.project, dict.fromkeys(names, "FIXME")), "add", ".")
    shutil.rmtree(bench.project / "d\nir")
    write_files(bench.project, {"edited.py": "FIXME", "untracked.py": "FIXME", f"{names[2]}/now-a-folder": ""})
    run = bench.run("--staged")
    assert (run.places("fixme"), run.report["scope"], run.report["warnings"]) == (first_lines(names), "changed", [])
    assert list(bench.temporary.iterdir()) == []


@on_runtimes
def test_every_kind_of_file_check_sees_the_index(tmp_path, engine):
    checks = [
        {"id": "exist", "type": "files_exist", "paths": ["kept", "dir/", "removed", "untracked", "*", "/", "../tmp"]},
        {"id": "absent", "type": "files_absent", "glob": "**/*.key", "paths": [".env"]},
        {"id": "somewhere", "type": "pattern_present", "glob": "**/*", "patterns": ["MIT"], "match": "any"},
        {"id": "when", "command": "true", "when": "untracked"},
    ]
    bench = committed(tmp_path, engine, checks, {"kept": "MIT", "removed": "", "dir/a": ""})
    git(bench.project, "rm", "-q", "--cached", "removed")
    stage(bench.project, {"dir/staged.key": ""})
    for name in ("kept", "dir/staged.key"):
        (bench.project / name).unlink()
    write_files(bench.project, dict.fromkeys(["untracked", "other.key", ".env"], ""))
    run = bench.run("--staged")
    assert (run.places("exist"), run.places("absent")) == (["*", "removed", "untracked"], ["dir/staged.key"])
    assert (run.statuses["somewhere"], run.statuses["when"]) == ("pass", "skip")


@on_scripts
def test_a_file_that_is_only_announced_is_not_staged(tmp_path, engine):
    checks = [
        {"id": "exist", "type": "files_exist", "paths": ["empty", "new", "new/ñ\\.key", "taken-back"]},
        {"id": "absent", "type": "files_absent", "glob": "**/*.key"},
    ]
    bench = committed(tmp_path, engine, checks, {"taken-back": "x"}, subfolder="api")
    stage(bench.project, {"empty": "", "staged.key": ""})
    git(bench.project, "rm", "-q", "--cached", "taken-back")
    git(write_files(bench.project, {"new/ñ\\.key": "x"}), "add", "--intent-to-add", ".")
    run = bench.run("--staged")
    assert (run.places("exist"), run.places("absent")) == (["new", "new/ñ\\.key", "taken-back"], ["staged.key"])


@on_runtimes
def test_an_open_merge_conflict_is_refused_by_name(tmp_path, engine):
    bench = committed(tmp_path, engine, [{**FIXME, "files": "git"}], {"a.py": ""})
    for branch in ("ours", "theirs"):
        git(bench.project, "checkout", "-qb", branch, "main")
        commit(write_files(bench.project, {"a.py": f"FIXME {branch}\n"}))
    assert call([tool("git"), *IDENTITY, "merge", "ours"], cwd=bench.project).returncode == 1
    assert_refused(bench, bench.run("--staged"), "needs the merge conflicts resolved and staged first: a.py")
    assert bench.run().places("fixme") == ["a.py:2", "a.py:4"]


@on_runtimes
@pytest.mark.parametrize("baseline", ["verify.baseline", "../ci/known"])
def test_the_baseline_is_read_as_it_is_staged(tmp_path, engine, baseline):
    bench = committed(tmp_path, engine, [FIXME], {"a.py": ""}, subfolder="api", baseline=baseline)
    for name in ("new-to-git.py", "edited.py"):
        stage(bench.project, {name: "FIXME"})
        bench.run("--update-baseline")
        assert bench.run("--staged").places("fixme") == [f"{name}:1"]
        git(bench.project, "add", baseline)
        assert bench.run("--staged").status == 0


@on_runtimes
def test_links_detours_and_submodules_lead_to_staged_text(tmp_path, engine):
    checks = [{**FIXME, "glob": "link"}, {"id": "gap", "command": "true"}]
    checks += [{**FIXME, "id": "detour", "glob": "docs/../*.md"}, {**FIXME, "id": "inner", "glob": "lib/*"}]
    bench = committed(tmp_path, engine, checks, {"real": "FIXME", "docs/a": ""})
    add_submodule(bench.project, "lib", {"a.py": "FIXME"})
    git(bench.project, "reset", "-q", "--soft", "HEAD~1")
    stage(bench.project, {"link": {"link": "real"}, "a.md": "FIXME"})
    write_files(bench.project, dict.fromkeys(["real", "a.md", "lib/a.py"], ""))
    run = bench.run("--staged")
    assert [run.places(name) for name in ("fixme", "detour", "inner")] == [
        ["link:1"],
        ["docs/../a.md:1"],
        ["lib/a.py:1"],
    ]


@on_runtimes
def test_line_ends_are_those_that_are_staged(tmp_path, engine):
    bench = committed(tmp_path, engine, [{**FIXME, "patterns": [r"\r"], "raw": True}], {})
    stage(bench.project, {"crlf": "a\r\n", "lf": "a\n"})
    git(bench.project, "config", "core.autocrlf", "true")
    assert bench.run("--staged").places("fixme") == ["crlf:1"]


@on_runtimes
def test_before_the_first_commit(tmp_path, engine):
    bench = Bench(tmp_path, engine, [FIXME])
    git(bench.project, "init", "-q")
    run = bench.run("--staged")
    assert (run.status, run.report["warnings"]) == (0, ["nothing is staged"])
    stage(bench.project, {"a.py": "FIXME"})
    assert bench.run("--staged").places("fixme") == ["a.py:1"]
    assert_refused(bench, bench.run("--changed", "HEAD"), "this branch has no commit yet")


@on_scripts
def test_a_staged_file_with_further_edits_blocks_the_commands_that_it_concerns(tmp_path, engine):
    checks = [FIXME, {"id": "any", "command": "true"}, {"id": "after", "command": "true", "needs": ["any"]}]
    checks += [{"id": glob, "command": "true", "when": glob} for glob in ("*.py", "*.md", "../web")]
    bench = committed(tmp_path, engine, checks, {"b.py": ""}, subfolder="api")
    stage(bench.project, {"a.py": "first", "a.md": "", "../web/a": ""})
    write_files(bench.project, {"b.py": "edited", "new.py": "", "../web/a": "later"})
    run = bench.run("--staged")
    assert [check for check, status in run.statuses.items() if status != "pass"] == ["../web"]
    assert run.report["warnings"] == [
        "commands see the working tree, which differs from what is staged in b.py, new.py"
    ]
    write_files(bench.project, {"a.py": "later"})
    run = bench.run("--staged")
    assert (run.status, list(run.statuses.values())) == (1, ["pass", *["blocked"] * 3, "pass", "blocked"])
    assert run.result("any")["error"] == "it would read edits that are not staged, in a.py; stage or stash them"
    assert (bench.project / "a.py").read_text() == "later"
    assert bench.run("--staged", "--only", "fixme").report["warnings"] == []


def hook_up(bench, *flags, before=""):
    """Runs the bench's verifier from the pre-commit hook, on the folder that the hook is in."""
    words = [word if word != bench.project else "." for word in bench.argv(*flags)]
    settings = " ".join(f"{name}={shlex.quote(value)}" for name, value in bench.environment().items())
    hook = bench.top / ".git/hooks/pre-commit"
    write_files(hook.parent, {hook.name: f"#!/bin/sh\n{before}\n{settings} {shlex.join(map(str, words))}\n"})
    hook.chmod(0o755)


def try_commit(folder, *words):
    return call([tool("git"), *IDENTITY, "commit", "-qm", "more", *words], cwd=folder)


@pytest.mark.parametrize("engine", ["verify", *RUNTIMES])
@pytest.mark.parametrize("flags", [["--staged"], ["--changed", "HEAD"]], ids=" ".join)
@pytest.mark.parametrize("place", ["main", "linked"])
def test_a_hook_sees_the_commit_that_is_being_made(tmp_path, engine, flags, place):
    bench = committed(tmp_path, engine, [FIXME], {"a.py": "", "old.py": "FIXME"}, subfolder="api")
    hook_up(bench, *flags, before="cd api")
    git(bench.top, "worktree", "add", "-q", str(tmp_path / "linked"))
    folder = bench.top if place == "main" else tmp_path / "linked"
    write_files(folder, {"api/a.py": "FIXME"})
    for words in (["-a"], ["api/a.py"]):
        assert try_commit(folder, *words).returncode == 1
        assert [finding["path"] for finding in bench.saved_report()["results"][0]["findings"]] == ["a.py"]
    stage(folder, {"api/a.py": "fine"})
    assert try_commit(folder).returncode == 0


@pytest.mark.parametrize("engine", ["verify", *RUNTIMES])
def test_a_command_that_makes_a_repository_leaves_the_hooks_alone(tmp_path, engine):
    command = 'cd "$(mktemp -d)" && git init -q && touch fixture && git add -A && ! env | grep ^GIT_[DIW]'
    bench = committed(tmp_path, engine, [{"id": "a", "command": command}], {"a.py": ""})
    hook_up(bench, "--staged")
    git(bench.top, "worktree", "add", "-q", str(tmp_path / "linked"))
    stage(tmp_path / "linked", {"b.py": ""})
    assert try_commit(tmp_path / "linked").returncode == 0
    assert git(bench.top, "ls-tree", "--name-only", "linked").split() == ["a.py", "b.py"]
    assert git(bench.top, "config", "core.bare") == "false\n"


@pytest.mark.parametrize("engine", ["verify", *SCRIPTS])
@pytest.mark.parametrize("words", [["-a"], ["a.py"]], ids=" ".join)
def test_commands_see_the_index_of_the_commit_and_no_other_repository_does(tmp_path, engine, words):
    commands = {
        "sees": 'test "$(git diff --cached --name-only)" = a.py && git -c a.b=c -C . diff --cached --check',
        "other": "git init -q ../other && touch ../other/x && git -C ../other add x && cd ../other && git ls-files",
        "clone": 'git clone -q . ../clone && test -z "$(git -C ../clone status --short)" && rm -rf ../clone',
        "damages": "git rm -qf --cached b.py",
    }
    checks = [{"id": name, "command": command} for name, command in commands.items()]
    bench = committed(tmp_path, engine, checks, {"a.py": "", "b.py": ""})
    hook_up(bench, "--staged")
    write_files(bench.project, {"a.py": "a blank at the end \n"})
    assert try_commit(bench.project, *words).returncode == 1
    assert [result["passed"] for result in bench.saved_report()["results"]] == [False, True, True, True]
    write_files(bench.project, {"a.py": "fine\n"})
    assert try_commit(bench.project, *words).returncode == 0
    assert git(bench.project, "ls-tree", "--name-only", "HEAD").split() == ["a.py", "b.py"]
    assert git(tmp_path / "other", "ls-files") == "x\n"


def test_both_runtimes_have_the_same_wrapper_of_git():
    assert source("sh/files/git_wrapper.tools.sh").endswith(GIT_WRAPPER)


@on_runtimes
def test_a_hook_may_check_another_repository(tmp_path, engine):
    bench = committed(tmp_path, engine, [FIXME], {"a.py": ""})
    stage(bench.project, {"a.py": "FIXME"})
    hooked = new_repository(tmp_path / "hooked", {"b.py": ""})
    pointers = {"GIT_DIR": str(hooked / ".git"), "GIT_INDEX_FILE": str(hooked / ".git/index")}
    assert bench.run("--staged", env=pointers, cwd=hooked).places("fixme") == ["a.py:1"]


@on_runtimes
def test_variables_without_which_git_finds_no_repository_are_kept(tmp_path, engine):
    checks = [{**FIXME, "files": "git"}, {"id": "log", "command": "git log -1"}]
    bench = committed(tmp_path, engine, checks, {".gitignore": "*.log"})
    write_files(bench.project, {"a.log": "FIXME"})
    (bench.project / ".git").rename(tmp_path / "apart.git")
    run = bench.run(env={"GIT_DIR": str(tmp_path / "apart.git"), "GIT_WORK_TREE": str(bench.project)})
    assert (run.status, run.report["warnings"], len(run.report["commit"])) == (0, [], 40)
