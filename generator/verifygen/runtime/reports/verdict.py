"""The completion and the exit code of a run."""

from typing import Dict, List, Optional, Sequence, Tuple

from verifygen.runtime.model import Entry, Report, Result
from verifygen.runtime.reports.results import contradiction_sentence, with_results
from verifygen.runtime.reports.sentences import (
    SAY_ALL_PASSED,
    SAY_CHECK_FAILED,
    SAY_CHECK_IS_BLOCKED,
    SAY_NO_EVIDENCE,
    SAY_NONE_PASSED,
    SAY_OLDER_THAN_SPEC,
)

REPORT_FORMAT = 1
_WORST_FIRST = ("FAILED", "BLOCKED", "IMPLEMENTED_UNVERIFIED", "PARTIAL")  # the completions other than DONE


def decide_completion(
    entries: Sequence[Entry], results: Sequence[Result], stale: bool = False
) -> Tuple[str, List[str]]:
    """The completion, and the reasons for it."""
    reasons: Dict[str, List[str]] = {completion: [] for completion in _WORST_FIRST}
    reasons["PARTIAL"] += [SAY_OLDER_THAN_SPEC] if stale else []
    some_passed = False
    for entry, result in with_results(entries, results):
        if entry["required"] and entry["in_scope"]:
            completion, reason = _best_completion(entry, result)
            if completion == "DONE":
                some_passed = True
            else:
                reasons[completion].append(reason)
        if result and result["passed"]:  # Only a stored report of version 0.2 has a pass with gaps.
            reasons["PARTIAL"] += [f"{entry['id']}: {gap}" for gap in result["gaps"]]
    if not some_passed and not reasons["IMPLEMENTED_UNVERIFIED"]:
        reasons["IMPLEMENTED_UNVERIFIED"].append(SAY_NONE_PASSED)
    return next(((each, reasons[each]) for each in _WORST_FIRST if reasons[each]), ("DONE", [SAY_ALL_PASSED]))


def _best_completion(entry: Entry, result: Optional[Result]) -> Tuple[str, str]:
    """The best completion that a required check allows, and why."""
    if result is None:
        return "PARTIAL", SAY_NO_EVIDENCE.format(id=entry["id"], why=entry["error"])
    if result["contradiction"]:
        reason = f"{entry['id']} {contradiction_sentence(result['contradiction'], result['contradiction_line'])}"
        return "IMPLEMENTED_UNVERIFIED" if result["contradiction"] == "nothing_ran" else "FAILED", reason
    if entry["status"] == "fail":
        return "FAILED", SAY_CHECK_FAILED.format(id=entry["id"])
    if entry["status"] == "blocked":
        return "BLOCKED", SAY_CHECK_IS_BLOCKED.format(id=entry["id"], why=entry["error"])
    return "DONE", ""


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
    warnings: Sequence[str] = (),
    stale: bool = False,
    commit: Optional[str] = None,
) -> Report:
    completion, reasons = decide_completion(entries, results, stale)
    failures = [entry for entry in entries if entry["status"] in ("fail", "blocked")]
    held = not any(entry["required"] for entry in failures)
    is_earned = held and not stale and (completion == "DONE" or not gate)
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
        "exit_code": 128 + signal_number if signal_number else int(not is_earned),
        "completion": completion,
        "reasons": reasons,
        "warnings": list(warnings),
        "stale": stale,
        "commit": commit,
        "checks": list(entries),
        "results": list(results),
    }
