"""What the agent reads."""

from __future__ import annotations

import json
from collections.abc import Iterator

from verifygen.runtime.model import Entry, Report, Result
from verifygen.runtime.reports.details import detail_lines, lines_of, needs_attention, scoped_completion, tally
from verifygen.runtime.reports.results import with_results
from verifygen.runtime.reports.terminal import main_reasons
from verifygen.runtime.text import one_line

INSTRUCTIONS = (
    "Checks a project against its acceptance specs. Run intake_verify after a change, and verifygen_gate before "
    "you call the work done: only the gate's completion DONE means done. A DONE for the changed files or for a task "
    "does not. Manual checks are for a person to confirm: ask one."
)


def score(report: Report) -> str:
    """Out of the checks that ran."""
    return f"Verification: {report['passed']}/{report['passed'] + report['failed']} passed"


def verification_text(report: Report) -> str:
    """It begins as intake's answer does, where a check that ran is either PASS or FAIL."""
    lines = [score(report), ""]
    for entry, result in with_results(report["checks"], report["results"]):
        lines += _check_lines(entry, result)
    lines += ["", f"Completion: {scoped_completion(report['completion'], report['scope'])}"]
    lines += [f"  - {one_line(reason)}" for reason in main_reasons(report)]
    return "\n".join(lines)


def _check_lines(entry: Entry, result: Result | None) -> Iterator[str]:
    """All but the first are indented, so that nothing a command prints can pose as a check's line."""
    title = f"{one_line(entry['id'])}: {one_line(entry['name'])}"
    if result is None:
        if needs_attention(entry):
            yield f"Ask a person to check {title}"
            yield from lines_of(entry["description"], "   ", "   ")
    elif result["passed"]:
        yield f"[PASS] {title}"
        yield from lines_of(tally(result), "   ")
    else:
        yield f"[FAIL] {title}"
        yield from lines_of(entry["description"], "   ", "   ")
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
2. For each required check that fails, read its description, output and findings, find the cause and fix it in the
   project. Do not weaken the spec or the baseline, and do not skip, loosen or delete tests, to get a pass.
3. After a fix, call intake_verify again. While you work, `only`, `changed` or `task` keeps that quick. Such a run
   covers a part: its "DONE for the changed files only" or "DONE for this task only" does not mean that you are done.
4. When nothing fails, call intake_verify once more on the whole spec, then verifygen_gate. In a git repository, give
   it the branch that your work started from as `base`. If the work fixes a fault, add a test for it and set `prove`.

The work is done only when verifygen_gate says DONE. If it waits for a manual check, for a review, or for something
that you cannot provide, stop and ask a person. Never confirm a check yourself."""
