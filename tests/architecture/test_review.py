"""What a reviewer of a generated verifier gets to read."""

import difflib

import pytest

from support.engines import RUNTIMES, Bench


def forbid(check_id, pattern):
    return {"id": check_id, "type": "pattern_absent", "glob": "**/*.py", "patterns": [pattern]}


def exported(folder, engine, *checks):
    folder.mkdir()
    return Bench(folder, engine, list(checks)).script.read_text()


@pytest.mark.parametrize("engine", RUNTIMES)
def test_the_checks_come_first_as_typed(tmp_path, engine):
    text = exported(tmp_path / "a", engine, forbid("one", r"api_key\s*="), forbid("two", r"TODO-\d+"))
    first_section = text[: text.index("# ======== 2")]
    assert r"api_key\s*=" in first_section and r"TODO-\d+" in first_section
    assert first_section.count("\n") < 50
    assert "routes" not in first_section


@pytest.mark.parametrize("engine", RUNTIMES)
def test_one_edit_is_a_small_diff(tmp_path, engine):
    old = exported(tmp_path / "a", engine, forbid("one", r"api_key\s*="), forbid("two", r"TODO-\d+"))
    new = exported(tmp_path / "b", engine, forbid("one", r"api_key\s*="), forbid("two", r"FIXME-\d+"))
    diff = difflib.unified_diff(old.splitlines(), new.splitlines(), n=0)
    assert 0 < sum(line[0] in "+-" for line in list(diff)[2:]) <= 20
