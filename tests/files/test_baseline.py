"""Known findings, and the file that holds them."""

import subprocess
from pathlib import Path

import pytest

from files.repositories import FIXME, ODD_NAMES, commit, committed, give_spec, on_runtimes, on_scripts
from support.engines import SCRIPTS, Bench
from support.faults import assert_refused, unprivileged
from support.tools import git, write_files

SAMPLE = Path(__file__).with_name("format-1.baseline").read_bytes()
CARRIED_OVER = SAMPLE.replace(b"baseline 1", b"baseline 2").replace(b"\ttest\t", b"\ttest-1\t")
SAMPLE_CHECKS = [
    {"id": "no-print", "type": "pattern_absent", "glob": "**/*.py", "patterns": [r"print\("]},
    {"id": "100% año", "type": "pattern_present", "glob": "src/*.py", "patterns": ["MIT"]},
    {"id": "no-keys", "type": "files_absent", "glob": "**/*.key"},
]
SAMPLE_FILES = {
    "src/a.py": "print(1)\n  print(1)\nprint('é')\n",
    "src/my\tb.py": "# MIT\nprint(2)",
    "caf\udce9.key": "",
}
UPDATE = "--update-baseline"


def with_baseline(folder, engine, checks, files):
    bench = Bench(folder, engine, checks, files, baseline="verify.baseline")
    bench.baseline = bench.project / "verify.baseline"
    return bench


def known(run):
    return {result["id"]: result["known_findings"] for result in run.report["results"]}


def entries(bench):
    """Each as its check, its path and its count."""
    lines = (line.split("\t") for line in bench.baseline.read_text().splitlines()[1:])
    return [(check, key.rpartition(" ")[0], int(count)) for check, _, key, count in lines]


@on_scripts
def test_format_1_opens_and_is_written_as_it_was(tmp_path, engine):
    bench = with_baseline(tmp_path, engine, SAMPLE_CHECKS, {**SAMPLE_FILES, "verify.baseline": SAMPLE})
    run = bench.run()
    assert (run.report["completion"], run.report["warnings"]) == ("DONE", [])
    assert known(run) == {"no-print": 4, "100% año": 1, "no-keys": 1}
    bench.baseline.write_bytes(b"".join(line for line in SAMPLE.splitlines(True) if b"\tfinding\t" not in line))
    assert bench.run(UPDATE).status == 0
    assert bench.baseline.read_bytes() == CARRIED_OVER


@on_scripts
def test_it_opens_as_checkouts_editors_and_merges_leave_it(tmp_path, engine):
    heading, *lines = SAMPLE.splitlines()
    once_more = [line[:-1] + b"1" for line in lines]
    untidy = b"\xef\xbb\xbf" + b" \r\n".join([heading, b"", *once_more, *reversed(lines), *once_more])
    bench = with_baseline(tmp_path, engine, SAMPLE_CHECKS, {**SAMPLE_FILES, "verify.baseline": untidy})
    assert bench.run().status == 0
    assert bench.run(UPDATE, "--only", "no-keys").status == 0
    assert bench.baseline.read_bytes() == CARRIED_OVER.replace(b"finding\tsrc", b"finding-1\tsrc")


DAMAGE = {
    "damaged at line 1": [b"hello\n", "verifygen baseline 1\n".encode("utf-16"), b"a\tfinding\ta 1\t1\n"],
    "damaged at line 2": [
        b"verifygen baseline 1\n" + line
        for line in (
            b"a\tfinding\ta 1",
            b"a finding a 1 1",
            b"a\tfinding\ta 1\t0",
            b"a\tfinding\ta 1\t1234567890",
            b"a\tother\ta 1\t1",
            b"a\tfinding\ta%4\t1",
            b"a\tfinding\ta%00 1\t1",
            b"a\tfinding\ta 1\t1\0x",
            b"verifygen baseline 1",
        )
    ],
    "damaged at line 3": [b"verifygen baseline 2\n\na\tfinding\ta%b\t1" % key for key in (b" 1", b"\xa0" + b"0" * 14)],
    "merge conflict at line 3": [b"verifygen baseline 1\n\n<<<<<<< HEAD\n"],
    "has format 12, which is newer": [b"verifygen baseline 12\r\nanything"],
}


@on_scripts
def test_a_damaged_or_newer_one_is_refused_and_left_alone(tmp_path, engine):
    bench = with_baseline(tmp_path, engine, [{"id": "a", "command": "touch ran"}], {})
    for cause, contents in DAMAGE.items():
        for content in contents:
            bench.baseline.write_bytes(content)
            assert_refused(bench, bench.run(UPDATE), cause)
            assert (bench.baseline.read_bytes(), (bench.project / "ran").exists()) == (content, False)


