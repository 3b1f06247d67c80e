"""The base's checks, on the work as it is. One that today's spec has too, and no weaker, does not run again."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from verifygen.gate.base.known import dropped_tests, excused_findings
from verifygen.gate.base.rules import Rules
from verifygen.gate.runs import CheckRun, run_under
from verifygen.plan.digest import check_digest
from verifygen.reports.rows import Row
from verifygen.runtime.model import Check, Options, Plan
from verifygen.runtime.selection import needed_by_each


def verdict_digest(check: Check) -> str:
    """A digest of the fields that decide a check's result. For a manual check, that includes its wording."""
    bare = check._replace(required=True, tags=(), needs=(), when=(), targeted=None, show_lines=False)
    bare = bare._replace(timeout=None, default_timeout=None, hints=())
    return check_digest(bare if check.type == "manual" else bare._replace(id="", name="", description=""))


def equivalent_runs(base: Rules, today: Rules, runs: Sequence[CheckRun]) -> dict[int, CheckRun]:
    """By the index of a check of the base, today's run of a check that asks at least as much."""
    candidates: dict[str, list[CheckRun]] = {}
    for run in runs:
        candidates.setdefault(verdict_digest(run.check), []).append(run)
    equivalents = {}
    for index, check in enumerate(base.plan.checks):
        alike = candidates.get(verdict_digest(check), [])
        if fitting := [run for run in alike if _asks_as_much(run, today, check, base)]:
            # Checks may repeat a command, so each is paired off once.
            equivalents[index] = max(fitting, key=lambda run: run.check.id == check.id)
            alike.remove(equivalents[index])
    return equivalents


def _asks_as_much(run: CheckRun, today: Rules, check: Check, base: Rules) -> bool:
    old_limit, limit = _time_limit(check, base.plan), _time_limit(run.check, today.plan)
    took_too_long = limit > old_limit and run.row.result and run.row.result["duration_ms"] > old_limit * 1000
    old, new = base.baseline.get(check.id, {}), today.baseline.get(run.check.id, {})
    return not (took_too_long or excused_findings(old, new) or dropped_tests(old, new))


def _time_limit(check: Check, plan: Plan) -> float:
    return check.timeout or check.default_timeout or plan.timeout


def run_the_rest(
    base: Rules, equivalents: Mapping[int, CheckRun], options: Options
) -> tuple[dict[int, CheckRun], list[Row]]:
    """The runs of the base's checks by index, and the required ones that fail where today's verdict does not say so."""
    faults, wanted = [], set()
    for index, check in enumerate(base.plan.checks):
        run = equivalents.get(index)
        if not check.required or (run and run.check.required):
            continue
        if run is None or run.row.entry["status"] == "blocked":
            wanted.add(index)
        elif not run.passed:
            faults.append(Row({**run.row.entry, "id": check.id, "required": True}, run.row.result))
    passed = {index for index, run in equivalents.items() if run.passed}
    order = with_needs(base.plan, wanted, leaving_out=passed)
    further = run_under(base, [base.plan.checks[index] for index in order], options)
    return {**equivalents, **dict(zip(order, further, strict=True))}, faults + faults_of(further)


def with_needs(plan: Plan, indexes: Iterable[int], leaving_out: set[int]) -> list[int]:
    """These checks and all that they need, in the order in which they run."""
    wanted, needs = set(indexes), needed_by_each(plan)
    for index in reversed(plan.order):
        if index in wanted:
            wanted.update(set(needs[index]) - leaving_out)
    return [index for index in plan.order if index in wanted]


def faults_of(runs: Iterable[CheckRun]) -> list[Row]:
    return [run.row for run in runs if run.check.required and not run.passed]
