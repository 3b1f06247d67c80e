"""A suggestion for people, and for programs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from verifygen.changes.planner import Decision, Suggestion
from verifygen.changes.selection import Reasoned
from verifygen.spec.source import printable

_ROWS_SHOWN = 40
_NEARBY_SHOWN = 10
_LONGEST_COMMAND = 2000
_WIDEST_COLUMN = 64


def as_json(suggestion: Suggestion) -> dict[str, Any]:
    """Data for `json.dumps`."""
    selection = suggestion.selection

    def listed(items: Sequence[Reasoned]) -> list[dict[str, str]]:
        return [asdict(item) for item in items]

    return {
        "format": 1,
        "ref": suggestion.ref,
        "base": suggestion.base,
        "changed": list(suggestion.changed),
        "widened": bool(selection.widened),
        "widened_by": listed(selection.widened),
        "total_tests": suggestion.test_count,
        "targeted": listed(selection.targeted),
        "nearby": listed(selection.nearby),
        "harmless": listed(selection.harmless),
        "checks": [asdict(step) for step in suggestion.steps],
        "unreadable": listed(suggestion.unreadable),
    }


def as_text(suggestion: Suggestion) -> str:
    """Lines for a terminal, without a newline after the last."""
    return "\n".join(map(printable, _lines(suggestion)))


def _lines(suggestion: Suggestion) -> Iterator[str]:
    selection, count = suggestion.selection, len(suggestion.changed)
    files = f"{count} files differ" if count > 1 else f"{'1' if count else 'no'} file differs"
    yield f"Plan: {files} from {suggestion.ref} (merge base {suggestion.base[:12]})"
    yield from _section("The whole suite, because", selection.widened)
    yield from _section(f"Targeted tests ({len(selection.targeted)} of {suggestion.test_count})", selection.targeted)
    yield from _section("Nearby tests, to run next", selection.nearby, _NEARBY_SHOWN)
    yield from _section("No test needed", selection.harmless)
    yield from _section("Could not be read", suggestion.unreadable)
    yield from _steps("Run", [step for step in suggestion.steps if step.action != "skip"])
    yield from _steps("Skip", [step for step in suggestion.steps if step.action == "skip"])
    if not suggestion.steps:
        yield from ("", "No test, lint, typecheck or build command was found; name yours in a spec.")


def _section(title: str, items: Sequence[Reasoned], most: int = _ROWS_SHOWN) -> Iterator[str]:
    if shown := items[:most]:
        width = min(_WIDEST_COLUMN, max(len(item.path) for item in shown))
        yield from ("", title)
        yield from (f"  {item.path:<{width}}  {item.reason}" for item in shown)
    if len(items) > most:
        yield f"  and {len(items) - most:,} more; `-f json` lists all"


def _steps(title: str, steps: Sequence[Decision]) -> Iterator[str]:
    if steps:
        width = min(_WIDEST_COLUMN, max(len(step.id) for step in steps))
        yield from ("", title)
        for step in steps:
            extent = "whole, because " if step.action == "whole" and step.kind == "test" else ""
            origin = f" (found in {step.found_in})" if step.found_in else ""
            yield f"  {step.id:<{width}}  {extent}{step.reason}{origin}"
            if step.command and step.action != "skip":
                first, *rest = _shortened(step.command.strip()).split("\n")
                yield f"    $ {first}"
                yield from (f"      {line}" for line in rest)


def _shortened(command: str) -> str:
    if len(command) <= _LONGEST_COMMAND:
        return command
    return f"{command[:200].rpartition(' ')[0]} ...\n({len(command):,} characters; `-f json` has all)"
