"""A red run tells people what to do, and says little else."""

import json

import pytest
from click.testing import CliRunner
from junitparser import JUnitXml

from support.engines import RUNTIMES, SCRIPTS, Bench
from verifygen.cli import main

PATTERN = r"time\.After\(|a_long_pattern_that_would_crowd_each_line"
CHECKS = [
    {"id": "timers", "description": "Use NewTimer,\nwhich <can> be stopped", "type": "pattern_absent", "glob": "*.go"}
    | {"patterns": [PATTERN], "show_lines": True},
    {"id": "deploy", "description": "Ask for a key", "command": "true", "requires": ["$UNSET_HERE"]},
    {"id": "look", "description": "Open the page at 320 pixels", "type": "manual"},
    {"id": "fine", "description": "Nobody needs to read this", "command": "true"},
]
FILES = {"a.go": "time.After(1)\n\n<-time.After(2) // second\n"}
ADVICE = ["Use NewTimer,", "Ask for a key", "Open the page at 320 pixels"]


@pytest.mark.parametrize("engine", SCRIPTS)
def test_the_terminal_report(tmp_path, engine):
    bench = Bench(tmp_path, engine, CHECKS, FILES)
    report = bench.run(cwd=bench.project).stdout
    assert report.split("\n")[2].split() == ["ID", "Status", "Required", "Time"]
    assert report[report.index("FAIL timers") : report.index("Passed:")].split("\n") == [
        "FAIL timers",
        "  Use NewTimer,",
        "  which <can> be stopped",
        f"  Forbidden pattern found: {PATTERN}",
        "    a.go:1  time.After(1)",
        "    a.go:3  <-time.After(2) // second",
        "",
        "BLOCKED deploy",
        "  Ask for a key",
        "  requires $UNSET_HERE, which is empty or not set",
        "  $ true",
        "",
        "SKIP look",
        "  Open the page at 320 pixels",
        "  manual check, not confirmed",
        "",
        "",
    ]


@pytest.mark.parametrize("engine", RUNTIMES)
def test_every_report_has_the_descriptions(tmp_path, engine):
    bench, summary = Bench(tmp_path, engine, CHECKS, FILES), tmp_path / "summary"
    run = bench.run(env={"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(summary)})
    annotations = "\n".join(line for line in run.stdout.split("\n") if line.startswith(("::error", "::warning")))
    reports = {"annotations": annotations, "summary": summary.read_text(), "junit": bench.junit_file.read_text()}
    for name in ("markdown", "html", "tap"):
        CliRunner().invoke(main, ["report", str(bench.report_file), "-f", name, "-o", str(tmp_path / name)])
        reports[name] = (tmp_path / name).read_text()
    for name, text in reports.items():
        assert [advice for advice in ADVICE if advice not in text] == [], name
        assert "Nobody" not in text, name


@pytest.mark.parametrize("engine", SCRIPTS)
def test_checks_that_were_not_selected_are_one_line(tmp_path, engine):
    long_id = "an-id-that-is-longer-than-the-terminal-is-wide-" * 2
    checks = [{"id": name, "command": "true"} for name in [long_id, *map(str, range(40))]]
    bench = Bench(tmp_path, engine, checks)
    run = bench.run("--only", long_id, cwd=bench.project)
    lines = run.stdout.splitlines()
    assert lines[4].startswith(f"{long_id}  PASS")
    assert lines[5:] == [
        "",
        "Not run: 40 checks (not selected by --only)",
        "",
        "Passed: 1  Failed: 0  Skipped: 40",
        "Completion: PARTIAL",
        "  - no evidence for 40 required checks that this run left out",
    ]
    assert len(run.report["reasons"]) == 40


@pytest.mark.parametrize("engine", RUNTIMES)
def test_a_cut_excerpt_says_how_to_see_the_rest(tmp_path, engine):
    checks = [{"id": name, "command": f"cat {name}; false"} for name in ("long", "short")]
    bench = Bench(tmp_path, engine, checks, {"long": "line\n" * 201, "short": "line\n" * 200})
    assert bench.run().stdout.count("run with --log-dir DIR") == 1
    run = bench.run("--log-dir", "logs")
    assert f"The whole output is in {run.result('long')['log']}\n" in run.stdout
    assert (tmp_path / run.result("long")["log"]).read_text() == "line\n" * 201


@pytest.mark.parametrize("engine", RUNTIMES)
def test_on_gitlab_a_shard_lists_only_its_own_cases(tmp_path, engine):
    bench = Bench(tmp_path, engine, [{"id": name, "command": "true"} for name in "abc"])
    run = bench.run("--shard", "2/2", env={"GITLAB_CI": "true"})
    (suite,) = JUnitXml.fromfile(str(bench.junit_file))
    assert ([case.name for case in suite], suite.tests, suite.skipped) == (["b"], 1, 0)
    assert json.dumps(run.statuses) == '{"a": "skip", "b": "pass", "c": "skip"}'
