"""What a run adds inside GitHub Actions: a log group for each check, annotations, and a step summary."""

import os
from typing import Iterator

from verifygen.runtime.model import Report, Result
from verifygen.runtime.reports.formats import xml_text
from verifygen.runtime.reports.terminal import counts_line, detail_lines, title_of
from verifygen.runtime.reports.verdict import contradiction_sentence, finding_sentence, with_results
from verifygen.runtime.text import one_line

_LARGEST_SUMMARY = 900_000  # bytes; GitHub drops one of over 1 MiB


def in_actions() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def as_plain_log(text: str) -> str:
    """With workflow commands suspended, by a token that no check can have seen."""
    token = "verifygen-" + os.urandom(8).hex()
    return f"::stop-commands::{token}\n{text}::{token}::\n"


def _command_data(text: str) -> str:
    return one_line(text).replace("%", "%25").replace("##[", "## [")


def _command_property(text: str) -> str:
    return _command_data(text).replace(":", "%3A").replace(",", "%2C")


def workflow_log(report: Report, project: str) -> str:
    workspace = os.path.join(os.path.realpath(os.environ.get("GITHUB_WORKSPACE") or project), "")
    folder = os.path.join(project, "")
    prefix = folder[len(workspace) :] if folder.startswith(workspace) else ""
    log = ""
    for entry, result in with_results(report["checks"], report["results"]):
        title = title_of(entry["id"], entry["name"])
        lines = detail_lines(result) if result else [entry["error"]]
        log += f"::group::{entry['status'].upper()} {_command_data(title)}\n"
        log += as_plain_log("".join(line + "\n" for line in lines)) + "::endgroup::\n"
        log += "".join(_annotations(result, title, entry["error"], prefix)) if result else ""
    return log


def _annotations(result: Result, title: str, error: str, prefix: str) -> Iterator[str]:
    start = f"::{'error' if result['required'] and not result['passed'] else 'warning'} "
    end = f"title={_command_property(title)}::"
    if result["error"]:
        yield f"{start}{end}{_command_data(error)}\n"
    elif result["contradiction"]:
        sentence = contradiction_sentence(result["contradiction"], result["contradiction_line"])
        yield f"{start}{end}{_command_data(sentence)}\n"
    for finding in result["findings"]:
        place = f"file={_command_property(prefix + finding['path'])},"
        place += f"line={finding['line']}," if finding["line"] else ""
        yield f"{start}{place}{end}{_command_data(finding_sentence(result['type'], finding))}\n"


def step_summary(report: Report) -> str:
    """In HTML without blank lines, where Markdown means nothing."""
    heading = f"Verification Report: {report['spec_name']}"
    lines = [
        f"<h3>{xml_text(one_line(heading))}</h3>",
        f"<p>{counts_line(report)}<br>Completion: <b>{report['completion']}</b></p>",
        "<table><tr><th>ID<th>Check<th>Status<th>Required<th>Reason",
    ]
    size = 0
    for entry in report["checks"]:
        cells = (entry["id"], entry["name"], entry["status"].upper(), "yes" if entry["required"] else "no")
        row = "<tr>" + "".join(f"<td>{xml_text(one_line(cell))}" for cell in (*cells, entry["error"]))
        size += len(row.encode())
        if size < _LARGEST_SUMMARY:
            lines.append(row)
    return "\n".join([*lines, "</table>", "", ""])
