"""The examples and tables of docs/spec.md and docs/lint.md hold."""

import json
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from support.manual import blocks, rows
from support.tools import verifygen, write_files
from verifygen.lint import lint
from verifygen.spec.fields import TYPES
from verifygen.spec.model import CHECK, TOP
from verifygen.spec.rules import RULES
from verifygen.spec.schema import json_schema


def findings(tmp_path, checks, files):
    """The paths that each pattern_absent check finds."""
    spec = {"checks": [{"type": "pattern_absent", "allow_empty": True, **check} for check in checks]}
    write_files(tmp_path, {"acceptance.yaml": json.dumps(spec), **{f"project/{k}": v for k, v in files.items()}})
    report = json.loads(verifygen("verify", tmp_path, "-p", tmp_path / "project", "-f", "json", "--no-record").stdout)
    return [{finding["path"] for finding in result["findings"]} for result in report["results"]]


@pytest.mark.parametrize("text", [*blocks("spec.md", "yaml"), *blocks("recipes.md", "yaml")])
def test_each_example_is_clean(marked, text):
    assert marked(text) == []
    Draft7Validator(json_schema()).validate(yaml.safe_load(text))


def test_the_reference_has_every_key_and_type():
    def listed(heading):
        return {name for first, *_ in rows("spec.md", heading) for name in first}

    assert (listed("Key"), listed("Field"), listed("Type")) == (set(TOP), set(CHECK), set(TYPES))


def test_the_table_of_globs(tmp_path):
    table = rows("spec.md", "Glob")
    checks = [{"glob": f"{number}/{glob}", "patterns": "x"} for number, ((glob,), _, _) in enumerate(table)]
    files = {f"{number}/{path}": "x" for number, (_, hits, misses) in enumerate(table) for path in hits + misses}
    assert findings(tmp_path, checks, files) == [{f"{n}/{path}" for path in row[1]} for n, row in enumerate(table)]


def test_the_table_of_patterns(tmp_path):
    table = rows("spec.md", "Pattern")
    checks = [{"glob": f"{number}/*", "patterns": row[0]} for number, row in enumerate(table)]
    files = {f"{n}/{column}": row[column][0].replace("⏎", "\n") for n, row in enumerate(table) for column in (1, 2)}
    assert findings(tmp_path, checks, files) == [{f"{number}/1"} for number in range(len(table))]


def test_every_warning_is_listed():
    assert {name for (name,), *_ in rows("lint.md", "Name")} == {*RULES, "SC3020"}


@pytest.mark.parametrize(("rule", "line"), [(row[0][0], row[1][0]) for row in rows("lint.md", "Name") if row[1]])
def test_each_warnings_example(spec_file, tmp_path, rule, line):
    key = line.partition(":")[0]
    fields = {"type": "pattern_absent", "glob": "a.py", "patterns": "TODO"}
    fields = {"command": {}, "env": {"command": "make"}, "paths": {"type": "files_absent"}}.get(key, fields)
    if rule == "folder-itself":
        fields = {"type": "files_absent"}
    text = "".join(f"    {name}: {value}\n" for name, value in fields.items() if name != key)
    project = write_files(tmp_path, {"a.py": ""}) if rule in ("empty-glob", "self-match") else None
    assert [found.rule for found in lint(spec_file(f"checks:\n  - id: a\n{text}    {line}\n"), project)] == [rule]


def test_the_transcript_and_the_json(spec_file, tmp_path):
    spec_file(blocks("lint.md", "yaml")[0])
    done = verifygen("lint", ".", cwd=tmp_path)
    assert blocks("lint.md", "console") == [f"$ verifygen lint .\n{done.stderr}{done.stdout}"]
    report = json.loads(verifygen("lint", ".", "-f", "json", cwd=tmp_path).stdout)
    page = (Path(__file__).parents[2] / "docs/lint.md").read_text(encoding="utf-8")
    assert [key for key in (*report, *report["diagnostics"][0]) if f"`{key}`" not in page] == []
