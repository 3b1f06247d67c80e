import json
import textwrap

import pytest

from support.tools import call, tool
from verifygen.command_lines.strict import strict_script
from verifygen.lint import lint
from verifygen.lint.status import hidden_failures

# Each of these exits 0 although pytest fails.
HIDDEN = [
    ("pytest || true", "or-true", "|| true"),
    ("./check || :", "or-true", "|| :"),
    ("./check || exit 0", "or-true", "|| exit 0"),
    ("./check && echo ok || echo FAILED", "or-true", "|| echo FAILED"),
    ("./check ||\n  { echo a; echo b; }", "or-true", "||\n  { echo a; echo b; }"),
    ("set -e\npytest || true\ntest -d .", "or-true", "|| true"),
    ("(cd . && pytest || true)", "or-true", "|| true"),
    ("sh -c './check || true'", "or-true", "|| true"),
    ("sh -c 'pytest 2>&1 | tee log'", "pipe-status", "|"),
    ("pytest | sort | tee log", "pipe-status", "|"),
    ("./check | tail -n 5", "pipe-status", "|"),
    ("pytest | grep passed", "pipe-status", "|"),
    ("pytest | cat\ntest -d .", "pipe-status", "|"),
    ("pytest; echo done", "missing-set-e", "pytest"),
    ("{ pytest; echo done; } | tee log", "missing-set-e", "pytest"),
    ("./check && echo ok; test -d .", "missing-set-e", "./check && echo ok"),
    ("set +e\npytest\nexit 0", "missing-set-e", "pytest"),
    ("(set -e; true); pytest; true", "missing-set-e", "pytest"),
    ('for f in missing .; do test -d "$f"; done', "missing-set-e", 'test -d "$f"'),
    ("case a in a) pytest; true ;; *) false; esac", "missing-set-e", "pytest"),
    ("sh -c 'pytest\ntrue'", "missing-set-e", "pytest"),
    ("set -e; pytest && echo ok; true", "lost-status", "&&"),
    ("test -f missing && echo ok\ntrue", "lost-status", "&&"),
    ("./check &", "lost-status", "&"),
    ("if ./check; then echo ok; else echo FAILED; fi", "lost-status", "if"),
    ("find . -name check -exec {} \\;", "lost-status", "\\;"),
]

ORDINARY = [
    "true",
    "pytest 2>&1 | tee log",
    "cd web\n! grep a file\npytest && echo ok\n./check | tee a | tee b\ntest -d .",
    "python -m pytest tests/ -q",
    "cd web && npm ci && npm test",
    'test -z "$(gofmt -l .)"',
    "shellcheck $(git ls-files '*.sh')",
    "git ls-files -z '*.sh' | xargs -0 shellcheck",
    "! git ls-files | grep -q '[.]env$'",
    "curl -fsS $URL | grep -q ok",
    "echo 'a || true; b | tee' | grep -q a",
    "python -c 'import a; a.check()'",
    "grep -q a file || { echo missing; cat file; exit 1; }",
    "grep -q a file && exit 1 || exit 0",
    "if grep -q a file; then echo found; exit 1; fi",
    "if [ -f go.mod ]; then go test ./...; else echo none; fi",
    "set -eu\nruff check .\npytest\nrm -r build || true",
    "set -o errexit\nmake\nmake test\nls dist | head",
    "rm -f log || true\nexport CI=1\n. ./env\n[ -f .env ] && . ./.env\npytest",
    "ruff check . || exit 1\npytest",
    "ruff check . &&\n  pytest",
    'pytest\nstatus=$?\ndocker compose down\nexit "$status"',
    'failed=0\nruff check . || failed=1\npytest || failed=1\nexit "$failed"',
    'for f in ./*.sh; do sh -n "$f" || exit 1; done',
    "./serve &\ntrap 'kill $!' EXIT\nuntil curl -s \"$URL\"; do sleep 1; done\npytest",
    "bash -eo pipefail -c 'pytest | tee log; mypy'",
    "find . -name '*.sh' -exec sh -n {} +",
    "python - <<'EOF'\nimport a\na.b() or exit(1)\nEOF",
    'fail() { echo "$1"; exit 1; }\ntest -f a || fail a\ntest -f b',
    "pytest \\\n  -q  # || true",
    "if test -f a; then " * 30 + "pytest" + "; fi" * 30,
]


def spec_of(command, **fields):
    more = "".join(f"    {key}: {value}\n" for key, value in fields.items())
    return f"checks:\n  - id: a\n{more}    command: |\n{textwrap.indent(command, ' ' * 6)}\n"


