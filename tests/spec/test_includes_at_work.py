"""An included file is part of the spec for the gate, for evidence, for --changed and for exported verifiers."""

import json

import pytest

from files.repositories import FIXME, add_submodule, commit, new_repository, on_runtimes, on_scripts
from support.engines import Bench
from support.tools import call, git, verifygen, write_files
from verifygen.gate.verdict import judge_gate, rerun_gate

STRICT = json.dumps({"checks": [{**FIXME, "glob": "*.py"}]})
LAX = STRICT.replace("FIXME", "XXX")


@pytest.fixture
def project(tmp_path, monkeypatch):
    root = new_repository(tmp_path / "project", {"acceptance.yaml": "include: rules/common.yaml", "a.py": "ok"})
    monkeypatch.chdir(root)
    return root


def commit_rules(project, place, text):
    if place == "a file":
        write_files(project, {"rules/common.yaml": text})
    elif place == "a link":
        write_files(project, {"real.yaml": text, "rules/common.yaml": {"link": "../real.yaml"}})
    else:
        add_submodule(project, "rules" if place == "a submodule" else "vendor/rules", {"common.yaml": text})
    if place == "a link to a submodule":
        (project / "rules").symlink_to("vendor/rules")
    commit(project)


@pytest.mark.parametrize("place", ["a file", "a submodule", "a link to a submodule"])
def test_the_gate_reads_the_bases_version(project, place):
    commit_rules(project, place, STRICT)
    git(project, "checkout", "-qb", "work")
    write_files(project, {"a.py": "fine"})
    assert rerun_gate(project, project, "main")["completion"] == "DONE"
    write_files(project, {"a.py": "FIXME", "rules/common.yaml": LAX})
    gate = rerun_gate(project, project, "main")
    assert gate["completion"] == "BLOCKED"
    assert "fixme: patterns lost 'FIXME'" in gate["base"]["changes"]["spec"]


def test_a_way_up_from_a_linked_folder_is_taken_as_on_the_disk(project):
    shared = {"shared/python/common.yaml": "include: ../all.yaml", "shared/all.yaml": STRICT}
    commit(write_files(project, {**shared, "rules": {"link": "shared/python"}}))
    git(project, "checkout", "-qb", "work")
    write_files(project, {"a.py": "FIXME", "shared/all.yaml": LAX})
    assert [result["id"] for result in rerun_gate(project, project, "main")["base"]["results"]] == ["fixme"]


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


@pytest.mark.parametrize("place", ["a file", "a link", "a submodule"])
def test_a_change_to_it_has_every_file_read(project, place):
    write_files(project, {"a.py": "FIXME"})
    commit_rules(project, place, LAX)
    (project / "rules/common.yaml").write_text(STRICT)
    if place == "a submodule":
        commit(project / "rules")
    git(project, "add", ".")
    for flags in (["--changed", "HEAD"], ["--staged"]):
        assert "a.py:1" in verifygen("verify", "--no-record", *flags).stdout, flags


@on_scripts
def test_a_verifier_is_stale_once_it_differs_or_is_gone(tmp_path, engine):
    write_files(tmp_path, {"a.json": "include: b.yaml\n", "b.yaml": STRICT})
    bench = Bench(tmp_path, engine, [], {"a.py": ""}, include="../a.json")
    write_files(tmp_path, {"a.json": "include: b.yaml\r\n"})
    assert bench.run("--locked").status == 0
    assert "will not write a report over" in bench.run("-o", tmp_path / "a.json").stderr
    write_files(tmp_path, {"b.yaml": LAX})
    run = bench.run()
    assert (run.status, run.statuses, run.stderr.count("b.yaml has changed")) == (1, {"fixme": "pass"}, 1)
    (tmp_path / "b.yaml").unlink()
    assert bench.run("--locked").status == 2
    (bench.spec / "acceptance.yaml").unlink()
    assert bench.run("--locked").status == 0


def test_so_is_every_other_target(project):
    write_files(project, {"acceptance.yaml": "include: ../common.yaml", "../common.yaml": STRICT})
    verifygen("export", "-f", "make", "-f", "generic", check=True)
    commands = (["make", "-f", "verify.mk", "verify"], ["sh", "verify.sh"])
    assert [call(command).returncode for command in commands] == [0, 0]
    write_files(project, {"spec/_up/common.yaml": LAX})
    assert [call(command).returncode for command in commands] == [0, 1]
    write_files(project, {"spec/_up/common.yaml": STRICT, "../common.yaml": LAX})
    assert all("../common.yaml has changed" in call(command).stderr for command in commands)
    assert verifygen("export", "-f", "make", "--check").returncode == 1


def test_no_export_replaces_it(project):
    write_files(project, {"acceptance.yaml": "include: spec/acceptance.yaml", "spec/acceptance.yaml": STRICT})
    assert "is the spec itself" in verifygen("export", "-f", "generic", "--force").stderr
    assert (project / "spec/acceptance.yaml").read_text() == STRICT


@on_runtimes
def test_its_timeout_is_a_default_that_the_flag_replaces(tmp_path, engine):
    write_files(tmp_path, {"a.yaml": "timeout: 0.1\nchecks: [{id: theirs, command: sleep 0.5}]"})
    bench = Bench(tmp_path, engine, [{"id": "own", "command": "sleep 0.3"}], include="../a.yaml")
    assert bench.run().statuses == {"theirs": "fail", "own": "pass"}
    assert bench.run("--timeout", "60").status == 0
