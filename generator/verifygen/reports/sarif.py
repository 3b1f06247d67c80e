"""A report as SARIF 2.1.0: a rule for each check, and a result for each finding or other failure."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from verifygen import __version__
from verifygen.reports.rows import Row, rows_of
from verifygen.runtime.model import Report
from verifygen.runtime.reports.formats import json_report
from verifygen.runtime.reports.verdict import finding_sentence
from verifygen.runtime.text import printable

SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

Json = dict[str, Any]


def sarif_report(report: Report, spec_file: str) -> str:
    """Code scanning refuses a result that has no location, so a failure with no finding points at `spec_file`."""
    rows = rows_of(report)
    rules = {row.entry["id"]: _rule(row) for row in rows}  # checks that share an id share a rule
    results = [result for row in rows if row.is_problem for result in _results(row, spec_file)]
    invocation = {
        "executionSuccessful": not (report["interrupted"] or report["shard"]),
        "exitCode": report["exit_code"],
    }
    run = {
        "tool": {"driver": {"name": "verifygen", "version": __version__, "rules": list(rules.values())}},
        "invocations": [invocation],
        "results": results,
        "properties": {key: report[key] for key in ("spec_name", "scope", "completion", "reasons")},
    }
    return json_report({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(row: Row) -> Json:
    return {
        "id": row.entry["id"],
        "shortDescription": _message(row.entry["name"]),
        "defaultConfiguration": {"level": "error" if row.entry["required"] else "warning"},
    }


def _results(row: Row, spec_file: str) -> Iterator[Json]:
    level = "error" if row.entry["required"] and row.state != "doubted" else "warning"
    check_type, error = (row.result["type"], row.result["error"]) if row.result else ("", "")
    problems = [(finding_sentence(check_type, finding), finding["path"], finding["line"]) for finding in row.findings]
    if error or not problems:
        problems.insert(0, (error or row.reason, spec_file, None))
    if row.unlisted_findings:
        problems.append((f"{row.unlisted_findings} more findings are not listed", spec_file, None))
    for text, path, line in problems:
        location = {
            "artifactLocation": {"uri": quote(path, errors="replace"), "uriBaseId": "%SRCROOT%"},
            "region": {"startLine": line or 1},
        }
        yield {
            "ruleId": row.entry["id"],
            "level": level,
            "message": _message(f"{row.entry['name']}: {text}"),
            "locations": [{"physicalLocation": location}],
        }


def _message(text: str) -> Json:
    """SARIF reads `{0}` as a placeholder and `[a](b)` as a link."""
    text = re.sub("[{}]", r"\g<0>\g<0>", printable(text))
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", text) if "](" in text else text}
