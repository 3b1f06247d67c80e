"""Known tests under real runners: they outlast another machine's variables, a new order and a broken run."""

import shlex
import sys

import pytest

from support.engines import RUNTIMES, Bench
from support.tools import tool, write_files

PYTEST = f"{shlex.quote(sys.executable)} -m pytest -p no:cacheprovider"
PYTHON_TESTS = """
import os, time, pytest
CASES = [object(), os.environ["DATABASE_URL"], time.time()]
@pytest.mark.parametrize("value", [[], *reversed(CASES)] if "LATER" in os.environ else CASES, ids=repr)
def test_takes(value): pass
"""
NODE_TESTS = """
import {describe, it} from 'node:test'
for (const suite of process.env.SUITES.split(' '))
  describe(suite, () => { it('works', () => {}); it(`logs in with ${process.env.API_TOKEN}`, () => {}) })
it(`expires at ${new Date().toISOString()}`, () => {})
"""
QUICK = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONDONTWRITEBYTECODE": "1"}
HERE = {"POSTGRES_PASSWORD": "postgres", "DATABASE_URL": "pg://app:made-up-1@db", "API_TOKEN": "made-up-2"}
THERE = {"DATABASE_URL": "sqlite://", "API_TOKEN": "none", "LATER": "1"}


def node(flags=""):
    return f"{shlex.quote(tool('node'))} --test {flags}"


def node_with_results(check_id):
    command = node("--test-reporter=junit --test-reporter-destination=node.xml")
    return {"id": check_id, "command": f"{command} | cat", "results": "node.xml"}


def errors(run):
    return {result["id"]: result["error"] for result in run.report["results"] if not result["passed"]}


@pytest.mark.parametrize("engine", RUNTIMES)
def test_pytest(tmp_path, engine):
    # The second check reads what the first printed, and so knows the tests by their printed names.
    checks = [
        {"id": "xml", "command": f"{PYTEST} -v --junitxml=r.xml $FLAGS | tee log", "results": "r.xml"},
        {"id": "printed", "kind": "test", "command": "cat log"},
    ]
    files = {"test_postgres.py": PYTHON_TESTS, "test_mail.py": "def test_sends(): pass"}
    bench = Bench(tmp_path, engine, checks, files, baseline="known")
    bench.run("--update-baseline", env=HERE | QUICK)
    known = (bench.project / "known").read_text()
    assert known.splitlines()[1:] == [
        "printed\ttest-printed\ttest_mail.py::test_sends\t1",
        "printed\ttest-printed\ttest_postgres.py::test_takes\t3",
        "xml\ttest\ttest_mail.test_sends\t1",
        "xml\ttest\ttest_postgres.test_takes\t3",
    ]
    assert errors(bench.run(env=THERE | QUICK)) == {}

    for broken, flags in [("import no_such_module", ""), ("def test_sends(): assert 0", "-x")]:
        write_files(bench.project, {"test_mail.py": broken})
        assert bench.run("--update-baseline", env=HERE | QUICK | {"FLAGS": flags}).status == 1
        assert (bench.project / "known").read_text() == known

    (bench.project / "test_mail.py").unlink()
    assert errors(bench.run(env=THERE | QUICK)) == {
        "xml": "known tests are gone: test_mail.test_sends",
        "printed": "known tests are gone: test_mail.py::test_sends",
    }


@pytest.mark.parametrize("engine", RUNTIMES)
def test_node(tmp_path, engine):
    checks = [node_with_results("xml"), {"id": "printed", "command": node()}]
    bench = Bench(tmp_path, engine, checks, {"a.test.mjs": NODE_TESTS, "b.test.mjs": "// later"}, baseline="known")
    run = bench.run("--update-baseline", env=HERE | {"SUITES": "refund mail"})
    assert [result["tests"]["passed"] for result in run.report["results"]] == [5, 5]
    assert "made-up" not in (bench.project / "known").read_text()
    assert errors(bench.run(env=THERE | {"SUITES": "mail refund"})) == {}
    gone = "known tests are gone: refund.logs in with ***, refund.works"
    assert errors(bench.run(env=THERE | {"SUITES": "mail cart"})) == {"xml": gone, "printed": gone}
