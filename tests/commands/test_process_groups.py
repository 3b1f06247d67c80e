"""As on macOS, verify.sh has no setsid, /proc or GNU env. A command still gets a process group of its own."""

import contextlib
import os
import pty
import signal

import pytest

from support.engines import Bench
from support.faults import started, survivors
from support.processes import wait_until
from support.tools import tool

WITH_JOB_CONTROL = ["bash-bwk", "bash", "ksh", "mksh"]
WITH_PERL = ["dash-mawk", "zsh-gawk"]
pytestmark = pytest.mark.parametrize("engine", [*WITH_JOB_CONTROL, *WITH_PERL])

# A shell that shares the verifier's process group, and would die with it.
CALLER = ["/bin/sh", "-c", '"$@"; echo "$?" >status', "sh"]


def bare_bench(folder, engine, checks):
    bench = Bench(folder, engine, checks)
    for path in ("/usr/bin/setsid", "/usr/bin/perl", "/usr/bin/env", "/proc/"):
        bench.edit_script(path, f"/missing{path}")
    (bench.bin / "env").unlink()
    (bench.bin / "env").symlink_to(tool("busybox"))
    if engine in WITH_PERL:
        (bench.bin / "perl").symlink_to(tool("perl"))
    return bench


@contextlib.contextmanager
def new_terminal():
    """The keyboard, and what goes in front of a session's first command for it to run in that terminal."""
    keyboard, terminal = pty.openpty()
    try:
        yield keyboard, ["/bin/sh", "-c", f'exec "$@" <>{os.ttyname(terminal)} >&0 2>&0', "sh"]
    finally:
        os.close(terminal)
        os.close(keyboard)


@pytest.mark.parametrize("has_terminal", [False, True], ids=["no terminal", "terminal"])
def test_a_command_reaches_only_its_own_and_a_timeout_reaches_them_all(tmp_path, engine, has_terminal):
    checks = [
        {"id": "kills its group", "command": """trap 'trap "" TERM; kill 0' EXIT; sleep 600 &"""},
        {"id": "leaves an orphan", "command": "(sleep 600 &); sleep 600", "timeout": 1},
        {"id": "reads the terminal", "command": "! head -n 1 /dev/tty"},
    ]
    bench = bare_bench(tmp_path, engine, checks)
    with new_terminal() as (_, in_terminal), started(bench, prefix=in_terminal * has_terminal + CALLER) as process:
        assert (process.wait(60), (tmp_path / "status").read_text()) == (0, "1\n")
        assert [result["error"] for result in bench.saved_report()["results"]] == ["", "timed out after 1 s", ""]
        wait_until(lambda: not survivors(bench), 20)


def test_ctrl_c_reaches_the_verifier(tmp_path, engine):
    checks = [{"id": "first", "command": "true"}, {"id": "slow", "command": "(sleep 600 &); touch started; sleep 600"}]
    bench = bare_bench(tmp_path, engine, checks)
    with new_terminal() as (keyboard, in_terminal), started(bench, prefix=in_terminal) as process:
        wait_until((bench.project / "started").exists)
        os.write(keyboard, b"\x03")
        assert process.wait(60) == 128 + signal.SIGINT
        wait_until(lambda: not survivors(bench), 20)


def test_a_command_can_handle_int(tmp_path, engine):
    check = {"id": "own", "command": """sh -c 'trap "exit 0" INT; kill -INT $$; exit 1'"""}
    # Tests that were started in the background inherit an ignored INT, which no shell may undo.
    run = bare_bench(tmp_path, engine, [check]).run(
        start_new_session=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    assert run.status == 0
