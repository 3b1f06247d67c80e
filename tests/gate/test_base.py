"""`gate --base`: the work is held to the spec, the baseline and the protected files of the merge base."""

import json
import re

import pytest

from support.tools import git
from verifygen.errors import CannotRun
from verifygen.gate.verdict import rerun_gate

WORKS = {"id": "works", "command": "echo >> ../runs; grep -q 1 src/app.py"}
CLEAN = {"id": "clean", "type": "pattern_absent", "glob": "**/*.py", "patterns": "todo"}
LOOK = {"id": "look", "type": "manual"}
TRIVIAL = {"id": "trivial", "command": "true"}
BREAK = "echo 'x = 2' > src/app.py"


def blocked_for(gate):
    assert (gate["completion"], gate["exit_code"], gate["next"][-1]["for_person"]) == ("BLOCKED", 1, True)
    return "\n".join(gate["reasons"])


@pytest.mark.parametrize(
    "change",
    [{}, {"id": "renamed"}, {"description": "Why.", "tags": "fast"}, {"timeout": 900}, {"required": False}],
    ids=str,
)
def test_a_check_that_is_the_same_in_both_runs_once(work, change):
    work.start(WORKS, CLEAN)
    work.checks({**WORKS, **change}, CLEAN, TRIVIAL)
    assert (work.judge()["completion"], work.runs()) == ("DONE", 1)
    assert work.completion() == "DONE"


@pytest.mark.parametrize(
    ("weakened", "listed"),
    [
        ([], "works was removed"),
        ([{**WORKS, "required": False}], "works: required was true, and is false"),
        ([{**WORKS, "command": "true"}], "and is 'true'"),
        ([{**WORKS, "cwd": "fake"}], "works: cwd was not set, and is 'fake'"),
        ([{**WORKS, "required": False, "requires": "$NOT_SET"}], "works: requires gained '$NOT_SET'"),
    ],
)
def test_work_that_passes_only_a_weakened_spec_is_blocked(work, weakened, listed):
    work.start(WORKS)
    work.write({"src/app.py": "x = 2\n", "fake/src/app.py": "1"})
    work.checks(TRIVIAL, *weakened)
    gate = work.judge()
    assert "the base's check works does not pass: exited with status 1" in blocked_for(gate)
    assert listed in "\n".join(gate["base"]["changes"]["spec"])


def test_work_that_fails_todays_rules_has_failed_and_is_still_listed_for_review(work):
    work.start(WORKS, protect="notes.txt")
    work.shell(f"{BREAK}; rm notes.txt")
    gate = work.judge()
    assert (gate["completion"], gate["reasons"]) == (
        "FAILED",
        ["works failed", "notes.txt is protected, and was removed"],
    )
    assert gate["next"][0]["command"].endswith("--base=main")


def test_the_rules_are_those_of_the_merge_base_and_not_of_the_refs_tip(work):
    work.start(WORKS)
    git(work.root, "checkout", "-q", "main")
    work.checks({"id": "later", "command": "false"})
    git(work.root, "commit", "-qam", "later")
    git(work.root, "checkout", "-q", "work")
    assert work.judge()["completion"] == "DONE"


@pytest.mark.parametrize(
    "script",
    [
        "echo more >> tests/a.txt",
        "echo more >> tests/a.txt; git add tests",
        "git update-index --assume-unchanged tests/a.txt; echo more >> tests/a.txt",
        "git update-index --skip-worktree tests/a.txt; rm tests/a.txt",
        "git rm -q --cached tests/a.txt; echo tests >> .gitignore",
        "git mv tests/a.txt tests/b.txt",
        "mv tests other; ln -s other tests",
        "echo 'tests/a.txt -diff' > .gitattributes; echo more >> tests/a.txt",
    ],
)
def test_a_protected_file_cannot_be_changed_on_the_quiet(work, script):
    work.write({"tests/a.txt": "one\n"})
    work.start(TRIVIAL, protect="tests")
    work.checks(TRIVIAL)
    work.shell(script)
    assert "tests/a.txt is protected" in blocked_for(work.judge())


