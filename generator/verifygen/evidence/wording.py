"""The wording of a check and its record, shared by all formats."""

from __future__ import annotations

from verifygen.evidence.views import CheckView, RecordView
from verifygen.reports.rows import state_of
from verifygen.runtime.reports.details import detail_lines, lines_of, tally
from verifygen.runtime.reports.sentences import SAY_PROJECT
from verifygen.runtime.text import one_line

MOST_LINES_IN_A_LIST = 20


def project_lines(folder: str | None) -> list[str]:
    return [one_line(SAY_PROJECT.format(folder=folder))] if folder else []


def state(check: CheckView) -> str:
    return state_of(check["status"], check["record"])


def current_record(check: CheckView) -> RecordView | None:
    return None if check["status"] in ("stale", "missing") else check["record"]


def counts(check: CheckView) -> str:
    record = current_record(check)
    return tally(record) if record else ""


def confirmation(record: RecordView) -> str:
    """Anyone can give any name, so the account and the terminal stand beside it."""
    how = f"login {record['login']}, {'at a terminal' if record['terminal'] else 'not at a terminal'}"
    by = f"confirmed by {record['who']}" + (f" ({how})" if record["login"] else "")
    return one_line(": ".join(filter(None, [by, record["note"]])))


def problem_lines(record: RecordView) -> list[str]:
    """Empty for a pass, unless an older release recorded it as doubted."""
    if record["passed"] and not record["contradiction"]:
        return []
    doubt = [one_line(record["reason"])] if record["passed"] else []
    return [*lines_of(record["description"]), *doubt, *detail_lines(record)]


def check_problem_lines(check: CheckView) -> list[str]:
    """A check that waits for a person has its description, which says what to look at."""
    if record := current_record(check):
        return problem_lines(record)
    return lines_of(check["description"]) if check["type"] == "manual" else []


def shortened(lines: list[str], most: int = MOST_LINES_IN_A_LIST) -> list[str]:
    rest = len(lines) - most
    return [*lines[:most], f"and {rest} more"] if rest > 1 else lines
