"""The gate, for a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from verifygen.evidence import wording
from verifygen.evidence.display import indented, paragraphs, record_details, titled
from verifygen.evidence.views import CheckView
from verifygen.gate.base.review import BaseView
from verifygen.gate.diff import FileChange
from verifygen.gate.verdict import Gate
from verifygen.gate.wording import base_problem, nothing_changed, since, titled_changes
from verifygen.runtime.reports.details import title_of
from verifygen.runtime.reports.table import paint, table, without_repeated_ids
from verifygen.runtime.text import counted, one_line


def gate_text(gate: Gate, colour: bool, columns: int) -> str:
    checks, base = gate["checks"], gate["base"]
    rows = without_repeated_ids([["ID", "Check", "Status", "Required", "Recorded"], *map(_gate_row, checks)])
    if gate["rerun"]:  # All were recorded just now.
        rows = [row[:-1] for row in rows]
    passes = [check for check in checks if wording.state(check) == "pass"]
    return paragraphs(
        [f"Gate: {one_line(gate['spec_name'])}"],
        _diff_lines(gate["diff"]) if gate["rerun"] else [],
        table(rows, columns, colour),
        [one_line(f"{check['id']}: {counts}") for check in passes if (counts := wording.counts(check))],
        *map(_check_details, checks),
        *(_base_paragraphs(base) if base else ()),
        [f"Completion: {paint(gate['completion'], colour)}", *indented(gate["reasons"], "  - ")],
        _next_lines(gate),
    )


def _gate_row(check: CheckView) -> list[str]:
    time = check["record"]["time"] if check["record"] else ""
    return [check["id"], check["name"], wording.state(check).upper(), "yes" if check["required"] else "no", time]


def _check_details(check: CheckView) -> list[str]:
    if record := wording.current_record(check):
        return record_details(record)
    return titled(
        f"{check['status'].upper()} {title_of(check['id'], check['name'])}", wording.check_problem_lines(check)
    )


def _base_paragraphs(base: BaseView) -> Iterator[list[str]]:
    yield from (titled(*base_problem(result)) for result in base["results"])
    areas = titled_changes(base)
    listed = [line for title, lines in areas for line in (f"{title}:", *indented(lines, "  "))]
    yield titled(f"For the reviewer, {since(base)}", listed) or [nothing_changed(base)]


def _diff_lines(diff: Sequence[FileChange] | None) -> list[str]:
    if not diff:
        return ["No diff to show: this is not a git repository." if diff is None else "No uncommitted changes."]
    insertions = counted(sum(change["insertions"] or 0 for change in diff), "insertion")
    deletions = counted(sum(change["deletions"] or 0 for change in diff), "deletion")
    total = f"Uncommitted: {counted(len(diff), 'file')} changed, {insertions}(+), {deletions}(-)"
    return [total, *indented([f"{change['path']}  {_size(change)}" for change in diff], "  ")]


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
