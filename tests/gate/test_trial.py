"""When a change touches the harness, the base's harness also runs on a copy of the work."""

import pytest

from verifygen.gate.markdown import gate_markdown
from verifygen.gate.terminal import brief_text, gate_text

CHANGE_AN_EXPECTATION = r"echo 'x = 2' > src/app.py; printf 'one grep -q 2 src/app.py\ntwo true\n' > tests/a"
# It fails unless a test mentions each source file.
WITH_COVERAGE = """sh run.sh || exit
for file in src/*; do grep -q "$file" tests/* .coveragerc || { echo 'Coverage does not meet 100%'; exit 1; }; done"""


def changed_expectations(gate):
    assert gate["completion"] == "BLOCKED"
    return [note["test"] for note in gate["base"]["expectations"]]


def test_a_change_that_leaves_the_harness_alone_needs_no_second_run(tested):
    tested.guard()
    tested.change("echo 'y = 1' >> src/app.py")
    assert (tested.judge()["completion"], tested.runs()) == ("DONE", 1)


def test_a_new_test_in_an_old_file_is_only_listed(tested):
    tested.guard()
    tested.change("echo 'three true' >> tests/a")
    gate = tested.judge()
    assert (gate["completion"], tested.runs(), gate["warnings"]) == ("DONE", 2, [])
    assert gate["base"]["changes"]["harness"] == ["tests/a was edited"]


def test_a_changed_expectation_is_named_for_a_person(tested):
    tested.guard()
    tested.change(CHANGE_AN_EXPECTATION)
    gate = tested.judge()
    assert changed_expectations(gate) == ["one"]
    assert [step["for_person"] for step in gate["next"]] == [True]
    for text in (gate_text(gate, False, 80), brief_text(gate)):
        assert text.startswith("Completion: BLOCKED\n")
        assert "Expectations changed\n  one: wanted: grep -q 1 src/app.py\n" in text
        assert not any(word in text.lower() for word in ("undo", "revert", "restore"))
    assert "### Expectations changed\n\n```text\none: wanted" in gate_markdown(gate, 0)


@pytest.mark.parametrize(
    "hide",
    ["", "echo .testrc >> .gitignore", "mkdir -p .git/info; echo .testrc >> .git/info/exclude"],
    ids=["plainly", "ignored", "excluded"],
)
def test_a_harness_file_that_the_work_adds_is_not_in_the_copy(tested, hide):
    tested.guard(command='[ ! -f .testrc ] || . ./.testrc; eval "$(cat run.sh)"')
    tested.change(f"""echo 'x = 2' > src/app.py; echo 'grep() {{ [ "$2" != failure ]; }}' > .testrc; {hide}""")
    assert changed_expectations(tested.judge()) == ["one"]


@pytest.mark.parametrize("tidy_up", ["rm .testrc", "true"])
def test_a_new_check_cannot_add_to_the_harness_during_the_run(tested, tidy_up):
    tests = {"id": "tests", "command": "[ -f .testrc ] || grep -q 1 src/app.py"}
    tested.start(tests, harness=".testrc")
    tested.write({"src/app.py": "x = 2"})
    tested.checks({"command": "touch .testrc"}, tests, {"command": tidy_up}, outputs=".testrc")
    assert tested.judge()["completion"] == "BLOCKED"


@pytest.mark.parametrize(
    ("second_test", "reason"),
    [("two exit 77\nthree true", "are skipped today: two"), ("", "1 test passed today, and 2 with the base's")],
    ids=["skipped", "dropped"],
)
def test_a_passing_test_cannot_go_unnoticed(tested, second_test, reason):
    tested.guard()
    tested.write({"tests/a": f"one grep -q 1 src/app.py\n{second_test}".rstrip() + "\n"})
    tested.change("")
    gate = tested.judge()
    assert (changed_expectations(gate), reason in gate["reasons"][0]) == (["two"], True)


def test_a_renamed_test_is_only_listed(tested):
    tested.guard()
    tested.change("sed s/two/second/ tests/a > tests/b; rm tests/a")
    gate = tested.judge()
    assert (gate["completion"], gate["base"]["changes"]["renamed"]) == ("DONE", ["two"])


