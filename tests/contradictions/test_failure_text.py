"""Finding why a test failed in a runner's output."""

import pytest

from support.outputs import RECORDINGS, judged, recorded
from verifygen.runtime import model
from verifygen.summaries.failure_text import with_failure_text

EXPECTED = {
    "go-test-v-failure": "a_test.go:4: got 3",
    "mocha-parallel-failure": "Error: got 3",
    "pytest-xdist-v-failure": "assert 3 == 4",
    "unittest-v-failure": "AssertionError: 3 != 4",
}


@pytest.mark.parametrize("name", EXPECTED)
def test_on_recordings(tmp_path, name):
    run = next(run for run in RECORDINGS if run["name"] == name)
    cases = with_failure_text(judged(tmp_path, recorded(run)).test_cases, run["stdout"] + run["stderr"])
    assert [(case.status, case.message) for case in cases] == [("passed", ""), ("failed", EXPECTED[name])]


def messages(output, *titles):
    return [case.message for case in with_failure_text([model.TestCase("", t, "failed") for t in titles], output)]


def test_what_a_later_test_logs_is_not_taken():
    mocha = "  1) adds\nError: logged\n  \u2714 logs\n  1 failing\n  1) adds:\n  AssertionError: 1 == 2\n"
    assert messages(mocha, "adds") == ["AssertionError: 1 == 2"]
    go = "=== RUN   TestA\n--- FAIL: TestA (0.00s)\n=== RUN   TestB\n    a_test.go:9: logged\n"
    assert messages(go, "TestA") == [""]


def test_each_failure_gets_its_own_text_in_full():
    output = "__ test_a __\nE   assert 1 == 22\n__ test_ab __\nE   KeyError\nFAILED t.py::test_a - assert 1 =...\n"
    assert messages(output, "t.py::test_a", "t.py::test_ab") == ["assert 1 == 22", "KeyError"]
