"""What the ledger holds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from verifygen.runtime.model import Check, Result

# A check's id, and how many checks before it have that id too.
CheckKey = tuple[str, int]


class Run(NamedTuple):
    """The circumstances that the records of one run, or of one confirmation, share."""

    spec: str  # see spec_key
    spec_digest: str
    scope: str
    time: str  # when it ended: ISO 8601, UTC
    who: str
    note: str
    contents: str  # digest of the project's contents when it began
    edited: list[str]  # files that changed while it ran
    rewritten: list[str]  # files that it may have generated


class Record(NamedTuple):
    run: Run
    key: CheckKey
    definition: str  # digest of the check
    status: str  # pass, fail or blocked
    reason: str  # why it did not pass, on one line
    result: Result


def check_keys(checks: Iterable[Check]) -> list[CheckKey]:
    seen: Counter[str] = Counter()
    keys = []
    for check in checks:
        keys.append((check.id, seen[check.id]))
        seen[check.id] += 1
    return keys


def spec_key(spec_path: Path, project: Path) -> str:
    """What tells a spec from the project's others, however it was named and wherever the project moves."""
    spec, root = spec_path.resolve(), project.resolve()
    if spec.name in ("acceptance.yaml", "acceptance.yml"):
        spec = spec.parent
    return (spec.relative_to(root) if spec.is_relative_to(root) else spec).as_posix()
