"""The evidence, for a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from verifygen.changes.planner import Suggestion
from verifygen.changes.render import as_text
from verifygen.evidence import wording
from verifygen.evidence.summary import Summary
from verifygen.evidence.views import RecordView
from verifygen.reports.rows import Tally, some_of, state_of
from verifygen.runtime.reports.details import tally, title_of
from verifygen.runtime.reports.table import table
from verifygen.runtime.text import one_line


def summary_text(summary: Summary, suggestion: Suggestion | None, wants_plan: bool, colour: bool, columns: int) -> str:
    records, lacking = summary["records"], summary["without_evidence"]
    rows = [["ID", "Kind", "Scope", "Status", "Recorded"], *map(_record_row, records)]
    causes = dict.fromkeys(record["stale"] for record in records if record["stale"])
    passes = [record for record in records if record["passed"] and not (record["stale"] or summary["history"])]
    no_plan = ["No plan is suggested: that needs git, and a commit."] if wants_plan else []
    return paragraphs(
        [f"Evidence: {one_line(summary['spec_name'])}", *wording.project_lines(summary["project"])],
        [f"{kind}: {Tally(**counts)}" for kind, counts in summary["kinds"].items()],
        table(rows, columns, colour) if records else ["No evidence yet: `verifygen verify` records it."],
        [one_line(f"{record['id']}: {counts}") for record in passes if (counts := tally(record))],
        indented([f"Stale, since {cause}" for cause in causes], ""),
        [f"No evidence yet for {one_line(some_of(lacking, 10))}"] if records and lacking else [],
        *(record_details(record) for record in records if record["type"] == "manual" or not record["stale"]),
        [as_text(suggestion)] if suggestion else no_plan,
    )


def _record_row(record: RecordView) -> list[str]:
    return [record["id"], record["kind"], record["scope"], _status(record), record["time"]]


def _status(record: RecordView) -> str:
    return state_of(record["status"], record).upper() + (" (stale)" if record["stale"] else "")


def record_details(record: RecordView) -> list[str]:
    """What went wrong, or who confirmed a manual check. Nothing for any other pass."""
    is_confirmed = record["type"] == "manual" and record["passed"]
    lines = [wording.confirmation(record)] if is_confirmed else wording.problem_lines(record)
    return titled(f"{_status(record)} {title_of(record['id'], record['name'])}", lines)


def titled(title: str, lines: Sequence[str]) -> list[str]:
    return [title, *(f"  {line}".rstrip(" ") for line in lines)] if lines else []


def indented(lines: list[str], indent: str) -> list[str]:
    return [indent + one_line(line) for line in wording.shortened(lines)]


def paragraphs(*paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, map("\n".join, paragraphs))) + "\n"
