"""What a report flag may remove or replace."""

import os

import pytest

from support.engines import RUNTIMES, Bench

CHECKS = [{"id": "a", "command": "true"}]


@pytest.fixture(params=["verify", *RUNTIMES])
def bench(request, tmp_path):
    return Bench(tmp_path, request.param, CHECKS, baseline="known.txt")


def assert_refused(run, name):
    assert run.status == 2
    assert f"will not write a report over {name}, which is" in run.stderr


@pytest.mark.parametrize("form", ["terminal", "json", "junit"])
def test_a_run_without_a_verdict_removes_an_old_report(bench, form):
    assert bench.run("-f", form, "-o", "old").status == 0
    assert (bench.folder / "old").stat().st_size
    assert bench.run("--bogus", "-o", "old").status == 2
    assert not (bench.folder / "old").exists()


def test_another_file_stays_until_there_is_a_report(bench):
    (bench.folder / "app.py").write_text("x = 1\n")
    for mistake in (["--bogus"], ["--only", "nothing"], ["--jobs"]):
        assert bench.run("-o", "app.py", *mistake).status == 2
        assert (bench.folder / "app.py").read_text() == "x = 1\n"
    assert bench.run("-o", "app.py").status == 0
    assert (bench.folder / "app.py").read_text().startswith("Verification Report: ")


def test_no_report_replaces_a_spec_a_verifier_or_a_baseline(bench):
    spec = bench.spec / "acceptance.yaml"
    (bench.folder / "other.yml").write_text("checks: []\n")
    (bench.folder / "other.baseline").write_text("verifygen baseline 1\n")
    (bench.folder / "link").symlink_to(spec)
    os.link(spec, bench.folder / "second name")
    for name in ("demo-spec/acceptance.yaml", "other.yml", "other.baseline", "link", "second name", bench.script.name):
        before = (bench.folder / name).read_bytes()
        assert_refused(bench.run("-o", name), name)
        assert (bench.folder / name).read_bytes() == before


def test_nor_a_baseline_that_is_yet_to_be_written(bench):
    assert_refused(bench.run("--update-baseline", "-o", "my project/known.txt"), "my project/known.txt")
    assert_refused(bench.run("--update-baseline", "--baseline", "./new", "-o", "new"), "new")
    assert not (bench.project / "known.txt").exists()
    assert not (bench.folder / "new").exists()
