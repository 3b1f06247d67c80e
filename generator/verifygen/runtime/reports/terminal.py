"""The report for a terminal."""

from typing import List, Sequence

from verifygen.runtime.model import Check, Report
from verifygen.runtime.reports.details import (
    check_lines,
    counts_line,
    duration_cell,
    in_scope,
    is_left_out,
    needs_attention,
    tally,
    title_of,
)
from verifygen.runtime.reports.results import with_results
from verifygen.runtime.reports.sentences import (
    SAY_AND_MORE,
    SAY_NO_EVIDENCE,
    SAY_NOT_RUN,
    SAY_REPORT_TITLE,
    SAY_SOME_NOT_RUN,
)
from verifygen.runtime.reports.table import paint, table, without_repeated_ids
from verifygen.runtime.text import counted, one_line

_BOLD = 1
_MOST_REASONS = 10


def terminal_report(report: Report, colour: bool = False, columns: int = 80) -> str:
    rows = [["ID", "Check", "Status", "Required", "Time"]]
    tallies, details = [], []
    for entry, result in with_results(report["checks"], report["results"]):
        if is_left_out(entry):
            continue
        status, time = entry["status"].upper(), duration_cell(result["duration_ms"]) if result else ""
        rows.append([entry["id"], entry["name"], status, "yes" if entry["required"] else "no", time])
        if needs_attention(entry):
            title = title_of(entry["id"], entry["name"]) + ("" if entry["required"] else " (optional)")
            lines = [f"  {line}".rstrip(" ") for line in check_lines(entry, result)]
            details.append([f"{paint(status, colour)} {title}", *lines])
        elif result and tally(result):
            tallies.append(f"{one_line(entry['id'])}: {tally(result)}")
    completion = in_scope(paint(report["completion"], colour), report["scope"])
    paragraphs = [
        [paint(one_line(SAY_REPORT_TITLE.format(name=report["spec_name"])), colour, _BOLD)],
        table(without_repeated_ids(rows), columns, colour) if len(rows) > 1 else [],
        [*tallies, *left_out_lines(report)],
        *details,
        [counts_line(report), f"Completion: {completion}", *(f"  - {one_line(why)}" for why in main_reasons(report))],
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"


def left_out_lines(report: Report) -> List[str]:
    """One line for all the checks that were not selected, if there are any."""
    reasons = [entry["error"] for entry in report["checks"] if is_left_out(entry)]
    line = SAY_NOT_RUN.format(checks=counted(len(reasons), "check"), reasons="; ".join(dict.fromkeys(reasons)))
    return [line] if reasons else []


def main_reasons(report: Report) -> List[str]:
    """The first reasons for the completion. The checks that were left out make one between them."""
    left_out = {SAY_NO_EVIDENCE.format(id=e["id"], why=e["error"]) for e in report["checks"] if is_left_out(e)}
    reasons = [reason for reason in report["reasons"] if reason not in left_out]
    not_run = len(report["reasons"]) - len(reasons)
    if len(reasons) > _MOST_REASONS:
        reasons[_MOST_REASONS:] = [SAY_AND_MORE.format(count=len(reasons) - _MOST_REASONS)]
    return reasons + ([SAY_SOME_NOT_RUN.format(checks=counted(not_run, "required check"))] if not_run else [])


def terminal_list(checks: Sequence[Check], columns: int) -> str:
    rows = [[c.id, c.name, c.type, "yes" if c.required else "no", ", ".join(c.tags)] for c in checks]
    return "\n".join(table(without_repeated_ids([["ID", "Check", "Type", "Required", "Tags"], *rows]), columns)) + "\n"
