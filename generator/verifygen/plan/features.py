"""The optional features that a plan uses. A linker leaves out the parts of a runtime that serve only the others.

A feature is a fact about the spec, never about the command line, since every flag works with every spec.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache

from verifygen.regex.parse import parse
from verifygen.regex.program import compile_program, has_register_steps, unicode_tables
from verifygen.runtime.check_types import VERDICT_FIELDS, verdict_name
from verifygen.runtime.model import Check, Pattern, Plan
from verifygen.spec.fields import FILE_TYPES, PATTERN_TYPES

# For each feature, whether a check uses it. Any true value counts.
_USED_BY_CHECK: dict[str, Callable[[Check], object]] = {
    "commands": lambda check: check.type == "command",
    "file_arguments": lambda check: check.type == "command" and check.globs,  # a command has {files}
    "targeted": lambda check: check.whole_command,  # only in the plan of `verifygen verify --changed`
    "output_assertions": lambda check: check.output_present or check.output_absent,
    "summaries": lambda check: check.summary_kinds,  # a command's output is judged
    "tests": lambda check: "test" in check.summary_kinds,  # a command's tests are counted
    "results": lambda check: check.results,
    "may_skip": lambda check: check.may_skip,
    "file_checks": lambda check: check.type in (*FILE_TYPES, *PATTERN_TYPES),
    "path_checks": lambda check: check.type in FILE_TYPES,
    "pattern_checks": lambda check: check.type in PATTERN_TYPES,
    "larger_than": lambda check: check.larger_than is not None,
    "globs": lambda check: check.globs,  # a check chooses files by `glob`
    "files_git": lambda check: check.files == "git",
    "needs": lambda check: check.needs,
    "requires": lambda check: check.requires,
    "cwd": lambda check: check.cwd,
    "env": lambda check: check.env,
    "when": lambda check: check.when,
    "regexes": lambda check: any(_patterns(check)),  # in any field
}

# Each verdict on files is a feature too, so that only those in use are linked.
VERDICT_NAMES = (*FILE_TYPES, *PATTERN_TYPES, *VERDICT_FIELDS)

# What the compiled form of a regex can need beyond the core of the sh matcher.
_REGEX_FEATURES = ("regex_registers", "unicode_word", "unicode_digit", "unicode_space", "unicode_lower")

ALL_FEATURES = frozenset({*_USED_BY_CHECK, *VERDICT_NAMES, *_REGEX_FEATURES})


def features_of(plan: Plan) -> frozenset[str]:
    features = {name for name, is_used in _USED_BY_CHECK.items() if any(map(is_used, plan.checks))}
    features |= set(map(verdict_name, plan.checks)).intersection(VERDICT_NAMES)
    for check in plan.checks:
        for pattern in _patterns(check):
            features |= _regex_features(pattern.text, check.case_sensitive)
    return frozenset(features)


def _patterns(check: Check) -> Iterator[Pattern]:
    return (item for value in check if isinstance(value, tuple) for item in value if isinstance(item, Pattern))


@cache
def _regex_features(text: str, case_sensitive: bool) -> frozenset[str]:
    program = compile_program(parse(text, case_sensitive))
    features = {f"unicode_{table}" for table in unicode_tables(program)}
    return frozenset(features | {"regex_registers"} if has_register_steps(program) else features)
