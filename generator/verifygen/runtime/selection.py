"""Which checks a run takes, and why it leaves out the others."""

import heapq
from typing import Collection, Dict, Iterable, List, Set, Tuple

from verifygen.runtime.model import CannotRun, Check, Options, Outcome, Plan
from verifygen.runtime.sentences import (
    SAY_BY_SKIP_TAGS,
    SAY_NO_SUCH_ID,
    SAY_NO_SUCH_MANUAL_ID,
    SAY_NO_SUCH_TAG,
    SAY_NONE_SELECTED,
    SAY_NOT_BY_ONLY,
    SAY_NOT_BY_TAGS,
    SAY_OTHER_SHARD,
    SAY_OUT_OF_SCOPE,
)

OUT_OF_SCOPE = Outcome("skip", (SAY_OUT_OF_SCOPE,), in_scope=False)


def skipped(reason: str) -> Outcome:
    return Outcome("skip", (reason,))


def needed_by_each(plan: Plan) -> List[List[int]]:
    with_id: Dict[str, List[int]] = {}
    for index, check in enumerate(plan.checks):
        with_id.setdefault(check.id, []).append(index)
    return [[index for name in check.needs for index in with_id[name]] for check in plan.checks]


def leave_out(plan: Plan, options: Options, outside: Collection[int]) -> Dict[int, Outcome]:
    """A skipped outcome for each check that will not run. `outside` are the checks that no change concerns."""
    checks = plan.checks
    _refuse_unknown(options.tags, {tag for check in checks for tag in check.tags}, SAY_NO_SUCH_TAG)
    _refuse_unknown(options.only, {check.id for check in checks}, SAY_NO_SUCH_ID)
    _refuse_unknown(options.confirm, {c.id for c in checks if c.type == "manual"}, SAY_NO_SUCH_MANUAL_ID)
    reasons = [_reason_to_skip(check, options) for check in checks]
    if all(reasons):
        raise CannotRun(SAY_NONE_SELECTED)
    left = {index: skipped(reason) for index, reason in enumerate(reasons) if reason}
    left.update(dict.fromkeys(outside, OUT_OF_SCOPE))
    needs = needed_by_each(plan)
    for index in reversed(plan.order):
        for needed in needs[index] if index not in left else ():
            left.pop(needed, None)
    if options.shard:
        taken = [index for index in range(len(checks)) if index not in left]
        left.update(dict.fromkeys(_in_other_shards(taken, needs, options.shard), skipped(SAY_OTHER_SHARD)))
    return left


def _refuse_unknown(given: Iterable[str], known: Set[str], message: str) -> None:
    for name in given:
        if name not in known:
            raise CannotRun(message.format(name=name))


def _reason_to_skip(check: Check, options: Options) -> str:
    if options.tags and not set(check.tags) & set(options.tags):
        return SAY_NOT_BY_TAGS
    if options.only and check.id not in options.only:
        return SAY_NOT_BY_ONLY
    return SAY_BY_SKIP_TAGS if set(check.tags) & set(options.skip_tags) else ""


def _in_other_shards(taken: List[int], needs: List[List[int]], shard: Tuple[int, int]) -> List[int]:
    """Checks joined by `needs` stay together. From the largest such group down, each goes to the emptiest shard."""
    parent = {index: index for index in taken}

    def root(index: int) -> int:
        while parent[index] != index:
            parent[index] = parent[parent[index]]
            index = parent[index]
        return index

    for index in taken:
        for needed in needs[index]:
            parent[root(index)] = root(needed)
    groups: Dict[int, List[int]] = {}
    for index in taken:
        groups.setdefault(root(index), []).append(index)
    loads = [(0, number) for number in range(1, min(shard[1], len(groups)) + 1)]
    elsewhere = []
    for group in sorted(groups.values(), key=lambda group: -len(group)):
        load, number = loads[0]
        heapq.heapreplace(loads, (load + len(group), number))
        if number != shard[0]:
            elsewhere += group
    return elsewhere
