"""Both readers, on the recorded output of real tools."""

import json
import re
from pathlib import Path

import pytest

from support.engines import SHELLS
from support.manual import page
from support.outputs import Output, Reader

RECORDINGS = [
    json.loads(line)
    for path in sorted(Path(__file__).with_name("recordings").glob("*.jsonl"))
    for line in path.read_bytes().splitlines()
]
OUTPUTS = [Output(run["kind"], run["stdout"], run["stderr"]) for run in RECORDINGS]
CONTRADICTIONS = {"ok": None, "failed": "failure_in_output", "nothing_ran": "nothing_ran"}
# So many bytes before a recording make verify.sh pick its lines with grep.
LONG_LOG = "a line of a long log\n" * 2000


@pytest.fixture(scope="module")
def readings(tmp_path_factory):
    return Reader(tmp_path_factory.mktemp("python"), "in-process").read(OUTPUTS)


def test_only_the_marked_recordings_are_misread(readings):
    pairs = zip(RECORDINGS, readings, strict=True)
    misread = [run["name"] for run, reading in pairs if reading.contradiction != CONTRADICTIONS[run["truth"]]]
    assert misread == [run["name"] for run in RECORDINGS if "misread" in run]


def test_tests_are_counted(readings):
    for run, reading in zip(RECORDINGS, readings, strict=True):
        if "counts" in run:
            assert [reading.tests[field] for field in ("passed", "failed", "skipped")] == run["counts"], run["name"]


@pytest.mark.parametrize("engine", SHELLS)
def test_the_shell_reads_as_python_does(tmp_path, readings, engine):
    """One recording stands for those of its tool with a like answer, and the engines share them out."""
    alike = {}
    for run, output, reading in zip(RECORDINGS, OUTPUTS, readings, strict=True):
        alike[run["tool"], re.sub(r"[\d.=]+", "", reading.line or "")[:12]] = output, reading
    outputs, expected = zip(*list(alike.values())[list(SHELLS).index(engine) :: len(SHELLS)], strict=True)
    outputs = [each._replace(stdout=LONG_LOG * (number % 2) + each.stdout) for number, each in enumerate(outputs)]
    assert Reader(tmp_path, engine).read(outputs) == list(expected)


def test_the_manual_gives_the_figure_of_the_held_back_runs():
    runs = [run for run in RECORDINGS if "first_sight" in run]
    good = [run["first_sight"] == "wrong" for run in runs if run["truth"] == "ok"]
    bad = [run["first_sight"] == "wrong" for run in runs if run["truth"] != "ok"]
    text = " ".join(page("tests.md").split())
    assert f"of {len({run['tool'] for run in runs})} tools" in text
    assert f"{bad.count(False)} of {len(bad)} bad runs" in text
    assert f"{good.count(True)} false alarms in {len(good)} good" in text
