"""--log-dir keeps each command's whole output."""

import signal

import pytest

from support.engines import MORE_SHELLS, RUNTIMES, SCRIPTS, Bench
from support.faults import assert_refused, started
from support.processes import wait_until

BINARY = bytes(range(256)) * 300


def logs_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("engine", [*SCRIPTS, *MORE_SHELLS])
def test_each_command_that_ran_has_a_log_inside_the_folder(tmp_path, engine):
    checks = [
        {"id": "../a/b", "command": "cat binary; echo err >&2; exit 1"},
        {"id": "files", "type": "files_exist", "paths": ["binary"]},
        {"id": "silent", "command": "true"},
        {"id": "blocked", "command": "echo never", "needs": "../a/b"},
        {"id": "é" + "x" * 300, "command": "echo err >&2"},
    ]
    run = Bench(tmp_path, engine, checks, {"binary": BINARY}).run("--log-dir", "new/my logs/")
    names = ["1-.._a_b.log", None, "3-silent.log", None, f"5-_{'x' * 59}.log"]
    assert [result["log"] for result in run.report["results"]] == [name and f"new/my logs/{name}" for name in names]
    assert logs_in(tmp_path / "new/my logs") == {
        names[0]: BINARY + b"\n--- stderr ---\nerr\n",
        names[2]: b"",
        names[4]: b"err\n",
    }


@pytest.mark.parametrize("engine", SCRIPTS)
def test_a_secret_in_the_environment_changes_no_other_byte(tmp_path, engine):
    checks = [{"id": "a", "command": "cat binary"}, {"id": "b", "command": r"""printf 'a\0%s\r\n' "$A_TOKEN" """}]
    bench = Bench(tmp_path, engine, checks, {"binary": BINARY})
    bench.run("--log-dir", "logs", env={"A_TOKEN": "made-up-token"})
    assert logs_in(tmp_path / "logs") == {"1-a.log": BINARY, "2-b.log": b"a\0***\r\n"}


@pytest.mark.parametrize("engine", RUNTIMES)
def test_a_command_may_clean_the_folder_away(tmp_path, engine):
    bench = Bench(tmp_path, engine, [{"id": "clean", "command": "rm -r build; echo cleaned"}])
    assert bench.run("--log-dir", bench.project / "build/logs").status == 0
    assert logs_in(bench.project / "build/logs") == {"1-clean.log": b"cleaned\n"}


@pytest.mark.parametrize("engine", RUNTIMES)
def test_a_folder_that_cannot_be_written_to_ends_the_run(tmp_path, engine):
    bench = Bench(tmp_path, engine, [{"id": "a", "command": "touch ran; rm -r ../logs; touch ../logs"}], {"file": ""})
    assert_refused(bench, bench.run("--log-dir", bench.project / "file"), "cannot write logs")
    assert not (bench.project / "ran").exists()
    assert_refused(bench, bench.run("--log-dir", "logs"), "cannot write logs")


@pytest.mark.parametrize("engine", SCRIPTS)
def test_an_interrupted_command_has_its_log(tmp_path, engine):
    bench = Bench(tmp_path, engine, [{"id": "a", "command": "echo so far; sleep 600"}])
    with started(bench, "--live", "--log-dir", "logs") as process:
        wait_until(lambda: process.stderr.readline() == b"so far\n")
        process.send_signal(signal.SIGTERM)
        assert process.wait(60) == 128 + signal.SIGTERM
    assert logs_in(tmp_path / "logs") == {"1-a.log": b"so far\n"}


@pytest.mark.parametrize("engine", RUNTIMES)
def test_a_cut_excerpt_says_how_to_see_the_rest(tmp_path, engine):
    bench = Bench(tmp_path, engine, [{"id": "a", "command": "cat lines; false"}], {"lines": "line\n" * 300})
    assert "--log-dir" in bench.run().stdout
    assert "logs/1-a.log" in bench.run("--log-dir", "logs").stdout
