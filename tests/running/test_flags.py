"""Every run flag, in each of its spellings and mistakes, means the same to every engine."""

import json
import shlex

import pytest
from click.testing import CliRunner

from support.engines import MORE_SHELLS, RUNTIMES, SCRIPTS, SHELLS, Bench
from support.faults import OLD_REPORT
from support.tools import call
from verifygen.cli import main
from verifygen.runtime.flags import FLAGS

ENGINES = ["verify", *RUNTIMES]
CHECKS = [
    {"id": "a", "command": "touch ran", "tags": ["ci", "añejo"]},
    {"id": "b", "name": "Bee", "command": "false", "tags": ["ci", "slow"]},
    {"id": "1.0", "command": "true", "tags": ["1.0"], "needs": ["a"], "required": False},
    {"id": "seen", "type": "manual"},
]

# The flags; then the exit code, and the first letter of each check's status.
SPELLINGS = {
    "-tslow -t añejo": "1 pfss",
    "--tags ' slow, ,1.0,'": "1 pfps",
    "--tags ci --skip-tags=slow,unheard-of": "0 psss",
    "--skip-tags ci --only 1.0 --only=b": "0 psps",
    "--fail-fast --timeout=99. -j1": "1 pfss",
    "--tags '' --jobs 08 --timeout 099.5 --shard=01/1": "1 pfps",
    "--skip-tags slow --gate": "1 psps",
    "--only seen --confirm seen": "0 sssp",
}

MISTAKES = {
    "--bogus": "unknown flag '--bogus'",
    "--fail": "unknown flag '--fail'",
    "-x": "unknown flag '-x'",
    "one two": "unknown argument",
    "--tags ci,cj": "no check has the tag 'cj'",
    "--tags 1": "no check has the tag '1'",
    "--only 1": "no check has the id '1'",
    "--only a,b": "no check has the id 'a,b'",
    "--only ''": "no check has the id ''",
    "--confirm a": "no manual check has the id 'a'",
    "--tags slow --only a": "these flags select no check",
    "--format xml": "--format takes terminal, json or junit, not 'xml'",
    "--jobs 0": "--jobs takes a whole number above 0, not '0'",
    "--jobs ٣": "--jobs takes a whole number above 0",
    "--jobs 0000000001": "--jobs takes a whole number above 0",
    "--timeout 0.0": "--timeout takes a number of seconds above 0, not '0.0'",
    "--timeout 1e3": "--timeout takes a number of seconds above 0, not '1e3'",
    "--shard 0/2": "--shard takes I/N, with I from 1 to N, not '0/2'",
    "--shard 10/9": "--shard takes I/N, with I from 1 to N, not '10/9'",
    "--shard 1/2/3": "--shard takes I/N",
    "--shard 2": "--shard takes I/N",
    "--changed=": "--changed takes a git ref, not ''",
    "--output ''": "--output takes a file, not ''",
    "--output no/such/folder": "cannot write the report no/such/folder",
}


@pytest.fixture
def bench(tmp_path, engine):
    return Bench(tmp_path, engine, CHECKS, outputs=["ran"])


def bare(bench, *words, cwd=None):
    """Without the project and the reports that the bench would name."""
    argv = bench.argv()
    start = argv[: argv.index(bench.spec if bench.engine == "verify" else bench.script) + 1]
    return call([*start, *words], env=bench.environment(), cwd=cwd or bench.folder)


@pytest.mark.parametrize("engine", ["verify", *SCRIPTS])
def test_spellings(bench):
    for flags, expected in SPELLINGS.items():
        run = bench.run(*shlex.split(flags))
        assert f"{run.status} {''.join(status[0] for status in run.statuses.values())}" == expected, flags
        assert run.stderr == "", flags


@pytest.mark.parametrize("engine", ["verify", "python", *SHELLS, *MORE_SHELLS])
def test_mistakes_run_nothing_and_leave_no_old_report(bench):
    def refusal(words):
        if bench.engine != "verify":
            return bench.run(*words)[:3]
        result = CliRunner().invoke(main, [str(word) for word in bench.argv(*words)[3:]])  # for speed
        return result.exit_code, result.stdout, result.stderr

    for flags, cause in MISTAKES.items():
        bench.report_file.write_text(OLD_REPORT)
        status, stdout, stderr = refusal(shlex.split(flags))
        assert (status, stdout, bench.saved_report()) == (2, "", None), flags
        assert cause in stderr, flags
        assert not (bench.project / "ran").exists(), flags


@pytest.mark.parametrize("engine", ENGINES)
def test_a_missing_value_does_not_swallow_the_next_flag(bench):
    for flags in ("--output --gate", "--skip-tags --gate", "--timeout"):
        bench.report_file.write_text(OLD_REPORT)
        run = bench.run("--only", "a", *flags.split())
        assert (run.status, run.stdout, run.report) == (2, "", None), flags
        assert flags.split()[0] in run.stderr
        assert not (bench.project / "ran").exists()


@pytest.mark.parametrize("engine", ENGINES)
def test_naming_the_project(bench):
    (bench.folder / "-odd").symlink_to(bench.project)
    ways = [["--project-dir=my project/"], ["-p", "nowhere", "-p./-odd"]]
    for words in ways + [["my project"], ["--", "-odd"]] * (bench.engine != "verify"):
        assert bare(bench, "--only", "a", *words).returncode == 0, words
        (bench.project / "ran").unlink()
    assert bare(bench, "--only", "a", cwd=bench.project).returncode == 0
    (bench.project / "ran").unlink()

    mistakes = {"-p nowhere": "project folder nowhere", "-p ''": "takes a folder", "tmp -p tmp": "unknown argument"}
    for words, cause in mistakes.items():
        done = bare(bench, *shlex.split(words))
        assert done.returncode == 2, words
        assert cause in done.stderr, words


@pytest.mark.parametrize("engine", ENGINES)
def test_formats_and_where_they_go(bench):
    run = bench.run("-fjson")
    assert json.loads(run.stdout) == run.report
    assert bench.run("--format=junit").stdout == bench.junit_file.read_text()
    run = bench.run("-f", "json", "-o", "beside the caller")
    assert (run.status, run.stdout) == (1, "")
    assert json.loads((bench.folder / "beside the caller").read_text()) == run.report


@pytest.mark.parametrize("engine", ENGINES)
def test_list_shows_the_selection_and_touches_nothing(bench):
    bench.report_file.write_text(OLD_REPORT)
    run = bench.run("--list", "--tags", "1.0,slow")
    assert (run.status, run.report) == (0, {"format": 1, "spec_name": "old"})
    assert run.stdout.splitlines() == [
        "ID   Check  Type     Required  Tags",
        "---  -----  -------  --------  ---------",
        "a           command  yes       ci, añejo",
        "b    Bee    command  yes       ci, slow",
        "1.0         command  no        1.0",
    ]
    assert json.loads(bench.run("--list", "-f", "json", "--only", "seen").stdout) == {
        "spec_name": "demo-spec",
        "checks": [{"id": "seen", "name": "seen", "type": "manual", "kind": "manual", "required": True, "tags": []}],
    }
    assert json.loads(bench.run("--list", "-f", "json", "--shard", "9/9").stdout)["checks"] == []
    assert not (bench.project / "ran").exists()


@pytest.mark.parametrize("engine", ENGINES)
def test_help_names_every_flag(bench):
    for spelling in ("-h", "--help"):
        done = bare(bench, spelling)
        assert (done.returncode, done.stderr) == (0, "")
        assert {name for flag in FLAGS for name in flag.names} <= set(done.stdout.replace(",", " ").split())
        assert "Example:" in done.stdout
