"""Places, shells and environments that must not change a report."""

import os
import signal
import sys

import pytest

from support.engines import MORE_SHELLS, RUNTIMES, SCRIPTS, SHELLS, Bench, without_durations
from support.faults import after, started
from support.tools import call, git, tool, write_files

CHECKS = [
    {"id": "found", "type": "pattern_absent", "glob": "src/*.[a-z]*", "patterns": ["limit", r"é\w"]},
    {"id": "there", "type": "pattern_present", "glob": "**/*.py", "patterns": ["import"], "timeout": 90.5},
    {"id": "status", "command": "exit 3"},
    {"id": "globbing", "command": "! $BASH_PATH -c 'grep -qs LIMIT src/*.py'"},
    {"id": "contradicted", "kind": "test", "command": "echo '=== 1 failed, 2 passed in 0.12s ==='"},
    {"id": "fine", "command": "echo fine", "output_present": ["FINE"]},
]
FILES = {"src/a.py": "IMPORT\nLIMIT\nÉté\n"}


def run_with_bash(bench, *flags, env=None, **options):
    return bench.run(*flags, env={"BASH_PATH": tool("bash"), **(env or {})}, **options)


@pytest.fixture(scope="module")
def assert_as_usual(tmp_path_factory):
    usual = run_with_bash(Bench(tmp_path_factory.mktemp("usual"), "python", CHECKS, FILES))
    assert [name for name, status in usual.statuses.items() if status == "pass"] == ["there", "fine"]

    def compare(run):
        assert run.status == 1, run.stderr
        assert without_durations(run.report) == without_durations(usual.report)

    return compare


@pytest.fixture
def bench(tmp_path, engine):
    return Bench(tmp_path, engine, CHECKS, FILES)


@pytest.mark.parametrize("engine", [*SHELLS, *MORE_SHELLS])
def test_a_script_on_standard_input(bench, assert_as_usual):
    words = bench.argv()
    bench.argv = lambda: [*bench.interpreter(), "-s", "--", *words[words.index(bench.script) + 1 :]]
    assert_as_usual(run_with_bash(bench, input=bench.script.read_text()))


@pytest.mark.parametrize("engine", [*SHELLS, *MORE_SHELLS])
def test_a_shell_started_with_options(bench, assert_as_usual):
    """Under -m, ksh gives a command its own group, from which setsid forks and exits 0."""
    shell = bench.interpreter()
    bench.interpreter = lambda: [*shell, "-aemuC"]
    assert_as_usual(run_with_bash(bench, start_new_session=True))


@pytest.mark.parametrize("engine", ["bash"])
@pytest.mark.parametrize("options", ["braceexpand", "errexit:nounset:pipefail:noclobber:allexport"])
def test_exported_shell_options(bench, assert_as_usual, options):
    assert_as_usual(run_with_bash(bench, env={"SHELLOPTS": options}))


@pytest.mark.parametrize("engine", ["bash"])
def test_exported_functions(bench, assert_as_usual):
    functions = {f"BASH_FUNC_{name}%%": "() { echo mine; }" for name in ("cd", "cat", "grep", "rm")}
    assert_as_usual(run_with_bash(bench, env=functions))


@pytest.mark.parametrize("engine", ["dash-mawk"])
def test_a_grep_that_heeds_grep_options(bench, assert_as_usual):
    bench.replace_utility("grep", 'exec $real $GREP_OPTIONS "$@"')  # as on macOS
    assert_as_usual(run_with_bash(bench, env={"GREP_OPTIONS": "--color=always -n"}))


@pytest.mark.parametrize("engine", [*SCRIPTS, *MORE_SHELLS])
def test_odd_variables_and_umask(bench, assert_as_usual):
    env = {"POSIXLY_CORRECT": "1", "IFS": "1:e", "TMOUT": "1", "COLUMNS": "0", "vg_exit": "0", "vg_scratch": "gone"}
    assert_as_usual(run_with_bash(bench, env=env, prefix=after("umask 077")))


