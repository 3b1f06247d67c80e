"""Warnings about patterns and globs, with and without a project."""

import json
import re

import pytest
import yaml

from support.tools import git, verifygen, write_files
from verifygen.lint import lint


def with_pattern(pattern, key="patterns"):
    check = {"type": "pattern_absent", "glob": "g", "patterns": "p", key: pattern}
    return yaml.safe_dump({"lint_ignore": "line-anchor", "checks": [check]})


def rules(found):
    return [rule for rule, _ in found]


@pytest.mark.parametrize("pattern", [".*", "a|", "(a|b)?", r"\s*", "^", r"(?m)\s*$", "(?!test)", "(?<!a)", "x{0,3}"])
@pytest.mark.parametrize("key", ["patterns", "allow"])
def test_a_pattern_that_matches_everything(marked, pattern, key):
    assert all(re.search(pattern, text) for text in ("", "test", "a\nb\n"))
    assert rules(marked(with_pattern(pattern, key))) == ["matches-everything"]


@pytest.mark.parametrize(
    ("pattern", "rule"),
    [
        ("$_GET", "matches-nothing"),
        ("(a|x^2)", "matches-nothing"),
        (r"key\\s*=", "double-backslash"),
        (r"\\beval\\b", "double-backslash"),
        (r"console\\.log", "double-backslash"),
        ("/todo/i", "regex-dialect"),
        (r"TODO\|FIXME", "regex-dialect"),
    ],
)
def test_a_pattern_that_misses(marked, pattern, rule):
    assert rules(marked(with_pattern(pattern))) == [rule]


@pytest.mark.parametrize(
    "pattern",
    [
        *(r"\S", ".", r"\A\Z", r"(?m)^\s*$", r"(?s)\A(?!.*licen[cs]e)", r"\b", r"(?m)a$\n^b", "(^|/)a", "(?!a*)"),
        *(r"C:\\Users\\src", r"\\\\server", "/usr/bin/", "/api/users", r"curl.*\|\s*sh", r"\$_GET"),
    ],
)
def test_an_ordinary_pattern_is_quiet(marked, pattern):
    assert marked(with_pattern(pattern)) == []


@pytest.mark.parametrize("pattern", [r"\b(\w+) \1\b", r"(\w)\1{5}", r"(?m)^(.+)\n\1$", r"(\w+\s?)+\w(?!\w)"])
def test_a_pattern_that_is_slow_in_verify_sh(marked, pattern):
    assert rules(marked(with_pattern(pattern))) == ["slow-pattern"]
    assert marked(with_pattern(pattern, "allow")) == []


@pytest.mark.parametrize(
    "pattern", [r"\w+\t", r"(?m)^.{121,}$", r"\n{3}", r"\A(?:[^\n]*\n){500}", r"\w{40}", r"\s+\Z", r"(\w+) = \1;"]
)
def test_a_pattern_with_a_shortcut_is_not_called_slow(marked, pattern):
    assert marked(with_pattern(pattern)) == []


def test_a_comment_that_was_meant_as_pattern(marked):
    spec = "checks:\n  - command: c\n    output_absent: #warn\n    output_present:\n      - "
    assert marked(spec + "see #\\d+") == [("cut-by-comment", "#warn"), ("cut-by-comment", "#\\d+")]
    assert marked(spec.replace("#", "# ") + "see #the log") == []


@pytest.mark.parametrize(
    ("key", "text", "suspect"),
    [
        *(("glob", text, True) for text in ("!tests/**", r"src\*.py", "*.py, *.js", "*.py *.js", "src/**.py")),
        *(("glob", text, True) for text in ("*.{js, ts}", "*.@(js|ts)", "~/a", "a.py ", "*.py,*.js")),
        *(("glob", text, False) for text in ("**/*.{js,ts}", "My Docs/*.md", "app/(auth)/[[]id]/*", "[!a]*", "a/**/*")),
        *(("paths", text, True) for text in (".env, .npmrc", "a.{c,h}", r"src\a.py")),
        *(("paths", text, False) for text in ("app/[id]/page.tsx", "{{name}}/a", "My Docs/a b.md")),
    ],
)
def test_globs_of_other_tools(marked, key, text, suspect):
    found = marked(json.dumps({"checks": [{"type": "files_absent", key: text}]}))
    assert rules(found) == ["glob-dialect"] * suspect


