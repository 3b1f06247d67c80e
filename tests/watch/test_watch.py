"""Watch mode, driven by real changes to files."""

import json
import os
import re
import shlex
import shutil
import signal
import sys
from pathlib import Path

import pytest

from support.tools import call, git, tool, verifygen

NO_TODO = {"type": "pattern_absent", "glob": "*.py", "patterns": "todo"}


def test_each_kind_of_edit_gives_one_run(watch):
    watch.write({"a.py": "ok", "yaml.py": "raise SystemExit('a project file was imported')"})
    watch.spec(NO_TODO)
    watch.start()
    assert "Completion: DONE" in watch.settle()
    watch.write({"../draft": "todo"})
    (watch.root / "../draft").replace(watch.root / "a.py")
    assert "Completion: FAILED" in watch.settle()
    (watch.root / "a.py").unlink()
    assert "Completion: DONE" in watch.settle()
    assert watch.runs() == 3
    assert verifygen("gate", watch.root, "-p", watch.root).returncode == 0


def test_a_burst_of_edits_gives_one_run(watch):
    watch.spec("true")
    watch.start(debounce=1)
    watch.settle()
    watch.write({f"new/deep/{number}.py": "x" for number in range(30)})
    assert "and 27 more changed" in watch.settle()
    assert watch.runs() == 2


def test_flags_reach_each_run_and_its_reports_start_none(watch):
    watch.spec({"command": "true", "tags": "-fast"}, "false")
    watch.start("--tags=-fast", "--json", "now.data", "--junit", "now.junit", "-o", "now.text", "--no-record")
    watch.settle()
    assert [check["status"] for check in json.loads((watch.root / "now.data").read_text())["checks"]] == [
        "pass",
        "skip",
    ]
    assert (watch.runs(), (watch.root / ".verifygen").exists()) == (1, False)
    watch.assert_at_rest()


def test_logs_caches_and_swap_files_start_no_run(watch):
    watch.write({"gen.sh": "echo $$ >> build.log; mkdir -p __pycache__; echo $$ > __pycache__/a; echo $$ > junit.xml"})
    watch.spec("sh gen.sh", "echo $$ >> ./runs.txt; echo $$ | tee -a 'my notes'", outputs=["runs.txt", "my *"])
    watch.start()
    watch.settle()
    assert watch.runs() == 1
    watch.write({"server.log": "x", ".a.py.swp": "x", "a.py~": "x", "runs.txt": "x", "node_modules/a.js": "x"})
    watch.assert_at_rest()
    watch.settle()
    assert watch.runs() == 2


@pytest.mark.parametrize(
    ("script", "most_runs"),
    [
        pytest.param("sed 's/ *$//' a.py > ../tidy && cat ../tidy > a.py", 2, id="formatter"),
        pytest.param("echo $$ > state.bin", 4, id="data file"),
        pytest.param("echo $$ >> a.py", 4, id="source that never settles"),
        pytest.param("mktemp trace.XXXXXX", 4, id="a new name each time"),
    ],
)
def test_whatever_a_check_writes_the_runs_come_to_rest(watch, script, most_runs):
    watch.write({"a.py": "x = 1   \n", "gen.sh": script})
    watch.spec("sh gen.sh")
    watch.start()
    watch.settle()
    runs = watch.runs()
    assert runs <= most_runs
    watch.assert_at_rest()
    watch.settle()
    assert watch.runs() == runs + 1


def test_what_a_check_writes_from_the_background_comes_to_rest(watch):
    watch.write({"gen.sh": "(until rm ../go; do sleep 0.02; done; echo $$ > late.bin; touch ../done) 2>/dev/null &"})
    watch.spec("sh gen.sh")
    watch.start()
    for _ in range(6):
        watch.settle()
        watch.write({"../go": ""})
        if "list it under `outputs`" in watch.expect("^watch: (run|not running) "):
            break
    assert watch.runs() == 4
    watch.assert_at_rest()


