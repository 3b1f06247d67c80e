"""Random specs, flags and trees give the same reports from verify.py and from verify.sh under each family of tools."""

import re

import pytest

from files.repositories import give_spec
from properties.random_specs import SECRET, Scenario
from support.engines import SHELLS, Bench, without_durations
from support.seeds import seeds
from verifygen.runtime.reports.formats import junit_report
from verifygen.runtime.reports.terminal import terminal_report


def bench_for(folder, engine, scenario):
    bench = Bench(folder, engine)
    give_spec(bench, scenario.checks, **scenario.top_level)
    return bench


def in_actions(bench, scenario):
    """A run with its terminal report in a file; what it told GitHub, and the baseline that it left."""
    baseline = bench.project / scenario.top_level.get("baseline", "none")
    before = baseline.read_bytes() if baseline.exists() else None
    summary = bench.folder / f"summary-{bench.engine}"
    summary.touch()
    env = {"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(bench.folder), "GITHUB_STEP_SUMMARY": str(summary)}
    env |= {"COLUMNS": str(scenario.columns), "HIDDEN": SECRET, "GIT_CEILING_DIRECTORIES": str(bench.folder)}
    run = bench.run(*scenario.flags, "-o", "terminal.txt", env=env)
    after = before and baseline.read_bytes()
    if before:
        baseline.write_bytes(before)
    return run, (re.sub(r"verifygen-\w+", "TOKEN", run.stderr).split("\n"), summary.read_bytes(), after)


@pytest.mark.parametrize("seed", seeds(5))
def test_runtimes_give_the_same_reports(tmp_path, seed):
    scenario = Scenario(seed, Bench(tmp_path, "verify").project)
    reference = bench_for(tmp_path, "python", scenario)
    if "baseline" in scenario.top_level:
        assert reference.run("--update-baseline").status in (0, 1)
    scenario.live_on()
    expected, told = in_actions(reference, scenario)
    listed = reference.run(*scenario.flags, "--list").stdout

    for engine in SHELLS:
        bench = bench_for(tmp_path, engine, scenario)
        run, also_told = in_actions(bench, scenario)
        assert run.status == expected.status, (engine, run.stderr, expected.stderr)
        if expected.report:
            assert without_durations(run.report) == without_durations(expected.report), engine
            # Written from this run's JSON, the other runtime's reports have the same durations.
            assert bench.junit_file.read_bytes().decode() == junit_report(run.report), engine
            terminal = (tmp_path / "terminal.txt").read_bytes().decode()
            assert terminal == terminal_report(run.report, False, scenario.columns, str(bench.project)), engine
        assert also_told == told, engine
        assert bench.run(*scenario.flags, "--list").stdout == listed, engine
