"""--changed, on real repositories."""

import pytest

from files import repositories
from files.repositories import ODD_NAMES, commit, first_lines, on_runtimes, on_scripts
from support.engines import RUNTIMES, SCRIPTS
from support.tools import git, write_files

CHECKS = [
    {"id": "fixme", "type": "pattern_absent", "glob": "**/*.py", "patterns": ["FIXME"]},
    {"id": "licence", "type": "pattern_present", "glob": "**/*.py", "patterns": ["MIT"], "match": "any"},
    {"id": "readme", "type": "files_exist", "paths": ["README"]},
    {"id": "docs", "command": "true", "when": ["docs/**", "../manual/*.md"]},
]
BASE = {"old.py": "FIXME MIT\n", "a\\b.py": "", "a.py": "", "docs/a.md": "a\n", "README": "", ".gitignore": "built/\n"}


def committed(folder, engine, checks=CHECKS, files=BASE, subfolder=""):
    return repositories.committed(folder, engine, checks, files, subfolder, shared=["fixtures"])


def ran(run):
    return [check for check, status in run.statuses.items() if status != "skip"]


@pytest.mark.parametrize("engine", ["verify", *SCRIPTS])
def test_committed_staged_edited_and_untracked_count_and_ignored_do_not(tmp_path, engine):
    bench = committed(tmp_path, engine, [{**CHECKS[0], "glob": "**/*"}])
    git(bench.project, "checkout", "-qb", "feature")
    commit(write_files(bench.project, dict.fromkeys(ODD_NAMES[:5], "FIXME")))
    git(write_files(bench.project, {"staged.py": "FIXME"}), "add", ".")
    write_files(bench.project, dict.fromkeys([*ODD_NAMES[5:], "a.py", "new/deep/x.py", "built/x.py"], "FIXME"))
    run = bench.run("--changed", "main")
    assert run.places("fixme") == first_lines([*ODD_NAMES, "a.py", "new/deep/x.py", "staged.py"])
    assert (run.status, run.report["scope"], run.stderr) == (1, "changed", "")


@on_runtimes
def test_what_the_ref_gained_since_the_merge_base_does_not_count(tmp_path, engine):
    bench = committed(tmp_path, engine)
    commit(write_files(bench.project, {"old.py": "MIT", "docs/a.md": "b"}))
    git(bench.project, "checkout", "-qb", "feature", "HEAD~1")
    write_files(bench.project, {"notes": ""})
    run = bench.run("--changed", "main", "--gate")
    assert (run.status, ran(run), run.stderr) == (0, ["licence", "readme"], "")


@pytest.mark.parametrize("engine", ["verify", *SCRIPTS])
def test_when_nothing_differs_the_whole_project_is_checked(tmp_path, engine):
    bench = committed(tmp_path, engine)
    git(write_files(bench.project / "second-checkout", {"a": ""}), "init", "-q")
    run = bench.run("--changed", "main")
    assert (run.status, run.report["scope"], run.places("fixme"), len(ran(run))) == (1, "project", ["old.py:1"], 4)
    assert run.report["warnings"] == ["no change since main, so the whole project is checked"]


@on_scripts
def test_an_ignored_file_is_read_unless_only_a_double_star_reaches_its_folder(tmp_path, engine):
    checks = [CHECKS[0], {"id": "build", "command": "mkdir -p built/a && echo FIXME | tee built/a/b.py >gen.py"}]
    checks += [{**CHECKS[0], "id": glob, "glob": glob} for glob in ("built/**/*.py", "**/*.py")]
    bench = committed(tmp_path, engine, checks, {**BASE, ".gitignore": "built/\ngen.py\n"})
    write_files(bench.project, {"notes": ""})
    run = bench.run("--changed", "HEAD")
    assert (run.places("built/**/*.py"), run.places("**/*.py")) == (["built/a/b.py:1"], ["gen.py:1"])


