"""What the agent reads."""

from __future__ import annotations

import json
from collections.abc import Iterator

from verifygen.runtime.model import Report, Result
from verifygen.runtime.reports.terminal import detail_lines
from verifygen.runtime.text import one_line

MOST_REASONS = 20

INSTRUCTIONS = (
    "Checks a project against its acceptance specs. Run intake_verify after a change, and verifygen_gate before "
    "you call the work done: only the completion DONE means done. Manual checks are for a person to confirm."
)


def verification_text(report: Report) -> str:
    """It begins as intake's answer does, where a check that ran is either PASS or FAIL."""
    lines = [f"Verification: {report['passed']}/{report['total_checks']} passed", ""]
    for result in report["results"]:
        lines.append(f"[{'PASS' if result['passed'] else 'FAIL'}] {one_line(result['id'])}: {one_line(result['name'])}")
        if not result["passed"]:
            lines += _failure_lines(result)
    lines += ["", f"Completion: {report['completion']}"]
    lines += [f"  - {one_line(reason)}" for reason in report["reasons"][:MOST_REASONS]]
    if len(report["reasons"]) > MOST_REASONS:
        lines.append(f"  - and {len(report['reasons']) - MOST_REASONS} more")
    return "\n".join(lines)


def _failure_lines(result: Result) -> Iterator[str]:
    """All are indented, so that nothing a command prints can pose as a check's line."""
    first, *rest = "\n".join(detail_lines(result)).splitlines() or [""]
    yield f"   Output: {first}"
    yield from (f"   {line}" for line in rest)
    if not result["required"]:
        yield "   This check is optional."


def verify_and_fix_text(spec_name: str) -> str:
    name = json.dumps(spec_name, ensure_ascii=False)
    return f"""\
Bring this project to the point where it meets the spec {name}.

1. Call intake_verify with spec_name {name}.
2. For each required check marked [FAIL], read its output and findings, find the cause and fix it in the project.
   Do not weaken the spec, and do not skip or delete tests, to get a pass.
3. After a fix, call intake_verify again. While you work, `only` or `changed` keeps that quick.
4. When nothing fails, call intake_verify once more on the whole spec, then verifygen_gate.

The work is done only when the gate says DONE. If it waits for a manual check, or for something that you cannot
provide, stop and say what a person has to do."""
