"""A JSON report from a file, checked field by field."""

from __future__ import annotations

import json
import re
import sys
import typing
from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

from verifygen.errors import CannotRun
from verifygen.runtime.check_types import CHECK_TYPES
from verifygen.runtime.model import Entry, Finding, Report, Result, Tests
from verifygen.runtime.reports.verdict import REPORT_FORMAT

FILE_CHECKS = tuple(name for name, check_type in CHECK_TYPES.items() if check_type.finding)
SHARDS = re.compile(r"[1-9]\d{0,8}(,[1-9]\d{0,8})*/[1-9]\d{0,8}")

# What a report may leave out: later releases added these keys to format 1.
DEFAULTS: dict[object, dict[str, object]] = {
    Report: {"spec_digest": "", "shard": None, "gate": False, "interrupted": False}
    | {"warnings": [], "stale": False, "commit": None},
    Entry: {"error": "", "required": True, "in_scope": True, "description": "", "tags": []},
    Result: {"contradiction_line": None, "known_findings": 0, "excerpt": "", "log": None, "tests": None, "gaps": []},
    Finding: {"text": None, "hint": None},
}
CHOICES = {
    "scope": ("project", "changed", "task"),
    "status": ("pass", "fail", "blocked", "skip"),
    "contradiction": (None, "failure_in_output", "nothing_ran"),
}
FIELDS = {shape: typing.get_type_hints(shape) for shape in (Report, Entry, Result, Finding, Tests)}


class InvalidReport(Exception):
    """JSON that no verifier would have written."""


def read_report(path: str) -> Report:
    """The report in a file, or on standard input for `-`."""
    try:
        data = json.loads(sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes())
    except OSError as error:
        raise CannotRun(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise CannotRun(f"{path} is not JSON ({error}): give a report written by --json or -f json") from error
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        raise CannotRun(f'{path} is not a verifygen report: it has no "format" number')
    if version > REPORT_FORMAT:
        raise CannotRun(
            f"{path} has report format {version}, and this verifygen reads {REPORT_FORMAT}: upgrade verifygen"
        )
    try:
        report: Report = _conform(data, Report, "report")
        _check_consistency(report)
    except InvalidReport as error:
        raise CannotRun(f"{path} is not a valid report: {error}") from error
    return report


def complete_result(stored: Mapping[str, Any]) -> Result:
    findings = [{**DEFAULTS[Finding], **finding} for finding in stored["findings"]]
    return cast(Result, {**DEFAULTS[Result], **stored, "findings": findings})


def parse_shards(text: str) -> tuple[set[int], int]:
    """`2/4`, or `1,2/4` in a merge that lacks some, as the parts and their total."""
    parts, total = text.split("/")
    return {int(part) for part in parts.split(",")}, int(total)


def _conform(value: Any, shape: Any, place: str) -> Any:
    """The value, if it has the shape of that type annotation, with defaults filled in and unknown keys dropped."""
    origin, arguments = typing.get_origin(shape), typing.get_args(shape)
    if origin is typing.Union:
        return None if value is None else _conform(value, arguments[0], place)
    if origin is list and isinstance(value, list):
        return [_conform(item, arguments[0], f"{place}[{index}]") for index, item in enumerate(value)]
    if shape in FIELDS and isinstance(value, dict):
        return _conform_fields({**DEFAULTS.get(shape, {}), **value}, shape, place)
    if type(value) is not shape:
        raise InvalidReport(f"{place} has the wrong type")
    if shape is int and not 0 <= value < 2**53:
        raise InvalidReport(f"{place} is out of range")
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def _conform_fields(given: dict[str, Any], shape: Any, place: str) -> dict[str, Any]:
    fields = {}
    for name, annotation in FIELDS[shape].items():
        if name not in given:
            raise InvalidReport(f"{place}.{name} is missing")
        fields[name] = _conform(given[name], annotation, f"{place}.{name}")
        if name in CHOICES and fields[name] not in CHOICES[name]:
            raise InvalidReport(f"{place}.{name} cannot be {json.dumps(fields[name])}")
    return fields


def _check_consistency(report: Report) -> None:
    if not report["checks"] or len(report["checks"]) != report["total_checks"]:
        raise InvalidReport(f"it lists {len(report['checks'])} checks, and total_checks is {report['total_checks']}")
    ran = [entry for entry in report["checks"] if entry["status"] != "skip"]
    outcomes = [(result["id"], result["passed"]) for result in report["results"]]
    if outcomes != [(entry["id"], entry["status"] == "pass") for entry in ran]:
        raise InvalidReport("its results do not agree with its checks")
    for entry, result in zip(ran, report["results"], strict=True):
        entry["required"] = result["required"]
        if result["findings"] and result["type"] not in FILE_CHECKS:
            raise InvalidReport(f"a check of type {json.dumps(result['type'])} cannot have findings")
    if report["interrupted"] and not 128 < report["exit_code"] < 256:
        raise InvalidReport(f"an interrupted run cannot exit {report['exit_code']}")
    if report["shard"] is not None:
        parts, total = parse_shards(report["shard"]) if SHARDS.fullmatch(report["shard"]) else ({1}, 0)
        if max(parts) > total:
            raise InvalidReport(f"report.shard cannot be {json.dumps(report['shard'])}")
