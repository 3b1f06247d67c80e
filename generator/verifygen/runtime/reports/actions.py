"""What a run adds inside GitHub Actions: a log group for each check, annotations, and a step summary."""

import os
from typing import Iterator, List, Optional

from verifygen.runtime.model import Entry, Report, Result
from verifygen.runtime.reports.details import (
    check_lines,
    counts_line,
    is_left_out,
    lines_of,
    needs_attention,
    scoped_completion,
    tally,
    tally_lines,
    title_of,
)
from verifygen.runtime.reports.formats import xml_text
from verifygen.runtime.reports.results import finding_sentence, with_results
from verifygen.runtime.reports.sentences import SAY_REPORT_TITLE, SAY_WARNING
from verifygen.runtime.reports.terminal import left_out_lines
from verifygen.runtime.text import one_line

_SUMMARY_PART_BYTES = 450_000  # for each of two parts; GitHub drops a summary of over 1 MiB


def in_actions() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def as_plain_log(text: str) -> str:
    """The text, with workflow commands turned off around it. The token is random, so no check can print it."""
    token = "verifygen-" + os.urandom(8).hex()
    return f"::stop-commands::{token}\n{text}::{token}::\n"


def _command_data(text: str) -> str:
    return one_line(text).replace("%", "%25").replace("##[", "## [")


def _command_property(text: str) -> str:
    return _command_data(text).replace(":", "%3A").replace(",", "%2C")


def workflow_log(report: Report, project: str, with_groups: bool) -> str:
    """Annotations, and if asked a log group for each check. A live run has printed its groups already."""
    workspace = os.path.join(os.path.realpath(os.environ.get("GITHUB_WORKSPACE") or project), "")
    folder = os.path.join(project, "")
    prefix = folder[len(workspace) :].replace(os.sep, "/") if folder.startswith(workspace) else ""
    log = []
    for entry, result in with_results(report["checks"], report["results"]):
        if with_groups and not is_left_out(entry):
            log.append(f"::group::{entry['status'].upper()} {_command_data(title_of(entry['id'], entry['name']))}\n")
            log.append(as_plain_log("".join(line + "\n" for line in check_lines(entry, result))) + "::endgroup::\n")
        log += _annotations(entry, result, prefix) if needs_attention(entry) else []
    return "".join(log + [f"::warning::{_command_data(warning)}\n" for warning in report["warnings"]])


def _annotations(entry: Entry, result: Optional[Result], prefix: str) -> Iterator[str]:
    def annotation(place: str, lines: List[str]) -> str:
        level = "error" if result and entry["required"] else "warning"
        title = _command_property(title_of(entry["id"], entry["name"]))
        message = "%0A".join(map(_command_data, [*lines_of(entry["description"]), *lines]))
        return f"::{level} {place}title={title}::{message}\n"

    if not result or result["error"]:
        yield annotation("", [entry["error"], *(tally_lines(result) if result else [])])
    if not result:
        return
    for finding in result["findings"]:
        place = f"file={_command_property(prefix + finding['path'])},"
        place += f"line={finding['line']}," if finding["line"] else ""
        yield annotation(place, [finding_sentence(result["type"], finding)])


def step_summary(report: Report) -> str:
    """HTML without blank lines, so that GitHub reads no Markdown in it."""
    rows, details = [], []
    for entry, result in with_results(report["checks"], report["results"]):
        title = _html_line(title_of(entry["id"], entry["name"]))
        outcome = _html_line("; ".join(filter(None, [entry["error"], tally(result) if result else ""])))
        if not is_left_out(entry):
            cells = (title, entry["status"].upper(), "yes" if entry["required"] else "no", outcome)
            rows.append("<tr><td>" + "<td>".join(cells))
        if needs_attention(entry):
            text = xml_text("\n".join(check_lines(entry, result))).replace("\n", "&#10;")
            details.append(f"<details><summary>{title}</summary><pre>{text}</pre></details>")
    notes = [*left_out_lines(report), *(SAY_WARNING.format(text=warning) for warning in report["warnings"])]
    completion = scoped_completion(report["completion"], report["scope"])
    lines = [
        f"<h3>{_html_line(SAY_REPORT_TITLE.format(name=report['spec_name']))}</h3>",
        f"<p>{counts_line(report)}<br>Completion: <b>{completion}</b></p>",
        "<table><tr><th>Check<th>Status<th>Required<th>Outcome",
        *_as_many_as_fit(rows),
        "</table>",
        *_as_many_as_fit([*(f"<p>{_html_line(note)}</p>" for note in notes), *details]),
    ]
    return "\n".join([*lines, "", ""])


def _html_line(text: str) -> str:
    return xml_text(one_line(text))


def _as_many_as_fit(lines: List[str]) -> Iterator[str]:
    size = 0
    for line in lines:
        size += len(line.encode())
        if size < _SUMMARY_PART_BYTES:
            yield line
