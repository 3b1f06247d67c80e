"""--update-baseline: putting what this run found in place of the old entries."""

import os
from collections import Counter
from typing import List, Mapping, Tuple

from verifygen.runtime.files.baseline import (
    Baseline,
    Sections,
    add_entries,
    baseline_bytes,
    read_baseline,
)
from verifygen.runtime.files.names import some_names
from verifygen.runtime.files.sentences import (
    SAY_BASELINE_NOT_PLAIN,
    SAY_BASELINE_READ_ONLY,
    SAY_BASELINE_UNWRITABLE,
    SAY_BASELINE_WRITTEN,
    SAY_CHECK_REWRITTEN,
    SAY_ORPHANED_ENTRIES,
)
from verifygen.runtime.files.turns import replace_in_turn
from verifygen.runtime.model import CannotRun, Outcome, Plan
from verifygen.runtime.text import say


def refuse_irreplaceable(path: str, name: str) -> None:
    if os.path.islink(os.path.realpath(path)) or (os.path.exists(path) and not os.path.isfile(path)):
        raise CannotRun(SAY_BASELINE_NOT_PLAIN.format(file=name))
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise CannotRun(SAY_BASELINE_READ_ONLY.format(file=name))


def update_baseline(baseline: Baseline, plan: Plan, outcomes: Mapping[int, Outcome], warnings: List[str]) -> None:
    old: Sections = {}
    new: Sections = {}

    def new_content() -> bytes:
        nonlocal old, new
        old = read_baseline(baseline.path, baseline.name).sections  # Another shard may have rewritten it meanwhile.
        new = _new_sections(old, plan, outcomes)
        return baseline_bytes(new)

    try:
        replace_in_turn(os.path.realpath(baseline.path), new_content)
    except OSError:
        raise CannotRun(SAY_BASELINE_UNWRITABLE.format(file=baseline.name)) from None
    _tell_what_changed(baseline.name, plan, old, new)
    if orphans := old.keys() - {check.id for check in plan.checks}:
        named = some_names(name.encode("utf-8", "surrogateescape") for name in orphans)
        warnings.append(SAY_ORPHANED_ENTRIES.format(file=baseline.name, checks=named))


def _new_sections(old: Sections, plan: Plan, outcomes: Mapping[int, Outcome]) -> Sections:
    # A spec may repeat an id. Its old entries go only if every check that has it ran whole.
    unfinished = {check.id for index, check in enumerate(plan.checks) if outcomes[index].baseline_entries is None}
    finished = {check.id for check in plan.checks} - unfinished
    new = {
        check_id: {kind: dict(counts) for kind, counts in kinds.items()}
        for check_id, kinds in old.items()
        if check_id not in finished
    }
    for index, check in enumerate(plan.checks):
        add_entries(new, check.id, outcomes[index].baseline_entries or ())
    return new


def _in_either_format(kinds: Mapping[str, Mapping[str, int]]) -> "Counter[Tuple[str, str]]":
    """An entry of format 1 that keeps its key in format 2 is neither added nor removed."""
    entries: Counter[Tuple[str, str]] = Counter()
    for kind, counts in kinds.items():
        entries.update({(kind.replace("-1", ""), key): count for key, count in counts.items()})
    return entries


def _tell_what_changed(name: str, plan: Plan, old: Sections, new: Sections) -> None:
    ids = list(dict.fromkeys(check.id for check in plan.checks))
    added, removed = {}, {}
    for each in ids:
        before, after = _in_either_format(old.get(each, {})), _in_either_format(new[each])
        added[each], removed[each] = sum((after - before).values()), sum((before - after).values())
    say(SAY_BASELINE_WRITTEN.format(file=name, added=sum(added.values()), removed=sum(removed.values())))
    for each in ids:
        if added[each] or removed[each]:
            say(SAY_CHECK_REWRITTEN.format(check=each, added=added[each], removed=removed[each]))
