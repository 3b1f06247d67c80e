"""The report for people."""

import re
import unicodedata
from typing import List, Sequence

from verifygen.runtime.model import Check, Report, Result
from verifygen.runtime.reports.verdict import place_of, with_results
from verifygen.runtime.text import one_line, printable

_COLOURS = {"PASS": 32, "DONE": 32, "FAIL": 31, "FAILED": 31, "SKIP": 2}
_YELLOW, _BOLD = 33, 1
_NARROWEST_COLUMN = 8
_MOST_REASONS = 10
# East Asian characters and emoji.
_WIDE = (
    "[\u1100-\u115f\u231a\u231b\u2329\u232a\u23e9-\u23ec\u23f0\u23f3\u25fd\u25fe\u2614\u2615\u2648-\u2653\u267f\u2693"
    "\u26a1\u26aa\u26ab\u26bd\u26be\u26c4\u26c5\u26ce\u26d4\u26ea\u26f2\u26f3\u26f5\u26fa\u26fd\u2705\u270a\u270b\u2728"
    "\u274c\u274e\u2753-\u2755\u2757\u2795-\u2797\u27b0\u27bf\u2b1b\u2b1c\u2b50\u2b55\u2e80-\u303e\u3041-\ua4cf"
    "\ua960-\ua97f\uac00-\ud7a3\uf900-\ufaff\ufe10-\ufe19\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\U00016fe0-\U0001b2ff"
    "\U0001f004\U0001f0cf\U0001f18e\U0001f191-\U0001f19a\U0001f200-\U0001faff\U00020000-\U0003ffff]"
)
_FINDING_HEADINGS = {
    "files_exist": "Missing:",
    "files_absent": "Must not exist:",
    "pattern_present": "Pattern not found:",
    "pattern_absent": "Forbidden pattern found:",
}


def char_width(char: str) -> int:
    """In columns, by tables that are the same in every Python: verify.sh is handed these widths too."""
    if char != "\xad" and unicodedata.ucd_3_2_0.category(char) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if char >= "\u1100" and re.match(_WIDE, char) else 1


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(char_width, text))


def _wrap(text: str, room: int) -> List[str]:
    """At spaces where there are any."""
    lines, start = [], 0
    while start < len(text):
        end, left = start, room
        while end < len(text) and (left := left - char_width(text[end])) >= 0:
            end += 1
        space = text.rfind(" ", start, end + 1) if end < len(text) else -1
        lines.append(text[start : end if space < 0 else space])
        start = end if space < 0 else space + 1
    return lines


def _paint(text: str, colour: bool, code: int = 0) -> str:
    return f"\033[{code or _COLOURS.get(text, _YELLOW)}m{text}\033[0m" if colour and text else text


def table(rows: Sequence[Sequence[str]], columns: int, status_colour: bool = False) -> List[str]:
    """The first row is the heading. The widest columns give way until the table fits."""
    cells = [[one_line(cell) for cell in row] for row in rows]
    columns = max(columns, _NARROWEST_COLUMN)
    widths = [min(max(map(_width, column)), columns) for column in zip(*cells)]
    while sum(widths) + 2 * (len(widths) - 1) > columns and max(widths) > _NARROWEST_COLUMN:
        widths[widths.index(max(widths))] -= 1
    cells.insert(1, ["-" * width for width in widths])
    lines = []
    for number, row in enumerate(cells):
        wrapped = [[cell] if _width(cell) <= width else _wrap(cell, width) for cell, width in zip(row, widths)]
        for depth in range(max(map(len, wrapped))):
            line = ""
            for heading, pieces, width in zip(rows[0], wrapped, widths):
                piece = pieces[depth] if depth < len(pieces) else ""
                gap = " " * (width - _width(piece))
                piece = _paint(piece, status_colour and heading == "Status" and number > 1)
                line += (gap + piece if heading == "Time" else piece + gap) + "  "
            lines.append(line.rstrip(" "))
    return lines


def _prefixed(text: str, first: str, rest: str) -> List[str]:
    lines = printable(text).rstrip("\n").split("\n") if text else []
    return [((rest if number else first) + line).rstrip(" ") for number, line in enumerate(lines)]


def detail_lines(result: Result) -> List[str]:
    """Why a check did not pass, its findings, and what its command printed."""
    lines = _prefixed(result["error"], "", "")
    if result["findings"]:
        lines.append(_FINDING_HEADINGS[result["type"]])
    for finding in result["findings"]:
        lines.append(one_line(f"  {place_of(finding)}" + (f"  {finding['pattern']}" if finding["pattern"] else "")))
    if result["findings_total"] > len(result["findings"]):
        lines.append(f"  and {result['findings_total'] - len(result['findings'])} more")
    if result["command"]:
        lines += _prefixed(result["command"], "$ ", "> ") + _prefixed(result["output"], "| ", "| ")
    return lines


def title_of(check_id: str, name: str) -> str:
    return one_line(check_id if name == check_id else f"{check_id}: {name}")


def counts_line(report: Report) -> str:
    return f"Passed: {report['passed']}  Failed: {report['failed']}  Skipped: {report['skipped']}"


def duration_cell(milliseconds: int) -> str:
    return f"{milliseconds // 1000}.{milliseconds % 1000 // 10:02}s"


def terminal_report(report: Report, colour: bool = False, columns: int = 80) -> str:
    rows = [["ID", "Check", "Status", "Required", "Time"]]
    details = []
    for entry, result in with_results(report["checks"], report["results"]):
        status, time = entry["status"].upper(), duration_cell(result["duration_ms"]) if result else ""
        rows.append([entry["id"], entry["name"], status, "yes" if entry["required"] else "no", time])
        if result and not result["passed"]:
            title = title_of(entry["id"], entry["name"]) + ("" if entry["required"] else " (optional)")
            lines = [f"  {line}".rstrip(" ") for line in detail_lines(result)]
            details += [f"{_paint(status, colour)} {title}", *lines, ""]
    reasons = report["reasons"][:_MOST_REASONS]
    if len(report["reasons"]) > _MOST_REASONS:
        reasons.append(f"and {len(report['reasons']) - _MOST_REASONS} more")
    lines = [
        _paint(f"Verification Report: {one_line(report['spec_name'])}", colour, _BOLD),
        "",
        *table(rows, columns, colour),
        "",
        *details,
        counts_line(report),
        f"Completion: {_paint(report['completion'], colour)}",
        *(f"  - {one_line(reason)}" for reason in reasons),
    ]
    return "\n".join(lines) + "\n"


def terminal_list(checks: Sequence[Check], columns: int) -> str:
    rows = [[c.id, c.name, c.type, "yes" if c.required else "no", ", ".join(c.tags)] for c in checks]
    return "\n".join(table([["ID", "Check", "Type", "Required", "Tags"], *rows], columns)) + "\n"
