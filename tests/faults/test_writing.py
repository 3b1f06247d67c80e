"""A temporary folder, a report or a stream that cannot be written to."""

import os
import subprocess

import pytest

from support.engines import RUNTIMES, Bench
from support.faults import OLD_REPORT, after, assert_refused, unprivileged

pytestmark = pytest.mark.parametrize("engine", [*RUNTIMES, "verify"])

PASSING = [{"id": "ok", "command": "echo fine; touch ran"}]


@pytest.fixture
def bench(tmp_path, engine):
    bench = Bench(tmp_path, engine, PASSING)
    bench.report_file.write_text(OLD_REPORT)
    return bench


def test_a_temporary_folder_that_cannot_be_used(bench):
    assert_refused(bench, bench.run(env={"TMPDIR": str(bench.folder / "gone")}), "temporary folder")
    bench.temporary.chmod(0o555)
    assert_refused(bench, bench.run(prefix=unprivileged()), "temporary folder")
    assert not (bench.project / "ran").exists()


def test_no_room_for_any_file(bench):
    assert_refused(bench, bench.run(prefix=after("ulimit -f 0")), "cannot")


@pytest.mark.parametrize("reading", [{"output_absent": ["failed"]}, {"kind": "test"}], ids=["pattern", "contradiction"])
def test_output_that_found_no_room_gives_no_pass(tmp_path, engine, reading):
    command = "dd if=/dev/zero bs=1024 count=900; (echo; echo '=== 1 failed in 0.12s ==='); true"
    bench = Bench(tmp_path, engine, [{"id": "cut", "command": command, **reading}])
    assert_refused(bench, bench.run(prefix=after("ulimit -f 800")), "temporary folder")


def test_an_unwritable_report_is_refused_before_any_check_runs(bench):
    (bench.folder / "locked").mkdir(0o555)
    for path in ("gone/report", "locked/report", "demo-spec"):
        bench.report_file.write_text(OLD_REPORT)
        assert_refused(bench, bench.run("-o", path, prefix=unprivileged()), f"cannot write the report {path}")
    assert not (bench.project / "ran").exists()


def test_a_report_that_finds_no_room_takes_the_others_back(bench):
    if not os.path.exists("/dev/full"):
        pytest.skip("there is no /dev/full")
    (bench.folder / "full").symlink_to("/dev/full")
    assert_refused(bench, bench.run("-o", "full"), "cannot write the report full")
    assert not bench.junit_file.exists()


@pytest.mark.parametrize("closing", [">&-", "<&- >&-"])
def test_closed_standard_output_is_refused(bench, closing):
    assert_refused(bench, bench.run(prefix=after(f"exec {closing}")), "standard output")


def test_closed_standard_input_and_error_change_nothing(bench):
    run = bench.run(prefix=after("exec <&- 2>&-"))
    assert (run.status, run.result("ok")["output"]) == (0, "fine\n")


def test_a_reader_that_has_left_leaves_nothing_behind(bench):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        status = subprocess.call(bench.argv(), env=bench.environment(), stdout=pipe, stderr=pipe)
    assert status == 2
    assert (bench.saved_report(), list(bench.temporary.iterdir())) == (None, [])


@pytest.mark.parametrize("flags", [["--tags"], ["--gate=yes"], ["--nonsense"], ["--only=nothing"], ["-o", "--gate"]])
def test_a_mistake_in_the_flags_leaves_no_old_report(bench, flags):
    assert_refused(bench, bench.run(*flags), flags[0].partition("=")[2 if "only" in flags[0] else 0])
