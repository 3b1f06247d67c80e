"""The report for a terminal."""

import os
from typing import List, Optional, Sequence

from verifygen.runtime.model import Check, Entry, Report, Result
from verifygen.runtime.reports.details import (
    check_lines,
    counts_line,
    duration_cell,
    is_left_out,
    needs_attention,
    scoped_completion,
    tally,
    title_of,
)
from verifygen.runtime.reports.results import with_results
from verifygen.runtime.reports.sentences import (
    SAY_AND_MORE,
    SAY_NO_EVIDENCE,
    SAY_NOT_RUN,
    SAY_PROJECT,
    SAY_REPORT_TITLE,
    SAY_SOME_NOT_RUN,
)
from verifygen.runtime.reports.table import paint, table, without_repeated_ids
from verifygen.runtime.text import counted, one_line, shown

_BOLD = 1
_MOST_REASONS = 10


def terminal_report(report: Report, colour: bool = False, columns: int = 80, project: str = "") -> str:
    """`project` is named under the title, if it is given."""
    rows = [["ID", "Check", "Status", "Required", "Time"]]
    tallies, details = [], []
    for entry, result in with_results(report["checks"], report["results"]):
        if is_left_out(entry):
            continue
        status, time = entry["status"].upper(), duration_cell(result["duration_ms"]) if result else ""
        rows.append([entry["id"], entry["name"], status, "yes" if entry["required"] else "no", time])
        if needs_attention(entry):
            details.append(_details(entry, result, colour))
        elif result and tally(result):
            tallies.append(f"{one_line(entry['id'])}: {tally(result)}")
    return _paragraphs(
        [paint(one_line(SAY_REPORT_TITLE.format(name=report["spec_name"])), colour, _BOLD), *_project_lines(project)],
        table(without_repeated_ids(rows), columns, colour) if len(rows) > 1 else [],
        [*tallies, *left_out_lines(report)],
        *details,
        _ending(report, colour),
    )


def quiet_report(report: Report, colour: bool, project: str) -> str:
    """The checks that failed or were blocked, and the completion. Nothing, if all is well."""
    rows = with_results(report["checks"], report["results"])
    details = [_details(entry, result, colour) for entry, result in rows if entry["status"] in ("fail", "blocked")]
    if not details and report["exit_code"] == 0:
        return ""
    return _paragraphs(_project_lines(project), *details, _ending(report, colour))


def _paragraphs(*paragraphs: List[str]) -> str:
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"


def _project_lines(project: str) -> List[str]:
    return [one_line(SAY_PROJECT.format(folder=shown(os.fsencode(project))))] if project else []


def _details(entry: Entry, result: Optional[Result], colour: bool) -> List[str]:
    title = title_of(entry["id"], entry["name"]) + ("" if entry["required"] else " (optional)")
    lines = [f"  {line}".rstrip(" ") for line in check_lines(entry, result)]
    return [f"{paint(entry['status'].upper(), colour)} {title}", *lines]


def _ending(report: Report, colour: bool) -> List[str]:
    completion = scoped_completion(paint(report["completion"], colour), report["scope"])
    return [counts_line(report), f"Completion: {completion}", *(f"  - {one_line(why)}" for why in main_reasons(report))]


def left_out_lines(report: Report) -> List[str]:
    """One line for all the checks that were not selected, if there are any."""
    reasons = [entry["error"] for entry in report["checks"] if is_left_out(entry)]
    line = SAY_NOT_RUN.format(checks=counted(len(reasons), "check"), reasons="; ".join(dict.fromkeys(reasons)))
    return [line] if reasons else []


def main_reasons(report: Report) -> List[str]:
    """The first reasons for the completion. All checks that were left out share one reason."""
    left_out = {SAY_NO_EVIDENCE.format(id=e["id"], why=e["error"]) for e in report["checks"] if is_left_out(e)}
    reasons = [reason for reason in report["reasons"] if reason not in left_out]
    not_run = len(report["reasons"]) - len(reasons)
    if len(reasons) > _MOST_REASONS:
        reasons[_MOST_REASONS:] = [SAY_AND_MORE.format(count=len(reasons) - _MOST_REASONS)]
    return reasons + ([SAY_SOME_NOT_RUN.format(checks=counted(not_run, "required check"))] if not_run else [])


def terminal_list(checks: Sequence[Check], columns: int) -> str:
    rows = [[c.id, c.name, c.type, "yes" if c.required else "no", ", ".join(c.tags)] for c in checks]
    return "\n".join(table(without_repeated_ids([["ID", "Check", "Type", "Required", "Tags"], *rows]), columns)) + "\n"
