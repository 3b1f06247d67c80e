"""The table of summary rules."""

import re

from support.outputs import Output, Reading
from verifygen.runtime.testing import summaries
from verifygen.runtime.testing.rules import rule_table

RULES = rule_table().rules


def test_every_effect_is_a_documented_one():
    documented = re.findall(r"[+\w]+", " ".join(re.findall(r"(?m)^    (\w.{11}|\+.*)", summaries.__doc__)))
    effects = {effect.partition(":")[0] for rule in RULES for effect in rule.effects}
    assert effects <= set(documented)


def test_a_rule_that_counts_or_replaces_names_a_tool_that_can():
    worded = {tool for tool, field in rule_table().wording if field != "trim"}
    replaced = {effect.partition(":")[2] for rule in RULES for effect in rule.effects} - {""}
    assert {rule.tool for rule in RULES if "count" in rule.effects} <= worded
    assert replaced <= {rule.tool for rule in RULES}


def test_only_the_rules_for_tests_count_or_say_that_none_ran():
    about_tests = {"none", "count", "summary", "+passed", "+failed", "+skipped"}
    assert {rule.kinds for rule in RULES if about_tests.intersection(rule.effects)} == {("test",)}


def test_every_awk_and_grep_can_read_the_regexes():
    regexes = [rule.regex for rule in RULES] + [regex for each in rule_table().wording.values() for regex in each]
    assert [regex for regex in regexes if re.search(r"\{\d|\\[A-Za-z]|\(\?|/|[^ -~]", regex)] == []


def test_no_rule_backtracks_without_end(python_reader):
    """Nested repeats once hung on a row of box-drawing characters."""
    rows = [unit * (4000 // len(unit.encode())) + "!" for unit in ("─", " ─", " ", "1", "=", "a ", "a:", ".s", "1 a, ")]
    outputs = [Output(kind, indent + row) for kind in ("test", "lint") for indent in ("", "  ") for row in rows]
    assert set(python_reader.read(outputs)) == {Reading()}
