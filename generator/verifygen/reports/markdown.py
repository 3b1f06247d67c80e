"""A report as GitHub-flavoured Markdown, for a pull request or a job summary."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator

from verifygen.reports.rows import Row, rows_of
from verifygen.runtime.model import Report
from verifygen.runtime.reports.actions import in_actions
from verifygen.runtime.reports.details import counts_line, detail_lines, is_left_out, scoped_completion
from verifygen.runtime.reports.sentences import SAY_REPORT_TITLE, SAY_WARNING
from verifygen.runtime.reports.table import without_repeated_ids
from verifygen.runtime.reports.terminal import left_out_lines, main_reasons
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
        f"# {markdown_text(SAY_REPORT_TITLE.format(name=report['spec_name']))}",
        scoped_completion(f"**{report['completion']}**", report["scope"])
        + (f" at {markdown_text(report['commit'])}" if report["commit"] else ""),
        "\n".join(f"- {markdown_text(reason)}" for reason in main_reasons(report)),
        counts_line(report),
        _table([row for row in rows if not is_left_out(row.entry)]),
        *map(markdown_text, left_out_lines(report)),
        *(markdown_text(SAY_WARNING.format(text=warning)) for warning in report["warnings"]),
        *(block for row in rows if row.needs_attention for block in _details(row)),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _table(rows: list[Row]) -> str:
    heading, *body = without_repeated_ids([["ID", "Check", "Status", "Required", "Time"], *map(_cells, rows)])
    rule = "|" + "---|" * (len(heading) - 1) + "--:|"
    lines = [f"| {' | '.join(cells)} |" for cells in (heading, *body)]
    return "\n".join([lines[0], rule, *lines[1:]]) if body else ""


def _cells(row: Row) -> list[str]:
    entry = row.entry
    status = f"**{row.state}**" if row.is_problem else row.state
    if remark := row.reason if row.state == "skip" else row.tally:
        status += f": {markdown_text(remark)}"
    return [
        markdown_text(entry["id"]),
        markdown_text(entry["name"]),
        status,
        "yes" if entry["required"] else "no",
        row.time,
    ]


def _details(row: Row) -> Iterator[str]:
    yield f"## {markdown_text(row.entry['name'])}: {row.state}"
    yield markdown_text(row.description)
    yield markdown_text(row.reason)
    yield code_block("\n".join(detail_lines(row.result))) if row.result and (row.command or row.findings) else ""


def markdown_text(text: str) -> str:
    escaped = html.escape(MARKUP.sub(r"\\\g<0>", one_line(text).strip()), quote=False)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)


def code_block(text: str) -> str:
    if in_actions():  # a runner obeys this anywhere in a line of its log
        text = text.replace("##[", "## [")
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