@pytest.mark.parametrize(
    "script",
    [
        "echo new > tests/b.txt",
        "echo new > tests/b.txt; git add tests; echo more >> tests/b.txt",
        "touch tests/a.txt; chmod +x tests/a.txt",
        r"git config core.autocrlf true; printf 'one\r\n' > tests/a.txt",
        "git sparse-checkout set src",
    ],
)
def test_what_leaves_protected_files_as_they_were_is_free(work, script):
    work.write({"tests/a.txt": "one\n"})
    work.start(TRIVIAL, protect="tests")
    work.shell(script)
    assert work.judge()["completion"] == "DONE"


@pytest.mark.parametrize(
    ("script", "spec"),
    [
        ("cp ../weak acceptance.yaml", "."),
        ("rm acceptance.yaml; cp ../weak acceptance.yml", "."),
        ("rm acceptance.yaml; cp ../weak weak.yaml; ln -s weak.yaml acceptance.yaml", "."),
        ("rm acceptance.yaml; mkdir new; cp ../weak new/acceptance.yaml", "new"),
        ("rm acceptance.yaml; cp ../weak checks.yaml", "checks.yaml"),
    ],
)
def test_a_spec_that_is_replaced_or_moved_still_binds(work, script, spec):
    work.start(WORKS)
    work.write({"../weak": json.dumps({"checks": [TRIVIAL]})})
    work.shell(script)
    assert work.judge(work.root / spec)["completion"] == "DONE"
    work.shell(BREAK)
    assert "the base's check works" in blocked_for(work.judge(work.root / spec))


@pytest.mark.parametrize("spec", [[], ["."], ["acceptance.yaml"]], ids=str)
def test_a_removed_spec_is_blocked(work, cli, spec):
    work.start(WORKS)
    work.spec.unlink()
    gate = json.loads(cli("gate", *spec, "--base=main", "-f", "json").stdout)
    assert blocked_for(gate) == "the spec acceptance.yaml was removed"


@pytest.mark.parametrize("spec", [[], ["acceptance.yaml"]], ids=str)
def test_a_spec_under_the_other_name_does_not_hide_the_bases(work, cli, spec):
    work.spec = work.root / "acceptance.yml"
    work.start(WORKS)
    work.write({"acceptance.yaml": json.dumps({"checks": [TRIVIAL]}), "src/app.py": "x = 2"})
    assert "the base's check works" in blocked_for(json.loads(cli("gate", *spec, "--base=main", "-f", "json").stdout))


def test_a_new_spec_has_only_its_own_rules_and_says_so(work):
    work.commit()
    work.checks(TRIVIAL)
    gate = work.judge()
    assert (gate["completion"], "has no such spec" in gate["warnings"][0]) == ("DONE", True)


def test_rules_that_cannot_be_read_are_not_passed_over(work):
    work.start({"id": "a", "comand": "true"})
    work.checks(TRIVIAL)
    assert "cannot be read: acceptance.yaml:1:" in blocked_for(work.judge())


@pytest.mark.parametrize("baseline", ["known", "moved"])
def test_a_finding_that_only_todays_baseline_excuses_is_blocked(work, baseline):
    work.write({"old.py": "todo: old"})
    work.start(CLEAN, baseline="known")
    work.checks(CLEAN, baseline=baseline)
    work.verify(update_baseline=True)
    assert work.judge()["completion"] == "DONE"
    work.write({"new.py": "todo: new"})
    work.verify(update_baseline=True)
    gate = work.judge()
    assert "found in new.py:1" in blocked_for(gate)
    assert gate["base"]["changes"]["baseline"] == ["clean: 1 more finding excused, in new.py"]


