"""A report as TAP version 13, the newest that every harness reads."""

from __future__ import annotations

import re
from collections.abc import Iterator

from verifygen.reports.rows import Row, rows_of
from verifygen.runtime.model import Report
from verifygen.runtime.reports.details import scoped_completion, title_of
from verifygen.runtime.reports.formats import json_report
from verifygen.runtime.text import one_line, printable

LINE_SEPARATOR = "[\u2028\u2029]"  # some harnesses end a line there


def tap_report(report: Report) -> str:
    rows = rows_of(report)
    lines = ["TAP version 13", f"1..{len(rows)}"]
    for number, row in enumerate(rows, start=1):
        lines.append(_test_point(number, row))
        if row.needs_attention:
            lines += [f"  {line}" for line in ["---", *_diagnostics(row), "..."]]
        elif row.tally:
            lines.append(f"# {row.tally}")
    lines += [f"# warning: {_description(warning)}" for warning in report["warnings"]]
    lines.append(f"# Completion: {scoped_completion(report['completion'], report['scope'])}")
    lines += [f"#   {_description(reason)}" for reason in report["reasons"]]
    if report["exit_code"] and not any(_is_not_ok(row) and row.entry["required"] for row in rows):
        # An interrupt, a missing shard or --gate: a harness would otherwise see nothing but passes and skips.
        lines.append(f"Bail out! {report['completion']}: {_description('; '.join(report['reasons']))}")
    return "\n".join(lines) + "\n"


def _is_not_ok(row: Row) -> bool:
    return row.state in ("fail", "blocked")


def _test_point(number: int, row: Row) -> str:
    entry = row.entry
    point = f"{number} - {_description(title_of(entry['id'], entry['name']))}"
    if row.state == "skip":
        return f"ok {point} # SKIP {_description(row.reason)}".rstrip()
    if _is_not_ok(row):
        return f"not ok {point}" + ("" if entry["required"] else " # TODO optional")
    return f"ok {point}"


def _diagnostics(row: Row) -> Iterator[str]:
    yield f"message: {_scalar(row.reason)}"
    yield f"status: {row.state}"
    if row.description:
        yield f"description: {_scalar(row.description)}"
    if row.tally:
        yield f"counts: {_scalar(row.tally)}"
    if row.failing_tests:
        yield "failing:"
        yield from (f"  - {_scalar(name)}" for name in row.failing_tests)
    if row.command:
        yield f"command: {_scalar(row.command)}"
    if row.output:
        yield f"output: {_scalar(row.output)}"
    if row.findings:
        yield f"findings_total: {len(row.findings) + row.unlisted_findings}"
        yield "findings:"
    for finding in row.findings:
        yield f"  - path: {_scalar(finding['path'])}"
        if finding["line"]:
            yield f"    line: {finding['line']}"
        if finding["pattern"]:
            yield f"    pattern: {_scalar(finding['pattern'])}"
        if finding["hint"]:
            yield f"    hint: {_scalar(finding['hint'])}"
        if finding["text"]:
            yield f"    text: {_scalar(finding['text'])}"


def _description(text: str) -> str:
    """A bare `#` would start a directive, and `# TODO` turns a failure into a pass."""
    return re.sub(r"[\\#]", r"\\\g<0>", re.sub(LINE_SEPARATOR, " ", one_line(text)))


def _scalar(text: str) -> str:
    return json_report(re.sub(LINE_SEPARATOR, "\n", printable(text))).rstrip()
