"""verify.sh with a utility that is missing, fails, is killed, does nothing or is wrong."""

import pytest

from support.engines import Bench
from support.faults import (
    DOOMED_CHECKS,
    DOOMED_FILES,
    FAULTS,
    OLD_REPORT,
    Saboteur,
    assert_refused,
    passes,
    unprivileged,
)
from support.tools import tool

UTILITIES = "awk cat dd find grep ls mkfifo mktemp rm sleep tail tr".split()


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path, "dash-mawk", DOOMED_CHECKS, DOOMED_FILES)


def assert_no_pass(run, fault):
    assert passes(run) == [], fault
    assert run.status == 1 or (run.status, run.report, "verify: " in run.stderr) == (2, None, True), fault


@pytest.mark.parametrize("engine", ["python", "dash-mawk"])
def test_the_doomed_checks_fail_by_themselves(tmp_path, engine):
    run = Bench(tmp_path, engine, DOOMED_CHECKS, DOOMED_FILES).run()
    assert (run.status, set(run.statuses.values()), run.stderr) == (1, {"fail"}, "")


def test_a_missing_utility_is_named(bench):
    for name in UTILITIES:
        bench.report_file.write_text(OLD_REPORT)
        (bench.bin / name).rename(bench.bin / "hidden")
        assert_refused(bench, bench.run(), f"{name} is needed")
        (bench.bin / "hidden").rename(bench.bin / name)


@pytest.mark.parametrize("name", UTILITIES)
def test_a_broken_utility_gives_no_pass(bench, name):
    saboteur = Saboteur(bench, name)
    for fault, script in FAULTS.items():
        saboteur.spoil(script)
        assert_no_pass(bench.run(), fault)
        assert saboteur.count()


@pytest.mark.parametrize("name", ["awk", "cat", "dd", "find", "grep", "tr"])
def test_one_killed_call_gives_no_pass(bench, name):
    saboteur = Saboteur(bench, name)
    flags = ["--only=large", "--only=linked", "--only=contradicted"]
    bench.run(*flags)
    calls = saboteur.count()
    assert calls > 1
    for number in range(1, calls + 1):
        saboteur.spoil(FAULTS["is killed"], number)
        assert_no_pass(bench.run(*flags), number)


@pytest.mark.parametrize("name", ["awk", "dd", "grep", "tr"])
def test_a_silent_utility_hides_no_contradiction(bench, name):
    Saboteur(bench, name).spoil(FAULTS["says nothing"])
    assert_no_pass(bench.run("--only=contradicted"), name)


@pytest.mark.parametrize("name", ["setsid", "env"])
def test_a_launcher_that_does_not_launch_gives_no_pass(tmp_path, name):
    bench = Bench(tmp_path, "dash-mawk", [{"id": "no", "command": "exit 3"}])
    (bench.bin / "setsid").symlink_to(tool("setsid"))
    Saboteur(bench, name).spoil(FAULTS["says nothing"])
    assert_refused(bench, bench.run(), "could not run no")


def test_a_folder_that_mktemp_did_not_make_is_not_removed(bench):
    bench.replace_utility("mktemp", 'echo "$TMPDIR"')
    (bench.temporary / "precious").touch()
    assert bench.run().status == 2
    assert [path.name for path in bench.temporary.iterdir()] == ["precious"]


@pytest.mark.parametrize("spoiling", [r"s/$high/$(printf '\303\277')/g", "/$high/d"])
def test_a_tr_that_thinks_in_utf8_is_named(bench, spoiling):
    """That of uutils 0.0.17 writes the byte 255 as U+00FF, and loses a line that is not UTF-8."""
    bench.replace_utility("tr", rf"""high=$(printf '\377'); $real "$@" | sed "{spoiling}" """)
    assert_refused(bench, bench.run("--only=small"), "the tr on PATH does not pass bytes on")


WRONG_GREPS = {
    "reads UTF-8": 'LC_ALL=C.UTF-8 exec $real "$@"',
    "knows no counts": 'shift; exec $real -al "$@"',
    "ignores case": 'exec $real -i "$@"',
    "names every file": 'shift 3; printf "%s\\n" "$@"',
    "names only the last file": 'for last; do :; done; echo "$last"',
}


@pytest.mark.parametrize("fault", WRONG_GREPS)
def test_a_grep_that_is_wrong_about_the_samples_decides_nothing(tmp_path, fault):
    checks = [
        {"id": "filtered", "type": "pattern_absent", "glob": "*", "patterns": [r"clé=\d{3}"]},
        {"id": "proven", "type": "pattern_present", "glob": "*", "patterns": ["Licence"], "case_sensitive": True},
    ]
    bench = Bench(tmp_path, "dash-mawk", checks, {"key": "clé=123\nLICENCE\n", "fine": "." * 2000 + "Licence\n"})
    bench.replace_utility("grep", WRONG_GREPS[fault])
    run = bench.run()
    assert (run.places("filtered"), run.places("proven")) == (["key:1"], ["key"])


@pytest.mark.parametrize("engine", ["dash-mawk", "busybox"])
@pytest.mark.parametrize("locked", ["050", "051"])
def test_one_unreadable_file_among_many_hides_nothing(tmp_path, engine, locked):
    """Of so many files, each half goes to a grep of its own, or under BusyBox all go to awk."""
    files = {f"{number:03}": "a secret\n" if number in (10, 11, 99) else "fine\n" for number in range(120)}
    check = {"id": "many", "type": "pattern_absent", "glob": "*", "patterns": ["secret"]}
    bench = Bench(tmp_path, engine, [check], files)
    (bench.project / locked).chmod(0)
    run = bench.run(prefix=unprivileged())
    assert run.places("many") == ["010:1", "011:1", "099:1"]
    assert f"Cannot read {locked}" in run.result("many")["error"]