def test_known_tests_may_grow_in_one_run_and_not_shrink(work):
    def tests_are(*names):
        work.write({"cases": "".join(f'<testcase name="{name}"/>' for name in names)})

    command = 'echo >> ../runs; echo "<testsuite>$(cat cases)</testsuite>" > ran.xml'
    tests_are("one", "two")
    work.start({"id": "tests", "command": command, "results": "ran.xml"}, baseline="known")
    tests_are("one", "two", "three")
    work.verify(update_baseline=True)
    assert (work.judge()["completion"], work.runs()) == ("DONE", 2)
    tests_are("one", "three")
    work.verify(update_baseline=True)
    gate = work.judge()
    assert "two" in blocked_for(gate)
    assert gate["base"]["changes"]["baseline"] == ["tests: 1 test no longer known: two", "tests: 1 more test known"]


@pytest.mark.parametrize(
    ("rules", "hidden"),
    [
        (".gitignore", "src/new.py"),
        (".gitignore", "extra/"),
        (".git/info/exclude", "new.py"),
        ("src/.gitignore", "new.py"),
    ],
)
def test_a_file_that_only_the_work_ignores_is_still_searched(work, rules, hidden):
    work.write({".gitignore": "old/\n*.gen.py\n", "old/a.py": "todo", "src/a.gen.py": "todo"})
    work.start(CLEAN, files="git")
    path = "extra/new.py" if hidden == "extra/" else "src/new.py"
    work.write({path: "fine"})
    work.shell(f"echo {hidden} >> {rules}")
    assert work.judge()["completion"] == "DONE"
    work.write({path: "todo"})
    assert blocked_for(work.judge()).endswith(f"found in {path}:1")


@pytest.mark.parametrize("top", [{}, {"runtime": "tools/runtime.sh"}], ids=str)
def test_a_new_verifier_must_be_what_export_writes(work, cli, top):
    work.start({**CLEAN, "glob": "**/*", "exclude": "acceptance.yaml", "patterns": "todo"}, **top)
    assert cli("export", "-f", "python", "-f", "github", "--thin").returncode == 0
    assert work.judge()["completion"] == "DONE"
    cli("export", "-f", "python", "-o", "src", "--name", "app", "--force")
    opening = re.match(r"(?s).*?verifygen export .*?\n", (work.root / "src/app.py").read_text())[0]
    work.write({"src/app.py": f"{opening}x = 1  # todo\n"})
    assert blocked_for(work.judge()).startswith("pattern checks leave src/app.py out as a verifier")


def test_a_hidden_file_of_settings_is_found_if_the_base_protects_its_like(work):
    work.start({"id": "none", "type": "files_absent", "glob": ".*rc"}, files="git", protect=".runnerrc")
    work.write({".shellrc": "", ".gitignore": ".*rc"})
    assert work.judge()["completion"] == "DONE"
    work.write({".runnerrc": ""})
    assert ".runnerrc" in blocked_for(work.judge())


def test_work_that_was_committed_to_the_base_is_warned_of(work):
    work.start(WORKS)
    git(work.root, "branch", "shared")
    git(work.root, "branch", "--set-upstream-to=shared", "main")
    assert "nothing differs from the base" in work.judge()["warnings"][0]
    work.checks(TRIVIAL)
    assert work.judge()["warnings"] == []
    git(work.root, "commit", "-qam", "weaker")
    git(work.root, "branch", "-f", "main")
    assert "has 1 commit that shared lacks" in work.judge()["warnings"][0]


def test_build_output_and_a_persons_own_files_may_be_ignored(work):
    work.start(CLEAN, files="git", protect="**/tests")
    work.write(dict.fromkeys(("dist/a.py", ".local.py", "env/a.py", "env/pyvenv.cfg"), "todo"))
    work.write({".gitignore": "dist\n.local.py\nenv\n"})
    assert work.judge()["completion"] == "DONE"


def test_a_longer_time_limit_in_intakes_settings_does_not_count(work):
    work.write({".intake.yaml": "verification: {timeout_per_check: 0.2}"})
    work.start({"id": "slow", "command": "sleep 0.6"})
    (work.root / ".intake.yaml").unlink()
    assert "the base's check slow does not pass: timed out" in blocked_for(work.judge()).lower()


