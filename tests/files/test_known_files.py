"""`files: git`, and the files that git knows and that are not there to read."""

import os
import shutil

import pytest

from files.repositories import (
    FIXME,
    ODD_NAMES,
    add_submodule,
    commit,
    committed,
    first_lines,
    on_runtimes,
    on_scripts,
)
from support.engines import MORE_SHELLS, SCRIPTS, Bench
from support.faults import assert_refused, unprivileged
from support.tools import git, write_files

BY_GIT = {**FIXME, "files": "git"}
POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0123456789abcdef' * 4}\nsize 12345\n"


def blocked(run):
    return {entry["id"]: entry["error"] for entry in run.report["checks"] if entry["status"] == "blocked"}


@on_scripts
def test_any_name_is_listed_tracked_or_not(tmp_path, engine):
    tracked = {f"d\nir/{name}": "FIXME" for name in ODD_NAMES}
    bench = committed(tmp_path, engine, [BY_GIT], {**tracked, ".gitignore": "*.log\n"}, subfolder="a\\ñ/l\nb")
    write_files(bench.project, dict.fromkeys([*ODD_NAMES, "x.log", "../outside.py"], "FIXME"))
    assert bench.run().places("fixme") == first_lines([*tracked, *ODD_NAMES])


@on_runtimes
def test_an_ignored_folder_is_never_opened(tmp_path, engine):
    bench = committed(tmp_path, engine, [BY_GIT], {".gitignore": "built/\n", "a.py": ""})
    (bench.project / "built").mkdir(mode=0)
    run = bench.run(prefix=unprivileged())
    assert (run.status, run.result("fixme")["output"], run.report["warnings"]) == (0, "2 files checked", [])


@on_scripts
def test_what_stands_at_a_tracked_path_today_is_what_counts(tmp_path, engine):
    before = dict.fromkeys(["gone/deep/a", "gone/deep/b", "to-folder", "to-file/a", "to-pipe", "real"], "FIXME")
    links = {"link": {"link": "real"}, "dangling": {"link": "nowhere"}, "via": {"link": "to-folder"}}
    checks = [BY_GIT, {"id": "names", "type": "files_absent", "glob": ["gone", "empty", "to-f*"], "files": "git"}]
    bench = committed(tmp_path, engine, checks, before | links)
    for name in ("gone", "to-file"):
        shutil.rmtree(bench.project / name)
    for name in ("to-folder", "to-pipe"):
        (bench.project / name).unlink()
    after = {"to-folder/a": "FIXME", "to-file": "FIXME", "to-pipe": {"fifo": 1}, "empty": {"folder": 1}}
    write_files(bench.project, after)
    run = bench.run()
    assert run.places("fixme") == first_lines(["link", "real", "to-file", "to-folder/a"])
    assert (run.result("fixme")["findings_total"], run.places("names")) == (4, ["to-file", "to-folder"])
    assert "Cannot read" not in run.stdout


@on_runtimes
def test_a_file_that_a_command_writes_counts_for_the_checks_after_it(tmp_path, engine):
    checks = [BY_GIT, {"id": "write", "command": "echo FIXME >new.py"}, {**BY_GIT, "id": "after"}]
    run = committed(tmp_path, engine, checks, {"a.py": ""}).run()
    assert (run.statuses["fixme"], run.places("after")) == ("pass", ["new.py:1"])


@on_runtimes
def test_globs_reach_above_the_project_but_not_above_the_repository(tmp_path, engine):
    checks = [{**BY_GIT, "glob": "../../lib/*"}, {**BY_GIT, "id": "beyond", "glob": "../../../*.json"}]
    files = {"a": "", "../../lib/a": "FIXME", "../../lib/b.log": "FIXME", "../../.gitignore": "*.log"}
    run = committed(tmp_path, engine, checks, files, subfolder="apps/api").run()
    assert run.places("fixme") == ["../../lib/a:1"]
    assert run.result("beyond")["error"].startswith("Cannot read ../../..")


