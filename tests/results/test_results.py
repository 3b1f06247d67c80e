"""`results` and `min_tests`, in both runtimes."""

import os
import time

import pytest

from support.engines import RUNTIMES, SCRIPTS, Bench

PASSING = '<testsuite><testcase classname="cart" name="adds"/></testsuite>'
FAILING = '<testsuite><testcase classname="cart" name="totals_up"><failure/></testcase></testsuite>'
CUT_SHORT = "are cut short, or are not well-formed XML"


def suite(*cases, attributes=""):
    return f"<testsuite{attributes}>{''.join(cases)}</testsuite>"


def case(name, inside=""):
    return f'<testcase name="{name}">{inside}</testcase>'


def node_case(name, more=""):
    return f'<testcase name="{name}" classname="test"{more}/>'


def counts(passed, failed=0, skipped=0, failing=()):
    return {"passed": passed, "failed": failed, "skipped": skipped, "failing": list(failing)}


def copying(name, **more):
    return {"id": name, "kind": "test", "command": f"cp {name} {name}.xml", "results": f"{name}.xml", **more}


# The file, and its counts.
COUNTED = {
    "byte-order-mark": ("\ufeff" + PASSING, counts(1)),
    "utf-16": (FAILING.replace("totals_up", "größe").encode("utf-16"), counts(0, 1, 0, ["cart.größe"])),
    "utf-16-be": (("\ufeff" + PASSING).encode("utf-16-be"), counts(1)),
    "crlf": ('<testsuite>\r\n<testcase\r\n name = "a"\r\n/>\r\n</testsuite\r\n>\r\n', counts(1)),
    "comment": (suite(case("a"), f"<!-- {FAILING} -->"), counts(1)),
    "cdata": (suite(case("a", f"<system-out><![CDATA[{FAILING} --> <!ENTITY]]></system-out>")), counts(1)),
    "controls": (suite(case("a", "<system-out>\033[31m\0\1</system-out>")), counts(1)),
    "doctype": ("<!DOCTYPE testsuite>" + PASSING, counts(1)),
    "references": (suite(case("a &amp; b > &#233;&#x1F600;&#10;c", "<error/>")), counts(0, 1, 0, ["a & b > é😀 c"])),
    "nested": (suite(suite(case("a")), suite(case("b", "<skipped/>"))), counts(1, 0, 1)),
    "same-name": (suite(case("a"), case("a")), counts(2)),
    "failure-and-skip": (suite(case("a", "<skipped/><failure/>")), counts(0, 1, 0, ["a"])),
    "suite-error": (suite(case("a"), "<error/>", attributes=' name="setup"'), counts(1, 1, 0, ["setup"])),
    "suite-count": (suite(case("a"), attributes=' name="s" errors="1"'), counts(1, 1, 0, ["s"])),
    "no-name": (suite("<testcase/>", case("a")), counts(1)),
    "node-20-empty-file": (suite(node_case("/project/checks.js"), node_case("index.js")), counts(1)),
    "node-26-empty-file": (
        suite(node_case("checks.js", ' file="/project/checks.js"'), node_case("test/a.js", ' file="/project/b.js"')),
        counts(1),
    ),
    "node-failing-parent": (
        suite(node_case("child"), "<!-- fail 1 -->"),
        counts(1, 1, 0, ["a test that has subtests"]),
    ),
    "each-attempt-is-a-case": (suite(case("a", "<failure/>"), case("a")), counts(1, 1, 0, ["a"])),
    "many-failures": (
        suite(*(case(f"t{number}", "<failure/>") for number in range(101))),
        counts(0, 101, 0, (f"t{number}" for number in range(100))),
    ),
}
# The file, and what is said of it.
REFUSED = {
    "empty": ("", CUT_SHORT),
    "text": ("3 passed\n", CUT_SHORT),
    "open-root": (PASSING.removesuffix("</testsuite>"), CUT_SHORT),
    "open-tag": (PASSING[:-1], CUT_SHORT),
    "open-comment": (PASSING + "<!-- ", CUT_SHORT),
    "crossed": ("<testsuite><testcase></testsuite></testcase>", CUT_SHORT),
    "entities": ('<!DOCTYPE a [<!ENTITY x "y">]>' + PASSING, "declare XML entities"),
    "other-xml": ("<coverage/>", "not JUnit XML"),
}


@pytest.mark.parametrize("engine", SCRIPTS)
def test_files_are_counted_or_refused_by_name(tmp_path, engine):
    files = {name: content for name, (content, _) in (COUNTED | REFUSED).items()}
    run = Bench(tmp_path, engine, list(map(copying, files)), files).run()
    for name, (_, expected) in COUNTED.items():
        assert (run.result(name)["tests"], run.result(name)["passed"]) == (expected, not expected["failed"]), name
    for name, (_, reason) in REFUSED.items():
        result = run.result(name)
        assert (result["passed"], result["tests"]) == (False, None), name
        assert reason in result["error"] and f"{name}.xml" in result["error"]


@pytest.mark.parametrize("engine", RUNTIMES)
def test_cases_that_are_no_tests_prove_nothing(tmp_path, engine):
    files = {"nameless": suite("<testcase/>"), "empty-describe": suite(node_case("cart"), "<!-- pass 0 -->")}
    run = Bench(tmp_path, engine, list(map(copying, files)), files).run()
    assert [run.result(name)["contradiction"] for name in files] == ["nothing_ran"] * 2


