"""What a finding is known by, and how it follows a file that was moved."""

import pytest

from files.repositories import FIXME, add_submodule, commit, committed, on_runtimes, on_scripts
from support.engines import SCRIPTS, Bench
from support.faults import unprivileged
from support.tools import git, write_files

UPDATE = "--update-baseline"
SCOPES = [(), ("--changed", "HEAD"), ("--staged",)]


def recorded(folder, engine, checks, contents, **top_level):
    bench = committed(folder, engine, checks, contents, baseline="known", **top_level)
    assert bench.run(UPDATE).status == 0
    commit(bench.project)
    return bench


def places_in_each_scope(bench):
    git(bench.project, "add", ".")
    return [bench.run(*flags).places("fixme") for flags in SCOPES]


def test_a_finding_is_known_by_all_of_its_lines(tmp_path):
    checks = [{**FIXME, "patterns": [r"\s*\([^)]*\)\s*", r"\n{3}"]}]
    before = {"same": "f(\n é\n)\nx", "last": "f(\na\n) + 1", "second": "(a) (\nb)", "blank": "a\n\n\nb"}
    after = {"same": "f(  \r\n\r\n\té\r\n)\r\ny", "last": "f(\na\n) + 2", "second": "(a) (\nc)", "blank": "a\n\n\nc"}
    written = set()
    for engine in SCRIPTS:
        bench = Bench(tmp_path / engine, engine, checks, before, baseline="known")
        bench.run(UPDATE)
        written.add((bench.project / "known").read_bytes())
        write_files(bench.project, after)
        assert bench.run().places("fixme") == ["last:1", "second:1"], engine
    assert len(written) == 1


@on_scripts
def test_findings_follow_a_move_once(tmp_path, engine):
    checks = [
        {**FIXME, "glob": "**/*.py"},
        {"id": "header", "type": "pattern_present", "glob": "**/*.py", "patterns": ["MIT"]},
        {"id": "keys", "type": "files_absent", "glob": "**/*.key"},
    ]
    bench = recorded(tmp_path, engine, checks, {"old/é.py": "FIXME\nFIXME\n", "old/a.key": "", "stays.py": "FIXME 2"})
    git(bench.project, "mv", "old", "new")
    for flags in SCOPES:
        run = bench.run(*flags)
        assert (run.status, run.report["warnings"]) == (0, []), flags
    write_files(bench.project, {f"{name}.py": "FIXME\n" for name in ("z", "10", "9")} | {"copy.py": "FIXME 2"})
    assert places_in_each_scope(bench) == [["copy.py:1", "new/é.py:1", "new/é.py:2", "z.py:1"]] * 3


@on_runtimes
def test_a_move_that_was_committed_without_an_update_counts_in_every_scope(tmp_path, engine):
    bench = recorded(tmp_path, engine, [FIXME], {"a": "FIXME\n"})
    git(bench.project, "mv", "a", "b")
    commit(bench.project)
    for change, places in [({"b": "ok\nFIXME\n"}, []), ({"c": "FIXME\n"}, ["c:1"]), ({"a": "ok"}, ["b:1"])]:
        git(bench.project, "reset", "-q", "--hard")
        write_files(bench.project, change)
        assert places_in_each_scope(bench) == [places] * 3


@on_runtimes
def test_under_staged_the_index_says_what_is_gone(tmp_path, engine):
    bench = recorded(tmp_path, engine, [FIXME], {"a": "FIXME\n"})
    (bench.project / "a").rename(bench.project / "b")
    git(bench.project, "add", "b")
    assert (bench.run().places("fixme"), bench.run("--staged").places("fixme")) == ([], ["b:1"])


@on_runtimes
@pytest.mark.parametrize("obstacle", ["sparse", "submodule", "unreadable"])
def test_a_file_that_cannot_be_seen_is_not_gone_and_not_forgotten(tmp_path, engine, obstacle):
    bench = committed(tmp_path, engine, [FIXME], {"near/a": "FIXME 1"}, baseline="known", files="git")
    if obstacle == "submodule":
        add_submodule(bench.project, "far", {"b": "FIXME 2"})
    write_files(bench.project, {"far/b": "FIXME 2"})
    bench.run(UPDATE)
    commit(bench.project)
    if obstacle == "sparse":
        git(bench.project, "sparse-checkout", "set", "near")
    elif obstacle == "submodule":
        git(bench.project, "submodule", "deinit", "-q", "far")
    else:
        (bench.project / "far/b").chmod(0)
    write_files(bench.project, {"near/a": "FIXME 2"})
    assert bench.run(prefix=unprivileged()).places("fixme") == ["near/a:1"]
    bench.run(UPDATE, prefix=unprivileged())
    assert "\tfar/b " in (bench.project / "known").read_text()
    assert bench.run(prefix=unprivileged()).places("fixme") == ["near/a:1"] * (obstacle == "unreadable")


@on_runtimes
def test_a_sparse_update_keeps_what_may_have_moved_out_of_sight(tmp_path, engine):
    bench = recorded(tmp_path, engine, [FIXME], {"a": "FIXME 1", "b": "FIXME 2", "far/x": ""}, files="git")
    git(bench.project, "mv", "a", "far/a")
    git(bench.project, "mv", "b", "c")
    commit(bench.project)
    git(bench.project, "sparse-checkout", "set", "near")
    bench.run(UPDATE)
    git(bench.project, "sparse-checkout", "disable")
    write_files(bench.project, {"d": "FIXME 2"})
    assert bench.run().places("fixme") == ["d:1"]


@on_runtimes
def test_secrets_change_no_entry(tmp_path, engine):
    files = {"db/postgres.py": "FIXME postgres made-up-token-1"}
    bench = Bench(tmp_path, engine, [{**FIXME, "show_lines": True}], files, baseline="known")
    secrets = {"DB_PASSWORD": "postgres", "A_TOKEN": "made-up-token-1"}
    bench.run(UPDATE, env=secrets)
    written = (bench.project / "known").read_text()
    assert "db/postgres.py" in written and "made-up" not in written
    assert (bench.run().status, bench.run(env=secrets).status) == (0, 0)
