"""The schema and the loader agree."""

import json

import pytest
from jsonschema import Draft7Validator

from support.tools import verifygen
from verifygen.spec import SpecError
from verifygen.spec.ci_settings import CI_SETTINGS
from verifygen.spec.model import CHECK, TOP
from verifygen.spec.schema import json_schema

VALIDATOR = Draft7Validator(json_schema())

SMALLEST = {
    "untyped": {"command": "c"},
    "command": {"type": "Command", "command": "c"},
    "files_exist": {"type": "files_exist", "glob": "g"},
    "for_each": {"type": "files_exist", "for_each": "g", "paths": "p"},
    "files_absent": {"type": "files_absent", "glob": "g"},
    "absent paths": {"type": "files_absent", "paths": "p"},
    "pattern_present": {"type": "pattern_present", "glob": "g", "patterns": "p"},
    "pattern_absent": {"type": "pattern_absent", "paths": "g", "patterns": "p"},
    "manual": {"type": "manual"},
    "manual by kind": {"kind": "manual"},
}
VALUES = [None, "", "{tests}", "Any", "LINT", "No", "/a", "30", "0", 1, 0, -1.5, True, ["or-true"], [None], {"a": "b"}]
# What only the loader can judge: which ids exist, and what a text holds.
BEYOND_SCHEMA = {
    "glob": ("must hold {files}",),
    "include": ("cannot read",),
    "may_skip": ("means nothing without",),
    "needs": ("no check has",),
    "targeted": ("{tests}",),
    "lint_ignore": ("no warning is named",),
}


@pytest.fixture
def disagreement(load):
    def compare(data, key):
        try:
            problems = [found.message for found in load(json.dumps(data)).warnings if found.rule == "unknown-key"]
        except SpecError as error:
            problems = [found.message for found in error.diagnostics if found.severity == "error"]
        beyond = problems and all(any(text in each for text in BEYOND_SCHEMA.get(key, ())) for each in problems)
        return not beyond and VALIDATOR.is_valid(data) == bool(problems)

    return compare


def test_the_command_prints_a_valid_schema():
    schema = json.loads(verifygen("schema", check=True).stdout)
    Draft7Validator.check_schema(schema)
    assert schema["definitions"]["check"]["properties"].keys() == CHECK.keys()


@pytest.mark.parametrize("base", SMALLEST)
def test_every_field_on_every_type(disagreement, base):
    values = VALUES if base in ("untyped", "pattern_present") else [None, "Any", True, ["or-true"]]
    pairs = [(key, value) for key in CHECK for value in values]
    assert [pair for pair in pairs if disagreement({"checks": [SMALLEST[base] | dict([pair])]}, pair[0])] == []


@pytest.mark.parametrize("size", [0, 1.5, -1, "2 kB", "2kib", "1_000", "5M", "kB", "1e3"])
def test_sizes(disagreement, size):
    assert not disagreement({"checks": [{**SMALLEST["files_absent"], "larger_than": size}]}, "")


def test_every_top_level_key(disagreement):
    pairs = [(key, value) for key in TOP for value in VALUES if key not in CI_SETTINGS or value != {"a": "b"}]
    assert [pair for pair in pairs if disagreement({"checks": [{"command": "c"}]} | dict([pair]), pair[0])] == []


@pytest.mark.parametrize("target", CI_SETTINGS)
def test_every_ci_setting(disagreement, target):
    settings = [{key: value} for key in CI_SETTINGS[target] for value in (None, "a", 3, ["a"], {"a": "b"})]
    assert [each for each in settings if disagreement({"checks": [{"command": "c"}], target: each}, "")] == []


@pytest.mark.parametrize("checks", [{}, {"checks": None}, {"checks": []}])
def test_a_spec_that_includes_others_needs_no_checks(disagreement, tmp_path, checks):
    (tmp_path / "other.yaml").write_text("checks: [{command: c}]")
    assert VALIDATOR.is_valid({"include": "other.yaml", **checks}) and not VALIDATOR.is_valid(checks)
    assert not disagreement({"include": "other.yaml", **checks}, "") and not disagreement(checks, "")


def test_an_unknown_key_is_marked_unless_it_starts_with_x():
    assert not VALIDATOR.is_valid({"checks": [{"command": "c", "owner": "me"}]})
    assert VALIDATOR.is_valid({"checks": [{"command": "c", "x-owner": "me"}], "x-shared": [1]})
