"""How fields load and reach the plan, and that a faulty value in any of them is an error."""

import pytest

from verifygen.plan.digest import check_digest
from verifygen.plan.lower import lower

COMMAND = "checks:\n  - id: a\n    command: c\n"
PATTERN = "checks:\n  - id: a\n    type: pattern_absent\n    glob: '*'\n    patterns: ['\\beval\\(']\n"


def test_a_commands_fields_reach_the_plan(load):
    fields = "    cwd: ./web app/\n    env: {A: 010, B: no, C: }\n"
    fields += "    results: a.xml\n    min_tests: 1_000\n    may_skip: a\n"
    spec = load(f"mask: DATABASE, URL\nbaseline: ./known\noutputs: a\nprotect: [b]\n{COMMAND}{fields}")
    plan = lower(spec)
    (check,) = plan.checks
    assert (spec.warnings, spec.outputs, spec.protect) == ((), ("a",), ("b",))
    assert (plan.mask, plan.baseline) == (("DATABASE", "URL"), "known")
    assert (check.cwd, check.env, check.min_tests) == ("web app", (("A", "010"), ("B", "no"), ("C", "")), 1000)
    assert [each.text for each in (*check.results, *check.may_skip)] == ["a.xml", "a"]


def test_a_top_level_value_reaches_only_the_checks_that_use_it(load):
    checks = """
      - {command: c}
      - {type: files_exist, paths: a}
      - {type: files_absent, glob: a}
      - {type: pattern_present, paths: a, patterns: b}
      - {type: pattern_absent, glob: a, patterns: b}
      - {type: pattern_absent, glob: a, patterns: b, files: all, skip_binary: no, show_lines: no}
    """
    plan = lower(load(f"files: git\nskip_binary: true\nshow_lines: true\nchecks:{checks}"))
    untouched = ("all", False, False)
    assert [(check.files, check.skip_binary, check.show_lines) for check in plan.checks] == [
        *(untouched, untouched, ("git", False, False), ("git", True, False), ("git", True, True), untouched)
    ]


@pytest.mark.parametrize(
    ("spec", "line", "hint"),
    [
        (COMMAND, "    cwd: /srv", "relative"),
        (COMMAND, "    cdw: web", '"cwd"'),
        (COMMAND, "    env: [A=1]", "{NAME: value}"),
        (COMMAND, "    env: {a-b: 1}", "letters"),
        (COMMAND, "    min_tests: many", "whole number"),
        (COMMAND, "    min-tests: 3", '"min_tests"'),
        (COMMAND, "    results: /tmp/a.xml", "relative"),
        (COMMAND, "    raw: true", "pattern_absent"),
        (COMMAND, "mask: [$TOKEN]", "write TOKEN"),
        (COMMAND, "baseline: true", "path"),
        (COMMAND, "protect: {a: b}", "quotes"),
        (PATTERN, "    files: [a.py]", "paths or glob"),
        (PATTERN, "    files: gti", '"git"'),
        (PATTERN, "    show_lines: maybe", "true or false"),
        (PATTERN, "    examples: [a]", "found"),
        (PATTERN, "    examples: {fuond: a}", '"found"'),
    ],
)
def test_a_fault_is_an_error_with_a_hint(errors, spec, line, hint):
    assert [hint in found.hint for found in errors(spec + line)] == [True]


@pytest.mark.parametrize(
    ("line", "hint"), [("    baseline: a", "beside"), ("    message: Mend it", '"description"'), ("cwd: web", "indent")]
)
def test_an_unknown_key_is_a_warning_and_changes_nothing(load, line, hint):
    spec = load(COMMAND + line)
    assert [(found.rule, hint in found.hint) for found in spec.warnings] == [("unknown-key", True)]
    assert lower(spec) == lower(load(COMMAND))


def test_a_digest_of_version_0_1_holds_only_where_the_check_means_the_same(load):
    def digest(check):
        return check_digest(lower(load(f"checks:\n  - {check}")).checks[0])[:12]

    assert digest("{type: pattern_absent, glob: '*', patterns: a, lint_ignore: self-match}") == "bf915a2e98b3"
    # Output that contradicts exit status 0 once only warned, so an old pass of this command proves less.
    assert digest("command: pytest -q") != "ba9e81c602bc"


@pytest.mark.parametrize(
    ("fields", "wrong"),
    [
        ("examples: {found: [EVAL(x)], not_found: [literal_eval(x), '']}", []),
        ("examples: {found: [eval(x), eval (x)], not_found: a.eval(x)}", ["eval (x)", "a.eval(x)"]),
        ("examples: {found: EVAL(x)}\n    case_sensitive: true", ["EVAL(x)"]),
        ("examples: {found: eval(ok), not_found: eval(fine)}\n    allow: [ok, fine]", ["eval(ok)"]),
    ],
)
def test_a_wrong_example_is_an_error_at_its_place(marked, fields, wrong):
    assert marked(f"{PATTERN}    {fields}") == [(None, text) for text in wrong]


def test_an_example_on_which_a_pattern_runs_away(errors, monkeypatch):
    monkeypatch.setattr("verifygen.spec.bounded.SECONDS", 1)
    (found,) = errors(
        f"checks: [{{type: pattern_absent, glob: a, patterns: '(z+)+y', examples: {{found: {'z' * 60}}}}}]"
    )
    assert "took over" in found.message


@pytest.mark.parametrize(
    ("pattern", "is_raw", "is_named"),
    [
        (r"\r\n", False, True),
        (r"\A\ufeff", False, True),
        (r"\r?\n", False, False),
        (r"\r", True, False),
        ("€", True, True),
    ],
)
def test_a_pattern_for_what_is_never_seen_names_raw(load, pattern, is_raw, is_named):
    spec = load(f"checks: [{{type: pattern_absent, glob: a, patterns: '{pattern}', raw: {is_raw}}}]")
    assert ["raw: true" in str(found) for found in spec.warnings] == [True] * is_named