@on_scripts
@pytest.mark.parametrize("flags", [["--changed", "HEAD"], ["--staged"]], ids=" ".join)
def test_a_link_changes_with_what_it_leads_to(tmp_path, engine, flags):
    links = {
        "l\nk.py": "../shared/l\nb",
        "via": "../shared",
        "far.py": "via/l\nb",
        "same.py": "old.py",
        "loop.py": "loop.py",
    }
    files = {**BASE, "../shared/l\nb": "", **{name: {"link": target} for name, target in links.items()}}
    checks = [CHECKS[0], {**CHECKS[0], "id": "via", "glob": "via/*"}, {"id": "when", "command": "true", "when": "via"}]
    bench = committed(tmp_path, engine, checks, files, subfolder="api")
    git(write_files(bench.project, {"../shared/l\nb": "FIXME"}), "add", "..")
    run = bench.run(*flags)
    assert (run.places("fixme"), run.places("via")) == (["far.py:1", "l\nk.py:1"], ["via/l\nb:1"])
    assert run.statuses["when"] == "pass"


@on_scripts
@pytest.mark.parametrize("flags", [["--changed", "HEAD"], ["--staged"]], ids=" ".join)
def test_a_change_that_takes_away_a_check_s_last_file_fails_it(tmp_path, engine, flags):
    docs = {**CHECKS[0], "glob": "docs/*"}
    checks = [{**docs, "id": "binary-left"}, {**docs, "id": "emptied", "skip_binary": True, "when": "other"}]
    checks += [{**docs, "id": "never-matched", "glob": "*.js"}]
    bench = committed(tmp_path, engine, checks, {**BASE, "docs/logo.png": "\0"})
    git(bench.project, "mv", "docs/a.md", "a.md")
    run = bench.run(*flags)
    assert run.statuses == {"binary-left": "skip", "emptied": "fail", "never-matched": "skip"}
    assert run.result("emptied")["error"] == "No file matches 'docs/*'"


@on_runtimes
def test_a_rename_counts_under_both_names(tmp_path, engine):
    bench = committed(tmp_path, engine)
    git(bench.project, "config", "diff.renames", "copies")
    git(bench.project, "mv", "old.py", "new.py")
    git(bench.project, "mv", "docs/a.md", "a.md")
    run = bench.run("--changed", "HEAD")
    assert (run.places("fixme"), run.statuses["docs"]) == (["new.py:1"], "pass")


@on_runtimes
def test_a_deletion_meets_when_and_the_checks_that_stay_whole(tmp_path, engine):
    bench = committed(tmp_path, engine)
    git(bench.project, "rm", "-q", "old.py", "README", "docs/a.md")
    run = bench.run("--changed", "HEAD")
    assert run.statuses == {"fixme": "skip", "licence": "fail", "readme": "fail", "docs": "pass"}


@on_runtimes
def test_what_each_change_brings_in(tmp_path, engine):
    bench = committed(tmp_path, engine, subfolder="apps/api")
    nothing, when, everything = [], ["docs"], ["fixme", "docs"]
    write_files(bench.project, {"edited": ""})
    changes = {
        "notes.txt": nothing,
        "docs.txt": nothing,
        "built/Makefile": nothing,
        "../web/package.json": nothing,
        "../web/docs/a.py": nothing,
        "../api-docs/a.py": nothing,
        "docs/deep/.b": when,
        "../manual/a.md": when,
        "fixtures/deep/a.json": when,
        "tests/tox.ini": when,
        "yarn.lock": when,
        "../../Makefile": when,
        "specs/acceptance.yml": everything,
        "docs/.gitattributes": everything,
        "../../specs/api/acceptance.yaml": everything,
        f"../../{bench.script.name}": everything,
    }
    for path, expected in changes.items():
        write_files(bench.project, {path: "FIXME"})
        run = bench.run("--changed", "HEAD")
        assert [check for check in ran(run) if check in everything] == expected, path
        assert run.status == (expected is everything), path
        (bench.project / path).unlink()


@pytest.mark.parametrize("engine", SCRIPTS)
def test_a_project_in_a_subfolder(tmp_path, engine):
    bench = committed(tmp_path, engine, subfolder="a\\ñ/line\nbreak")
    git(bench.project, "config", "diff.relative", "true")
    write_files(bench.project, dict.fromkeys(["a.py", "new.py", "../../old.py"], "FIXME"))
    assert bench.run("--changed", "HEAD").places("fixme") == ["a.py:1", "new.py:1"]


