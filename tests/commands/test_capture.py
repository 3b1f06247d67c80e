"""No output is lost, however a command writes it, and none is waited for without end."""

import sys

import pytest

from support.engines import MORE_SHELLS, RUNTIMES, SCRIPTS, SHELLS, Bench
from support.faults import after, assert_refused, started, survivors
from support.processes import wait_until
from support.tools import tool

# Command -> its excerpt.
WAYS_TO_WRITE = {
    "echo one >&2; echo two > /dev/stderr": "one\ntwo\n",
    "echo one; echo two | tee /dev/stdout": "one\ntwo\ntwo\n",
    "echo one; : > /dev/stdout; echo two": "one\ntwo\n",
    "{ sleep 0.1; echo late; sleep 0.1; echo later >&2; } &": "late\n--- stderr ---\nlater\n",
    "exec >&-; { sleep 0.1; echo late >&2; } &": "late\n",
    """exec "$BASH_PATH" -c 'exec > >(sleep 0.1; tee log); echo teed' """: "teed\n",
}


@pytest.mark.parametrize("engine", [*SCRIPTS, *MORE_SHELLS])
def test_every_way_to_write_is_heard(tmp_path, engine):
    checks = [{"id": str(number), "command": command} for number, command in enumerate(WAYS_TO_WRITE)]
    run = Bench(tmp_path, engine, checks).run(env={"BASH_PATH": tool("bash")})
    assert [result["excerpt"] for result in run.report["results"]] == list(WAYS_TO_WRITE.values())


@pytest.mark.parametrize("engine", [*SCRIPTS, *MORE_SHELLS])
def test_a_server_may_write_after_the_run(tmp_path, engine):
    server = "{ until [ -f go ]; do sleep 0.2; done; echo out && echo err >&2 && touch alive; } & echo started"
    bench = Bench(tmp_path, engine, [{"id": "server", "command": server}])
    with started(bench) as process:
        process.communicate(timeout=60)  # It ends only when nothing holds the verifier's own streams.
        assert (process.returncode, bench.saved_report()["results"][0]["excerpt"]) == (0, "started\n")
        (bench.project / "go").touch()
        wait_until((bench.project / "alive").exists)
        wait_until(lambda: not survivors(bench))


@pytest.mark.parametrize("engine", RUNTIMES)
def test_a_server_that_never_falls_silent_is_no_timeout(tmp_path, engine):
    chatter = "{ until [ -f stop ]; do echo chatter; sleep 0.1; done; } &"
    checks = [{"id": "server", "command": chatter, "timeout": 3}, {"id": "stop", "command": "touch stop"}]
    run = Bench(tmp_path, engine, checks).run()
    assert run.statuses == {"server": "pass", "stop": "pass"}
    assert set(run.result("server")["excerpt"].splitlines()) == {"chatter"}


@pytest.mark.parametrize("engine", SCRIPTS)
def test_a_command_that_times_out_keeps_what_it_printed(tmp_path, engine):
    check = {"id": "slow", "command": "echo begun; printf 'no line end' >&2; sleep 600", "timeout": 2}
    result = Bench(tmp_path, engine, [check]).run().result("slow")
    assert (result["error"], result["excerpt"]) == ("timed out after 2 s", "begun\n--- stderr ---\nno line end\n")


@pytest.mark.parametrize("engine", SHELLS)
def test_output_is_waited_for_on_a_slow_disk(tmp_path, engine):
    bench = Bench(tmp_path, engine, [{"id": "a", "command": "echo ERROR", "output_absent": ["ERROR"]}])
    bench.replace_utility("cat", '[ $# != 0 ] || sleep 1.5; exec $real "$@"')
    assert bench.run().statuses == {"a": "fail"}


def test_output_that_was_not_stored_gives_no_pass_to_a_check_with_results(tmp_path):
    bench = Bench(tmp_path, "dash-mawk", [{"id": "a", "command": "echo hello", "results": ["junit.xml"]}])
    bench.replace_utility("cat", '[ $# != 0 ] || { $real >/dev/null; exit 1; }; exec $real "$@"')
    assert_refused(bench, bench.run(), "could not run a")


@pytest.mark.parametrize("engine", [*RUNTIMES, "busybox"])
def test_a_syntax_error_is_the_commands_own_failure(tmp_path, engine):
    checks = [{"id": "first", "command": "echo ("}, {"id": "third", "command": "true\ntrue\necho ("}]
    run = Bench(tmp_path, engine, checks).run()
    assert [result["error"] for result in run.report["results"]] == ["exited with status 2"] * 2
    assert " 3: " in run.result("third")["excerpt"]


@pytest.mark.parametrize("fault", ["exit 0", "exit 1"])
def test_a_command_that_setsid_never_started_has_no_verdict(tmp_path, fault):
    bench = Bench(tmp_path, "dash-mawk", [{"id": "a", "command": "true"}])
    (bench.bin / "setsid").write_text(f"#!/bin/sh\n{fault}\n")
    (bench.bin / "setsid").chmod(0o755)
    assert_refused(bench, bench.run(), "could not run a")


@pytest.mark.parametrize("engine", RUNTIMES)
@pytest.mark.parametrize("line", ["x" * 999 + r"\n", "x" * 1000], ids=["many lines", "one line"])
def test_more_output_than_fits_in_memory(tmp_path, engine, line):
    program = f"import sys\nfor _ in range(150_000): sys.stdout.write('{line}')\nprint('the end')"
    bench = Bench(tmp_path, engine, [{"id": "a", "command": f"{sys.executable} loud.py"}], {"loud.py": program})
    run = bench.run("--live", "--log-dir", "logs", prefix=after("ulimit -v 100000"))
    assert run.status == 0, run.stderr[-500:]
    assert run.result("a")["output"].endswith("the end\n")
    log = tmp_path / run.result("a")["log"]
    assert log.stat().st_size == 150_000_008
    log.unlink()
