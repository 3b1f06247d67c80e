"""The report for people."""

import os
import pty
import re
import subprocess
import termios

import pytest

from support.engines import RUNTIMES, SCRIPTS, Bench
from support.tools import tool
from verifygen.runtime.reports.terminal import terminal_report

CHECKS = [
    {"id": "señal", "name": "Überprüfung der Anmeldung mit Kennwort und zweitem Faktor", "command": "true"},
    {"id": "日本", "name": "日本語のとても長い名前がここで折り返されることを確かめる", "type": "manual"},
    {"id": "marks", "name": "✅ e\u0301 ที่ 🚀", "command": "printf '\\033[31mred\\033[0m\\n'; exit 3"},
    {"id": "scan", "type": "pattern_absent", "glob": "*.py", "patterns": ["bad"], "required": False},
]
REPORT = """\
Verification Report: demo-spec

ID     Check                                             Status  Required   Time
-----  ------------------------------------------------  ------  --------  -----
señal  Überprüfung der Anmeldung mit Kennwort und        PASS    yes       0.00s
       zweitem Faktor
日本   日本語のとても長い名前がここで折り返されることを  SKIP    yes
       確かめる
marks  ✅ e\u0301 ที่ 🚀                                         FAIL    yes       0.00s
scan                                                     FAIL    no        0.00s

FAIL marks: ✅ e\u0301 ที่ 🚀
  exited with status 3
  $ printf '\\033[31mred\\033[0m\\n'; exit 3
  | red

FAIL scan (optional)
  Forbidden pattern found: bad
    a.py:2

Passed: 1  Failed: 2  Skipped: 1
Completion: FAILED
  - marks failed
"""


@pytest.fixture
def bench(tmp_path, engine):
    bench = Bench(tmp_path, engine, CHECKS, {"a.py": "\nbad secret\n"})
    (bench.bin / "stty").symlink_to(tool("stty"))
    return bench


def on_a_terminal(bench, *flags, **env):
    """What a terminal of 60 columns gets on standard output."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 60))
    env = {name: value for name, value in bench.environment(**{"TERM": "xterm", **env}).items() if name != "COLUMNS"}
    received = b""
    streams = {"stdin": subprocess.DEVNULL, "stdout": theirs, "stderr": subprocess.PIPE}
    with subprocess.Popen(bench.argv(*flags), env=env, cwd=bench.project, **streams):
        os.close(theirs)
        try:
            while more := os.read(ours, 4096):
                received += more
        except OSError:  # Linux's way to say that the other end is closed.
            pass
    os.close(ours)
    return received.decode().replace("\r\n", "\n")


@pytest.mark.parametrize("engine", ["verify", *SCRIPTS])
def test_the_table_fits_80_columns(bench):
    assert re.sub(r"\d\.\d\ds", "0.00s", bench.run(env={"COLUMNS": ""}, cwd=bench.project).stdout) == REPORT


@pytest.mark.parametrize("engine", RUNTIMES)
def test_any_value_of_columns_will_do(bench):
    for given, columns in {"1": 1, "132": 132, "wide": 80}.items():
        run = bench.run(env={"COLUMNS": given}, cwd=bench.project)
        assert run.stdout == terminal_report(run.report, columns=columns), given


@pytest.mark.parametrize("engine", SCRIPTS)
def test_a_terminal_gets_colour_and_its_own_width(bench):
    shown = on_a_terminal(bench)
    assert "\033[32mPASS\033[0m" in shown
    assert shown == terminal_report(bench.saved_report(), colour=True, columns=60)


@pytest.mark.parametrize("engine", RUNTIMES)
def test_colour_can_be_declined(bench):
    for env in ({"NO_COLOR": "1"}, {"TERM": "dumb"}):
        assert on_a_terminal(bench, **env) == terminal_report(bench.saved_report(), columns=60), env
    assert on_a_terminal(bench, "-o", bench.folder / "saved") == ""
    assert "\033" not in (bench.folder / "saved").read_text()
