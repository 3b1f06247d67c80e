"""The gate and the evidence, for people."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from verifygen.changes.planner import Suggestion
from verifygen.changes.render import as_text
from verifygen.evidence.diff import FileChange
from verifygen.evidence.gate import Gate
from verifygen.evidence.summary import Summary
from verifygen.evidence.views import CheckView, RecordView
from verifygen.reports.rows import Tally, some_of, state_of
from verifygen.runtime.reports.terminal import detail_lines, table, title_of
from verifygen.runtime.text import counted, one_line

MOST_LINES_IN_A_LIST = 20


def gate_text(gate: Gate, colour: bool, columns: int) -> str:
    rows = [["ID", "Check", "Status", "Required", "Recorded"], *map(_gate_row, gate["checks"])]
    deciding = [check["record"] for check in gate["checks"] if check["status"] not in ("stale", "missing")]
    return _paragraphs(
        [f"Gate: {one_line(gate['spec_name'])}"],
        _diff_lines(gate["diff"]) if gate["rerun"] else [],
        table(rows, columns, colour),
        *(_details(record) for record in deciding if record),
        [f"Completion: {gate['completion']}", *_shortened([f"  - {one_line(text)}" for text in gate["reasons"]])],
        _next_lines(gate),
    )


def summary_text(summary: Summary, suggestion: Suggestion | None, colour: bool, columns: int) -> str:
    records, lacking = summary["records"], summary["without_evidence"]
    rows = [["ID", "Kind", "Scope", "Status", "Recorded"], *map(_record_row, records)]
    causes = dict.fromkeys(record["stale"] for record in records if record["stale"])
    return _paragraphs(
        [f"Evidence: {one_line(summary['spec_name'])}"],
        [f"{kind}: {Tally(**counts)}" for kind, counts in summary["kinds"].items()],
        table(rows, columns, colour) if records else ["No evidence yet: `verifygen verify` records it."],
        _shortened([f"Stale, since {one_line(cause)}" for cause in causes]),
        [f"No evidence yet for {one_line(some_of(lacking, 10))}"] if records and lacking else [],
        *(_details(record) for record in records if record["type"] == "manual" or not record["stale"]),
        [as_text(suggestion) if suggestion else "No plan is suggested: that needs git, and a commit."],
    )


def _gate_row(check: CheckView) -> list[str]:
    record = check["record"]
    status = state_of(check["status"], record).upper()
    return [check["id"], check["name"], status, "yes" if check["required"] else "no", record["time"] if record else ""]


def _record_row(record: RecordView) -> list[str]:
    return [record["id"], record["kind"], record["scope"], _status(record), record["time"]]


def _status(record: RecordView) -> str:
    return state_of(record["status"], record).upper() + (" (stale)" if record["stale"] else "")


def _details(record: RecordView) -> list[str]:
    """What went wrong, or who confirmed a manual check. Nothing for any other pass."""
    if not record["passed"]:
        lines = detail_lines(record)
    elif record["contradiction"]:
        lines = [one_line(record["reason"]), *detail_lines(record)]
    elif record["type"] == "manual":
        lines = [one_line(": ".join(filter(None, [f"confirmed by {record['who']}", record["note"]])))]
    else:
        return []
    return [f"{_status(record)} {title_of(record['id'], record['name'])}", *(f"  {line}" for line in lines)]


def _diff_lines(diff: Sequence[FileChange] | None) -> list[str]:
    if not diff:
        return ["No diff to show: this is not a git repository." if diff is None else "No uncommitted changes."]
    insertions = counted(sum(change["insertions"] or 0 for change in diff), "insertion")
    deletions = counted(sum(change["deletions"] or 0 for change in diff), "deletion")
    total = f"Uncommitted: {counted(len(diff), 'file')} changed, {insertions}(+), {deletions}(-)"
    return [total, *_shortened([f"  {one_line(change['path'])}  {_size(change)}" for change in diff])]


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


def _shortened(lines: list[str]) -> list[str]:
    rest = len(lines) - MOST_LINES_IN_A_LIST
    return [*lines[:MOST_LINES_IN_A_LIST], f"  and {rest} more"] if rest > 1 else lines


def _paragraphs(*paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, map("\n".join, paragraphs))) + "\n"
