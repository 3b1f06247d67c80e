"""What Python programs may rely on."""

import importlib

import pytest

from support.tools import call, write_files
from verifygen import api

RELEASED = {
    "verifygen.spec": "CheckSpec Diagnostic Spec SpecError default_timeout load_spec",
    "verifygen.runner": "verify run_recorded list_selected",
    "verifygen.plan.lower": "load_plan",
    "verifygen.targets.exporting": "load_export write_export stale_files",
    "verifygen.intake_plugin": "GenericExporter",
}
SPEC = "checks: [{id: there, type: files_exist, paths: [README.md]}, {id: runs, command: 'exit 3'}]"


@pytest.mark.parametrize("module", RELEASED)
def test_released_imports_work(module):
    assert [name for name in RELEASED[module].split() if not hasattr(importlib.import_module(module), name)] == []


def test_load_export_and_verify(tmp_path, capfd):
    write_files(tmp_path, {"acceptance.yaml": SPEC, "README.md": ""})
    assert [check.id for check in api.load(tmp_path).checks] == ["there", "runs"]
    (script,) = api.export(str(tmp_path), "sh", tmp_path)
    assert call([script], cwd=tmp_path).returncode == 1
    report = api.verify(tmp_path, api.Options(project=str(tmp_path)), record=False)
    assert [entry["status"] for entry in report["checks"]] == ["pass", "fail"]
    assert capfd.readouterr().out == ""


def test_a_bad_spec_raises(tmp_path):
    write_files(tmp_path, {"acceptance.yaml": "checks: [{id: a}]"})
    with pytest.raises(api.SpecError, match="needs"):
        api.load(tmp_path)