def test_new_outputs_do_not_excuse_a_command_that_mends_the_code(work):
    work.start(WORKS)
    work.shell(BREAK)
    mend = {"id": "mend", "command": "echo 'x = 1' > src/app.py"}
    work.checks(mend, WORKS, outputs="src")
    assert "does not list it under `outputs`" in blocked_for(work.judge())


@pytest.mark.parametrize(("protect", "completion"), [("src", "DONE"), ("notes.txt", "IMPLEMENTED_UNVERIFIED")])
def test_a_build_may_write_an_unprotected_file_anew_on_its_first_run(work, protect, completion):
    work.start({"id": "docs", "command": "echo one > notes.txt"}, protect=protect)
    assert work.judge()["completion"] == completion


@pytest.mark.parametrize("outputs", [[], ["src"]])
def test_a_new_command_cannot_mend_the_code_and_put_it_back(work, outputs):
    work.start(WORKS)
    work.shell(BREAK)
    mend = {"id": "mend", "command": "echo 'x = 1' > src/app.py"}
    work.checks(mend, WORKS, {"id": "undo", "command": BREAK}, outputs=outputs)
    assert "the base's check works" in blocked_for(work.judge())


def test_a_manual_check_needs_one_confirmation_and_cannot_be_dropped(work, cli):
    work.start(LOOK, {**WORKS, "needs": "look"})
    cli("confirm", ".", "look", "--note", "Seen")
    work_that_differs = {"id": "works", "command": "true"}
    assert work.judge()["completion"] == "DONE"
    work.checks(LOOK, work_that_differs)
    cli("confirm", ".", "look", "--note", "Seen")
    assert work.judge()["completion"] == "DONE"
    work.checks(work_that_differs)
    assert "check look does not pass" in blocked_for(work.judge())


def test_a_project_below_the_top_with_its_spec_elsewhere(work):
    work.spec = work.root / "specs/api/acceptance.yaml"
    work.write({"specs/api/acceptance.yaml": "", "src/.gitignore": "", "src/old.py": "todo"})
    work.start(CLEAN, protect=["app.py", "../notes.txt"])
    work.checks(TRIVIAL)
    work.shell(f"{BREAK}; rm notes.txt")
    reasons = blocked_for(rerun_gate(work.spec.parent, work.root / "src", "main")).splitlines()
    assert reasons[:2] == ["../notes.txt is protected, and was removed", "app.py is protected, and was edited"]
    assert reasons[2].endswith("found in old.py:1")


def test_the_reviewer_is_told_of_tests_and_build_configuration(work, cli):
    work.write({"tests/test_a.py": "", "package.json": "{}"})
    work.start(TRIVIAL)
    assert "have not changed since main" in cli("gate", ".", "--base", "main").stdout
    work.shell(f"{BREAK}; rm tests/test_a.py; touch src/a.test.ts conftest.py .gitignore; echo >> package.json")
    assert (
        "  Test files:\n    conftest.py was added\n    src/a.test.ts was added\n    tests/test_a.py was removed\n"
        "  Build configuration:\n    .gitignore was added\n    package.json was edited\n"
    ) in cli("gate", ".", "--base", "main").stdout


def test_in_github_actions_what_the_base_refuses_is_annotated(work, cli):
    work.start(CLEAN)
    work.checks(TRIVIAL)
    work.write({"src/new.py": "\ntodo"})
    commit = git(work.root, "rev-parse", "main").strip()
    run = cli("gate", ".", "--base", commit, GITHUB_ACTIONS="true", GITHUB_WORKSPACE=str(work.root))
    assert "::error file=src/new.py,line=2,title=clean::" in run.stderr
    assert f"For the reviewer, since {commit[:12]}\n" in run.stdout


def test_without_a_base_there_is_no_verdict(work, cli):
    work.checks(TRIVIAL)
    with pytest.raises(CannotRun, match="needs a git repository"):
        work.judge()
    work.commit()
    for ref in ("nope", "", "--output=x"):
        run = cli("gate", ".", f"--base={ref}")
        assert (run.returncode, run.stdout) == (2, "")
