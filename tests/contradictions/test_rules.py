"""The table of summary rules."""

import re

import pytest

from support.outputs import Output, Reading
from verifygen.runtime.testing import listing, summaries
from verifygen.runtime.testing.rules import LISTING, rule_table
from verifygen.spec.fields import KINDS_WITH_SUMMARIES
from verifygen.summaries.table import all_rules

TABLE = rule_table(all_rules(), KINDS_WITH_SUMMARIES)
RULES = TABLE.rules


@pytest.mark.parametrize(("kinds", "reader"), [(KINDS_WITH_SUMMARIES, summaries), ([LISTING], listing)])
def test_every_effect_is_a_documented_one(kinds, reader):
    documented = re.findall(r"[-+\w]+", " ".join(re.findall(r"(?m)^    (.*Likewise.*|\S.{11})", reader.__doc__)))
    effects = {effect.partition(":")[0] for rule in rule_table(all_rules(), kinds).rules for effect in rule.effects}
    assert effects <= set(documented)


def test_a_rule_that_counts_or_replaces_names_a_tool_that_can():
    worded = {tool for tool, field in TABLE.wording if field != "trim"}
    replaced = {effect.partition(":")[2] for rule in RULES for effect in rule.effects} - {""}
    assert {rule.tool for rule in RULES if "count" in rule.effects} <= worded
    assert replaced <= {rule.tool for rule in RULES}


def test_only_the_rules_for_tests_count_or_say_that_none_ran():
    about_tests = {"none", "count", "summary", "+passed", "+failed", "+skipped"}
    assert {rule.kinds for rule in RULES if about_tests.intersection(rule.effects)} == {("test",)}


def test_every_awk_and_grep_can_read_the_regexes():
    assert [regex for *_, regex in all_rules() if re.search(r"\{\d|\\[A-Za-z]|\(\?|[^ -~]", regex)] == []


def test_no_rule_backtracks_without_end(python_reader):
    """Nested repeats once hung on a row of box-drawing characters."""
    rows = [unit * (4000 // len(unit.encode())) + "!" for unit in ("─", " ─", " ", "1", "=", "a ", "a:", ".s", "1 a, ")]
    outputs = [Output(kind, indent + row) for kind in ("test", "lint") for indent in ("", "  ") for row in rows]
    assert set(python_reader.read(outputs)) == {Reading()}
