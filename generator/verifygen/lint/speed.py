"""The warning about a pattern that will be slow in verify.sh."""

from __future__ import annotations

from verifygen.regex.parse import PatternError, parse
from verifygen.regex.slowness import is_slow_in_sh
from verifygen.spec.fields import MAX_PATTERN
from verifygen.spec.loader import Reading

_PROBLEM = "this pattern has no rare word or character, so verify.sh tries it all through each file, which is slow"
_HINT = "add text that every match holds, narrow the glob, or run verify.py"


def lint_speed(reading: Reading) -> None:
    """A pattern that should be present is usually found early, so only those that should be absent count."""
    for check, section in reading.checks:
        for item in section.items("patterns") if check.type == "pattern_absent" else ():
            if len(item.text) <= MAX_PATTERN and _is_slow(item.text, check.case_sensitive, check.raw):
                section.reporter.warn("slow-pattern", item.node, _PROBLEM, _HINT)


def _is_slow(pattern: str, case_sensitive: bool, raw: bool) -> bool:
    try:
        return is_slow_in_sh(parse(pattern, case_sensitive), raw)
    except PatternError:
        return False  # The loader has reported it.
