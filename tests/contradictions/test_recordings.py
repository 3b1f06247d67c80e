"""Both readers, on the recorded output of real tools."""

import re

import pytest

from support.engines import SHELLS
from support.manual import page
from support.outputs import RECORDINGS, Reader, recorded

OUTPUTS = list(map(recorded, RECORDINGS))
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


def test_the_rules_that_a_command_chooses_miss_nothing(tmp_path, readings):
    outputs = [output._replace(command=run["command"]) for output, run in zip(OUTPUTS, RECORDINGS, strict=True)]
    for run, by_all, by_some in zip(RECORDINGS, readings, Reader(tmp_path, "in-process").read(outputs), strict=True):
        assert by_some.contradiction in (by_all.contradiction, CONTRADICTIONS[run["truth"]]), run["name"]
        assert by_some.tests == by_all.tests, run["name"]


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
