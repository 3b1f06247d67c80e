"""Interrupts and limits: a run is stopped, reports, and leaves nothing behind."""

import os
import signal
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support.engines import MORE_SHELLS, RUNTIMES, SCRIPTS, SHELLS, Bench
from support.faults import after, assert_refused, started, survivors
from support.processes import wait_until

ORPHANING = "(sleep 600 &); trap '' INT TERM; touch started-{}; sleep 600"
RUNAWAY = {"id": "runaway", "type": "pattern_absent", "glob": "*.txt", "patterns": [r"^(a+)+\1b"]}
BAIT = {"a.txt": "a" * 5000 + "!ab"}
LAST = {"id": "last", "command": "true"}
CAPPED = after("ulimit -v 1000000")
OVER_THE_LIMIT = "stopped: its output is over the limit of 1 GiB"


def assert_nothing_is_left(bench):
    wait_until(lambda: not survivors(bench), 20)
    assert not list(bench.temporary.iterdir())


def assert_interrupted(bench, process, number, statuses):
    assert process.wait(60) == 128 + number
    report = bench.saved_report()
    assert [entry["status"] for entry in report["checks"]] == statuses
    assert (report["exit_code"], report["completion"]) == (128 + number, "PARTIAL")
    assert len(ElementTree.parse(bench.junit_file).findall(".//skipped")) == statuses.count("skip")
    assert_nothing_is_left(bench)


@pytest.mark.parametrize("engine", ["verify", *SCRIPTS, *MORE_SHELLS])
@pytest.mark.parametrize(
    ("number", "send", "jobs"),
    [(signal.SIGINT, os.killpg, 1), (signal.SIGTERM, os.kill, 3), (signal.SIGTERM, os.killpg, 3)],
    ids=["ctrl-c", "term in a -j run", "term to the group"],
)
def test_a_signal_during_commands(tmp_path, engine, number, send, jobs):
    slow = [{"id": f"slow-{n}", "command": ORPHANING.format(n), "needs": "first"} for n in range(3)]
    bench = Bench(tmp_path, engine, [{"id": "first", "command": "true"}, *slow, {**LAST, "needs": "slow-0"}])
    with started(bench, f"-j{jobs}") as process:
        wait_until(lambda: len(list(bench.project.glob("started-*"))) == jobs)
        send(process.pid, number)
        assert_interrupted(bench, process, number, ["pass", "skip", "skip", "skip", "skip"])


def is_hard_at_work(pid):
    """It has had a quarter of a second of CPU time, which only a runaway pattern takes."""
    try:
        ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11]
    except OSError:
        return False
    return int(ticks) > os.sysconf("SC_CLK_TCK") / 4


@pytest.mark.parametrize("engine", SCRIPTS)
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["int", "term"])
def test_a_signal_during_a_scan(tmp_path, engine, number):
    bench = Bench(tmp_path, engine, [{"id": "first", "command": "true"}, RUNAWAY, LAST], BAIT)
    with started(bench) as process:
        wait_until(lambda: any(is_hard_at_work(pid) for pid in survivors(bench) if pid != process.pid))
        process.send_signal(number)
        assert_interrupted(bench, process, number, ["pass", "skip", "skip"])


def test_an_interrupt_before_the_first_check_is_no_verdict(tmp_path):
    for engine in ("verify", *RUNTIMES):
        bench = Bench(tmp_path / engine, engine, [LAST])
        bench.replace_utility("git", f"touch '{bench.folder}/started'; exec sleep 600")
        with started(bench, "--changed", "main") as process:
            wait_until((bench.folder / "started").exists)
            os.killpg(process.pid, signal.SIGINT)
            assert (process.wait(60), bench.saved_report()) == (130, None)
            assert_nothing_is_left(bench)


@pytest.mark.parametrize("engine", [*SCRIPTS, *MORE_SHELLS])
def test_a_command_can_test_its_own_handling_of_int(tmp_path, engine):
    command = """sh -c 'trap "exit 0" INT; kill -INT $$; exit 1'"""
    assert Bench(tmp_path, engine, [{"id": "own", "command": command}]).run().status == 0


@pytest.mark.parametrize("engine", SCRIPTS)
def test_a_runaway_pattern_times_out(tmp_path, engine):
    bench = Bench(tmp_path, engine, [{**RUNAWAY, "timeout": 0.5}, LAST], BAIT)
    run = bench.run(prefix=CAPPED)
    assert (run.status, run.statuses) == (1, {"runaway": "fail", "last": "pass"})
    assert "timed out" in run.result("runaway")["error"]
    assert_nothing_is_left(bench)


@pytest.mark.parametrize("engine", SCRIPTS)
def test_huge_counted_repeats_keep_their_meaning(tmp_path, engine):
    patterns = {"a{4000000000}": "pass", "((a{999}){999}){999}": "pass", "a{2,4000000000}b": "fail", "a{300}b": "fail"}
    checks = [{**RUNAWAY, "id": str(n), "patterns": [pattern]} for n, pattern in enumerate(patterns)]
    run = Bench(tmp_path, engine, checks, {"a.txt": "a" * 300 + "b"}).run(prefix=CAPPED)
    assert list(run.statuses.values()) == list(patterns.values())


@pytest.mark.parametrize("engine", RUNTIMES)
def test_output_over_the_limit_stops_the_command(tmp_path, engine):
    flood = "dd if=/dev/zero bs=1048576 count=1100; sleep 600"
    bench = Bench(tmp_path, engine, [{"id": "flood", "command": flood}, LAST])
    run = bench.run(prefix=CAPPED)
    assert (run.statuses["last"], run.result("flood")["error"]) == ("pass", OVER_THE_LIMIT)
    assert_nothing_is_left(bench)


@pytest.mark.parametrize("engine", [*SHELLS, *MORE_SHELLS])
def test_every_shell_holds_output_to_its_limit(tmp_path, engine):
    """With a smaller limit, to save time. Shells count in different units for ulimit."""
    commands = {
        "at the limit": "head -c 102400 /dev/zero",
        "one stream": "head -c 103000 /dev/zero",
        "both streams": "head -c 60000 /dev/zero; head -c 60000 /dev/zero >&2",
        "without end": "cat /dev/zero; sleep 600",
    }
    bench = Bench(tmp_path, engine, [{"id": name, "command": command} for name, command in commands.items()])
    bench.edit_script("VG_MOST_OUTPUT=1073741824", "VG_MOST_OUTPUT=102400")
    assert [result["error"] for result in bench.run("--live").report["results"]] == ["", *[OVER_THE_LIMIT] * 3]
    assert_nothing_is_left(bench)


@pytest.mark.parametrize("engine", SHELLS)
def test_a_worker_that_is_killed_takes_its_command_along(tmp_path, engine):
    bench = Bench(tmp_path, engine, [{"id": "rogue", "command": "kill -KILL $PPID; sleep 600"}])
    assert_refused(bench, bench.run(), "could not run rogue")
    assert_nothing_is_left(bench)
