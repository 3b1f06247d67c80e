"""The rules by which a command's output is read. The plan holds them, and verifygen/summaries/ is their source."""

from typing import Collection, Dict, Iterable, List, NamedTuple, Tuple

from verifygen.runtime.model import RuleRow

# What turbo ("@shop/web:test: "), pnpm ("packages/web test: ") and concurrently ("[0] ") put before a script's lines.
# Only the usual names of scripts count, so that a logged "expected output: 1 failed" stays a log.
_SCRIPT_NAME = "(pre|post)?(test|unit|e2e|integration|spec|cov|lint|format|fmt|type|tsc|check|build|verify|ci)"
LINE_PREFIX = rf"([@a-z0-9_./-]+[: ]{_SCRIPT_NAME}[a-z0-9:_-]*: |\[[0-9]\] )+"
LISTING = "listing"  # in place of a kind of check: the rules that find each test in a list


class SummaryRule(NamedTuple):
    tool: str
    kinds: Tuple[str, ...]
    effects: Tuple[str, ...]
    regex: str


class RuleTable(NamedTuple):
    rules: List[SummaryRule]
    wording: Dict[Tuple[str, str], List[str]]  # regexes, by tool and by what they find


def is_read_by(row: RuleRow, kinds: Collection[str], tools: Collection[str]) -> bool:
    """No tools stand for all."""
    return (not tools or row[0] in tools) and any(kind in kinds for kind in row[1].split())


def rule_table(rows: Iterable[RuleRow], kinds: Collection[str], tools: Collection[str] = ()) -> RuleTable:
    table = RuleTable([], {})
    for tool, its_kinds, effects, regex in (row for row in rows if is_read_by(row, kinds, tools)):
        if effects.endswith(" ="):
            table.wording.setdefault((tool, effects[:-2]), []).append(regex)
        else:
            table.rules.append(SummaryRule(tool, tuple(its_kinds.split()), tuple(effects.split()), regex))
    return table
