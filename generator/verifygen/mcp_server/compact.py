"""Structured results: the JSON of each command, shortened to what a model needs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from verifygen.evidence.summary import Summary
from verifygen.evidence.views import CheckView, RecordView
from verifygen.evidence.wording import current_record, shortened
from verifygen.gate.runs import TestNote
from verifygen.gate.verdict import Gate
from verifygen.mcp_server.wording import score
from verifygen.runtime.model import Entry, Report, Result
from verifygen.runtime.reports.details import needs_attention, scoped_completion, shown_output
from verifygen.runtime.reports.results import with_results
from verifygen.runtime.reports.terminal import main_reasons

MOST_FINDINGS = 20

Data = dict[str, Any]


def compact_report(report: Report) -> Data:
    rows = list(with_results(report["checks"], report["results"]))
    return {
        "summary": f"{score(report)}. Completion: {scoped_completion(report['completion'], report['scope'])}",
        **_picked(report, "spec_name", "completion", "scope", "exit_code", "all_required_passed"),
        **_picked(report, "total_checks", "passed", "failed", "skipped"),
        "reasons": main_reasons(report),
        "checks": [_entry(entry, result) for entry, result in rows],
        "results": [_failure(result) for _, result in rows if result and _has_problem(result)],
    }


def compact_gate(gate: Gate) -> Data:
    """Assertions, findings and output are in the answer's text, and are not sent a second time."""
    data = {
        **_picked(gate, "spec_name", "completion", "exit_code", "rerun", "commit"),
        "reasons": shortened(gate["reasons"]),
        "next": gate["next"],
        "checks": [_standing(check) for check in gate["checks"]],
    }
    if base := gate["base"]:
        data["base"] = {
            **_picked(base, "ref", "commit"),
            "must_review": shortened(base["must_review"]),
            "results": [_picked(result, "id", "passed") for result in base["results"]],
            "expectations": _test_names(base["expectations"]),
            "changes": {area: shortened(lines) for area, lines in dict[str, Any](base["changes"]).items() if lines},
        }
    if proof := gate["proof"]:
        data["proof"] = {**proof, "tests": _test_names(proof["tests"])}
    return data


def compact_summary(summary: Summary) -> Data:
    data = _picked(summary, "spec_name", "kinds", "without_evidence", "history", "plan")
    return {**data, "records": [_record(record) for record in summary["records"]]}


def _test_names(notes: Sequence[TestNote]) -> list[str]:
    return shortened([note["test"] or note["check"] for note in notes])


def _entry(entry: Entry, result: Result | None) -> Data:
    about = _filled(entry, "description") if needs_attention(entry) else {}
    counts = _filled(result, "tests", "known_findings") if result and not _has_problem(result) else {}
    return {**_picked(entry, "id", "status"), **_optional(entry), **about, **counts}


def _standing(check: CheckView) -> Data:
    data = {**_picked(check, "id", "status"), **_optional(check), **_filled(check, "reason")}
    if record := current_record(check):
        return {**data, "record": _record(record, with_details=False)}
    return {**data, **_filled(check, "description")} if check["type"] == "manual" else data


def _record(record: RecordView, with_details: bool = True) -> Data:
    data = {**_picked(record, "id", "status", "scope", "time"), **_filled(record, "stale", "tests", "known_findings")}
    if record["type"] == "manual" and record["passed"]:
        return {**data, **_picked(record, "who", "login", "terminal", "note")}
    if with_details and _has_problem(record) and not record["stale"]:
        return {**data, **_filled(record, "description"), **_failure(record)}
    return data


def _has_problem(result: Result) -> bool:
    return not result["passed"] or bool(result["contradiction"] or result["gaps"])


def _failure(result: Result) -> Data:
    """A command's output comes once, as the excerpt. That of any other check only repeats its findings."""
    data = _picked(result, "id", "passed")
    data |= _filled(result, "command", "error", "contradiction", "contradiction_line", "tests", "gaps", "log")
    if result["command"]:
        data["excerpt"] = shown_output(result)
    if result["findings"]:
        data["findings"] = [_filled(finding, *finding) for finding in result["findings"][:MOST_FINDINGS]]
        data["findings_total"] = result["findings_total"]
    return data


def _optional(check: Entry | CheckView) -> Data:
    return {} if check["required"] else {"required": False}


def _picked(source: Mapping[str, Any], *keys: str) -> Data:
    return {key: source[key] for key in keys}


def _filled(source: Mapping[str, Any], *keys: str) -> Data:
    return {key: source[key] for key in keys if source[key]}
