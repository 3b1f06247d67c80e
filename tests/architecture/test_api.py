"""What Python programs may rely on."""

import pytest

from support.tools import call, write_files
from verifygen import api

SPEC = "checks: [{id: there, type: files_exist, paths: [README.md]}, {id: runs, command: 'exit 3'}]"


def test_load_export_and_verify(tmp_path, capfd):
    write_files(tmp_path, {"acceptance.yaml": SPEC, "README.md": ""})
    assert [check.id for check in api.load(tmp_path).checks] == ["there", "runs"]
    (script,) = api.export(str(tmp_path), "sh", tmp_path)
    assert call([script], cwd=tmp_path).returncode == 1
    report = api.verify(tmp_path, api.Options(project=str(tmp_path)), record=False)
    assert [entry["status"] for entry in report["checks"]] == ["pass", "fail"]
    assert capfd.readouterr().out == ""


def test_check_export_names_what_would_change(tmp_path):
    write_files(tmp_path, {"acceptance.yaml": SPEC})
    paths = api.export(tmp_path, ["github"], tmp_path, thin=True, shards=2)
    assert api.check_export(tmp_path, ["github"], tmp_path, thin=True, shards=2) == {}
    changes = api.check_export(tmp_path, ["github"], tmp_path, thin=True, shards=3)
    assert list(changes) == [path for path in paths if path.suffix == ".yml"]


def test_a_bad_spec_raises(tmp_path):
    write_files(tmp_path, {"acceptance.yaml": "checks: [{id: a}]"})
    with pytest.raises(api.SpecError, match="needs"):
        api.load(tmp_path)