@on_scripts
def test_a_submodule_is_entered_with_its_own_rules_and_another_repository_is_not(tmp_path, engine):
    bench = committed(tmp_path, engine, [BY_GIT], {"a.py": ""})
    add_submodule(bench.project, "vendor/lib", {"kept.py": "FIXME", ".gitignore": "*.log\n"})
    git(write_files(bench.project / "clone", {"a.py": "FIXME", ".gitignore": "*.txt"}), "init", "-q")
    write_files(bench.project, dict.fromkeys(["vendor/lib/new.py", "vendor/lib/x.log", "clone/x.txt"], "FIXME"))
    assert bench.run().places("fixme") == first_lines(["vendor/lib/kept.py", "vendor/lib/new.py"])


@on_runtimes
def test_a_submodule_of_a_submodule_is_entered_or_named(tmp_path, engine):
    bench = committed(tmp_path, engine, [BY_GIT], {"a.py": ""})
    add_submodule(bench.project, "lib", {"a.py": ""})
    add_submodule(bench.project / "lib", "deep", {"b.py": "FIXME"}, sources=tmp_path)
    git(bench.project, "add", "lib")
    scopes = ([], ["--staged"], ["--changed", "HEAD"])
    assert [bench.run(*flags).places("fixme") for flags in scopes] == [["lib/deep/b.py:1"]] * 3
    git(bench.project / "lib", "submodule", "--quiet", "deinit", "-f", "deep")
    assert [bench.run(*flags).report["completion"] for flags in scopes] == ["BLOCKED"] * 3


@on_runtimes
def test_a_submodule_that_is_not_checked_out_blocks_the_checks_that_reach_it(tmp_path, engine):
    checks = [
        BY_GIT,
        {**BY_GIT, "id": "inside", "glob": "vendor/lib/*.py"},
        {**BY_GIT, "id": "excluded", "exclude": "vendor"},
        {**BY_GIT, "id": "elsewhere", "glob": "*.py"},
        {**FIXME, "id": "all"},
        {"id": "path", "type": "files_absent", "paths": ["vendor/lib/.env"]},
    ]
    bench = committed(tmp_path, engine, checks, {"a.py": ""})
    add_submodule(bench.project, "vendor/lib", {"kept.py": "FIXME"})
    git(bench.project, "submodule", "--quiet", "deinit", "-f", "vendor/lib")
    gap = "could not look into submodules that are not checked out: vendor/lib"
    run = bench.run()
    assert (run.status, run.report["completion"], run.report["warnings"]) == (1, "BLOCKED", [])
    assert blocked(run) == blocked(bench.run("--changed", "HEAD~1"))
    assert blocked(run) == dict.fromkeys(["fixme", "inside", "all", "path"], gap)
    write_files(bench.project, {"a.py": "edited"})
    assert list(blocked(bench.run("--changed", "HEAD"))) == ["path"]
    (bench.project / "vendor/lib/.git").mkdir()
    assert blocked(bench.run("--only", "fixme")) == {"fixme": gap}


@on_scripts
def test_files_outside_a_sparse_checkout_are_named(tmp_path, engine):
    hidden = [f"api/{number:02}.py" for number in range(12)]
    checks = [BY_GIT, {**BY_GIT, "id": "web", "glob": "web/*"}, {**FIXME, "id": "all"}]
    checks += [{**FIXME, "id": "any", "type": "pattern_present", "match": "any"}]
    checks += [{"id": "exist", "type": "files_exist", "glob": "api/*"}]
    checks += [{"id": "path", "type": "files_absent", "paths": ["api", "web/b.py"]}]
    bench = committed(tmp_path, engine, checks, {**dict.fromkeys(hidden, "FIXME"), "web/a.py": ""})
    git(bench.project, "sparse-checkout", "set", "--sparse-index", "web")
    run = bench.run()
    gap = f"could not look at what is outside the sparse checkout: {', '.join(hidden[:10])} and 2 more"
    assert blocked(run) == {**dict.fromkeys(["fixme", "all", "any", "exist"], gap), "path": gap.partition("/")[0]}
    write_files(bench.project, {"web/a.py": "FIXME"})
    run = bench.run("--only", "all")
    assert (run.statuses["all"], run.result("all")["gaps"], run.report["warnings"]) == ("fail", [gap], [f"all: {gap}"])
    (bench.bin / "git").unlink()
    assert bench.run("--only", "any").status == 0


