"""A baseline that the last release with format 1 wrote for PROJECT, and the verdicts that this release gave with it."""

import re
from pathlib import Path

import pytest
import yaml

from files.repositories import on_runtimes, on_scripts
from support.engines import Bench
from support.tools import write_files

STORED = Path(__file__).with_name("format-1")


def junit(*names, suite="cart"):
    cases = "".join(f'<testcase classname="shop" name="{name}"/>' for name in names)
    return f'<testsuite name="{suite}">{cases}</testsuite>'


TESTS = ("test_adds[1]", "test_adds[2]", "test_empty")
PROJECT = {
    "src/año.py": "# MIT\nprint(1)\n  print(1)\r\nprint('é')\n",
    "app.js": "try {\n  warm()\n} catch {}\n",
    "old 1%.key": "",
    "recorded.xml": junit(*TESTS),
    "smoke.txt": "===== 12 passed in 0.1s =====\n",
}
# Each is a change to the project, where None removes a file, and the checks that then failed.
CHANGES = {
    "none": ({}, []),
    "within the limits of format 1": (
        {
            "src/año.py": "\nprint('é')\n# MIT\n\tprint(1)\n",
            "app.js": "try {\n  charge()\n} catch {}\n",
            "recorded.xml": junit(*TESTS, "test_new", suite="renamed"),
        },
        [],
    ),
    "more of each": (
        {
            "src/año.py": "print(1)\nprint(1)\nprint(1)\n",
            "app.js": "try { warm() } catch {}\n",
            "new.key": "",
            "recorded.xml": junit(*TESTS[1:]),
            "smoke.txt": "===== 11 passed in 0.1s =====\n",
        },
        ["no-print", "swallowed", "header", "no-keys", "unit", "smoke"],
    ),
    "moves": (
        {
            "src/año.py": None,
            "src/year.py": PROJECT["src/año.py"],
            "recorded.xml": junit("test_adds[1]", "test_adds[3]", "test_empty"),
        },
        ["no-print", "header", "unit"],
    ),
}


def with_stored_baseline(folder, engine):
    files = {**PROJECT, "verify.baseline": (STORED / "verify.baseline").read_bytes()}
    return Bench(folder, engine, files=files, **yaml.safe_load((STORED / "acceptance.yaml").read_text()))


def apply(change, project):
    write_files(project, {path: text for path, text in change.items() if text is not None})
    for path in (path for path, text in change.items() if text is None):
        (project / path).unlink()


def failed(run):
    return [check_id for check_id, status in run.statuses.items() if status != "pass"]


@on_runtimes
@pytest.mark.parametrize("name", CHANGES)
def test_it_gives_the_verdicts_that_it_gave_also_after_an_update_of_other_checks(tmp_path, engine, name):
    change, failures = CHANGES[name]
    bench = with_stored_baseline(tmp_path, engine)
    assert bench.run("--update-baseline", "--only", "no-keys").status == 0
    apply(change, bench.project)
    assert failed(bench.run()) == failed(bench.run("--baseline", STORED / "verify.baseline")) == failures


@on_scripts
def test_an_update_gives_what_a_first_one_would(tmp_path, engine):
    bench = with_stored_baseline(tmp_path, engine)
    baseline = bench.project / "verify.baseline"
    update = bench.run("--update-baseline")
    # Only the keys that format 2 makes in another way are told as changes.
    assert (update.status, re.findall(r"  (\S+): \d+ added", update.stderr)) == (0, ["swallowed", "unit"])
    updated = baseline.read_bytes()
    baseline.unlink()
    bench.run("--update-baseline")
    assert updated == baseline.read_bytes()
