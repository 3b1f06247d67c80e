"""The gate: a spec's completion, judged from the ledger, or from a run of its own."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypedDict

from verifygen.errors import CannotRun
from verifygen.evidence.recording import Evidence, Recording, stale_warning, unrecorded_warning
from verifygen.evidence.standing import Assessment, Standing, confirmed_ids, read_stored
from verifygen.evidence.views import VIEW_FORMAT, CheckView, masked, project_elsewhere, view_check
from verifygen.gate.base.review import BaseView, Review
from verifygen.gate.diff import FileChange, uncommitted_changes
from verifygen.gate.proof import Proof
from verifygen.gate.requirements import Requirement, requirements_beside
from verifygen.gate.runs import Interrupted, TestNote, run_plan
from verifygen.gate.steps import NextStep, gate_command, next_steps, proof_step, review_step
from verifygen.gate.tasks import failed_tasks
from verifygen.plan.lower import load_plan
from verifygen.reports.rows import Row, rows_of
from verifygen.runtime.files.git import head_commit
from verifygen.runtime.host import HOST
from verifygen.runtime.model import Entry, Options, Plan, Report
from verifygen.runtime.reports.actions import workflow_log
from verifygen.runtime.reports.destinations import refuse_to_overwrite
from verifygen.runtime.reports.formats import json_report
from verifygen.runtime.reports.publish import send_text
from verifygen.runtime.reports.results import with_results
from verifygen.runtime.reports.verdict import decide_completion
from verifygen.runtime.text import write_to
from verifygen.spec.model import Spec

_WORST_FIRST = ("FAILED", "BLOCKED", "IMPLEMENTED_UNVERIFIED", "PARTIAL", "DONE")


class Gate(TypedDict):
    format: int
    spec_name: str
    project: str | None  # its folder, unless that is the current one
    completion: str
    reasons: list[str]
    exit_code: int
    next: list[NextStep]
    checks: list[CheckView]
    rerun: bool
    diff: list[FileChange] | None  # after a rerun, in a git repository
    commit: str | None
    warnings: list[str]
    requirements: list[Requirement]
    base: BaseView | None
    failures: list[TestNote]  # after a rerun, the failing tests with their assertions
    proof: Proof | None  # under --prove


class _Subject(NamedTuple):
    """What is judged. The paths are as they were typed, for the commands that the gate suggests."""

    spec_path: Path
    project: Path
    spec: Spec
    plan: Plan


def judge_gate(spec_path: Path, project: Path, options: Options | None = None) -> Gate:
    """Judge by the ledger. No command is run, and nothing is written. Needs the main thread, as a run does."""
    HOST.prepare_process()
    spec, plan = load_plan(spec_path)
    _refuse_to_overwrite(spec, plan, (options or Options())._replace(project=str(project)))
    assessment = Assessment(plan, project, read_stored(spec, project)).recheck_files()
    return masked(_verdict(_Subject(spec_path, project, spec, plan), assessment), plan)


def rerun_gate(
    spec_path: Path,
    project: Path,
    base: str | None = None,
    options: Options | None = None,
    *,
    prove: bool = False,
    annotate: bool = False,
) -> Gate:
    """Run every check, and judge by that run. With `base`, also by the rules at the merge base with that ref.

    With `prove`, which needs `base`, some test must also fail without the change.
    With `annotate`, the findings also go to standard error as workflow commands for GitHub Actions.
    Of the options, `json` gets the run's report, and `output` names a file that the caller will write.
    """
    HOST.prepare_process()
    review = None if base is None else Review(spec_path, project, base)
    spec, plan = review.today[:2] if review else load_plan(spec_path)
    stored = read_stored(spec, project)
    diff = uncommitted_changes(project)
    has_manual = any(check.type == "manual" for check in plan.checks)
    confirmed = confirmed_ids(Assessment(plan, project, stored).standings()) if has_manual else ()
    options = (options or Options())._replace(project=str(project), confirm=confirmed)
    _refuse_to_overwrite(spec, plan, options)

    recording = _recording(plan, spec, options, review)
    report, runs = run_plan(plan, options)
    proof = None
    interruption = report["exit_code"] if report["interrupted"] else 0
    if review and not interruption:
        has_failed = report["completion"] == "FAILED"
        try:
            review.run_base_checks(runs, recording.before, options._replace(confirm=()), has_failed=has_failed)
            proof = review.prove(runs) if prove and not has_failed else None
        except Interrupted as interrupted:
            interruption = interrupted.exit_code
    if options.json:
        send_text(json_report(report), options.json)
    if annotate:
        _annotate(report, review.faults if review else [], project)
    evidence, trouble = _record(recording, _without_confirmations(report))

    assessment = Assessment(plan, project, stored.after(evidence)).recheck_files(just_ran=True)
    again = gate_command(spec_path, project, base, prove) if base else []
    gate = _verdict(_Subject(spec_path, project, spec, plan), assessment, again)
    gate["failures"] = [note for run in runs for note in run.failures()]
    gate["rerun"], gate["diff"] = True, diff
    gate["warnings"] = [*report["warnings"], *filter(None, [trouble])]
    if proof:
        _add_proof(gate, proof, again)
    if interruption and review:
        _lower(gate, "PARTIAL", ["the gate was interrupted"])
    if review:
        _add_review(gate, review)
    gate["exit_code"] = interruption or gate["exit_code"]
    return masked(gate, plan)


def _refuse_to_overwrite(spec: Spec, plan: Plan, options: Options) -> None:
    refuse_to_overwrite(plan, options, (str(source.path) for source in spec.sources))


def _recording(plan: Plan, spec: Spec, options: Options, review: Review | None) -> Recording:
    if review is None:
        return Recording(plan, spec, options)
    with_both = dataclasses.replace(spec, outputs=spec.outputs + review.outputs)
    recording = Recording(plan, with_both, options, review.results)
    # In a fresh clone every run is the first, and many builds write a committed file anew.
    recording.expect_rewrites(path for path in recording.before.digests if not review.protects(path))
    return recording


def _annotate(report: Report, base_faults: Sequence[Row], project: Path) -> None:
    """So that a pull request shows the findings beside their lines."""
    rows = [*rows_of(report), *base_faults]
    both: Report = {
        **report,
        "checks": [row.entry for row in rows],
        "results": [row.result for row in rows if row.result],
        "warnings": [],
    }
    write_to(2, workflow_log(both, str(project.resolve()), with_groups=False))


def _without_confirmations(report: Report) -> Report:
    """They are in the ledger already, under the names of those who gave them."""
    entries: list[Entry] = []
    results = []
    for entry, result in with_results(report["checks"], report["results"]):
        if result is None or (result["type"] == "manual" and result["passed"]):
            entries.append({**entry, "status": "skip"})
        else:
            entries.append(entry)
            results.append(result)
    return {**report, "checks": entries, "results": results}


def _record(recording: Recording, report: Report) -> tuple[Evidence, str]:
    """The evidence, and a warning or nothing."""
    try:
        evidence = recording.save(report)
    except CannotRun as error:
        return recording.unsaved(report), unrecorded_warning(error)
    return evidence, stale_warning(evidence.run)


def _verdict(subject: _Subject, assessment: Assessment, again: Sequence[str] = ()) -> Gate:
    standings = [*assessment.standings(), *failed_tasks(assessment, subject.spec)]
    completion, reasons = _completion(standings)
    return Gate(
        format=VIEW_FORMAT,
        spec_name=subject.plan.name,
        project=project_elsewhere(subject.project),
        completion=completion,
        reasons=reasons,
        exit_code=int(completion != "DONE"),
        next=next_steps(standings, subject.spec_path, subject.project, again),
        checks=[view_check(standing, assessment) for standing in standings],
        rerun=False,
        diff=None,
        commit=head_commit(subject.project),
        warnings=[],
        requirements=requirements_beside(subject.spec.path, subject.plan.checks),
        base=None,
        failures=[],
        proof=None,
    )


def _completion(standings: Sequence[Standing]) -> tuple[str, list[str]]:
    entries = [_entry(standing) for standing in standings]
    results = [standing.record.result for standing in standings if standing.record and standing.is_current]
    completion, reasons = decide_completion(entries, results)
    if completion == "IMPLEMENTED_UNVERIFIED":  # say why nothing passed
        reasons += [f"{row['id']}: {row['error']}" for row in entries if row["required"] and row["status"] == "skip"]
    return completion, reasons


def _entry(standing: Standing) -> Entry:
    return Entry(
        id=standing.check.id,
        name=standing.check.name,
        description=standing.check.description,
        tags=list(standing.check.tags),
        status=standing.status if standing.is_current else "skip",
        error=f"stale, since {standing.reason}" if standing.status == "stale" else standing.reason,
        required=standing.check.required,
        in_scope=True,
    )


def _add_review(gate: Gate, review: Review) -> None:
    base = gate["base"] = review.view()
    gate["warnings"] += review.warnings
    if base["must_review"]:
        _lower(gate, "BLOCKED", base["must_review"])
        gate["next"].append(review_step(base["ref"]))


def _add_proof(gate: Gate, proof: Proof, again: Sequence[str]) -> None:
    gate["proof"] = proof
    if not proof["tests"]:
        _lower(gate, "IMPLEMENTED_UNVERIFIED", [f"the fix is not proved: {proof['problem']}"])
        gate["next"].insert(0, proof_step(again))


def _lower(gate: Gate, at_best: str, reasons: Sequence[str]) -> None:
    gate["reasons"] = [*([] if gate["completion"] == "DONE" else gate["reasons"]), *reasons]
    gate["completion"] = min(gate["completion"], at_best, key=_WORST_FIRST.index)
    gate["exit_code"] = 1