@on_runtimes
def test_a_file_that_git_is_told_to_skip_is_read_if_it_is_there(tmp_path, engine):
    bench = committed(tmp_path, engine, [BY_GIT], {"local.cfg": ""})
    git(bench.project, "update-index", "--skip-worktree", "local.cfg")
    write_files(bench.project, {"local.cfg": "FIXME"})
    run = bench.run()
    assert (run.places("fixme"), run.report["warnings"]) == (["local.cfg:1"], [])


@on_scripts
def test_lfs_pointers_block_unless_binary_files_are_left_out(tmp_path, engine):
    header = {"id": "header", "type": "pattern_present", "glob": "*.csv", "patterns": ["^id"], "files": "git"}
    checks = [header, {**header, "id": "text", "skip_binary": True}, {**FIXME, "id": "all"}]
    bench = committed(tmp_path, engine, checks, {"small.csv": "id\n" + POINTER})
    commit(write_files(bench.project, {"big.csv": POINTER}))
    gap = "could not read files that are only Git LFS pointers here: big.csv"
    for flags in ([], ["--changed", "HEAD~1"]):
        assert blocked(bench.run(*flags)) == {"header": gap, "all": gap}


@on_runtimes
@pytest.mark.parametrize("cause", ["is in no git repository", "git is not installed", "ignores all of it"])
def test_where_git_has_no_say_all_files_count_with_one_warning(tmp_path, engine, cause):
    bench = committed(tmp_path, engine, [BY_GIT, {**BY_GIT, "id": "again"}], {"../.gitignore": "copy/"}, "copy")
    write_files(bench.project, {".gitignore": "*.log", "a.log": "FIXME"})
    if "repository" in cause:
        shutil.rmtree(bench.top / ".git")
    elif "installed" in cause:
        (bench.bin / "git").unlink()
    run = bench.run(env={"GIT_CEILING_DIRECTORIES": str(tmp_path)})
    (warning,) = run.report["warnings"]
    assert (run.places("fixme"), cause in warning) == (["a.log:1"], True)


@on_runtimes
def test_any_other_failure_of_git_is_exit_2(tmp_path, engine):
    bench = committed(tmp_path, engine, [BY_GIT], {"a.py": ""})
    (bench.project / "new").mkdir(mode=0)
    assert_refused(bench, bench.run(prefix=unprivileged()), "'files: git' cannot see every file")
    (bench.project / ".git/index").write_text("damaged" * 10)
    run = bench.run()
    assert_refused(bench, run, "'files: git' needs a git repository that it can read")
    assert len(run.stderr.splitlines()) == 1


@on_runtimes
@pytest.mark.parametrize("flags", [[], ["--changed", "HEAD"], ["--staged"]], ids=" ".join)
def test_a_checkout_of_another_user_is_refused_with_the_remedy(tmp_path, engine, flags):
    bench = committed(tmp_path, engine, [BY_GIT], {"a.py": ""})
    foreign = {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1", "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    assert_refused(
        bench, bench.run(*flags, env=foreign), f"run: git config --global --add safe.directory '{bench.top}'"
    )
    trusted = {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "safe.directory", "GIT_CONFIG_VALUE_0": "*"}
    assert bench.run(*flags, env=foreign | trusted).status == 0


@pytest.mark.parametrize("engine", [*SCRIPTS, *MORE_SHELLS])
def test_the_report_names_the_commit(tmp_path, engine):
    bench = Bench(tmp_path, engine, [{"id": "a", "command": "true"}])
    assert bench.run(env={"GIT_CEILING_DIRECTORIES": str(tmp_path)}).report["commit"] is None
    git(tmp_path, "init", "-q")
    assert bench.run().report["commit"] is None
    git(tmp_path, "commit", "-qm", "first", "--allow-empty")
    assert bench.run().report["commit"] == git(tmp_path, "rev-parse", "HEAD").strip()
