"""The gate and the evidence, for a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from verifygen.changes.planner import Suggestion
from verifygen.changes.render import as_text
from verifygen.evidence import wording
from verifygen.evidence.base.review import BaseView
from verifygen.evidence.diff import FileChange
from verifygen.evidence.gate import Gate
from verifygen.evidence.summary import Summary
from verifygen.evidence.views import CheckView, RecordView
from verifygen.reports.rows import Tally, some_of, state_of
from verifygen.runtime.reports.details import title_of
from verifygen.runtime.reports.table import paint, table, without_repeated_ids
from verifygen.runtime.text import counted, one_line


def gate_text(gate: Gate, colour: bool, columns: int) -> str:
    checks, base = gate["checks"], gate["base"]
    rows = without_repeated_ids([["ID", "Check", "Status", "Required", "Recorded"], *map(_gate_row, checks)])
    if gate["rerun"]:  # All were recorded just now.
        rows = [row[:-1] for row in rows]
    passes = [check for check in checks if wording.state(check) == "pass"]
    return _paragraphs(
        [f"Gate: {one_line(gate['spec_name'])}"],
        _diff_lines(gate["diff"]) if gate["rerun"] else [],
        table(rows, columns, colour),
        [one_line(f"{check['id']}: {counts}") for check in passes if (counts := wording.counts(check))],
        *map(_check_details, checks),
        *(_base_paragraphs(base) if base else ()),
        [f"Completion: {paint(gate['completion'], colour)}", *_indented(gate["reasons"], "  - ")],
        _next_lines(gate),
    )


def summary_text(summary: Summary, suggestion: Suggestion | None, wants_plan: bool, colour: bool, columns: int) -> str:
    records, lacking = summary["records"], summary["without_evidence"]
    rows = [["ID", "Kind", "Scope", "Status", "Recorded"], *map(_record_row, records)]
    causes = dict.fromkeys(record["stale"] for record in records if record["stale"])
    passes = [record for record in records if record["passed"] and not (record["stale"] or summary["history"])]
    no_plan = ["No plan is suggested: that needs git, and a commit."] if wants_plan else []
    return _paragraphs(
        [f"Evidence: {one_line(summary['spec_name'])}"],
        [f"{kind}: {Tally(**counts)}" for kind, counts in summary["kinds"].items()],
        table(rows, columns, colour) if records else ["No evidence yet: `verifygen verify` records it."],
        [one_line(f"{record['id']}: {counts}") for record in passes if (counts := wording.record_counts(record))],
        _indented([f"Stale, since {cause}" for cause in causes], ""),
        [f"No evidence yet for {one_line(some_of(lacking, 10))}"] if records and lacking else [],
        *(_record_details(record) for record in records if record["type"] == "manual" or not record["stale"]),
        [as_text(suggestion)] if suggestion else no_plan,
    )


def _gate_row(check: CheckView) -> list[str]:
    time = check["record"]["time"] if check["record"] else ""
    return [check["id"], check["name"], wording.state(check).upper(), "yes" if check["required"] else "no", time]


def _record_row(record: RecordView) -> list[str]:
    return [record["id"], record["kind"], record["scope"], _status(record), record["time"]]


def _status(record: RecordView) -> str:
    return state_of(record["status"], record).upper() + (" (stale)" if record["stale"] else "")


def _check_details(check: CheckView) -> list[str]:
    if record := wording.current_record(check):
        return _record_details(record)
    return _titled(
        f"{check['status'].upper()} {title_of(check['id'], check['name'])}", wording.check_problem_lines(check)
    )


def _record_details(record: RecordView) -> list[str]:
    """What went wrong, or who confirmed a manual check. Nothing for any other pass."""
    is_confirmed = record["type"] == "manual" and record["passed"]
    lines = [wording.confirmation(record)] if is_confirmed else wording.problem_lines(record)
    return _titled(f"{_status(record)} {title_of(record['id'], record['name'])}", lines)


def _base_paragraphs(base: BaseView) -> Iterator[list[str]]:
    yield from (_titled(*wording.base_problem(result)) for result in base["results"])
    areas = wording.titled_changes(base)
    listed = [line for title, lines in areas for line in (f"{title}:", *_indented(lines, "  "))]
    yield _titled(f"For the reviewer, {wording.since(base)}", listed) or [wording.nothing_changed(base)]


def _diff_lines(diff: Sequence[FileChange] | None) -> list[str]:
    if not diff:
        return ["No diff to show: this is not a git repository." if diff is None else "No uncommitted changes."]
    insertions = counted(sum(change["insertions"] or 0 for change in diff), "insertion")
    deletions = counted(sum(change["deletions"] or 0 for change in diff), "deletion")
    total = f"Uncommitted: {counted(len(diff), 'file')} changed, {insertions}(+), {deletions}(-)"
    return [total, *_indented([f"{change['path']}  {_size(change)}" for change in diff], "  ")]


def _size(change: FileChange) -> str:
    if change["insertions"] is None:
        return "untracked" if change["untracked"] else "binary"
    return f"+{change['insertions']} -{change['deletions']}"


def _next_lines(gate: Gate) -> Iterator[str]:
    if gate["next"]:
        yield "Next:"
    for step in gate["next"]:
        yield f"  {one_line(step['why'])}"
        if step["command"]:
            yield f"    {one_line(step['command'])}"


def _titled(title: str, lines: Sequence[str]) -> list[str]:
    return [title, *(f"  {line}".rstrip(" ") for line in lines)] if lines else []


def _indented(lines: list[str], indent: str) -> list[str]:
    return [indent + one_line(line) for line in wording.shortened(lines)]


def _paragraphs(*paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, map("\n".join, paragraphs))) + "\n"
