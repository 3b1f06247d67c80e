"""Running those of the base's checks that today's run has not answered for."""

from __future__ import annotations

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from verifygen.evidence.recheck import run_alone
from verifygen.gate.base.rules import Rules
from verifygen.plan.digest import check_digest
from verifygen.reports.rows import Row, rows_of
from verifygen.runtime.files.baseline import baseline_bytes, count_beyond
from verifygen.runtime.model import Check, Options, Report
from verifygen.runtime.selection import needed_by_each

Entries = Mapping[str, Mapping[str, int]]  # of one check in a baseline, by kind


class Twin(NamedTuple):
    """One of today's checks that asks at least as much as one of the base's."""

    check: Check
    row: Row


class Answers(NamedTuple):
    faults: list[Row]  # the base's checks that are no proof, where today's verdict does not say so already
    interrupted: int = 0  # the exit code


def substance(check: Check) -> str:
    """A digest of what decides a check's result. What a person is told to look at decides a manual one."""
    bare = check._replace(required=True, tags=(), needs=(), when=(), targeted=None, show_lines=False, timeout=None)
    return check_digest(bare if check.type == "manual" else bare._replace(id="", name="", description=""))


def find_twins(base: Rules, today: Rules, report: Report) -> dict[int, Twin]:
    """By the index of the base's check."""
    candidates: dict[str, list[Twin]] = {}
    for check, row in zip(today.plan.checks, rows_of(report), strict=True):
        candidates.setdefault(substance(check), []).append(Twin(check, row))
    twins = {}
    for index, check in enumerate(base.plan.checks):
        fitting = [twin for twin in candidates.get(substance(check), ()) if _asks_as_much(twin, today, check, base)]
        if fitting:
            # Checks may repeat a command, so each is paired off once.
            twins[index] = max(fitting, key=lambda twin: twin.check.id == check.id)
            candidates[substance(check)].remove(twins[index])
    return twins


def _asks_as_much(twin: Twin, today: Rules, check: Check, base: Rules) -> bool:
    old_limit, limit = check.timeout or base.plan.timeout, twin.check.timeout or today.plan.timeout
    took_too_long = limit > old_limit and twin.row.result and twin.row.result["duration_ms"] > old_limit * 1000
    old, new = base.baseline.get(check.id, {}), today.baseline.get(twin.check.id, {})
    return not (took_too_long or excused_findings(old, new) or dropped_tests(old, new))


def excused_findings(old: Entries, new: Entries) -> int:
    return count_beyond({"finding": new.get("finding", {})}, old)


def dropped_tests(old: Entries, new: Entries) -> int:
    return count_beyond({kind: counts for kind, counts in old.items() if kind != "finding"}, new)


def answer_for_the_base(base: Rules, twins: Mapping[int, Twin], options: Options) -> Answers:
    faults, wanted = [], set()
    for index, check in enumerate(base.plan.checks):
        twin = twins.get(index)
        if not check.required or (twin and twin.check.required):
            continue
        if twin is None or twin.row.entry["status"] == "blocked":
            wanted.add(index)
        elif twin.row.state != "pass":
            faults.append(Row({**twin.row.entry, "id": check.id, "required": True}, twin.row.result))
    needs = needed_by_each(base.plan)
    for index in reversed(base.plan.order):
        if index in wanted:
            wanted.update(needed for needed in needs[index] if needed not in twins or twins[needed].row.state != "pass")
    more = run_under(base, [base.plan.checks[index] for index in base.plan.order if index in wanted], options)
    return more._replace(faults=faults + more.faults)


def run_under(base: Rules, checks: Sequence[Check], options: Options) -> Answers:
    """With the base's baseline and time limits."""
    if not checks:
        return Answers([])
    with tempfile.TemporaryDirectory() as scratch:
        baseline = Path(scratch, "baseline")
        baseline.write_bytes(baseline_bytes(base.baseline))
        report = run_alone(base.plan, checks, options._replace(baseline=str(baseline) if base.plan.baseline else None))
    rows = (row for row in rows_of(report) if row.entry["required"])
    faults = [row for row in rows if row.state != "pass" or (row.result and row.result["gaps"])]
    return Answers(faults, report["exit_code"] if report["interrupted"] else 0)
