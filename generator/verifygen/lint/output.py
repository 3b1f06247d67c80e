"""What `verifygen lint` prints."""

from __future__ import annotations

import json
from collections.abc import Sequence

from verifygen.runtime.text import counted
from verifygen.spec.diagnostics import Diagnostic

FORMAT = 1


def count(diagnostics: Sequence[Diagnostic], severity: str) -> int:
    return sum(diagnostic.severity == severity for diagnostic in diagnostics)


def summary(diagnostics: Sequence[Diagnostic]) -> str:
    numbers = {severity: count(diagnostics, severity) for severity in ("error", "warning")}
    text = ", ".join(counted(number, severity) for severity, number in numbers.items() if number)
    if numbers["warning"]:
        text += "; to silence a warning, put its [name] under the check's lint_ignore"
    return text or "No problems found"


def as_json(diagnostics: Sequence[Diagnostic]) -> str:
    report = {
        "format": FORMAT,
        "errors": count(diagnostics, "error"),
        "warnings": count(diagnostics, "warning"),
        "diagnostics": [_entry(diagnostic) for diagnostic in diagnostics],
    }
    return json.dumps(report, indent=2)


def _entry(diagnostic: Diagnostic) -> dict[str, object]:
    (line, column), (end_line, end_column) = map(diagnostic.source.position, diagnostic.span)
    return {
        "severity": diagnostic.severity,
        "rule": diagnostic.rule,
        "check": diagnostic.check,
        "file": diagnostic.source.name,
        "line": line,
        "column": column,
        "end_line": end_line,
        "end_column": end_column,
        "message": diagnostic.message,
        "hint": diagnostic.hint,
    }
