"""The summary rules as verify.sh is handed them: a list for grep, and a program for awk."""

from __future__ import annotations

import re

from verifygen.runtime.testing.rules import LINE_PREFIX, SummaryRule, rule_table

_AWK_RULES = """\
# The lines by which tools sum up a run. summaries.awk applies their effects, and `reads_kind` says which rules hold.
# The regexes are literals, which awk compiles only once.

# How each tool words its numbers, and what is cut from a line to leave a test's name.
BEGIN {{
{wording}
}}

# Of what turbo and pnpm put before each line of a package's script.
function prefix_length(line) {{
\treturn match(line, /^{prefix}/) ? RLENGTH : 0
}}

# Returns 0 if no rule matches.
function apply_first_rule(line,    test, lint, typecheck, build) {{
\ttest = "test" in reads_kind
\tlint = "lint" in reads_kind
\ttypecheck = "typecheck" in reads_kind
\tbuild = "build" in reads_kind
{rules}
\treturn 0
}}"""


def tables() -> dict[str, str]:
    """Files for the scratch folder, in ASCII and the same for every spec."""
    return {"summary_rules.awk": _awk_rules(), "summary_rules.grep": _grep_rules()}


def _grep_rules() -> str:
    """grep has no octal escapes, and may let more lines through."""
    regexes = (re.sub(r"\\[0-7]{3}", ".", rule.regex) for rule in rule_table().rules)
    heading = "# The rules of summary_rules.awk, by which grep picks the lines of a long output that awk has to read"
    return "\n".join([heading, f"^{LINE_PREFIX}", *(f"^({regex})" for regex in regexes)])


def _awk_rules() -> str:
    table = rule_table()
    wording = (
        f'\tWORDING["{tool}", "{field}", {number}] = {_awk_string(regex)}'
        for (tool, field), regexes in table.wording.items()
        for number, regex in enumerate(regexes, 1)
    )
    rules = "\n".join(map(_awk_rule, table.rules))
    return _AWK_RULES.format(wording="\n".join(wording), prefix=LINE_PREFIX.replace("/", r"\/"), rules=rules)


def _awk_rule(rule: SummaryRule) -> str:
    kinds = rule.kinds[0] if len(rule.kinds) == 1 else f"({' || '.join(rule.kinds)})"
    return f'\tif ({kinds} && line ~ /^({rule.regex})/) return apply("{rule.tool}", "{" ".join(rule.effects)}")'


def _awk_string(text: str) -> str:
    """An octal escape is left to the string, since BusyBox would take it for a back-reference in a regex."""
    return '"' + re.sub(r'(\\(?![0-7]{3})|")', r"\\\1", text) + '"'
