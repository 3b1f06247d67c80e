"""An included file is part of the spec for the gate, for evidence, for --changed and for exported verifiers."""

import json

import pytest

from files.repositories import FIXME, add_submodule, commit, new_repository
from support.tools import git, write_files
from verifygen.gate.verdict import judge_gate, rerun_gate

STRICT = json.dumps({"checks": [{**FIXME, "glob": "*.py"}]})
LAX = STRICT.replace("FIXME", "XXX")


@pytest.fixture
def project(tmp_path, monkeypatch):
    root = new_repository(tmp_path / "project", {"acceptance.yaml": "include: rules/common.yaml", "a.py": "ok"})
    monkeypatch.chdir(root)
    return root


@pytest.mark.parametrize("place", ["a file", "a submodule", "a link to a submodule"])
def test_the_gate_reads_the_bases_version(project, place):
    if place == "a file":
        write_files(project, {"rules/common.yaml": STRICT})
    else:
        add_submodule(project, "rules" if place == "a submodule" else "vendor/rules", {"common.yaml": STRICT})
    if place == "a link to a submodule":
        (project / "rules").symlink_to("vendor/rules")
    commit(project)
    git(project, "checkout", "-qb", "work")
    write_files(project, {"a.py": "fine"})
    assert rerun_gate(project, project, "main")["completion"] == "DONE"
    write_files(project, {"a.py": "FIXME", "rules/common.yaml": LAX})
    gate = rerun_gate(project, project, "main")
    assert gate["completion"] == "BLOCKED"
    assert "fixme: patterns lost 'FIXME'" in gate["base"]["changes"]["spec"]


def test_a_file_that_git_does_not_hold_is_the_same_for_the_base(project):
    write_files(project, {".gitignore": "rules", "rules/common.yaml": STRICT})
    commit(project)
    git(project, "checkout", "-qb", "work")
    write_files(project, {"acceptance.yaml": "checks: [{command: 'true'}]", "a.py": "FIXME"})
    gate = rerun_gate(project, project, "main")
    assert (gate["completion"], [result["id"] for result in gate["base"]["results"]]) == ("BLOCKED", ["fixme"])


def test_evidence_goes_stale_with_a_file_outside_the_project(project):
    write_files(project, {"acceptance.yaml": "include: ../common.yaml", "../common.yaml": LAX})
    assert rerun_gate(project, project)["completion"] == judge_gate(project, project)["completion"] == "DONE"
    write_files(project, {"../common.yaml": STRICT})
    assert judge_gate(project, project)["completion"] != "DONE"