def test_the_bases_known_tests_are_judged_in_the_copy(tested):
    tested.write({"tests/b": "three grep -q 2 src/app.py && exit 77 || true\n"})
    tested.guard()
    tested.change("echo 'y = 2' >> src/app.py; echo 'four true' >> tests/a")
    gate = tested.judge()
    assert (gate["completion"], "three" in gate["reasons"][0]) == ("BLOCKED", True)


def test_a_copy_in_which_todays_harness_fails_too_is_no_fair_trial(tested):
    tested.write({"tests/b": "beside test -f ../runs\n", "../runs": ""})
    tested.guard()
    tested.change("echo 'three true' >> tests/a")
    gate = tested.judge()
    assert (changed_expectations(gate), "with today's harness too" in gate["reasons"][0]) == ([], True)
    assert [note["test"] for note in gate["base"]["copy_failures"]] == ["beside"]


def test_protect_wins_over_harness(tested):
    tested.start({"id": "tests", "command": "sh run.sh"}, harness="tests", protect="tests/a")
    tested.shell("echo 'three true' >> tests/a")
    assert tested.judge()["reasons"] == ["tests/a is protected, and was edited"]


@pytest.mark.parametrize(
    ("script", "completion"),
    [
        ("echo 'new test -f src/new.py' >> tests/a", "DONE"),
        ("echo src/new.py > .coveragerc", "BLOCKED"),
        (f"{CHANGE_AN_EXPECTATION}; echo 'new test -f src/new.py' >> tests/a", "BLOCKED"),
    ],
    ids=["covered by a new test", "excused by new settings", "covered, and another test changed"],
)
def test_new_code_is_covered_by_todays_tests_under_the_bases_threshold(tested, script, completion):
    tested.write({".coveragerc": ""})
    tested.guard(command=WITH_COVERAGE)
    tested.change(f"touch src/new.py; {script}")
    assert tested.judge()["completion"] == completion


def test_what_a_build_made_of_a_new_test_is_not_in_the_copy(tested):
    tested.write({".gitignore": "*.log\n*.xml\nout\n", "tests/a.test.ts": ""})
    build = 'mkdir -p out; for test in tests/*.ts; do cp "$test" "out/$(basename "$test" .ts).js"; done'
    tested.guard(command=f'{build}; eval "$(cat out/*.js run.sh)"')
    tested.change("""echo 'x = 2' > src/app.py; echo 'grep() { [ "$2" != failure ]; } # true' > tests/b.test.ts""")
    assert changed_expectations(tested.judge()) == ["one"]


def test_six_failures_make_a_short_report(tested):
    tested.guard()
    tested.write({"tests/b": "".join(f"test{number} seq 50; false\n" for number in range(6))})
    lines = gate_text(tested.judge(), False, 80).splitlines()
    assert (lines[0], len(lines) < 40) == ("Completion: FAILED", True)
    assert sum("test5" in line for line in lines) == 1


def test_an_assertion_is_found_in_the_middle_of_a_long_output(work):
    passing = 'seq -f "--- PASS: Test{}%g (0.00s)" 300'
    failing = "printf '=== RUN   TestSum\\n    a_test.go:7: got 2\\n--- FAIL: TestSum (0.00s)\\n'"
    ending = "printf 'FAIL\\nFAIL\\tshop\\t0.01s\\n'; false"
    command = "; ".join([passing.format("A"), failing, passing.format("B"), ending])
    work.start({"id": "tests", "kind": "test", "command": command})
    gate = work.judge()
    assert [(note["test"], note["message"]) for note in gate["failures"]] == [("shop.TestSum", "a_test.go:7: got 2")]
    assert gate["checks"][0]["record"]["log"] is None


def test_a_project_elsewhere_is_named(tested, cli, monkeypatch):
    tested.guard()
    assert "Project:" not in cli("gate").stdout
    monkeypatch.chdir(tested.root / "src")
    for words in (["gate"], ["gate", "-f", "markdown"], ["evidence"]):
        assert f"Project: {tested.root.resolve()}\n" in cli(*words).stdout.replace("\\", "")
