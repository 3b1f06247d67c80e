"""What the ledger holds."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from verifygen.runtime.model import Check, Plan, Result
from verifygen.spec.model import CheckSpec

# A check's id, and how many checks before it have that id too.
CheckKey = tuple[str, int]

ANOTHER_BASELINE = "another"  # in place of the digest, for a run under --baseline FILE


class Run(NamedTuple):
    """What the records of one run, or of one confirmation, have in common."""

    spec: str  # see spec_key
    spec_digest: str
    scope: str  # project, changed, staged or task
    time: str  # when it ended: ISO 8601, UTC
    who: str
    note: str
    contents: str  # digest of the project's contents when it began
    edited: list[str]  # files that changed while it ran
    rewritten: list[str]  # those, and the files that got the same bytes again
    login: str | None  # the account's name; None if it was not recorded
    terminal: bool | None  # whether it was started at a terminal
    baseline: str  # see baseline_digest
    own_files: Mapping[str, str]  # its reports and logs, each with its stamp
    inputs: Mapping[str, str]  # by a check's digest; see input_digests and argument_digests in recheck.py


class Record(NamedTuple):
    run: Run
    key: CheckKey
    definition: str  # digest of the check
    status: str  # pass, fail or blocked
    reason: str  # why it did not pass, on one line
    result: Result


def check_keys(checks: Iterable[Check | CheckSpec]) -> list[CheckKey]:
    seen: Counter[str] = Counter()
    keys = []
    for check in checks:
        keys.append((check.id, seen[check.id]))
        seen[check.id] += 1
    return keys


def spec_key(spec_path: Path, project: Path) -> str:
    """Identifies a spec among those of the project, however its path was typed and wherever the project moves."""
    spec, root = spec_path.resolve(), project.resolve()
    if spec.name in ("acceptance.yaml", "acceptance.yml"):
        spec = spec.parent
    return (spec.relative_to(root) if spec.is_relative_to(root) else spec).as_posix()


def baseline_digest(plan: Plan, project: Path) -> str:
    """A digest of the spec's baseline, which git may ignore. Empty where there is none."""
    path = project / plan.baseline
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""
    except OSError:
        return "unreadable"
