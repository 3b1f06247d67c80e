"""An item of `patterns` may be {pattern, hint}."""

import json

import pytest
from jsonschema import Draft7Validator

from support.engines import SCRIPTS, Bench, without_durations
from support.tools import write_files
from verifygen.lint import lint
from verifygen.spec.schema import json_schema

HINT = "Write <b>'backend'</b> & 100%: \\1 {pattern} $(é)"
WORDS = [{"pattern": ["back-end", "back end"], "hint": HINT}, {"pattern": "e-mail", "hint": "Write email"}, "very"]
CHECKS = [
    {"id": "words", "type": "pattern_absent", "glob": "*.md", "patterns": WORDS},
    {"id": "all", "type": "pattern_present", "glob": "*.md", "patterns": {"pattern": "MIT", "hint": "Add\n it.\n"}},
    {"id": "any", "type": "pattern_present", "glob": "*", "match": "any", "patterns": {"pattern": "MIT", "hint": "0"}},
    {"id": "names", "type": "files_absent", "glob": "*", "path_patterns": {"pattern": "^a", "hint": "Rename it"}},
]
FILES = {"a.md": "a very\nback-end\nback end\n"}


def test_every_runtime_shows_the_hints_of_the_patterns_that_failed(tmp_path):
    runs = [Bench(tmp_path / engine, engine, CHECKS, FILES).run(env={"GITHUB_ACTIONS": "true"}) for engine in SCRIPTS]
    for run in runs:
        assert without_durations(run.report) == without_durations(runs[0].report)
        assert [finding["hint"] for finding in run.result("words")["findings"]] == [None, HINT, HINT]
        assert [entry["error"] for entry in run.report["checks"][1:]] == [
            "Pattern 'MIT' not found in a.md: Add it.",
            "Pattern 'MIT' not found in any file: 0",
            "a.md has a path that matches '^a': Rename it",
        ]
        assert f"Forbidden pattern found: back-end\nHint: {HINT}\n  a.md:2\n" in run.stderr + run.stdout
        assert f"found in a.md:2: {HINT.replace('%', '%25')}\n" in run.stderr + run.stdout
        assert "Write email" not in run.stderr + run.stdout


@pytest.mark.parametrize("output_format", ["terminal", "junit", "markdown", "html", "tap", "sarif"])
def test_every_format_shows_them(run, report, project, output_format):
    write_files(project, {"a.md": "e-mail"})
    assert "Write email" in report(run(CHECKS[:1]), output_format=output_format)[1]


@pytest.mark.parametrize(
    ("item", "said"),
    [
        ("{hint: b}", 'this item has no "pattern"'),
        ("{patern: a, hint: b}", 'did you mean "pattern"?'),
        ("{pattern: '(', hint: b}", "invalid regex"),
        ("{pattern: a, hint: [b]}", '"hint" takes text here'),
        ("{pattern: a, hint: this, not that}", "a comma ends a value"),
        ("{3}", "put the whole value in single quotes"),
        ("pattern: see #\\d+", "cut-by-comment"),
    ],
)
def test_a_faulty_item(tmp_path, item, said):
    spec = f"checks:\n- type: pattern_absent\n  glob: a\n  patterns:\n  - {item}\n"
    (found,) = lint(write_files(tmp_path, {"acceptance.yaml": spec}))
    assert said in str(found) and ":5:" in str(found)


def test_the_schema_takes_them_where_the_loader_does(tmp_path):
    validator = Draft7Validator(json_schema())
    for key in ("patterns", "allow"):
        for item in (*WORDS, {"pattern": "a"}, {"hint": "b"}, {"pattern": ""}, {"pattern": "a", "to": 1}):
            spec = {"checks": [{**CHECKS[0], key: ["c", item]}]}
            is_clean = not lint(write_files(tmp_path, {"acceptance.yaml": json.dumps(spec)}))
            assert validator.is_valid(spec) == is_clean, spec
