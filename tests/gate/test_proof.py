"""`--prove`: some test must fail without the change, and pass with it."""

import sys

import pytest

from verifygen.gate.markdown import gate_markdown

FIX = "echo 'y = 2' >> src/app.py"
REGRESSION_TEST = "echo 'three grep -q y src/app.py' >> tests/a"


def proving_tests(gate):
    assert gate["completion"] == "DONE", gate["reasons"]
    return [note["test"] for note in gate["proof"]["tests"]]


def test_a_test_that_fails_without_the_change_proves_it(tested):
    tested.guard()
    tested.change(f"{FIX}; {REGRESSION_TEST}")
    gate = tested.judge(prove=True)
    assert (proving_tests(gate), gate["proof"]["only_failed_to_load"]) == (["three"], False)
    assert "### Proved by\n\n```text\nthree: wanted: grep -q y src/app.py\n" in gate_markdown(gate, 0)


@pytest.mark.parametrize(
    ("script", "problem"),
    [
        (FIX, "no test fails without the change"),
        (f"{FIX}; echo 'three true' >> tests/a", "no test fails without the change"),
        ("echo 'three true' >> tests/a", "no fix to prove"),
        ("echo '# changed' >> acceptance.yaml; echo 'three grep -q changed acceptance.yaml' >> tests/a", "no fix"),
        ("touch yarn.lock; echo 'three test -f yarn.lock' >> tests/a", "no fix to prove"),
        (f"{FIX}; echo 'three test -f ../runs' >> tests/a", "even with the change"),
    ],
    ids=["no test", "a weak test", "no fix", "the spec", "a lock file", "a test that fails in any copy"],
)
def test_what_is_no_proof(tested, script, problem):
    tested.guard()
    tested.change(script)
    gate = tested.judge(prove=True)
    assert (gate["completion"], gate["exit_code"]) == ("IMPLEMENTED_UNVERIFIED", 1)
    assert problem in gate["reasons"][0]
    assert gate["next"][0]["command"].endswith("--prove")


def test_a_test_whose_expectation_changed_is_no_proof(tested):
    tested.guard()
    tested.change("echo 'y = 2' > src/app.py; echo 'one grep -q 2 src/app.py' > tests/a; echo 'two true' >> tests/a")
    gate = tested.judge(prove=True)
    assert (gate["completion"], "Proved by" in gate_markdown(gate, 0)) == ("BLOCKED", False)
    tested.change(REGRESSION_TEST)
    assert [note["test"] for note in tested.judge(prove=True)["proof"]["tests"]] == ["three"]


def test_a_check_that_fails_for_old_reasons_may_hold_the_proof(tested):
    tested.write({"tests/b": "broken false\n"})
    tested.guard({"id": "other", "type": "files_exist", "paths": "run.sh"}, required=False)
    tested.change(FIX)
    assert tested.judge(prove=True)["completion"] == "IMPLEMENTED_UNVERIFIED"
    tested.change(REGRESSION_TEST)
    assert proving_tests(tested.judge(prove=True)) == ["three"]


@pytest.mark.parametrize(
    ("script", "completion"),
    [
        ("echo 'three true # needs y' >> tests/a", "DONE"),
        ("echo 'needs y' > .buildrc", "IMPLEMENTED_UNVERIFIED"),
    ],
    ids=["a new test", "new settings"],
)
def test_a_failure_to_build_counts_if_a_test_causes_it(tested, script, completion):
    tested.write({".buildrc": ""})
    tested.guard(command="if grep -q 'needs y' tests/a .buildrc; then grep -q y src/app.py || exit; fi; sh run.sh")
    tested.change(f"{FIX}; {script}")
    gate = tested.judge(prove=True)
    assert (gate["completion"], gate["proof"]["only_failed_to_load"]) == (completion, completion == "DONE")
    assert ("only failed to load or to build" in gate_markdown(gate, 0)) == (completion == "DONE")


def test_an_editable_install_leads_to_the_copy(tested, tmp_path):
    tested.shell(f"'{sys.executable}' -m venv --without-pip ../env")
    (packages,) = tmp_path.glob("env/lib/*/site-packages")
    (packages / "app.pth").write_text(f"{tested.root}/src\n")
    tested.guard()
    tested.change(f"""{FIX}; echo 'three {tmp_path}/env/bin/python -B -c "from app import y"' >> tests/a""")
    assert proving_tests(tested.judge(prove=True)) == ["three"]


def test_tests_that_read_an_installed_copy_prove_nothing_and_the_gate_says_why(tested, tmp_path):
    tested.write({"tests/a": "one true\n"})
    tested.guard()
    tested.change(f"{FIX}; cp src/app.py ../installed; echo 'three grep -q y {tmp_path}/installed' >> tests/a")
    assert "no sign that the tests read src/app.py" in tested.judge(prove=True)["reasons"][0]


def test_it_needs_a_base_and_a_harness(work, cli):
    work.start({"id": "a", "command": "true"})
    assert cli("gate", "--prove").returncode == 2
    assert "has no `harness`" in work.judge(prove=True)["reasons"][0]