@on_runtimes
def test_one_that_cannot_be_read_or_replaced_is_refused(tmp_path, engine):
    bench = with_baseline(
        tmp_path, engine, [FIXME], {"a": "FIXME", "verify.baseline": SAMPLE, "loop": {"link": "loop"}}
    )
    bench.baseline.chmod(0o200)
    assert_refused(bench, bench.run(prefix=unprivileged()), "cannot read the baseline verify.baseline")
    bench.baseline.chmod(0o400)
    assert_refused(bench, bench.run(UPDATE, prefix=unprivileged()), "verify.baseline, which is read-only")
    bench.baseline.chmod(0o600)
    assert_refused(bench, bench.run("--baseline", bench.project), "cannot read the baseline")
    assert_refused(bench, bench.run("--baseline", bench.project / "loop", UPDATE), "is not a regular file")
    bench.project.chmod(0o500)
    assert_refused(bench, bench.run(UPDATE, prefix=unprivileged()), "cannot write the baseline verify.baseline")
    assert bench.baseline.read_bytes() == SAMPLE
    give_spec(bench, [FIXME])
    assert_refused(bench, bench.run(UPDATE), "--update-baseline needs a file")


@pytest.mark.parametrize("fault", ['$real "$@" | head -n 1', 'cat "$@"; exit 0', "exit 1"])
def test_a_faulty_sort_leaves_the_old_file(tmp_path, fault):
    bench = with_baseline(tmp_path, "dash-mawk", [FIXME], {str(n): "FIXME" for n in range(20)})
    bench.baseline.write_bytes(SAMPLE)
    bench.replace_utility("sort", fault)
    assert_refused(bench, bench.run(UPDATE), "cannot write the baseline")
    assert bench.baseline.read_bytes() == SAMPLE


def test_any_name_and_line_gives_the_same_bytes_everywhere(tmp_path):
    checks = [{**FIXME, "id": name, "raw": name == "1.0"} for name in ("1", "1.0", "01", "# a\tb", "é%41\\")]
    files = dict.fromkeys([*ODD_NAMES, " ", "\x7f", "\u2028"], b"\xef\xbb\xbfFIXME \xc3\xa9\0\r\n\t FIXME \xff\n")
    written = set()
    for engine in SCRIPTS:
        bench = with_baseline(tmp_path / engine, engine, checks, files | {"long": "x" * 3000 + "FIXME"})
        assert bench.run(UPDATE).status == 0
        written.add(bench.baseline.read_bytes().decode())
        run = bench.run()
        assert (run.status, set(known(run).values()), run.report["warnings"]) == (0, {2 * len(files) + 1}, []), engine
    assert len(written) == 1
    assert "FIXME" not in written.pop()


@on_scripts
def test_of_equal_lines_the_later_are_new(tmp_path, engine):
    bench = with_baseline(tmp_path, engine, [{**FIXME, "patterns": ["FIX", "ME"]}], {"a": "FIXME\nFIX\n"})
    bench.run(UPDATE)
    write_files(bench.project, {"a": "\nFIX\r\n  FIXME\t\nFIXME\nFIX it\n", "b": "FIX\n"})
    run = bench.run()
    assert (run.places("fixme"), known(run)) == (["a:4", "a:4", "a:5", "b:1"], {"fixme": 3})


@on_runtimes
def test_a_file_that_lacks_another_pattern_is_new_and_a_missing_file_never_known(tmp_path, engine):
    checks = [
        {"id": "header", "type": "pattern_present", "glob": "*.py", "patterns": ["MIT", "2026"]},
        {"id": "readme", "type": "files_exist", "paths": ["README"]},
    ]
    bench = with_baseline(tmp_path, engine, checks, {"a.py": "MIT"})
    assert bench.run(UPDATE).statuses == {"header": "pass", "readme": "fail"}
    write_files(bench.project, {"a.py": "2026"})
    assert bench.run().statuses == {"header": "fail", "readme": "fail"}


@on_runtimes
def test_the_debt_shrinks_when_it_is_updated(tmp_path, engine):
    bench = with_baseline(tmp_path, engine, [FIXME], {"a": "FIXME\nFIXME\n", "b": "FIXME"})
    assert (
        "wrote verify.baseline: 3 added, 0 removed\nverify:   fixme: 3 added, 0 removed\n" in bench.run(UPDATE).stderr
    )
    before = bench.baseline.read_bytes()
    write_files(bench.project, {"a": "FIXME\n", "b": ""})
    run = bench.run()
    assert (run.report["completion"], bench.baseline.read_bytes()) == ("DONE", before)
    assert "lists 2 findings that no longer occur; run with --update-baseline" in run.report["warnings"][0]
    assert "fixme: 0 added, 2 removed" in bench.run(UPDATE).stderr
    write_files(bench.project, {"b": "FIXME"})
    assert bench.run().places("fixme") == ["b:1"]
    assert sorted(path.name for path in bench.project.iterdir()) == ["a", "b", "verify.baseline"]


