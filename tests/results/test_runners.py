"""The JUnit files of real runners. recordings/README.md says what their projects held."""

from pathlib import Path

import pytest

from support.engines import SCRIPTS, Bench

FILES = {path.stem: path.read_bytes() for path in sorted(Path(__file__).with_name("recordings").glob("*.xml"))}

# How many passed, how many were skipped, and the name of the one that failed.
EXPECTED = {
    "bun": (2, 2, "cart.test.js.totals up"),
    "catch2": (2, 2, "c3.global.totals up"),
    "ctest": (2, 2, "totals_up"),
    "deno": (2, 1, "./cart_test.js.totals up"),
    "googletest": (2, 2, "Fail.TotalsUp"),
    "jest": (3, 1, "totals up"),  # jest-junit writes a `todo` as a pass
    "mocha": (2, 1, "cart.totals up"),
    "node": (2, 2, "cart.totals up"),
    "playwright": (3, 2, "cart.spec.js.totals up"),
    "pytest": (3, 2, "test_cart.test_totals_up"),
    "surefire": (3, 1, "CartTest.totalsUp"),
    "vitest": (3, 2, "cart.test.js.totals up"),
}


@pytest.mark.parametrize("engine", SCRIPTS)
def test_each_runner_is_counted(tmp_path, engine):
    checks = [{"id": name, "command": f"cp {name} {name}.xml", "results": f"{name}.xml"} for name in FILES]
    run = Bench(tmp_path, engine, checks, FILES).run()
    assert {name: run.result(name)["tests"] for name in FILES} == {
        name: {"passed": passed, "failed": 1, "skipped": skipped, "failing": [failing]}
        for name, (passed, skipped, failing) in EXPECTED.items()
    }
