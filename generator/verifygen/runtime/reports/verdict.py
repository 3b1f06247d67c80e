"""Outcomes to a report, with its completion and exit code."""

from typing import Iterator, List, Optional, Sequence, Tuple

from verifygen.runtime.model import Check, Entry, Finding, Outcome, Report, Result
from verifygen.runtime.text import one_line

REPORT_FORMAT = 1
_FINDING_SENTENCES = {
    "files_exist": "Missing: {place}",
    "files_absent": "Must not exist: {place}",
    "pattern_present": "Pattern '{pattern}' not found in {place}",
    "pattern_absent": "Forbidden pattern '{pattern}' found in {place}",
}


def place_of(finding: Finding) -> str:
    return finding["path"] + (f":{finding['line']}" if finding["line"] else "")


def finding_sentence(check_type: str, finding: Finding) -> str:
    return _FINDING_SENTENCES[check_type].format(place=place_of(finding), pattern=finding["pattern"])


def contradiction_sentence(kind: Optional[str], line: Optional[str]) -> str:
    what = "no test ran" if kind == "nothing_ran" else "its output shows a failure"
    return f"exited 0, but {what} ({kind}): {line}"


def word_outcome(check: Check, outcome: Outcome) -> Tuple[Entry, Result]:
    problems = list(outcome.problems)
    if outcome.contradiction and outcome.status == "fail":
        problems.append(contradiction_sentence(*outcome.contradiction))
    sentences = [finding_sentence(check.type, finding) for finding in outcome.findings]
    others = len(problems) + outcome.findings_total - 1
    entry: Entry = {
        "id": check.id,
        "name": check.name,
        "status": outcome.status,
        "error": one_line([*problems, *sentences, ""][0]) + (f" (and {others} more)" if others > 0 else ""),
        "required": check.required,
        "in_scope": outcome.in_scope,
        "description": check.description,
        "tags": list(check.tags),
    }
    contradiction, line = outcome.contradiction or (None, None)
    return entry, {
        "id": check.id,
        "name": check.name,
        "type": check.type,
        "kind": check.kind,
        "command": check.command,
        "passed": outcome.status == "pass",
        "required": check.required,
        "duration_ms": outcome.duration_ms,
        "contradiction": contradiction,
        "contradiction_line": line,
        "output": "\n".join(sentences) or outcome.output,
        "error": "\n".join(problems),
        "findings": list(outcome.findings),
        "findings_total": outcome.findings_total,
        "known_findings": outcome.known_findings,
        "excerpt": outcome.excerpt,
        "log": outcome.log,
        "tests": outcome.tests,
        "gaps": list(outcome.gaps),
    }


def with_results(entries: Sequence[Entry], results: Sequence[Result]) -> Iterator[Tuple[Entry, Optional[Result]]]:
    """Each entry with its result, which a skipped one lacks."""
    remaining = iter(results)
    return ((entry, None if entry["status"] == "skip" else next(remaining)) for entry in entries)


def judge(entries: Sequence[Entry], results: Sequence[Result]) -> Tuple[str, List[str]]:
    """The completion, and the reasons for it."""
    failed: List[str] = []
    unverified: List[str] = []
    blocked, partial = [], []
    passed = False
    for entry, result in with_results(entries, results):
        name = entry["id"]
        if not (entry["required"] and entry["in_scope"]):
            continue
        if result is None:
            partial.append(f"{name} has no evidence: {entry['error']}")
        elif result["contradiction"]:
            sentence = contradiction_sentence(result["contradiction"], result["contradiction_line"])
            (unverified if result["contradiction"] == "nothing_ran" else failed).append(f"{name} {sentence}")
        elif entry["status"] == "fail":
            failed.append(f"{name} failed")
        elif entry["status"] == "blocked":
            blocked.append(f"{name} is blocked: {entry['error']}")
        else:
            passed = True
    if not passed and not unverified:
        unverified.append("no required check passed")
    rows = {"FAILED": failed, "BLOCKED": blocked, "IMPLEMENTED_UNVERIFIED": unverified, "PARTIAL": partial}
    return next((row for row in rows.items() if row[1]), ("DONE", ["every required check passed"]))


def build_report(
    plan_name: str,
    digest: str,
    entries: Sequence[Entry],
    results: Sequence[Result],
    *,
    scope: str = "project",
    shard: Optional[str] = None,
    gate: bool = False,
    signal_number: int = 0,
) -> Report:
    completion, reasons = judge(entries, results)
    failures = [entry for entry in entries if entry["status"] in ("fail", "blocked")]
    held = not any(entry["required"] for entry in failures)
    return {
        "format": REPORT_FORMAT,
        "spec_name": plan_name,
        "spec_digest": digest,
        "scope": scope,
        "shard": shard,
        "gate": gate,
        "interrupted": bool(signal_number),
        "total_checks": len(entries),
        "passed": len(results) - len(failures),
        "failed": len(failures),
        "skipped": len(entries) - len(results),
        "all_required_passed": held and not signal_number,
        "exit_code": 128 + signal_number if signal_number else int(not held or (gate and completion != "DONE")),
        "completion": completion,
        "reasons": reasons,
        "warnings": [],
        "stale": False,
        "commit": None,
        "checks": list(entries),
        "results": list(results),
    }
