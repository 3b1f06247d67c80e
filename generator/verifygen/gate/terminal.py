"""The gate, for a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from verifygen.evidence import wording
from verifygen.evidence.display import indented, paragraphs, record_details, titled
from verifygen.evidence.views import CheckView
from verifygen.gate.base.review import BaseView
from verifygen.gate.diff import FileChange
from verifygen.gate.verdict import Gate
from verifygen.gate.wording import check_sections, harness_sections, nothing_changed, since, titled_changes
from verifygen.runtime.reports.table import paint, table, without_repeated_ids
from verifygen.runtime.text import counted, one_line

MOST_LINES_IN_A_SECTION = 24
_MOST_REASONS_IN_BRIEF = 6


def gate_text(gate: Gate, colour: bool, columns: int) -> str:
    """The verdict, what stands in its way and what to do, and then the rest for a reviewer."""
    checks, base = gate["checks"], gate["base"]
    rows = without_repeated_ids([["ID", "Check", "Status", "Required", "Recorded"], *map(_gate_row, checks)])
    if gate["rerun"]:  # All were recorded just now.
        rows = [row[:-1] for row in rows]
    passes = [check for check in checks if wording.state(check) == "pass"]
    return paragraphs(
        [f"Completion: {paint(gate['completion'], colour)}", *indented(gate["reasons"], "  - ")],
        wording.project_lines(gate["project"]),
        *_sections(gate, MOST_LINES_IN_A_SECTION),
        _next_lines(gate),
        [f"Gate: {one_line(gate['spec_name'])}", *table(rows, columns, colour)],
        [one_line(f"{check['id']}: {counts}") for check in passes if (counts := wording.counts(check))],
        *(record_details(record) for record in map(wording.current_record, passes) if record),
        _change_lines(base) if base else [],
        _diff_lines(gate["diff"]) if gate["rerun"] else [],
    )


def brief_text(gate: Gate, most_lines: int = 40) -> str:
    """For an agent: the verdict, what stands in its way, and what to do. Optional checks are left out."""
    gate = {**gate, "checks": [check for check in gate["checks"] if check["required"]]}
    reasons = wording.shortened(gate["reasons"], _MOST_REASONS_IN_BRIEF)
    opening = [f"Completion: {gate['completion']}", *(f"  - {one_line(reason)}" for reason in reasons)]
    opening += wording.project_lines(gate["project"])
    closing = list(_next_lines(gate))[: most_lines // 4]
    room = most_lines - len(opening) - len(closing)
    for most in range(MOST_LINES_IN_A_SECTION, 0, -1):
        middle = [line for section in _sections(gate, most) for line in section]
        if len(middle) <= room:
            break
    else:
        middle = [*middle[: max(room - 1, 0)], "[`verifygen gate` shows the rest]"]
    return "\n".join([*opening, *middle, *closing][:most_lines]) + "\n"


def _sections(gate: Gate, most_lines: int) -> Iterator[list[str]]:
    for status, title, lines in (*check_sections(gate, most_lines), *harness_sections(gate, most_lines)):
        yield titled(f"{status} {title}".lstrip(), lines)


def _gate_row(check: CheckView) -> list[str]:
    time = check["record"]["time"] if check["record"] else ""
    return [check["id"], check["name"], wording.state(check).upper(), "yes" if check["required"] else "no", time]


def _change_lines(base: BaseView) -> list[str]:
    areas = titled_changes(base)
    listed = [line for title, lines in areas for line in (f"{title}:", *indented(lines, "  "))]
    return titled(f"For the reviewer, {since(base)}", listed) or [nothing_changed(base)]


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