@pytest.mark.parametrize("engine", SCRIPTS)
def test_an_odd_temporary_folder(bench, assert_as_usual):
    for name in ("-a=b 'c' \"$d\" \\t%s*é\nz\n", "my project/src/tmp"):
        (bench.folder / name).mkdir()
        assert_as_usual(run_with_bash(bench, env={"TMPDIR": name}))
        assert not list((bench.folder / name).iterdir())


@pytest.mark.parametrize("engine", ["verify", *SCRIPTS, *MORE_SHELLS])
def test_a_project_through_a_link_with_cdpath_set(bench, assert_as_usual):
    write_files(bench.folder, {"link": {"link": "my project/src"}, "decoy/link/empty": "", "decoy/src/a.py": ""})
    bench.project = "link/.."
    assert_as_usual(run_with_bash(bench, env={"CDPATH": str(bench.folder / "decoy")}))


@pytest.fixture(scope="module")
def turkish(tmp_path_factory):
    """It has a decimal comma, a dotless i, and ranges that are not ASCII's."""
    folder = tmp_path_factory.mktemp("locales")
    if not os.path.exists("/usr/share/i18n/locales/tr_TR"):
        tool("the package locales")
    call([tool("localedef"), "-i", "tr_TR", "-f", "UTF-8", folder / "tr_TR.UTF-8"], check=True)
    env = {"LOCPATH": str(folder), "LC_ALL": "tr_TR.UTF-8"}
    assert call([tool("locale"), "decimal_point"], env=env).stdout == ",\n"
    return env


@pytest.mark.parametrize("engine", [*SCRIPTS, *MORE_SHELLS])
def test_a_turkish_locale(bench, assert_as_usual, turkish):
    assert_as_usual(run_with_bash(bench, "--timeout", "60.5", env=turkish))
    assert "," not in "".join(part.split('"')[0] for part in bench.junit_file.read_text().split(' time="')[1:])


@pytest.mark.parametrize("engine", ["python"])
def test_modules_beside_verify_py_and_python_variables(bench, assert_as_usual):
    modules = dict.fromkeys(["argparse.py", "select.py", "signal.py", "json/__init__.py"], "raise SystemExit(0)")
    write_files(bench.folder, modules)
    bench.interpreter = lambda: [sys.executable]
    env = {"PYTHONPATH": str(write_files(bench.folder / "more", modules)), "PYTHONWARNINGS": "error"}
    run = run_with_bash(bench, env={**env, "PYTHONINSPECT": "1", "PYTHONOPTIMIZE": "2", "PYTHONIOENCODING": "ascii"})
    assert_as_usual(run)
    assert run.stderr == ""


@pytest.mark.parametrize("engine", ["verify", *RUNTIMES])
def test_a_failing_git_is_noticed_with_sigchld_ignored(bench):
    git(bench.project, "init")
    git(bench.project, "commit", "--allow-empty", "-m", "first")
    bench.replace_utility("git", 'case $* in *ls-files*) exit 128 ;; esac; exec $real "$@"')
    run = bench.run("--changed", "HEAD", preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
    assert (run.status, "git" in run.stderr) == (2, True)


@pytest.mark.parametrize("engine", ["verify", *RUNTIMES])
def test_two_runs_at_once(tmp_path, engine):
    meeting = "cd ..; touch met-$$; until [ $(echo met-* | tr -cd -) = -- ]; do sleep 0.05; done"
    bench = Bench(tmp_path, engine, [{"id": "meet", "command": meeting}, *CHECKS[:2]], FILES)
    with (
        started(bench, "--only=meet", "--only=found") as failing,
        started(bench, "--only=meet", "--only=there") as passing,
    ):
        assert (failing.wait(60), passing.wait(60)) == (1, 0)
        assert failing.stderr.read() == passing.stderr.read() == b""


def test_very_many_jobs_at_once(tmp_path):
    """The scheduler once filled its own event pipe with questions about workers that had ended."""
    checks = [{"id": str(number), "type": "manual"} for number in range(250)]
    confirmations = [f"--confirm={check['id']}" for check in checks]
    assert Bench(tmp_path, "dash-mawk", checks).run("-j250", *confirmations).report["passed"] == 250
