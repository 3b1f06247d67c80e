"""The stable name of every warning. Those of the loader are shown by each command; the rest by `lint`."""

from __future__ import annotations

import re

LOADER_RULES = (
    "unknown-key",
    "repeated-id",
    "wildcard-in-path",
    "line-anchor",
    "posix-class",
    "pattern-line-break",
    "joined-lines",
    "look-alike",
    "manual-kind",
    "folded-command",
    "cut-by-comment",
    "needs-raw",
)
COMMAND_RULES = ("or-true", "pipe-status", "missing-set-e", "lost-status", "literal-env", "no-shellcheck")
TEXT_RULES = (
    "matches-everything",
    "matches-nothing",
    "double-backslash",
    "regex-dialect",
    "slow-pattern",
    "glob-dialect",
    "folder-itself",
    "nothing-required",
    "no-harness",
)
PROJECT_RULES = ("empty-glob", "self-match")

RULES = LOADER_RULES + COMMAND_RULES + TEXT_RULES + PROJECT_RULES

SHELLCHECK_CODE = r"[Ss][Cc][0-9]{4}"


def is_rule(name: str) -> bool:
    return name.lower() in RULES or re.fullmatch(SHELLCHECK_CODE, name) is not None
