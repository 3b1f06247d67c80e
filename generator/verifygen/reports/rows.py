"""A report check by check, in the terms that every format shows."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from verifygen.runtime.model import Entry, Finding, Report, Result
from verifygen.runtime.reports.details import duration_cell, needs_attention, shown_output, tally
from verifygen.runtime.reports.results import contradiction_sentence, with_results


class Row(NamedTuple):
    entry: Entry
    result: Result | None  # None if the check was skipped

    @property
    def state(self) -> str:
        return state_of(self.entry["status"], self.result)

    @property
    def is_problem(self) -> bool:
        return self.state not in ("pass", "skip")

    @property
    def reason(self) -> str:
        return reason_of(self.entry["error"], self.result)

    @property
    def needs_attention(self) -> bool:
        return self.is_problem or needs_attention(self.entry)

    @property
    def description(self) -> str:
        """The check's description, if it needs attention."""
        return self.entry["description"] if self.needs_attention else ""

    @property
    def tally(self) -> str:
        return tally(self.result) if self.result else ""

    @property
    def failing_tests(self) -> list[str]:
        return self.result["tests"]["failing"] if self.result and self.result["tests"] else []

    @property
    def command(self) -> str:
        return (self.result and self.result["command"]) or ""

    @property
    def output(self) -> str:
        """What the command printed. The output of any other check only repeats its findings."""
        return shown_output(self.result).rstrip() if self.result and self.command else ""

    @property
    def findings(self) -> list[Finding]:
        return self.result["findings"] if self.result else []

    @property
    def unlisted_findings(self) -> int:
        return max(self.result["findings_total"] - len(self.findings), 0) if self.result else 0

    @property
    def time(self) -> str:
        return duration_cell(self.result["duration_ms"]) if self.result else ""


def rows_of(report: Report) -> list[Row]:
    return [Row(*pair) for pair in with_results(report["checks"], report["results"])]


def state_of(status: str, result: Result | None) -> str:
    """The status, or `doubted` for a pass that its output contradicts. Only older stored reports have those."""
    return "doubted" if status == "pass" and result and result["contradiction"] else status


def reason_of(error: str, result: Result | None) -> str:
    """Why a check does not count as passed. A doubted check has no error, so its contradiction is the reason."""
    if not error and result and result["contradiction"]:
        return contradiction_sentence(result["contradiction"], result["contradiction_line"])
    return error


def some_of(names: Sequence[str], shown: int = 3) -> str:
    """As in `a.py, b.py, c.py and 4 more`."""
    return ", ".join(names[:shown]) + (f" and {len(names) - shown} more" if len(names) > shown else "")


class Tally(NamedTuple):
    ok: int
    failed: int
    blocked: int
    stale: int
    missing: int

    def __str__(self) -> str:
        if self.missing == sum(self):
            return "no evidence yet"
        rest = {"blocked": self.blocked, "stale": self.stale, "with no evidence yet": self.missing}
        return f"{self.ok} ok, {self.failed} failed" + "".join(f", {n} {label}" for label, n in rest.items() if n)


def tally_by_kind(kinds_and_states: Iterable[tuple[str, str]]) -> dict[str, Tally]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for kind, state in kinds_and_states:
        counts[kind][state] += 1
    return {
        kind: Tally(seen["pass"], seen["fail"] + seen["doubted"], seen["blocked"], seen["stale"], seen["missing"])
        for kind, seen in counts.items()
    }
