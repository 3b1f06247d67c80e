"""Knowing tests by name from a runner's output, on the recorded output of real tools."""

import pytest

from support.engines import SHELLS, Bench
from support.outputs import RECORDINGS, judged, recorded

NAMED = {run["name"]: run for run in RECORDINGS}

# For a recording of each runner, its tests. `name!` failed and `name?` was skipped.
LISTED = {
    "ava-mixed": ["later?", "adds"],
    "bats-masked-failure-long-tail": ["adds", "subtracts", "totals!"],
    "bun-coverage-fail": ["adds", "totals up!", "later?"],
    "cargo-test-color-masked-failure": ["adds", "totals!"],
    "ctest-ninja-failure": ["good_failed_login", "bad!", "expected", "skip?"],
    "deno-fail": ["adds", "totals up!", "later?"],
    "go-test-v-failure": ["example.com/demo/bad.TestAdds", "example.com/demo/bad.TestTotal!"],
    "go-test-json-failure": ["example.com/demo/bad.TestAdds", "example.com/demo/bad.TestTotal!"],
    "googletest-fail": ["Pass.Adds", "Pass.Removes", "Fail.TotalsUp!", "Skip.Later?"],
    "jest-fail-then-pass": ["test/total.test.js.totals!", "test/calc.test.js.adds", "test/calc.test.js.subtracts"],
    "meson-fail": ["shop:case 0", "shop:case 1!"],
    "minitest-verbose-fail": ["CartTest#test_adds", "CartTest#test_later?", "CartTest#test_totals_up!"],
    "mocha-color-masked-failure-long-tail": ["adds", "subtracts", "totals!"],
    "nextest-fail": ["shop totals_up!", "shop adds"],
    "node-test-two-reporters-pass-looks-failed": [
        "2 failing requests.reports Tests: 1 failed",
        "2 failing requests.not ok is refused",
        "2 failing requests.later?",
    ],
    "node-test-spec-failure": ["adds", "totals!"],
    "phpunit-testdox-failure": ["Calc.Adds", "Calc.Total!"],
    "playwright-colour-fail": ["cart.spec.js › adds", "cart.spec.js › totals up!", "cart.spec.js › later?"],
    "pytest-vv-report-failure": ["bad/test_bad.py::test_adds", "bad/test_bad.py::test_total!"],
    "pytest-xdist-v-failure": ["bad/test_bad.py::test_adds", "bad/test_bad.py::test_total!"],
    "qunit-fail": ["adds", "totals up!", "later?"],
    "robot-fail": ["Case 0", "Case 1!"],
    "rspec-doc-failure": ["calc.adds", "calc.totals!"],
    "unittest-v-failure": ["test_a.Calc.test_adds", "test_a.Calc.test_total!"],
    "vitest-verbose-failure": ["bad/a.test.js > adds", "bad/a.test.js > totals!"],
}


def listed(folder, name):
    outcome = judged(folder, recorded(NAMED[name]))
    marks = {"passed": "", "failed": "!", "skipped": "?"}
    return [case.name + marks[case.status] for case in outcome.test_cases] if outcome.lists_every_test else None


def test_each_runner_names_its_tests(tmp_path):
    assert {name: listed(tmp_path, name) for name in LISTED} == LISTED


@pytest.mark.parametrize("name", ["rspec-some-skipped", "rspec-missing-file", "ava-colour-fail"])
def test_lines_that_do_not_add_up_to_the_summary_are_no_list(tmp_path, name):
    assert listed(tmp_path, name) is None


def test_a_go_package_does_not_take_the_tests_of_another_runner(tmp_path):
    assert listed(tmp_path, "mixed-node-all-skipped-then-go-pass") == ["reads?", "example.com/demo/good.TestAdds"]


def baseline_of(folder, engine, names):
    checks = [{"id": name, "kind": "test", "command": f"cat {name}.out; cat {name}.err >&2"} for name in names]
    files = {f"{name}.{end}": NAMED[name][f"std{end}"] for name in names for end in ("out", "err")}
    bench = Bench(folder, engine, checks, files, baseline="known")
    bench.run("--update-baseline")
    return (bench.project / "known").read_text()


@pytest.mark.parametrize("engine", SHELLS)
def test_the_shell_stores_the_names_that_python_does(tmp_path, engine):
    """The engines share the recordings out."""
    names = [*LISTED, "mixed-node-all-skipped-then-go-pass"][list(SHELLS).index(engine) :: len(SHELLS)]
    known = baseline_of(tmp_path / "sh", engine, names)
    assert {line.split("\t")[0] for line in known.splitlines() if "\ttest-printed\t" in line} == set(names)
    assert known == baseline_of(tmp_path / "python", "python", names)
