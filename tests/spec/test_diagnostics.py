"""Each mistake is shown where it was typed, with a hint that mends it."""

import random

import pytest
import yaml

from verifygen.lint import lint
from verifygen.spec import SpecError

CHECK = "checks:\n  - id: a\n"
COMMAND = CHECK + "    command: c\n"
ABSENT = CHECK + "    type: pattern_absent\n    glob: g\n"

# The spec, with ► where the caret belongs; and what the diagnostic must say.
ERRORS = [
    ("►", 'no "checks"'),
    ("►checks: []", 'no "checks"'),
    ("►- command: c", 'put "checks:"'),
    ("►check:\n  - command: c", 'did you mean "checks"'),
    ("►checks:\n  command: c", "start each check with -"),
    ("checks:\n  - ►make test", "must be a mapping"),
    (COMMAND + "  ►-\n", "this check is empty"),
    (COMMAND + "    ►output_absnet: x", '"output_absent"'),
    (COMMAND + "    ►Required: false", '"required"'),
    (COMMAND + "    ►caseSensitive: true", '"case_sensitive"'),
    (COMMAND + "    ►command: d", "given twice"),
    (COMMAND + "    ►patterns: x", "output_present or output_absent"),
    (COMMAND + "    ►checks: [{command: d}]", "would never run"),
    (COMMAND + "    required: ►maybe", "true or false"),
    (COMMAND + "    timeout: ►5m", "write 300"),
    (COMMAND + "    timeout: ►0", "positive"),
    (COMMAND + "    timeout: ►1e999", "positive"),
    (COMMAND + "    kind: ►tests", '"test"'),
    (COMMAND + "    requires: ►${TOKEN}", "write $TOKEN"),
    (COMMAND + "    targeted: ►pytest", "{tests}"),
    (COMMAND + "    ►glob: '*.py'", "must hold {files}"),
    (COMMAND + "    ►exclude: a", 'narrows "glob"'),
    (COMMAND + "    ►allow_empty: true", 'without "glob"'),
    (CHECK + "    command: lint ►{files}", "choose the files"),
    (CHECK + "    glob: g\n    command: lint --in=►{files}", "a word of its own"),
    (CHECK + "    glob: g\n    command: lint {files} && sh -c 'lint ►{files}'", "a word of its own"),
    (CHECK + "    glob: g\n    command: echo `lint ►{files}`", "a word of its own"),
    (CHECK + "    glob: g\n    command: t {files}\n    ►targeted: t {tests}", "both narrow"),
    (COMMAND + "    needs: ►a", "a -> a"),
    (COMMAND + "  - {id: b, command: c, needs: [►A]}", 'did you mean "a"'),
    (COMMAND + "    lint_ignore: ►or-ture", '"or-true"'),
    (COMMAND + "    <<: ►3", "only merge mappings"),
    (COMMAND + "---\n►" + COMMAND, "second YAML document"),
    (COMMAND + "github: {env: ►[a]}", "must be a mapping"),
    (COMMAND + "github: {runner: a, ►runs-on: b}", "the same key"),
    (COMMAND + "gitlab: ►alpine", "must be a mapping"),
    ("checks:\n  - ►id: a", 'needs "command"'),
    ("checks:\n  - {►command:c}", "space after the colon"),
    (CHECK + "    ►paths: [a]", "files_exist or files_absent"),
    (CHECK + "    type: ►file_exists\n    paths: [a]", '"files_exist"'),
    (CHECK + "    type: files_exist\n    paths: a\n    ►exclude: b", 'narrows "glob"'),
    (CHECK + "    command: ►! grep x y", "'! grep x y'"),
    (CHECK + "    command: ►[ -f x ]", "'[ -f x ]'"),
    (CHECK + "    command: ►[a, b]", "join several commands"),
    (CHECK + "    command: ►“make test”", "'make test'"),
    (CHECK + '    command: "a►\\0b"', "NUL"),
    (CHECK + "    command: echo a►: b", "'echo a: b'"),
    (CHECK + "    command: ►'open", "never closed"),
    (CHECK + "    type: files_exist\n    glob: ►**/*.py", "'**/*.py'"),
    (CHECK + "    type: files_exist\n    glob: ►/etc/*", "absolute"),
    (CHECK + "    type: files_exist\n    glob: ►C:\\src\\*", "absolute"),
    (CHECK + "    type: files_exist\n    paths: ►|\n      a\n      b\n", "start each line with -"),
    (ABSENT + '    patterns: ["►\\beval\\b"]', r"'\beval\b'"),
    (ABSENT + '    patterns: ["a►\\s*="]', r"'a\s*='"),
    (ABSENT + "    patterns: ['it''s ►(open']", "invalid regex"),
    (ABSENT + "    patterns: ['►*.py']", "not a glob"),
    (ABSENT + "    patterns: ['►\\p{L}']", "no \\p classes"),
    (ABSENT + "    patterns: [►'(?<=a+)b']", "fixed-width"),
    (ABSENT + '    patterns:\n      - ►r"\\bx"', r"'\bx'"),
    (ABSENT + "    patterns:\n      - ►password: x", "'password: x'"),
    (ABSENT + "    patterns:\n      ►- #include", "'#include'"),
    (ABSENT + "    patterns: [►null]", "'null'"),
    (ABSENT + "    patterns:\n      - ►one\n        - two", "line up"),
    ("checks:\n►\t- command: c", "tabs"),
    ("checks:\n►\xa0 - command: c\n  - command: d", "looks like a space"),
    ("►```yaml\n" + COMMAND + "```", "code fence"),
    (COMMAND + "►<<<<<<< HEAD\n", "merge conflict"),
    (COMMAND + "►\x1a", "U+001A"),
    ("x-a: &a [►*a]\n" + COMMAND, "inside the value"),
    ("# 日本 😀\r\nchecks:\r\n  - {id: 😀ñ, ►comand: c}\r\n", '"command"'),
]

