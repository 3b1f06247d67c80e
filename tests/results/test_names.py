"""The names by which the baseline knows tests, under every awk."""

from collections import Counter
from xml.sax.saxutils import quoteattr

import pytest

from support.engines import SCRIPTS, Bench

SECRETS = {"API_TOKEN": "tok_4f9(Aq81)zz", "POSTGRES_PASSWORD": "postgres"}

# The class and the title in JUnit, and the stored name.
NAMES = [
    ("pytest", "test_a[args0-x]", "pytest.test_a"),
    ("pytest", "test_a[<R object at 0x7f3401>]", "pytest.test_a"),
    ("pytest", "test_a[1]@database", "pytest.test_a"),
    ("pytest", "test_v1", "pytest.test_v1"),
    ("pytest", "test_v2", "pytest.test_v2"),
    ("shop.Surefire", "takes(Object)[1]", "shop.Surefire.takes"),
    ("shop.Surefire", "takes(Object)[2] java.lang.Object@5ca881b5", "shop.Surefire.takes"),
    ("shop.Surefire", "takes{Object}[3]", "shop.Surefire.takes"),
    ("shop.Surefire", "old[0: fib(0)=0]", "shop.Surefire.old"),
    ("shop.Surefire$Refund", "works", "shop.Surefire$Refund.works"),
    ("shop.Gradle", "works()", "shop.Gradle.works"),
    ("shop.Gradle", "[1] java.lang.Object@5ca881b5", "shop.Gradle.[#]"),
    ("shop.Gradle", "[2] a, b", "shop.Gradle.[#]"),
    ("shop.Gradle", "adds up [a: 1, b: 2, #0]", "shop.Gradle.adds up"),
    ("shop.Gradle", "holds Cart@5ca881b5 whole", "shop.Gradle.holds Cart# whole"),
    ("Shop.XUnit", "Add(a: 1, b: 2)", "Shop.XUnit.Add"),
    ("PHPUnit", 'testAdd with data set "zero"', "PHPUnit.testAdd"),
    ("example.com/shop", "TestAdd/two_words", "example.com/shop.TestAdd"),
    ("js", "parse() throws (always)", "js.parse() throws (always)"),
    ("js", "ends at 2026-01-02T03:04:05.678Z", "js.ends at #T#Z"),
    ("js", "starts Fri Jan 02 2026 03:04:05 GMT+0100 (CET)", "js.starts # # #"),
    ("js", "calls localhost:40123 at 1767323045678", "js.calls localhost# at #"),
    ("js", "finds 123e4567-e89b-12d3-a456-426614174000 in 12ms", "js.finds # in #"),
    ("js", "logs in with tok_4f9(Aq81)zz", "js.logs in with ***"),
    ("cut", "tok_4f9(Aq81)zz(1)", "cut.***"),
    ("test_postgres", "test_postgres[tok_4f9(Aq81)zz]", "test_postgres.test_postgres"),
]


@pytest.mark.parametrize("engine", SCRIPTS)
def test_a_stored_name_has_no_parameter_address_time_or_secret(tmp_path, engine):
    cases = "".join(f"<testcase classname={quoteattr(suite)} name={quoteattr(title)}/>" for suite, title, _ in NAMES)
    checks = [{"id": "a", "command": "cp cases r.xml", "results": "r.xml"}]
    bench = Bench(tmp_path, engine, checks, {"cases": f"<testsuite>{cases}</testsuite>"}, baseline="known")
    bench.run("--update-baseline", env=SECRETS)
    entries = [line.split("\t") for line in (bench.project / "known").read_text().splitlines()[1:]]
    assert {name: int(times) for _, _, name, times in entries} == Counter(name for *_, name in NAMES)

    # On a machine that has none of those secrets, each name is still found, and no test is new.
    run = bench.run()
    assert (run.status, run.report["warnings"]) == (0, [])
