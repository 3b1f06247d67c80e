"""A reader that is slow, or whose pipe does not block, changes no verdict and misses nothing."""

import json
import os
import socket
import subprocess
import time

import pytest

from support.engines import SCRIPTS, Bench
from support.processes import wait_until

LINES = [f"{number:0999}" for number in range(400)]  # more than a pipe or a socket holds
FILES = {"lines": "".join(f"{line}\n" for line in LINES)}


def socket_pair():
    """What Node.js gives a child for its output."""
    return [end.detach() for end in socket.socketpair()]


def read_late(bench, flags, is_time, connect=os.pipe, blocks=False):
    """The exit status, and all that the run printed to a reader that starts once `is_time` holds."""
    reader, writer = connect()
    os.set_blocking(writer, blocks)
    with subprocess.Popen(bench.argv(*flags), env=bench.environment(), stdout=writer, stderr=writer) as process:
        os.close(writer)
        with open(reader, "rb") as stream:
            wait_until(is_time)
            time.sleep(0.2)
            printed = stream.read().decode()
        return process.wait(60), printed


@pytest.mark.parametrize("connect", [os.pipe, socket_pair])
@pytest.mark.parametrize("engine", ["verify", *SCRIPTS])
def test_a_report_comes_whole(tmp_path, engine, connect):
    bench = Bench(tmp_path, engine, [{"id": name, "command": "cat lines"} for name in "ab"], FILES)
    status, printed = read_late(bench, ["-f", "json"], bench.report_file.exists, connect)
    assert (status, json.loads(printed)) == (0, bench.saved_report())


def test_a_dd_that_prints_no_counts_is_enough(tmp_path):
    bench = Bench(tmp_path, "dash-mawk", [{"id": "a", "command": "cat lines"}], FILES)
    bench.replace_utility("dd", 'exec $real status=none "$@"')
    status, printed = read_late(bench, ["-f", "json"], bench.report_file.exists)
    assert (status, json.loads(printed)) == (0, bench.saved_report())


@pytest.mark.parametrize("blocks", [True, False])
@pytest.mark.parametrize("engine", SCRIPTS)
def test_checks_and_their_time_limits_do_not_wait_for_live_output(tmp_path, engine, blocks):
    checks = [
        {"id": "loud", "command": "cat lines"},
        {"id": "slow", "command": "sleep 60", "timeout": 0.2, "required": False},
        {"id": "last", "command": "touch reached"},
    ]
    bench = Bench(tmp_path, engine, checks, FILES)
    status, printed = read_late(bench, ["--live"], (bench.project / "reached").exists, blocks=blocks)
    assert (status, printed.splitlines()[1 : len(LINES) + 1]) == (0, LINES)
    assert "verify: FAIL slow" in printed
    assert "Completion:" in printed