WARNINGS = [
    (COMMAND + "    ►owner: me", "unknown-key", "x-owner"),
    (COMMAND + "    ►depends_on: b", "unknown-key", '"needs"'),
    (COMMAND + "    ►working-directory: web", "unknown-key", '"cwd"'),
    (COMMAND + "►required: false", "unknown-key", "indent it"),
    ("checks:\n  - {command: echo a, ►b}", "unknown-key", "comma"),
    (COMMAND + "  - ►id: a\n    command: d", "repeated-id", "line 2"),
    ("checks:\n  - command: c\n  - ►command: d", "repeated-id", "has no id"),
    (CHECK + "    type: files_absent\n    paths: [►'*.orig']", "wildcard-in-path", '"glob"'),
    (ABSENT + "    patterns: [►'^import ']", "line-anchor", "'(?m)^import '"),
    (ABSENT + "    patterns: [►'$GLOBALS']", "line-anchor", "\\$"),
    (COMMAND + "    output_absent: ►^ERROR", "line-anchor", "(?m)"),
    (ABSENT + "    patterns: ['a[►[:space:]]']", "posix-class", "[\\s]"),
    (ABSENT + "    patterns:\n      - ►>\n        eval\n", "pattern-line-break", ">-"),
    (ABSENT + "    patterns: ►|\n      one\n      two\n", "pattern-line-break", "start each pattern"),
    (CHECK + "    type: files_absent\n    paths:\n      ►.env\n      id_rsa", "joined-lines", '".env id_rsa"'),
    (ABSENT + "    patterns: [import►\xa0pdb]", "look-alike", "no-break space"),
    (ABSENT + "    patterns: [►contrasen\u0303a]", "look-alike", "accent"),
    (COMMAND + "    kind: ►manual", "manual-kind", "type: manual"),
]


