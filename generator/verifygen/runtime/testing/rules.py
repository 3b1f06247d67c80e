"""The table of lines by which tools sum up a run. verify.sh is handed the same rules as an awk program.

A section opens with `tool: KIND...`. In it, `EFFECT... /REGEX/` is a rule: the first rule that matches from the start
of a line applies. `passed = /REGEX/`, and likewise failed, skipped and total, find the numbers in such a line, and
`trim = /REGEX/` cuts a line down to a test's name. summaries.py says what each effect does.

Python, grep -E and every awk read these regexes: no {n,m}, \\d or lookaround, and `.` for a slash.
A tab has become a space. Only a section for `test` alone may count tests, or say that none ran.
"""

import functools
from typing import Dict, List, NamedTuple, Tuple

from verifygen.runtime.testing.javascript_rules import JAVASCRIPT_RULES
from verifygen.runtime.testing.runner_rules import RUNNER_RULES
from verifygen.runtime.testing.tool_rules import TOOL_RULES

_SHORTHANDS = {
    "<n>": "[0-9]+",
    "<1+>": "[1-9][0-9]*",
    "<file>": "[^ :]+",
    "<mark>": "[^ -~]+",  # any symbol beyond ASCII
    "<bullet>": r"\342\227\217",
    "<cross>": r"\342\234\226",
    "<dash>": r"\342\224\200",
}

# What turbo ("@shop/web:test: "), pnpm ("packages/web test: ") and concurrently ("[0] ") put before a script's lines.
# Only the usual names of scripts count, so that a logged "expected output: 1 failed" stays a log.
_SCRIPT_NAME = "(pre|post)?(test|unit|e2e|integration|spec|cov|lint|format|fmt|type|tsc|check|build|verify|ci)"
LINE_PREFIX = rf"([@a-z0-9_./-]+[: ]{_SCRIPT_NAME}[a-z0-9:_-]*: |\[[0-9]\] )+"


class SummaryRule(NamedTuple):
    tool: str
    kinds: Tuple[str, ...]
    effects: Tuple[str, ...]
    regex: str


class RuleTable(NamedTuple):
    rules: List[SummaryRule]
    wording: Dict[Tuple[str, str], List[str]]  # regexes, by tool and by what they find


@functools.lru_cache(maxsize=None)
def rule_table() -> RuleTable:
    text = RUNNER_RULES + JAVASCRIPT_RULES + TOOL_RULES
    for shorthand, regex in _SHORTHANDS.items():
        text = text.replace(shorthand, regex)
    table = RuleTable([], {})
    for row in text.splitlines():
        if not row or row.lstrip().startswith("#"):
            continue
        if not row.startswith(" "):
            tool, *kinds = row.replace(":", "").split()
            continue
        heading, _, regex = row[:-1].partition("/")
        words = heading.split()
        if words[-1] == "=":
            table.wording.setdefault((tool, words[0]), []).append(regex)
        else:
            table.rules.append(SummaryRule(tool, tuple(kinds), tuple(words), regex))
    return table
