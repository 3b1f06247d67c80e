"""--quiet prints only what did not pass."""

import pytest

from support.engines import RUNTIMES, Bench

CHECKS = [
    {"id": "fine", "command": "echo chatter"},
    {"id": "looked", "type": "manual", "description": "Look at it."},
    {"id": "fixme", "type": "pattern_absent", "glob": "*.py", "patterns": ["FIXME"]},
]


@pytest.fixture(params=["verify", *RUNTIMES])
def bench(request, tmp_path):
    return Bench(tmp_path, request.param, CHECKS, {"a.py": "ok\n"})


def test_a_run_that_holds_is_silent_even_in_ci(bench):
    run = bench.run("-q", env={"CI": "true"})
    assert (run.status, run.stdout, run.stderr) == (0, "", "")
    assert run.statuses["fine"] == "pass"


def test_a_failure_is_shown_alone(bench):
    (bench.project / "a.py").write_text("FIXME\n")
    run = bench.run("--quiet", cwd=bench.project)
    assert run.status == 1
    assert run.stdout.splitlines() == [
        "FAIL fixme",
        "  Forbidden pattern found: FIXME",
        "    a.py:1",
        "",
        "Passed: 1  Failed: 1  Skipped: 1",
        "Completion: FAILED",
        "  - fixme failed",
    ]


def test_an_exit_status_of_1_is_always_explained(bench):
    run = bench.run("-q", "--gate")
    assert run.status == 1
    assert "looked has no evidence" in run.stdout


def test_a_report_in_a_file_is_whole(bench):
    assert bench.run("-q", "-o", "whole.txt").status == 0
    assert "fine" in (bench.folder / "whole.txt").read_text()
