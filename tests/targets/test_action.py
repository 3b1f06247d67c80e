"""The composite action's steps, fed as action.yml feeds them."""

import json
import sys

import pytest

from support.tools import git, write_files
from targets.actions import commands_in, expand, load
from targets.sites import BAD, GOOD, IDS, OLD_JUNIT, REPOSITORY, Site, assert_valid, checks_that_ran, junit_statuses

PATH = REPOSITORY / "action/action.yml"
ACTION = load(PATH)
REPORT = "intake-verify-report.xml"


def run_step(site, step_id, context):
    """Returns how it ended, and its outputs."""
    (step,) = (each for each in ACTION["runs"]["steps"] if each.get("id") == step_id)
    output = site.folder / "output"
    output.write_text("")
    runner = {"GITHUB_ACTIONS": "true", "GITHUB_ACTION_PATH": PATH.parent, "GITHUB_OUTPUT": output}
    runner |= {"GITHUB_STEP_SUMMARY": site.folder / "summary", "RUNNER_TEMP": site.temporary}
    variables = {name: expand(value, context) for name, value in step["env"].items()}
    done = site.call("sh", "-ec", step["run"], **runner, **variables)
    return done, dict(line.split("=", 1) for line in output.read_text().splitlines())


def run_action(site, given=None, installed=None):
    inputs = {name: field.get("default") for name, field in ACTION["inputs"].items()}
    inputs |= {"spec-dir": site.spec, **(given or {})}
    context = {f"inputs.{name}": value for name, value in inputs.items()}
    installed = installed or {"python": sys.executable, "libraries": ""}
    context |= {f"steps.install.outputs.{name}": value for name, value in installed.items()}
    done, outputs = run_step(site, "verify", context)
    assert list(outputs) == list(ACTION["outputs"])
    return done, list(outputs.values())


def test_it_is_valid_and_no_input_is_pasted_into_a_script():
    assert_valid("github-actions", PATH)
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])


@pytest.mark.parametrize(("files", "status", "counts"), [(GOOD, "pass", ["5", "0"]), (BAD, "fail", ["0", "5"])])
def test_the_defaults(tmp_path, files, status, counts):
    site = Site(tmp_path, files={**files, "click.py": "raise SystemExit(0)", "json.py": "raise SystemExit(0)"})
    done, outputs = run_action(site)
    assert (done.returncode, outputs) == (status == "fail", [status, "5", *counts, REPORT]), done.stderr
    assert junit_statuses(site.project / REPORT) == dict.fromkeys(IDS, status)
    annotations = [line for line in commands_in(done.stdout + done.stderr) if "file=src/a.py,line=2" in line]
    assert len(annotations) == (status == "fail")
    assert not (site.project / ".verifygen").exists()


def test_the_inputs(tmp_path):
    site = Site(tmp_path)
    write_files(site.project / "other folder", BAD)
    report = "new/$(touch ran) it's.json"
    given = {"project-dir": "other folder", "report-format": "json", "report-output": report, "tags": "quick,safety"}
    assert run_action(site, given)[1] == ["fail", "5", "0", "2", report]
    assert run_action(site, {**given, "fail-fast": "true"})[1] == ["fail", "5", "0", "1", report]
    assert checks_that_ran(site.project / report) == ["command"]
    assert json.loads((site.project / report).read_bytes())["exit_code"] == 1
    assert not (site.project / "ran").exists()


@pytest.mark.parametrize(
    "given",
    [
        {"spec-dir": ""},
        {"spec-dir": "--help"},
        {"project-dir": "nowhere"},
        {"tags": "nope"},
        {"fail-fast": "maybe"},
        {"report-format": "pdf"},
        {"base": "nowhere"},
        {"prove": "true"},
        {"base": "HEAD", "prove": "maybe"},
        {"base": "HEAD", "tags": "quick"},
    ],
    ids=str,
)
def test_a_bad_input_is_an_error_and_leaves_no_earlier_report(tmp_path, given):
    site = Site(tmp_path, files={**GOOD, REPORT: OLD_JUNIT})
    done, outputs = run_action(site, given)
    assert (done.returncode, outputs) == (2, ["error", "0", "0", "0", ""])
    assert "Traceback" not in done.stderr
    assert not (site.project / REPORT).exists()


def test_a_reports_name_cannot_set_an_output(tmp_path):
    done, outputs = run_action(Site(tmp_path, files=BAD), {"report-output": "a\nresult=pass"})
    assert (done.returncode, outputs[0]) == (2, "error")


def test_a_base_holds_the_change_to_its_rules(tmp_path):
    site = Site(tmp_path, files={**GOOD, ".gitignore": REPORT})
    site.spec = site.spec.rename(site.project / "spec")
    for step in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "base"]):
        git(site.project, *step)
    assert run_action(site, {"base": "HEAD"})[1] == ["pass", "5", "5", "0", REPORT]

    write_files(site.project, {"src/a.orig": ""})
    site.write_spec("checks: [{id: easy, command: 'true'}]")
    assert run_action(site)[1][0] == "pass"
    done, outputs = run_action(site, {"base": "HEAD"})
    assert (done.returncode, outputs) == (1, ["fail", "1", "1", "0", REPORT])
    assert junit_statuses(site.project / REPORT) == {"easy": "pass"}
    for text in (done.stdout, (site.folder / "summary").read_text()):
        assert ("BLOCKED" in text, "absent" in text) == (True, True)


def test_a_fix_is_asked_for_proof(tmp_path):
    site = Site(tmp_path, files={"test.sh": "true", "app": "1", ".gitignore": REPORT})
    site.spec = site.spec.rename(site.project / "spec")
    site.write_spec("harness: test.sh\nchecks: [{id: tests, command: sh test.sh}]")
    for step in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "base"]):
        git(site.project, *step)
    write_files(site.project, {"app": "2"})
    assert run_action(site, {"base": "HEAD", "prove": "true"})[1][0] == "fail"
    write_files(site.project, {"test.sh": "grep -q 2 app"})
    assert run_action(site, {"base": "HEAD", "prove": "true"})[1][0] == "pass"
    assert "### Proved by" in (site.folder / "summary").read_text()


@pytest.mark.parametrize("needs_libraries", [True, False])
def test_a_python_that_cannot_find_its_library_gets_it_and_no_other_does(tmp_path, needs_libraries):
    site = Site(tmp_path, [{"id": "a", "command": 'printf %s "${LD_LIBRARY_PATH-}" >seen'}])
    libraries = f"{tmp_path}/cache/lib" if needs_libraries else ""
    # It stands in for venv and pip too, as installing needs the network.
    python = f"""#!/bin/sh
        [ "${{LD_LIBRARY_PATH-}}" = '{libraries}' ] || exit 127
        case $3 in venv) mkdir "$4/bin" && cp "$0" "$4/bin/" ;; pip) ;; *) exec '{sys.executable}' "$@" ;; esac
    """
    path = write_files(tmp_path, {"cache/bin/python": python}) / "cache/bin/python"
    path.chmod(0o755)
    _, installed = run_step(site, "install", {"steps.python.outputs.python-path": path})
    assert run_action(site, installed=installed)[1][0] == "pass"
    assert (site.project / "seen").read_text() == libraries