@pytest.mark.parametrize(("command", "rule", "text"), HIDDEN)
def test_a_hidden_failure_is_found(tmp_path, command, rule, text):
    for name in ("pytest", "check"):
        (tmp_path / name).write_text("#!/bin/sh\necho 1 failed, 2 passed\nexit 1\n")
        (tmp_path / name).chmod(0o755)
    assert call([tool("sh"), "-c", f'PATH="$PWD:$PATH"\n{strict_script(command)}'], cwd=tmp_path).returncode == 0
    assert [(found.rule, command[slice(*found.span)]) for found in hidden_failures(command, False)] == [(rule, text)]


@pytest.mark.parametrize("command", ORDINARY)
def test_an_ordinary_command_is_quiet(marked, command):
    assert marked(spec_of(command)) == []


def test_a_check_that_reads_the_output_may_drop_a_status_but_not_a_tools(marked):
    assert marked(spec_of("grep -r a . | head || true", output_absent="a")) == []
    assert marked(spec_of("pytest || true", output_absent="a")) == [("or-true", "|| true")]


@pytest.mark.parametrize(
    "typed",
    [
        "test é && [[ -f x ]]",
        "'test ''é'' && [[ -f x ]]'",
        '"test \\"\\u00e9\\"\\t&&\\n[[ -f x ]]"',
        "&shared !!str test é &&\n      [[ -f x ]]",
        "|  # note\r\n      test 😀 &&\r\n\r\n      \t[[ -f x ]]\r\n",
        ">-\n      test é\n      && [[ -f x ]]\n",
    ],
)
def test_shellcheck_points_into_the_yaml(marked, typed):
    assert marked(f"checks:\n  - command: {typed}") == [("SC3010", "[[ -f x ]]")]


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("make &> log", "SC3020"),
        ("#!/bin/bash\nsource env", "SC3046"),
        ("set -eo pipefail\npytest | tee log", "SC3040"),
        ("set -e; ! grep a file; pytest", "SC2251"),
        ("cd web; npm test", "SC2164"),
    ],
)
def test_what_shellcheck_is_asked_for(marked, command, rule, monkeypatch):
    monkeypatch.setenv("SHELLCHECK_OPTS", f"--exclude={rule}")
    assert [name for name, _ in marked(spec_of(command))] == [rule]
    assert marked(spec_of(command, lint_ignore=rule.lower())) == []


def test_targeted_is_a_command_too(marked):
    assert marked(spec_of("pytest", targeted="pytest {tests} || true")) == [("or-true", "|| true")]


def test_silencing_is_for_one_check(spec_file):
    checks = [{"id": name, "command": "[[ -f a ]] || true"} for name in "ab"]
    checks[0]["lint_ignore"] = ["or-true", "SC3010"]
    found = lint(spec_file(json.dumps({"checks": checks})))
    assert [(each.check, each.rule) for each in found] == [("b", "SC3010"), ("b", "or-true")]


def test_a_command_that_a_comment_cuts_short(spec_file):
    found = lint(spec_file('checks:\n  - command: grep "a #b" file'))
    assert "cut-by-comment" in [each.rule for each in found]


@pytest.mark.parametrize(
    ("lines", "joined"),
    [
        (["set -e", "./check"], True),
        (["ruff check .", "pytest"], True),
        (["echo testing", "pytest"], True),
        (["pytest \\", "-q"], True),
        (["ruff check . &&", "pytest"], False),
        (["ruff check .", "&& pytest"], False),
        (["uv run --frozen", "pytest", "-q tests"], False),
    ],
)
@pytest.mark.parametrize("style", ["", ">"])
def test_lines_that_yaml_folds(marked, style, lines, joined):
    found = marked(f"checks:\n  - command: {style}\n" + "".join(f"      {line}\n" for line in lines))
    assert found == ([("folded-command", lines[1])] if joined else [])


def test_an_escaped_line_break_is_no_fold(marked):
    assert marked('checks:\n  - command: "printf %s a\\\n      \\ b\\\\ \\\n      \\ b"') == []


@pytest.mark.parametrize("script", [None, "exit 3"])
def test_a_missing_or_broken_shellcheck_is_not_silent(marked, monkeypatch, tmp_path, script):
    program = tmp_path / "shellcheck"
    program.write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)
    monkeypatch.setattr("shutil.which", lambda name, path: script and str(program))
    assert marked("checks: [{command: make}]") == [("no-shellcheck", "make")]


@pytest.mark.parametrize("command", ["(" * 500, "if a; then", "case a in", "a |", "a ) b", "for", "if a; then else"])
def test_broken_shell_is_left_to_shellcheck(command):
    assert list(hidden_failures(f"pytest || true\n{command}", False)) == []


def test_files_are_several_words_to_shellcheck(marked):
    assert marked(spec_of('for file in {files}; do sh -n "$file" || exit; done', glob="a")) == []
    assert marked(spec_of("cat {files} &> log", glob="a")) == [("SC3020", "&> log")]


def test_with_results_a_bare_cat_hides_nothing(marked):
    assert marked(spec_of("pytest | cat", results="a.xml")) == []
