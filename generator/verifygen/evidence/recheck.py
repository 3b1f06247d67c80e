"""Reading the files again for the file and pattern checks that passed.

A check may read what evidence does not follow: outputs, and files that git ignores. Reading them again is cheap and
changes nothing, so the gate does that instead of guessing whether such a file has changed.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Container, Iterable, Mapping, Sequence
from pathlib import Path

from verifygen.evidence.model import CheckKey, Record
from verifygen.plan.digest import check_digest
from verifygen.project.matching import literal_glob
from verifygen.project.snapshot import stamp
from verifygen.runtime.files.project import Scope
from verifygen.runtime.files.walk import Walker
from verifygen.runtime.host import HOST
from verifygen.runtime.model import Check, Options, Plan
from verifygen.runtime.run import run_checks


def reads_files(check: Check) -> bool:
    return check.type not in ("command", "manual")


def after_last_command(plan: Plan) -> set[int]:
    """The checks that see the files as a run leaves them."""
    commands = [place for place, index in enumerate(plan.order) if plan.checks[index].type == "command"]
    return set(plan.order[max(commands, default=-1) + 1 :])


def input_digests(plan: Plan, project: Path) -> dict[str, str]:
    """For each file check that stands between two commands, by the check's digest: a digest of its files.

    One command may make what it looks for and the other remove it, so such a check need not hold between runs. It
    passes again as long as its files are as they were before the run.
    """
    commands = [place for place, index in enumerate(plan.order) if plan.checks[index].type == "command"]
    between = (plan.checks[index] for index in plan.order[min(commands, default=0) : max(commands, default=0)])
    walker = Walker(str(project))
    # Walking for a check of git's files would cost the time that it is meant to save.
    return {check_digest(c): _input_digest(c, walker) for c in between if reads_files(c) and c.files != "git"}


def argument_digests(checks: Iterable[Check], project: Path, followed: Container[str]) -> dict[str, str]:
    """For each command with {files}, by the check's digest: a digest of those files that evidence does not follow.

    The gate runs no command, so it cannot try such a check again.
    """
    walker, digests = Walker(str(project)), {}
    for check in checks:
        if check.command and check.globs and check.files != "git":
            paths = map(os.fsdecode, walker.listing(check.globs, check.exclude).files)
            stamps = [(path, stamp_of(project / path)) for path in sorted(paths) if path not in followed]
            digests[check_digest(check)] = hashlib.sha256(repr(stamps).encode()).hexdigest()
    return digests


def _input_digest(check: Check, walker: Walker) -> str:
    listing = walker.listing(check.globs, check.exclude)
    files = [*listing.files, *map(str.encode, check.paths)]
    stamps = [(path, stamp_of(os.path.join(walker.root, path))) for path in files]
    return hashlib.sha256(repr([stamps, sorted(listing.folders), sorted(listing.unreadable)]).encode()).hexdigest()


def stamp_of(path: bytes | Path) -> str:
    try:
        return stamp(os.stat(path))
    except OSError:
        return ""


def lapsed_passes(plan: Plan, project: Path, passes: Mapping[CheckKey, tuple[Check, Record]]) -> dict[CheckKey, str]:
    """For each of these checks that would not pass now, why not."""
    walker = Walker(str(project))
    to_repeat = {
        key: _without_own_files(check, record, project)
        for key, (check, record) in passes.items()
        if not _is_as_before_the_run(check, record, walker)
    }
    if not to_repeat:
        return {}
    # Silent, except at a terminal. One in CI would otherwise get a progress line, which garbles a log.
    options = Options(str(project), live=None if HOST.is_terminal(2) else False)
    report = run_checks(plan_of(plan, [check._replace(requires=()) for check in to_repeat.values()]), options, Scope())
    entries = zip(to_repeat, report["checks"], strict=True)
    return {
        key: f"the files no longer pass it: {entry['error']}" for key, entry in entries if entry["status"] != "pass"
    }


def _is_as_before_the_run(check: Check, record: Record, walker: Walker) -> bool:
    before = record.run.inputs.get(record.definition)
    return before is not None and before == _input_digest(check, walker)


def _without_own_files(check: Check, record: Record, project: Path) -> Check:
    """A run does not search its own reports and logs."""
    own = record.run.own_files
    untouched = (literal_glob(path) for path in own if stamp_of(project / path) == own[path])
    return check._replace(exclude=(*check.exclude, *untouched))


def plan_of(plan: Plan, checks: Sequence[Check]) -> Plan:
    """A plan that runs only these checks, one by one in this order, without whatever else they need."""
    ids = {check.id for check in checks}
    alone = tuple(check._replace(needs=_among(check.needs, ids)) for check in checks)
    return plan._replace(checks=alone, order=tuple(range(len(alone))), exclusive=())


def _among(names: Iterable[str], ids: set[str]) -> tuple[str, ...]:
    return tuple(name for name in names if name in ids)
