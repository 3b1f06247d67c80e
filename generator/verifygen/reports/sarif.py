"""A report as SARIF 2.1.0: a rule for each check, and a result for each finding or other failure."""

from __future__ import annotations

import hashlib
import os
import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from verifygen import __version__
from verifygen.reports.fingerprints import line_fingerprints
from verifygen.reports.rows import Row, rows_of
from verifygen.repository import place_in_repository
from verifygen.runtime.model import Report
from verifygen.runtime.reports.formats import json_report
from verifygen.runtime.reports.results import finding_sentence
from verifygen.runtime.text import printable

SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

# The limits of GitHub's code scanning.
_LONGEST_DESCRIPTION = 1024
_MOST_TAGS = 20

Json = dict[str, Any]


class _File(NamedTuple):
    path: Path  # to read it by
    place: str  # from the repository's root


class _Problem(NamedTuple):
    row: Row
    text: str
    file: _File
    line: int = 1
    line_text: str | None = None


def sarif_report(report: Report, spec_file: str, project: Path = Path()) -> str:
    """Code scanning refuses a result that has no location, so a failure with no finding points at `spec_file`."""
    rows = rows_of(report)
    spec = _spec_file(spec_file, project)
    rules = {row.entry["id"]: _rule(row, spec) for row in rows}  # checks that share an id share a rule
    problems = [problem for row in rows if row.is_problem for problem in _problems(row, spec, project)]
    invocation = {
        "executionSuccessful": not (report["interrupted"] or report["shard"]),
        "exitCode": report["exit_code"],
        "toolExecutionNotifications": [{"level": "warning", "message": _message(text)} for text in report["warnings"]],
    }
    run = {
        "tool": {"driver": {"name": "verifygen", "version": __version__, "rules": list(rules.values())}},
        # What precedes the last slash is the category. An upload replaces the alerts of its category alone.
        "automationDetails": {"id": f"verifygen/{quote(report['spec_name'], safe='', errors='replace')}/"},
        "invocations": [invocation],
        "results": list(map(_result, problems, _fingerprints(problems))),
        "properties": {key: report[key] for key in ("spec_name", "scope", "completion", "reasons")},
    }
    return json_report({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]})


def _spec_file(name: str, project: Path) -> _File:
    """Look for the spec in the working folder, then in the project. If it is in neither, keep its name as given."""
    for folder in (Path(), project):
        if os.path.isfile(folder / name):
            return _File(folder / name, place_in_repository(folder, name))
    return _File(Path(name), name)


def _rule(row: Row, spec: _File) -> Json:
    entry = row.entry
    purpose = entry["description"].strip() or f"The check {entry['name']} of {spec.place} must pass."
    command = shlex.join(["verifygen", "verify", spec.place, f"--only={entry['id']}"])
    return {
        "id": entry["id"],
        "shortDescription": _message(entry["name"], _LONGEST_DESCRIPTION),
        "fullDescription": _message(purpose, _LONGEST_DESCRIPTION),
        "help": _message(f"{purpose}\n\nTo run this check alone: {command}"),
        "defaultConfiguration": {"level": "error" if entry["required"] else "warning"},
        "properties": {"tags": list(dict.fromkeys(entry["tags"]))[:_MOST_TAGS]},
    }


def _problems(row: Row, spec: _File, project: Path) -> Iterator[_Problem]:
    error = row.result["error"] if row.result else ""
    if error or not row.findings:
        yield _Problem(row, error or row.reason, spec)
    for finding in row.findings:
        file = _File(project / finding["path"], place_in_repository(project, finding["path"]))
        sentence = finding_sentence(row.result["type"] if row.result else "", finding)
        yield _Problem(row, sentence, file, finding["line"] or 1, finding["text"] if finding["line"] else None)
    if row.unlisted_findings:
        yield _Problem(row, f"{row.unlisted_findings} more findings are not listed", spec)


def _result(problem: _Problem, fingerprint: str) -> Json:
    entry = problem.row.entry
    region: Json = {"startLine": problem.line}
    if problem.line_text is not None:
        region["snippet"] = {"text": printable(problem.line_text)}
    artifact = {"uri": quote(problem.file.place, errors="replace"), "uriBaseId": "%SRCROOT%"}
    paragraphs = (f"{entry['name']}: {problem.text}", problem.row.description, problem.row.output)
    return {
        "ruleId": entry["id"],
        "level": "error" if entry["required"] and problem.row.state != "doubted" else "warning",
        "message": _message("\n\n".join(filter(None, paragraphs))),
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
    }


def _fingerprints(problems: Sequence[_Problem]) -> Iterator[str]:
    """The fingerprint of each problem's line. If that cannot be read: a hash of the check and file, and a counter."""
    lines: dict[Path, set[int]] = defaultdict(set)
    for problem in problems:
        lines[problem.file.path].add(problem.line)
    of_lines = {path: _fingerprints_in(path, numbers) for path, numbers in lines.items()}
    seen: Counter[str] = Counter()
    for problem in problems:
        name = ascii((problem.row.entry["id"], problem.file.place))
        seen[name] += 1
        fallback = f"{hashlib.sha256(name.encode()).hexdigest()[:16]}:{seen[name]}"
        yield of_lines[problem.file.path].get(problem.line, fallback)


def _fingerprints_in(path: Path, lines: set[int]) -> dict[int, str]:
    try:
        return line_fingerprints(path.read_bytes(), lines) if os.path.isfile(path) else {}
    except OSError:
        return {}


def _message(text: str, longest: int | None = None) -> Json:
    """SARIF reads `{0}` as a placeholder and `[a](b)` as a link."""
    escaped = re.sub("[{}]", r"\g<0>\g<0>", printable(text))
    if "](" in escaped:
        escaped = re.sub(r"[\\\[\]]", r"\\\g<0>", escaped)
    if longest and len(escaped) > longest:
        # Escaping doubles a character at most.
        return _message(text[: longest // 2 - 2] + "...")
    return {"text": escaped}
