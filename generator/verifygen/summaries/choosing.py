"""Which rules a check needs. A command that names its tools is read by their rules alone, and any other by all."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from verifygen.command_lines.tokens import is_assignment, simple_commands
from verifygen.command_lines.uses import use_of
from verifygen.runtime.model import Check, RuleRow
from verifygen.runtime.testing.rules import LISTING, is_read_by
from verifygen.spec.fields import KINDS_WITH_SUMMARIES
from verifygen.summaries.table import all_rules

_JAVASCRIPT = "node node-failures tap junit coverage tsc"  # what any such runner may print, by a reporter or a crash

# Programs, as command_lines/tools.py names them, and the tools whose rules read their output.
_PROGRAMS = {
    "pytest, py.test": "pytest coverage junit tap",
    "unittest, nose2, manage.py test, django test, django-admin test": "unittest coverage behave",
    "behave": "behave coverage",
    "jest, react-scripts test, craco test": f"jest {_JAVASCRIPT}",
    "vitest": f"vitest jest {_JAVASCRIPT}",
    "mocha, _mocha": f"mocha {_JAVASCRIPT}",
    "node --test, qunit": _JAVASCRIPT,
    "playwright test": f"playwright playwright-failures {_JAVASCRIPT}",
    "ava": f"ava {_JAVASCRIPT}",
    "jasmine": f"jasmine not-failures {_JAVASCRIPT}",
    "tape": f"tape {_JAVASCRIPT}",
    "bun test": "bun",
    "deno test, deno check, deno lint, deno fmt": "deno tap junit",
    "go test, go build, go vet, golangci-lint run, gotestsum": "go go-verbose gcc golangci-lint gotestsum",
    "cargo test, cargo t, cargo nextest": "cargo nextest rustc",
    "cargo build, cargo b, cargo check, cargo clippy, cargo fmt": "rustc rustfmt",
    "bats": "bats tap junit",
    "rspec": "rspec not-failures",
    "phpunit": "phpunit not-failures",
    "gcc, g++, cc, c++, clang, clang++, javac": "gcc",
    "mypy, dmypy run, dmypy check": "mypy gcc",
    "pyright, basedpyright": "pyright",
    "ty check": "ty",
    "tsc, vue-tsc": "tsc",
    "ruff check, ruff format, flake8, pycodestyle": "ruff flake8",
    "eslint, stylelint": "eslint stylelint",
    "biome check, biome lint, biome ci, biome format": "biome",
    **{name: name for name in ("black", "isort", "pylint", "prettier", "oxlint", "shellcheck", "yamllint")},
}
TOOLS_OF_PROGRAM = {name: tools.split() for names, tools in _PROGRAMS.items() for name in names.split(", ")}
_SILENT_PROGRAMS = {*": [ cd chmod cp exit export mkdir mv rm set sleep tee test touch true unset".split()}


def with_summaries(check: Check) -> Check:
    """The check, with the kinds and the tools whose rules read its output."""
    kinds = [check.kind] if check.kind in KINDS_WITH_SUMMARIES else []
    kinds += ["test"] if (check.results or check.min_tests) and check.kind != "test" else []
    if not check.command or not kinds:
        return check
    tools = [tool for command in (check.command, check.targeted or "") for tool in _tools_of(command)]
    named = sorted({"shell", *filter(None, tools)}) if tools and all(tools) else []
    return check._replace(summary_kinds=tuple(kinds), summary_tools=tuple(named))


def rules_for(checks: Iterable[Check]) -> tuple[RuleRow, ...]:
    readers = {(check.summary_kinds, check.summary_tools) for check in checks}
    readers |= {((LISTING,), tools) for kinds, tools in readers if "test" in kinds}
    return tuple(row for row in all_rules() if any(is_read_by(row, *reader) for reader in readers))


def _tools_of(command: str) -> Iterator[str | None]:
    """None stands for a program that might run any tool."""
    for simple in simple_commands(command):
        use = use_of(simple.words)
        if use and use.inline_script is not None:
            yield from _tools_of(use.arguments[use.inline_script])
        elif use and use.name in TOOLS_OF_PROGRAM:
            yield from TOOLS_OF_PROGRAM[use.name]
        elif not _is_silent(simple.words):
            yield None


def _is_silent(words: Sequence[str]) -> bool:
    program = next((word for word in words if not is_assignment(word)), ":")
    return program in _SILENT_PROGRAMS