def test_a_spec_that_cannot_fail(marked):
    assert marked("checks: [{command: c, required: no}]") == [("nothing-required", "no")]
    assert marked("checks: [{id: a, command: c, required: no}, {command: c}]") == []


def test_protect_is_pointed_to_harness(marked):
    checks = "checks: [{command: c}]"
    assert marked(f"protect: [tests]\n{checks}") == [("no-harness", "protect")]
    assert marked(f"protect: [LICENSE]\nharness: [tests]\n{checks}") == []


@pytest.mark.parametrize(
    ("check", "hint"),
    [
        ("type: pattern_absent, patterns: zz+y, glob: '*.py'", "write '**/*.py'"),
        ("type: pattern_absent, patterns: zz+y, glob: src", "write 'src/**'"),
        ("type: pattern_absent, patterns: zz+y, glob: '*.rb'", "allow_empty"),
        ("type: pattern_absent, patterns: zz+y, glob: ['src/*', 'lib/*']", "correct it"),
        ("type: pattern_absent, patterns: zz+y, glob: 'src/*', exclude: src", '"exclude"'),
        ("type: pattern_absent, patterns: zz+y, glob: '*.py', allow_empty: true", "write '**/*.py'"),
        ("type: files_exist, glob: '*.md'", "correct it"),
        ("type: files_absent, glob: '*.py'", "write '**/*.py'"),
        ("command: c, when: 'source/**'", "correct or remove"),
        ("type: pattern_absent, patterns: zz+y, glob: '*.rb', allow_empty: true", None),
        ("type: pattern_absent, patterns: zz+y, glob: '**/*.{py,rb}', exclude: node_modules", None),
        ("type: files_absent, glob: '**/*.orig'", None),
        ("command: c, when: src", None),
    ],
)
def test_a_glob_that_matches_nothing(spec_file, tmp_path, check, hint):
    write_files(tmp_path, {"src/a.py": ""})
    spec = spec_file(f"checks: [{{{check}}}]")
    assert [(found.rule, hint in found.hint) for found in lint(spec, tmp_path)] == [("empty-glob", True)] * bool(hint)
    assert lint(spec) == ()


def test_the_exclude_offered_for_a_self_match_makes_the_check_pass(tmp_path):
    text = "checks:\n  - type: pattern_absent\n    glob: '**/*'\n    patterns: [zz+y, DO NOT MERGE]\n"
    folder = write_files(tmp_path, {"specs/[id]/acceptance.yaml": text, "other.sh": "# mine"}) / "specs/[id]"
    verifygen("export", folder, "-f", "python", "-o", tmp_path / "ci", check=True)
    (found,) = lint(folder, tmp_path)
    assert (found.rule, found.source.text[slice(*found.span)]) == ("self-match", "DO NOT MERGE")
    assert found.hint == "add exclude: ['specs/[[]id]/acceptance.yaml']"
    assert verifygen("verify", folder, "-p", tmp_path, "--no-record").returncode == 1

    (folder / "acceptance.yaml").write_text(f"{text}    {found.hint.removeprefix('add ')}\n")
    assert lint(folder, tmp_path) == ()
    assert verifygen("verify", folder, "-p", tmp_path, "--no-record").returncode == 0


def test_a_glob_of_files_that_git_ignores(spec_file, tmp_path):
    git(write_files(tmp_path, {".gitignore": "dist", "dist/a.js": ""}), "init", "-q")
    (found,) = lint(spec_file("{files: git, checks: [{type: files_exist, glob: 'dist/*'}]}"), tmp_path)
    assert (found.rule, "files: all" in found.hint) == ("empty-glob", True)


def test_an_allowed_line_or_another_file_is_no_self_match(marked, tmp_path):
    write_files(tmp_path, {"a.py": "FIXME"})
    assert marked("checks: [{type: pattern_absent, glob: '*', patterns: FIXME, allow: 'checks:'}]", tmp_path) == []


def test_a_runaway_pattern_is_given_up(marked, tmp_path, monkeypatch):
    monkeypatch.setattr("verifygen.spec.bounded.SECONDS", 0.2)
    spec = f"checks: [{{type: pattern_absent, glob: '*', patterns: '(z+)+y'}}] # {'z' * 60}"
    assert marked(spec, tmp_path) == [("self-match", "patterns")]