@pytest.mark.parametrize("engine", RUNTIMES)
def test_a_file_over_the_limit_fails_by_name(tmp_path, engine):
    command = f"cp good big.xml; dd if=/dev/null of=big.xml bs=1 seek={(256 << 20) + 1}"
    run = Bench(tmp_path, engine, [{"id": "a", "command": command, "results": "*.xml"}], {"good": PASSING}).run()
    assert run.result("a")["error"] == "the results in big.xml are over the limit of 256 MiB"


@pytest.mark.parametrize("engine", SCRIPTS)
def test_only_what_this_run_wrote_is_read(tmp_path, engine):
    checks = [
        {"id": "some", "command": "cp good out/again.xml; cp good out/new.xml", "results": "out/*.xml"},
        {"id": "none", "command": "true", "results": "out/old.xml"},
        {"id": "ahead", "command": "true", "results": "out/ahead.xml"},
        {"id": "nowhere", "command": "true", "results": ["missing/*.xml", "other.xml"]},
    ]
    files = {"good": PASSING, "out/again.xml": PASSING, "out/old.xml": FAILING, "out/ahead.xml": PASSING}
    bench = Bench(tmp_path, engine, checks, files)
    os.utime(bench.project / "out/ahead.xml", (time.time() + 3600,) * 2)
    run = bench.run()
    assert run.statuses == {"some": "pass", "none": "fail", "ahead": "fail", "nowhere": "fail"}
    assert run.result("some")["tests"] == counts(2)
    assert run.result("none")["error"].endswith("left from before it started: out/old.xml")
    assert run.result("nowhere")["error"] == "the command wrote no results that match missing/*.xml, other.xml"
    assert (bench.project / "out/old.xml").read_text() == FAILING


@pytest.mark.parametrize("engine", RUNTIMES)
def test_results_and_the_output_must_both_hold(tmp_path, engine):
    checks = [
        copying("skips"),
        {**copying("good"), "id": "crashed", "command": "cp good good.xml; echo '1 failed in 0.10s'"},
        {
            "id": "setup-only",
            "kind": "test",
            "command": "cp good 3.xml; echo no tests ran in 0.01s",
            "results": "3.xml",
        },
        {"id": "one-empty", "kind": "test", "command": "cp good 4.xml; echo No test files found", "results": "4.xml"},
        {**copying("bad"), "command": "cp bad bad.xml; exit 1"},
        {"id": "no-kind", "command": "cp bad 1.xml", "results": "1.xml"},
        {"id": "cwd", "cwd": "web", "command": 'cp ../good "it\'s.xml"', "results": "web/*.xml"},
        {"id": "stranger", "command": "cp good 2a.xml; echo '<coverage/>' >2b.xml", "results": "2*.xml"},
    ]
    files = {"skips": suite(case("a", "<skipped/>")), "good": PASSING, "bad": FAILING, "web": {"folder": True}}
    run = Bench(tmp_path, engine, checks, files).run()
    assert [name for name, status in run.statuses.items() if status == "pass"] == ["one-empty", "cwd", "stranger"]
    assert run.result("skips")["contradiction"] == run.result("setup-only")["contradiction"] == "nothing_ran"
    assert run.result("crashed")["contradiction_line"] == "1 failed in 0.10s"
    assert run.result("bad")["tests"] == counts(0, 1, 0, ["cart.totals_up"])
    assert run.result("no-kind")["contradiction_line"] == "cart.totals_up failed in 1.xml"
    assert run.report["warnings"] == ["stranger: `results` matches what is not JUnit XML: 2b.xml"]
    assert "cart.totals_up" in run.stdout and "Tests: 0 passed, 1 failed, 0 skipped" in run.stdout


@pytest.mark.parametrize("engine", RUNTIMES)
def test_min_tests_counts_only_passes(tmp_path, engine):
    summary = "echo '2 passed, 5 skipped, 1 xfailed in 0.10s'"
    checks = [
        {"id": "enough", "command": summary, "min_tests": 2},
        {"id": "few", "command": summary, "min_tests": 3},
        {"id": "uncounted", "command": "echo ok", "min_tests": 1},
        {"id": "silent", "kind": "test", "command": "true", "min_tests": 1},
        {"id": "unasked", "kind": "test", "command": "true"},
        {**copying("good", min_tests=2), "command": f"cp good good.xml; {summary}"},
    ]
    run = Bench(tmp_path, engine, checks, {"good": PASSING}).run()
    assert [name for name, status in run.statuses.items() if status == "pass"] == ["enough", "unasked"]
    assert run.result("few")["error"] == "2 tests passed, and min_tests is 3"
    assert run.result("good")["error"] == "1 test passed, and min_tests is 2"
    assert run.result("uncounted")["error"].startswith("min_tests is 1, but the output has no count of tests")
    assert "no summary was recognised" in run.stdout


@pytest.mark.parametrize("engine", RUNTIMES)
def test_a_secret_in_a_name_is_masked(tmp_path, engine):
    files = {"a": suite(case("logs in with hunter2&amp;hunter2", "<failure/>"))}
    bench = Bench(tmp_path, engine, [copying("a")], files, baseline="known")
    run = bench.run("--update-baseline", env={"API_TOKEN": "hunter2&hunter2"})
    assert run.result("a")["tests"]["failing"] == ["logs in with ***"]
    assert "hunter2" not in run.stdout + (bench.project / "known").read_text()
