"""A report as GitHub-flavoured Markdown, for a pull request or a job summary."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator

from verifygen.reports.rows import Row, rows_of
from verifygen.runtime.model import Report
from verifygen.runtime.reports.actions import in_actions
from verifygen.runtime.reports.terminal import counts_line, detail_lines
from verifygen.runtime.text import one_line

MARKUP = re.compile(
    r"""[\\`*\[\]|~$\#]
    | (?<![^\W_])_ | _(?![^\W_])       # inside a word, an underscore is text already
    | :(?=//|[\w+-]+:) | (?<=www)\.    # bare links and emoji
    | ^[-+=]                           # a list or a rule
    """,
    re.VERBOSE,
)


def markdown_report(report: Report) -> str:
    rows = rows_of(report)
    blocks = [
        f"# Verification Report: {_text(report['spec_name'])}",
        f"**{report['completion']}** (scope: {report['scope']})",
        "\n".join(f"- {_text(reason)}" for reason in report["reasons"]),
        counts_line(report),
        "\n".join(["| ID | Check | Status | Required | Time |", "|---|---|---|---|--:|", *map(_table_row, rows)]),
        *(block for row in rows if row.is_problem for block in _details(row)),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _table_row(row: Row) -> str:
    entry = row.entry
    status = f"**{row.state}**" if row.is_problem else row.state
    if row.state == "skip" and row.reason:
        status += f": {_text(row.reason)}"
    cells = [_text(entry["id"]), _text(entry["name"]), status, "yes" if entry["required"] else "no", row.time]
    return f"| {' | '.join(cells)} |"


def _details(row: Row) -> Iterator[str]:
    yield f"## {_text(row.entry['name'])}: {row.state}"
    yield _text(row.reason)
    yield _code_block("\n".join(detail_lines(row.result))) if row.result and (row.command or row.findings) else ""


def _text(text: str) -> str:
    escaped = html.escape(MARKUP.sub(r"\\\g<0>", one_line(text).strip()), quote=False)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)


def _code_block(text: str) -> str:
    if in_actions():  # a runner obeys this anywhere in a line of its log
        text = text.replace("##[", "## [")
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