@pytest.mark.parametrize("shell", ['exec "$@" > transcript', '"$@" | tee transcript'])
def test_its_own_output_in_the_project_comes_to_rest(watch, shell):
    watch.spec("true")
    watch.start(shell=shell)
    watch.settle()
    assert watch.runs() <= 4
    watch.assert_at_rest()


def test_edits_during_one_run_after_another_are_all_checked(watch):
    watch.write({"a.py": "ok"})
    watch.spec(NO_TODO, watch.HOLD)
    watch.start()
    for files in (
        {"a.py": "1", "notes.md": "1"},
        {"notes.md": "2"},
        {"a.py": "2"},
        {"a.py": "3"},
        {"a.py": "todo"},
        {},
    ):
        watch.during_run(files)
    last_run = watch.settle().rpartition("watch: run ")[2]
    assert last_run.startswith("6 ")
    assert "Completion: FAILED" in last_run


def test_a_file_that_was_edited_by_hand_is_never_given_up(watch):
    watch.write({"a.py": "ok"})
    watch.spec(NO_TODO, watch.HOLD)
    watch.start()
    watch.during_run({})
    watch.settle()
    watch.write({"a.py": "by hand"})
    for text in ("1", "2", "3", "4", "todo"):
        watch.during_run({"a.py": text})
    watch.during_run({})
    assert re.findall("Completion: (.*)", watch.settle())[-1] == "FAILED"


def test_results_logs_and_the_baseline_start_no_run_but_an_edit_of_the_baseline_does(watch):
    watch.write({"a.py": "todo", "ran.xml": "", ".gitignore": "known\n"})
    report = """echo "<testsuite><testcase name='a' time='$$'/></testsuite>" > ran.xml"""
    watch.spec(NO_TODO, {"command": report, "results": "ran.xml"}, baseline="known")
    git(watch.root, "init")
    git(watch.root, "add", ".")
    verifygen("verify", ".", "--update-baseline", cwd=watch.root, check=True)
    watch.start("--log-dir", "kept")
    assert "Completion: DONE" in watch.settle()
    (watch.root / "known").unlink()
    assert "Completion: FAILED" in watch.settle()
    assert watch.runs() == 2


def test_an_edit_that_is_undone_during_a_run_gets_another(watch):
    watch.write({"a.py": "ok"})
    watch.spec(watch.HOLD, NO_TODO, watch.HOLD)
    watch.start()
    for files in ({"a.py": "todo"}, {"a.py": "ok"}, {}, {}):
        watch.during_run(files)
    assert re.findall("Completion: (.*)", watch.settle()) == ["FAILED", "DONE"]


def test_in_git_ignored_files_count_only_where_a_check_names_them(watch):
    watch.write({".gitignore": ".env\n*.db\n", "fixture.log": "1"})
    watch.spec({"type": "files_absent", "paths": ".env"}, {"type": "files_exist", "paths": "docs"})
    git(watch.root, "init")
    git(watch.root, "add", ".")
    watch.start()
    watch.settle()
    watch.write({"dev.db": "x"})
    git(watch.root, "commit", "-m", "first")
    for name, content in {".env": "", "docs": {"folder": True}, "fixture.log": "2"}.items():
        watch.write({name: content})
        assert f": {name} changed\n" in watch.settle()


def test_a_spec_outside_the_project_is_reloaded_and_may_be_broken(watch):
    spec = watch.root / "../specs/api/acceptance.yaml"
    watch.write({"../specs/api/acceptance.yaml": "checks: ["})
    watch.start(spec="../specs/api")
    assert re.search(r"(?s)acceptance\.yaml:1:\d+: error.*no verdict", watch.settle())
    watch.spec("true", path="../draft")
    (watch.root / "../draft").replace(spec)
    assert "Completion: DONE" in watch.settle()
    shutil.rmtree(spec.parent)
    assert "no verdict" in watch.settle()
    watch.spec("false", path="../specs/api/acceptance.yml")
    watch.expect("Completion: FAILED")