@pytest.mark.parametrize(("text", "says"), ERRORS)
def test_errors(errors, text, says):
    (error,) = errors(text.replace("►", ""))
    assert says in f"{error.message} {error.hint}"
    assert error.span.start == text.index("►")
    assert error.hint


@pytest.mark.parametrize(("text", "rule", "says"), WARNINGS)
def test_warnings_and_their_silencing(load, text, rule, says):
    (warning,) = load(text.replace("►", "")).warnings
    assert says in f"{warning.message} {warning.hint}"
    assert (warning.rule, warning.span.start) == (rule, text.index("►"))
    assert load(f"lint_ignore: {rule}\n" + text.replace("►", "")).warnings == ()


@pytest.mark.parametrize("pattern", ["(?m)^a$", "[^a]", r"\$x", "[$]", r"\Aa", "|\n        (?x) a\n        b\n"])
def test_patterns_that_need_no_warning(load, pattern):
    typed = pattern if pattern.startswith("|") else f"'{pattern}'"
    assert load(f"{ABSENT}    patterns:\n      - {typed}").warnings == ()


def test_a_look_alike_is_meant_in_a_name_or_as_an_escape(load):
    spec = load(ABSENT + '    name: a\xa0n\u0303\n    patterns: ["\\xa0", "n\\u0303", año]')
    assert (spec.checks[0].patterns, spec.warnings) == (("\xa0", "n\u0303", "año"), ())


def test_the_look_of_a_diagnostic(errors, tmp_path):
    (error,) = errors("checks:\n  - {id: 日本, comand: c}\n")
    assert str(error).splitlines() == [
        f'{tmp_path}/acceptance.yaml:2:14: error: check "日本": unknown key "comand"',
        "    2 |   - {id: 日本, comand: c}",
        "      |                ^^^^^^",
        '  hint: did you mean "command"?',
    ]


def test_controls_in_a_spec_never_reach_the_terminal(errors):
    (error,) = errors('checks: [{id: "\\e[2J\\n::error::", type: "\\a"}]')
    assert all(line.isprintable() and not line.startswith("::") for line in str(error).split("\n"))


def test_all_errors_come_at_once_and_an_anchors_only_once(errors):
    found = errors("""x-bad: &bad {type: pattern_absent, glob: g, patterns: '('}
checks:
  - {<<: *bad, id: a}
  - {<<: *bad, id: b}
  - {id: c, type: nope}
  - {id: d, needs: z}
""")
    assert [error.source.position(error.span.start)[0] for error in found] == [1, 5, 6, 6]


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16-le", "utf-32"])
def test_another_encoding_is_named(errors, encoding):
    (error,) = errors("checks: [{id: año, command: c}]".encode(encoding))
    assert "save the file as UTF-8" in error.hint


@pytest.mark.parametrize("libyaml", [True, False])
def test_mangled_specs_never_crash(load, spec_file, monkeypatch, libyaml):
    monkeypatch.setattr(yaml, "__with_libyaml__", yaml.__with_libyaml__ and libyaml)
    monkeypatch.setattr("verifygen.lint.commands.shellcheck", lambda scripts: ())
    pieces = [*"'\"[]{}:,-#&*!|>\\\n\r\t ?%`(;$", "\x85", "\u2028", "\ufeff", "<<: ", "&a ", "*a", "!!set ", "\\ud83d"]
    texts = [text.replace("►", "") for text, *_ in ERRORS + WARNINGS]
    chance = random.Random(1)
    refused = 0
    for _ in range(600):
        text = chance.choice(texts)
        for _ in range(chance.randint(1, 3)):
            place = chance.randint(len(text) // 2, len(text))
            text = text[:place] + chance.choice(pieces) + text[place + chance.randint(0, 2) :]
        assert all(str(found).encode() for found in lint(spec_file(text)))
        try:
            load(text)
        except SpecError:
            refused += 1
    assert 0 < refused < 600