@on_runtimes
def test_only_the_checks_that_ran_whole_are_rewritten(tmp_path, engine):
    checks = [{**FIXME, "id": name, "glob": f"{name}/*"} for name in "xy"]
    bench = committed(
        tmp_path, engine, checks, dict.fromkeys(["x/a", "x/b", "y/a"], "FIXME"), baseline="verify.baseline"
    )
    bench.baseline = bench.project / "verify.baseline"
    bench.run(UPDATE, "--only", "y")
    assert entries(bench) == [("y", "y/a", 1)]
    bench.run(UPDATE, "--shard", "1/2")
    whole = [("x", "x/a", 1), ("x", "x/b", 1), ("y", "y/a", 1)]
    assert entries(bench) == whole
    commit(bench.project)

    git(write_files(bench.project, {"x/a": "FIXME too"}), "add", ".")
    for flags in (["--changed", "HEAD"], ["--staged"]):
        assert "x: the baseline lists 1 finding that" in bench.run(*flags).stderr
        run = bench.run(UPDATE, *flags)
        assert (run.places("x"), entries(bench)) == (["x/a:1"], whole)
        assert "x: its entries in the baseline are kept" in run.stderr

    (bench.project / "x/b").chmod(0)
    assert (bench.run(UPDATE, prefix=unprivileged()).status, entries(bench)) == (1, whole)
    (bench.project / "x/b").chmod(0o644)

    give_spec(bench, [{**check, "files": "git"} for check in checks], baseline="verify.baseline")
    git(bench.project, "sparse-checkout", "set", "x")
    assert "no longer occur" not in bench.run("--only", "y").stderr
    assert bench.run(UPDATE).report["completion"] != "DONE"
    assert entries(bench) == whole


@on_runtimes
def test_checks_that_share_an_id_and_checks_that_are_gone_keep_their_entries(tmp_path, engine):
    checks = [{**FIXME, "glob": name, "tags": [name]} for name in "ab"]
    bench = with_baseline(tmp_path, engine, checks, {"a": "FIXME", "b": "FIXME"})
    bench.run(UPDATE)
    bench.run(UPDATE, "--tags", "a")
    give_spec(bench, [{**FIXME, "id": "renamed", "glob": "a"}], baseline="verify.baseline")
    assert "delete the lines of fixme" in bench.run(UPDATE).stderr
    assert entries(bench) == [("fixme", "a", 1), ("fixme", "b", 1), ("renamed", "a", 1)]


@on_runtimes
def test_a_changed_baseline_has_every_file_read(tmp_path, engine):
    bench = committed(tmp_path, engine, [FIXME], {"old.py": "FIXME"}, baseline="ci/known")
    bench.run(UPDATE)
    commit(bench.project)
    (bench.project / "ci/known").unlink()
    assert bench.run("--changed", "HEAD").places("fixme") == ["old.py:1"]


@on_scripts
def test_the_file_behind_a_link_is_the_baseline_too(tmp_path, engine):
    links = {"verify.baseline": {"link": "ci/a -> b"}, "ci/a -> b": {"link": "../common/known"}}
    checks = [{**FIXME, "exclude": "ci"}]
    bench = committed(tmp_path, engine, checks, {"FIXME.py": "FIXME", **links}, baseline="verify.baseline")
    real = bench.project / "common/known"
    bench.run(UPDATE, "--baseline", real)
    commit(bench.project)
    assert bench.run().status == 0
    real.unlink()
    assert bench.run("--changed", "HEAD").places("fixme") == ["FIXME.py:1"]


@on_runtimes
def test_no_baseline_is_the_source_of_a_finding(tmp_path, engine):
    bench = with_baseline(
        tmp_path, engine, [FIXME], {"FIXME.txt": "FIXME", "ci/x": "", "../alias": {"link": "my project"}}
    )
    bench.run(UPDATE)
    other = ["--baseline", "alias/ci/../other"]  # from the caller's folder
    assert bench.run(*other).places("fixme") == ["FIXME.txt:1"]
    bench.run(*other, UPDATE)
    assert (bench.run(*other).status, (bench.project / "other").read_bytes()) == (0, bench.baseline.read_bytes())


@on_scripts
def test_it_may_come_from_a_pipe(tmp_path, engine):
    bench = Bench(tmp_path, engine, SAMPLE_CHECKS, SAMPLE_FILES)
    assert bench.run("--baseline", "/dev/null").status == 1
    (tmp_path / "sample").write_bytes(SAMPLE)
    with subprocess.Popen(["cat", tmp_path / "sample"], stdout=subprocess.PIPE) as writer:
        descriptor = writer.stdout.fileno()
        assert bench.run("--baseline", f"/dev/fd/{descriptor}", pass_fds=[descriptor]).status == 0
    with subprocess.Popen(["cat", tmp_path / "sample"], stdout=subprocess.PIPE) as writer:
        assert bench.run("--baseline", "/dev/stdin", stdin=writer.stdout).status == 0


def test_branches_that_each_fix_a_finding_merge(tmp_path):
    bench = committed(tmp_path, "dash-mawk", [FIXME], dict.fromkeys("abc", "FIXME"), baseline="verify.baseline")
    bench.run(UPDATE)
    commit(bench.project)
    for name in "ac":
        git(bench.project, "checkout", "-qb", name, "main")
        write_files(bench.project, {name: ""})
        bench.run(UPDATE)
        commit(bench.project)
    git(bench.project, "merge", "-q", "--no-edit", "a")
    run = bench.run()
    assert (run.status, known(run), run.report["warnings"]) == (0, {"fixme": 1}, [])
