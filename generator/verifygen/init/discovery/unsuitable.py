"""Why a script or a make target cannot be a check. A check ends, leaves the sources alone, and looks at all of them."""

from __future__ import annotations

import re

from verifygen.changes.tree import Tree
from verifygen.init.discovery.scripts import with_indirect_calls
from verifygen.init.discovery.tool import recipe_calls


def _words(pattern: str) -> re.Pattern[str]:
    """Matches whole words. A program may be named by its path, or with a version."""
    return re.compile(rf"(?<![^\s/])(?:{pattern})(?:@\S+)?(?!\S)")


_NEVER_ENDS = _words(r"--watch|--watchAll|--ui|(?<!/)watch|nodemon")
_ONLY_CHANGES = _words(r"nx affected\S*|--affected|--changed|--onlyChanged|--changedSince\S*|--staged|lint-staged")
_REWRITING_OPTION = _words(
    r"--(?:fix|fix=true|fix-only|write|write-changes|apply|apply-unsafe|in-place|auto-?correct\S*)"
    r"|--updateSnapshot|--update-snapshots|--snapshot-update|(?:jest|vitest|ava)(?: .*)? -u"
    r"|(?:gofmt|gofumpt|goimports|golines|misspell|codespell|shfmt|prettier)(?:@\S+)?(?: .*)? -[ls]*w[ls]*"
    r"|(?:clang-format|autoflake|autopep8|yapf|docformatter)(?: .*)? -r?ir?|rubocop(?: .*)? -[aA]"
)
# These rewrite files unless an option tells them only to look.
_FORMATTER = _words(
    r"(?:black|isort|pyupgrade|oxfmt|rustfmt|mdformat)|ruff format|go mod tidy|(?:pre-commit|prek) run"
    r"|(?:go|cargo(?: \+\S+)?|deno|dprint|terraform|golangci-lint) (?:fmt|fix)"
)
_ONLY_LOOKS = _words(r"--?check|--check-only|--?diff|--list-different|-c")
# A build or a test may well generate files that git ignores. A linter has no reason to.
_GENERATES = _words(r"go generate|(?:sed|perl)(?: .*)? -p?i\S*")
_RUNS_NOTHING = re.compile(r"(?:echo|printf|which|command -v)\b|.*\binstall\b")


def why_unsuitable(tree: Tree, script: str, folder: str, kind: str) -> str | None:
    """A clause such as "it rewrites files (--fix)", or None if the script can be a check."""
    calls = with_indirect_calls(tree, recipe_calls(tree, script, folder), folder)
    for command in (" ".join(call.words) for call in calls):
        if _RUNS_NOTHING.match(command):
            continue
        faults = (
            ("never ends", _NEVER_ENDS.search(command)),
            ("looks only at changed files", _ONLY_CHANGES.search(command)),
            ("rewrites files", _REWRITING_OPTION.search(command)),
            ("rewrites files", None if _ONLY_LOOKS.search(command) else _FORMATTER.search(command)),
            ("rewrites files", _GENERATES.search(command) if kind in ("lint", "typecheck") else None),
        )
        for fault, found in faults:
            if found:
                return f"it {fault} ({found[0]})"
    return None
