"""The tests that a baseline knows, in both runtimes."""

import pytest

from support.engines import RUNTIMES, SCRIPTS, Bench
from support.tools import write_files


def junit(names):
    """`name!` fails and `name?` is skipped."""
    inside = {"!": "<failure/>", "?": "<skipped/>"}
    cases = (f'<testcase name="{name.rstrip("!?")}">{inside.get(name[-1], "")}</testcase>' for name in names.split())
    return f"<testsuite>{''.join(cases)}</testsuite>"


def by_name(check_id, **more):
    return {"id": check_id, "command": f"cp {check_id} {check_id}.xml", "results": f"{check_id}.xml", **more}


def by_number(check_id):
    return {"id": check_id, "kind": "test", "command": f"cat {check_id}"}


def errors(run):
    return {result["id"]: result["error"] or None for result in run.report["results"]}


# The tests when the baseline is written, those of a later run, and its error.
NAMED = {
    "same": ("a b", "b a", None),
    "more": ("a", "a b c", None),
    "swapped": ("a b", "a c", "known tests are gone: b"),
    "skipped": ("a b", "a b?", "known tests were skipped: b"),
    "was-failing": ("a b!", "a", "known tests are gone: b"),
    "never-ran": ("a b?", "a", None),
    "one-of-two": ("a a", "a", "known tests are gone: a (1 of 2 cases)"),
    "may-skip": ("a gpu_1 GPU_2", "a gpu_1?", None),
    "may-not-skip": ("a gpu_x", "a", "known tests are gone: gpu_x"),
    "odd-names": ("é%41\\n 1.0 010", "é%41\\n 1 010", "known tests are gone: 1.0"),
}
COUNTED = {
    "equal": ("3 passed in 0.1s", "3 passed, 1 skipped in 0.1s", None),
    "fewer": ("1 failed, 2 passed in 0.1s", "2 passed, 1 skipped in 0.1s", "2 tests ran, and the baseline knows 3"),
    "never-counted": ("ok", "ok", None),
}


@pytest.mark.parametrize("engine", SCRIPTS)
def test_a_later_run_is_held_to_the_known_tests(tmp_path, engine):
    def files(when):
        named = {name: junit(row[when]) for name, row in NAMED.items()}
        return named | {name: row[when] for name, row in COUNTED.items()}

    checks = [*(by_name(name, may_skip=[r"^gpu_\d$"]) for name in NAMED), *map(by_number, COUNTED)]
    bench = Bench(tmp_path, engine, checks, files(0), baseline="known")
    bench.run("--update-baseline")
    for path in bench.project.glob("*.xml"):
        path.unlink()
    write_files(bench.project, files(1))
    run = bench.run()
    assert errors(run) == {name: row[2] for name, row in (NAMED | COUNTED).items()}
    assert run.report["warnings"] == [
        "more: 2 new tests ran; run with --update-baseline to keep them from being dropped"
    ]


@pytest.mark.parametrize("engine", RUNTIMES)
def test_changing_how_tests_are_counted_loses_none(tmp_path, engine):
    files = {
        "known": "verifygen baseline 1\ngained\ttests\t\t2\nlost\ttest\ta\t2\nmute\ttests\t\t2\n",
        "gained": junit("a"),
        "lost": "1 passed in 0.1s",
        "mute": "",
    }
    checks = [by_name("gained"), by_number("lost"), by_number("mute")]
    found = errors(Bench(tmp_path, engine, checks, files, baseline="known").run())
    assert found["gained"] == found["lost"] == "1 test ran, and the baseline knows 2"
    assert found["mute"].startswith("the baseline knows 2 tests, but the output has no count")


@pytest.mark.parametrize("engine", RUNTIMES)
def test_an_update_keeps_the_tests_of_a_run_that_broke(tmp_path, engine):
    kept = "verifygen baseline 2\ncrashed\ttests\t\t2\ncut\ttest\ta\t1\n"
    files = {"cut": junit("b")[:-3], "failed": junit("a!"), "whole": junit("b a c?")}
    files["known"] = kept + "failed\ttest\told\t1\nwhole\ttest\told\t1\n"
    checks = [by_number("crashed"), by_name("cut"), by_name("failed"), by_name("whole")]
    bench = Bench(tmp_path, engine, checks, files, baseline="known")
    bench.run("--update-baseline")
    assert (bench.project / "known").read_text() == (
        f"{kept}failed\ttest\ta\t1\nfailed\ttest\told\t1\nwhole\ttest\ta\t1\nwhole\ttest\tb\t1\n"
    )


@pytest.mark.parametrize("engine", RUNTIMES)
def test_a_name_does_not_depend_on_the_checkout(tmp_path, engine):
    command = "echo \"<testsuite><testcase name='$PWD/a.test.js'/></testsuite>\" >out.xml"
    bench = Bench(tmp_path, engine, [{"id": "a", "command": command, "results": "out.xml"}], baseline="known")
    bench.run("--update-baseline")
    assert (bench.project / "known").read_text().endswith("\ta.test.js\t1\n")


@pytest.mark.parametrize("engine", RUNTIMES)
def test_an_update_forgets_nothing_after_a_run_without_a_count(tmp_path, engine):
    known = "verifygen baseline 2\na\ttest-printed\tb\t1\nc\ttests\t\t2\n"
    files = {"known": known, "a": ".    [100%]\n", "c": "1 failed in 0.10s\n"}
    bench = Bench(tmp_path, engine, [by_number("a"), by_number("c")], files, baseline="known")
    bench.run("--update-baseline")
    assert (bench.project / "known").read_text() == known


@pytest.mark.parametrize("engine", RUNTIMES)
def test_a_format_1_name_stays_exact_until_an_update(tmp_path, engine):
    def in_suite(*names):
        cases = "".join(f'<testcase classname="test" name="{name}"/>' for name in names)
        return f'<testsuite name="cart">{cases}</testsuite>'

    files = {"same": in_suite("t[1]", "t[2]"), "other": in_suite("t[1]", "t[3]")}
    files["known"] = "verifygen baseline 1\n" + "".join(f"{id}\ttest\ttest.t[2]\t1\n" for id in files)
    bench = Bench(tmp_path, engine, [by_name("same"), by_name("other")], files, baseline="known")
    assert errors(bench.run()) == {"same": None, "other": "known tests are gone: test.t[2]"}
    bench.run("--update-baseline")
    assert (bench.project / "known").read_text() == (
        "verifygen baseline 2\nother\ttest\tcart.t\t2\nsame\ttest\tcart.t\t2\n"
    )
