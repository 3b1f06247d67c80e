"""The summary rules as verify.sh is handed them: a list for grep, and a program for awk."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby

from verifygen.runtime.model import RuleRow
from verifygen.runtime.testing.rules import LINE_PREFIX, LISTING, RuleTable, rule_table
from verifygen.spec.fields import KINDS_WITH_SUMMARIES

_AWK_RULES = """\
# The lines by which tools report on a run. The regexes are literals, which awk compiles only once.

# How each tool words its numbers, and what is cut from a line to leave a test's name.
BEGIN {{
{wording}
}}

# Of what turbo and pnpm put before each line of a package's script.
function prefix_length(line) {{
\treturn match(line, /^{prefix}/) ? RLENGTH : 0
}}

# Returns 0 if no rule matches. The rules come in sections, each for one tool and some kinds of check.
function apply_first_rule(line) {{
{rules}
\treturn 0
}}

# Fills `reads_section`, by the sections' numbers.
function choose_sections() {{
{choices}
}}"""


def tables(rows: Sequence[RuleRow]) -> dict[str, str]:
    """Files for the scratch folder, in ASCII."""
    summaries = rule_table(rows, KINDS_WITH_SUMMARIES)
    listings = rule_table(rows, [LISTING])
    return {
        "summary_rules.awk": _awk_rules(summaries),
        "summary_rules.grep": _grep_rules(summaries),
        "listing_rules.awk": _awk_rules(listings),
        "listing_rules.grep": _grep_rules(listings),
    }


def _grep_rules(table: RuleTable) -> str:
    """grep has no octal escapes, and may let more lines through."""
    regexes = (re.sub(r"\\[0-7]{3}", ".", rule.regex) for rule in table.rules)
    heading = "# The same rules for grep, which picks the lines of a long output that awk has to read"
    return "\n".join([heading, f"^{LINE_PREFIX}", *(f"^({regex})" for regex in regexes)])


def _awk_rules(table: RuleTable) -> str:
    wording = (
        f'\tWORDING["{tool}", "{field}", {number}] = {_awk_string(regex)}'
        for (tool, field), regexes in table.wording.items()
        for number, regex in enumerate(regexes, 1)
    )
    rules, choices = [], []
    for number, ((tool, kinds), section) in enumerate(groupby(table.rules, lambda rule: (rule.tool, rule.kinds)), 1):
        choices.append(f'\tchoose_section({number}, "{tool}", "{" ".join(kinds)}")')
        rules.append(f"\tif ({number} in reads_section) {{")
        for rule in section:
            rules.append(
                f'\t\tif (line ~ /^({_literal(rule.regex)})/) return apply("{tool}", "{" ".join(rule.effects)}")'
            )
        rules.append("\t}")
    parts = {"wording": wording, "rules": rules, "choices": choices}
    return _AWK_RULES.format(prefix=_literal(LINE_PREFIX), **{name: "\n".join(part) for name, part in parts.items()})


def _literal(regex: str) -> str:
    return regex.replace("/", r"\/")


def _awk_string(text: str) -> str:
    """An octal escape is left to the string, since BusyBox would take it for a back-reference in a regex."""
    return '"' + re.sub(r'(\\(?![0-7]{3})|")', r"\\\1", text) + '"'
