"""A suggestion for people, and for programs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from verifygen.changes.planner import Decision, Suggestion
from verifygen.changes.selection import Explained
from verifygen.spec.source import printable

_ROWS_SHOWN = 40
_NEARBY_SHOWN = 10
_LONGEST_COMMAND = 2000
_WIDEST_COLUMN = 64


def as_json(suggestion: Suggestion) -> dict[str, Any]:
    """Data for `json.dumps`."""
    selection = suggestion.selection

    def listed(items: Sequence[Explained]) -> list[dict[str, str]]:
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
        "checks": [asdict(decision) for decision in suggestion.decisions],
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
    yield from _decision_lines("Run", [decision for decision in suggestion.decisions if decision.action != "skip"])
    yield from _decision_lines("Skip", [decision for decision in suggestion.decisions if decision.action == "skip"])
    if not suggestion.decisions:
        yield from ("", "No test, lint, typecheck or build command was found; name yours in a spec.")


def _section(title: str, items: Sequence[Explained], most: int = _ROWS_SHOWN) -> Iterator[str]:
    if shown := items[:most]:
        width = min(_WIDEST_COLUMN, max(len(item.path) for item in shown))
        yield from ("", title)
        yield from (f"  {item.path:<{width}}  {item.reason}" for item in shown)
    if len(items) > most:
        yield f"  and {len(items) - most:,} more; `-f json` lists all"


def _decision_lines(title: str, decisions: Sequence[Decision]) -> Iterator[str]:
    if decisions:
        width = min(_WIDEST_COLUMN, max(len(decision.id) for decision in decisions))
        yield from ("", title)
        for decision in decisions:
            extent = "whole, because " if decision.action == "whole" and decision.kind == "test" else ""
            origin = f" (found in {decision.found_in})" if decision.found_in else ""
            yield f"  {decision.id:<{width}}  {extent}{decision.reason}{origin}"
            if decision.command and decision.action != "skip":
                first, *rest = _shortened(decision.command.strip()).split("\n")
                yield f"    $ {first}"
                yield from (f"      {line}" for line in rest)


def _shortened(command: str) -> str:
    if len(command) <= _LONGEST_COMMAND:
        return command
    return f"{command[:200].rpartition(' ')[0]} ...\n({len(command):,} characters; `-f json` has all)"