def test_an_included_file_is_watched_even_while_it_is_missing(watch):
    watch.spec({"id": "own", "command": "true"}, include="../common.yaml")
    watch.start()
    assert "cannot read" in watch.settle()
    watch.spec("true", path="../common.yaml")
    assert "Completion: DONE" in watch.settle()
    watch.spec("false", path="../common.yaml")
    assert "Completion: FAILED" in watch.settle()
    assert watch.runs() == 3


def test_a_linked_file_and_a_replaced_project_are_followed(watch):
    watch.write({"../outside.py": "ok", "../work/a.py": {"link": "../outside.py"}})
    watch.spec(NO_TODO)
    watch.start("-p", "../work")
    watch.settle()
    watch.write({"../outside.py": "todo"})
    assert "Completion: FAILED" in watch.settle()
    shutil.rmtree(watch.root / "../work")
    watch.write({"../work/a.py": "ok"})
    watch.expect("Completion: DONE")
    watch.settle()
    watch.write({"../work/b.py": "todo"})
    watch.expect("Completion: FAILED")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_utf8_does_not_end_it(watch):
    watch.spec("true")
    watch.start()
    watch.settle()
    watch.write({os.fsdecode(b"caf\xe9.py"): "x"})
    watch.settle()
    watch.assert_at_rest()


def is_alive(pid):
    return call([tool("ps"), "-o", "stat=", "-p", pid]).stdout.strip()[:1] not in ("", "Z")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_during_a_run_ends_it_and_its_commands(watch, number):
    watch.spec("sleep 300 & echo $! $$ $PPID > ../draft; mv ../draft ../pids; wait")
    watch.start("--json", "../report.json")
    watch.until((watch.root / "../pids").exists)
    # Ctrl-C reaches the whole group.
    (os.killpg if number == signal.SIGINT else os.kill)(watch.process.pid, number)
    watch.expect("watch: stopped")
    assert watch.process.wait() == 128 + number
    assert not any(map(is_alive, (watch.root / "../pids").read_text().split()))
    assert json.loads((watch.root / "../report.json").read_text())["interrupted"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not show a process's environment")
def test_ctrl_c_at_rest_ends_what_checks_left_behind(watch):
    watch.spec("sleep 300 & echo $! > ../pid")
    watch.start()
    watch.settle()
    os.killpg(watch.process.pid, signal.SIGINT)
    assert watch.process.wait() == 130
    watch.until(lambda: not is_alive((watch.root / "../pid").read_text().strip()))


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["nowhere"], "there is no spec at nowhere"),
        ([".", "-p", "nowhere"], "cannot enter the project folder"),
        ([".", "--debounce", "nan"], "--debounce takes"),
        ([".", "--jobs", "0"], "--jobs takes"),
    ],
)
def test_what_no_edit_can_mend_is_refused(watch, words, complaint):
    watch.spec("true")
    done = verifygen("watch", *words, cwd=watch.root)
    assert (done.returncode, complaint in done.stderr) == (2, True)


def test_a_missing_extra_says_how_to_install_it():
    program = "import sys; sys.modules['watchfiles'] = None; from verifygen.cli import main; main()"
    done = call([sys.executable, "-c", program, "watch", "."])
    assert (done.returncode, "pip install '.[watch]'" in done.stderr) == (2, True)


def test_the_example_in_the_docs(watch):
    page = (Path(__file__).parents[2] / "docs/watch.md").read_text("utf-8")
    spec, *flags = shlex.split(re.search(r"(?m)^verifygen watch (.*)", page)[1])
    watch.spec({"command": "true", "tags": "fast"}, path=f"{spec}/acceptance.yaml")
    watch.start(*flags, spec=spec)
    assert "Completion: DONE" in watch.settle()