@on_runtimes
def test_untracked_files_count_under_a_hook_with_literal_pathspecs(tmp_path, engine):
    bench = committed(tmp_path, engine)
    write_files(bench.project, {"new.py": "FIXME"})
    assert bench.run("--changed", "HEAD", env={"GIT_LITERAL_PATHSPECS": "1"}).places("fixme") == ["new.py:1"]


@on_runtimes
def test_all_of_a_changed_inner_repository_counts(tmp_path, engine):
    bench = committed(tmp_path, engine)
    for name in ("in\nner", "module"):
        git(write_files(bench.project / name, {"x.py": "FIXME"}), "init", "-q")
    commit(bench.project / "module")
    git(bench.project, "add", "module")
    assert bench.run("--changed", "HEAD").places("fixme") == ["in\nner/x.py:1", "module/x.py:1"]


@on_scripts
def test_a_glob_with_a_detour_finds_its_changed_files(tmp_path, engine):
    bench = committed(tmp_path, engine, [{**CHECKS[0], "glob": "docs/../*.py"}])
    write_files(bench.project, {"a.py": "FIXME", "l\nb.py": "FIXME"})
    assert bench.run("--changed", "HEAD").places("fixme") == ["docs/../a.py:1", "docs/../l\nb.py:1"]


@on_scripts
def test_to_when_a_line_feed_is_part_of_a_name(tmp_path, engine):
    checks = [{"id": glob, "command": "true", "when": glob} for glob in ("a/b", "a?b")]
    bench = committed(tmp_path, engine, checks)
    write_files(bench.project, {"a\nb": ""})
    assert ran(bench.run("--changed", "HEAD")) == ["a?b"]


@on_runtimes
def test_what_a_check_needs_runs_with_it(tmp_path, engine):
    checks = [
        {"id": "build", "command": "false", "when": ["src"]},
        {"id": "docs", "command": "true", "when": ["docs"], "needs": ["build"]},
        {"id": "fixme", "type": "pattern_absent", "glob": "*.py", "patterns": ["FIXME"]},
        {"id": "after", "command": "true", "needs": ["fixme"]},
    ]
    bench = committed(tmp_path, engine, checks)
    write_files(bench.project, {"docs/a.md": "b"})
    assert list(bench.run("--changed", "HEAD").statuses.values()) == ["fail", "blocked", "skip", "pass"]


@pytest.mark.parametrize("engine", ["verify", *RUNTIMES])
def test_a_run_s_own_files_are_no_change(tmp_path, engine):
    bench = committed(tmp_path, engine)
    bench.report_file = bench.project / "docs/report.json"
    commit(write_files(bench.project, {"docs/report.json": "{}"}))
    for _ in range(2):
        run = bench.run("--changed", "HEAD")
        assert "no change since HEAD" in run.stderr


@on_runtimes
def test_trouble_with_git_is_exit_2_with_the_remedy(tmp_path, engine):
    def refusal(ref, **env):
        run = bench.run("--changed", ref, env=env)
        assert (run.status, run.stdout, run.report) == (2, "", None)
        return run.stderr

    bench = committed(tmp_path, engine)
    commit(write_files(bench.project, {"a.py": "FIXME"}))
    assert "no merge base with 'mian'; check its name, or git fetch it" in refusal("mian")
    assert "no merge base with 'a.py'" in refusal("a.py")

    git(tmp_path, "clone", "-q", "--depth=1", bench.project.as_uri(), "shallow")
    bench.project = tmp_path / "shallow"
    assert "git fetch --unshallow" in refusal("HEAD~1")

    bench.replace_utility("git", 'case "$*" in *ls-files*) exit 1 ;; esac; exec $real "$@"')
    assert "git" in refusal("HEAD")

    bench.project = bench.spec
    assert "needs a git repository" in refusal("HEAD", GIT_CEILING_DIRECTORIES=str(tmp_path))

    (bench.bin / "git").unlink()
    assert "needs git: install it" in refusal("HEAD")
