"""Timeouts, Ctrl-C and what commands leave behind, on Python for Windows."""

import contextlib
import os
import signal
import subprocess

import pytest

from support.processes import wait_until, with_in_environment

# The grandchild is an orphan with no environment, no console and a process group of its own.
TREE = """
import subprocess, sys, time
role = sys.argv[1]
if role == "top":
    print("so far", flush=True)
    subprocess.run([sys.executable, "tree.py", "middle"])
if role == "middle":
    flags = subprocess.DETACHED_PROCESS | subprocess.CREATE_NEW_PROCESS_GROUP
    subprocess.Popen([sys.executable, "tree.py", "orphan"], creationflags=flags, env={"SYSTEMROOT": "C:/windows"})
    sys.exit()
open(role, "w").close()
time.sleep(600)
"""
WAIT_FOR = "import os, sys, time\nwhile not os.path.exists(sys.argv[1]): time.sleep(0.1)\n"
FILES = {"tree.py": TREE, "wait_for.py": WAIT_FOR}


def mark(bench):
    """Each process under Wine keeps the Linux environment of the first."""
    return {"STARTED_BY": str(bench.folder)}


def survivors(bench):
    return with_in_environment(f"STARTED_BY={bench.folder}\0")


def start(bench):
    env, pipe = {**os.environ, **bench.environment(**mark(bench))}, subprocess.PIPE
    return subprocess.Popen(bench.argv(), env=env, stdin=pipe, stdout=pipe, stderr=pipe)


@contextlib.contextmanager
def with_the_tree_grown(bench):
    with start(bench) as verifier:
        try:
            wait_until(lambda: (bench.project / "orphan").exists() and (bench.project / "top").exists(), 120)
            assert len(survivors(bench)) >= 3
            yield verifier
        finally:
            verifier.kill()


def test_a_timeout_kills_the_whole_tree_and_keeps_the_output(on_windows):
    checks = [
        {"id": "slow", "command": "python tree.py top", "timeout": 15},
        {"id": "grown", "command": "python wait_for.py orphan", "timeout": 15},
    ]
    bench = on_windows(checks, FILES)
    run = bench.run(env=mark(bench))
    assert run.statuses == {"slow": "fail", "grown": "pass"}
    assert (run.result("slow")["error"], run.result("slow")["excerpt"]) == ("timed out after 15 s", "so far\n")
    wait_until(lambda: not survivors(bench))


def test_the_check_after_a_runaway_pattern_gets_a_new_worker(on_windows):
    absent = {"type": "pattern_absent", "glob": "*.txt"}
    checks = [
        {"id": "runaway", **absent, "patterns": ["(a+)+b"], "timeout": 1},
        {"id": "next", **absent, "patterns": ["c"]},
    ]
    bench = on_windows(checks, {"a.txt": "a" * 60 + "! ab"})
    run = bench.run(env=mark(bench))
    assert (run.statuses, run.result("runaway")["error"]) == (
        {"runaway": "fail", "next": "pass"},
        "timed out after 1 s",
    )
    wait_until(lambda: not survivors(bench))


@pytest.mark.parametrize("engine", ["python", "verify"])
def test_ctrl_c_stops_the_tree_and_leaves_a_report(on_windows, engine):
    checks = [{"id": "slow", "command": "python tree.py top"}, {"id": "next", "command": "python -V"}]
    bench = on_windows(checks, FILES, engine)
    with with_the_tree_grown(bench) as verifier:
        verifier.send_signal(signal.SIGINT)  # Wine makes a CTRL_C_EVENT of it.
        verifier.communicate(timeout=120)
    assert verifier.returncode == 130
    assert [entry["error"] for entry in bench.saved_report()["checks"]] == ["interrupted", "interrupted"]
    assert list(bench.temporary.iterdir()) == []
    wait_until(lambda: not survivors(bench))


def test_a_verifier_that_is_killed_takes_its_commands_along(on_windows):
    bench = on_windows([{"id": "slow", "command": "python tree.py top"}], FILES)
    with with_the_tree_grown(bench) as verifier:
        verifier.kill()
    wait_until(lambda: not survivors(bench))


def test_a_server_outlives_its_check_and_the_run_and_may_go_on_writing(on_windows):
    files = {
        "start.py": "import subprocess, sys\n"
        "subprocess.Popen([sys.executable, 'server.py', 'run-ended'], stdout=sys.stdout, stderr=sys.stderr)",
        "server.py": WAIT_FOR + "print('x' * 3_000_000, flush=True)\nopen('served', 'w')",
    }
    bench = on_windows([{"id": "start", "command": "python start.py"}], files)
    with start(bench) as verifier:  # Wine hands its Linux streams down, so they do not close with it.
        assert verifier.wait(timeout=120) == 0
    (bench.project / "run-ended").touch()
    wait_until((bench.project / "served").exists)
