"""What to do next, for a gate that is not DONE."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict

from verifygen.evidence.standing import Standing, confirmed_ids
from verifygen.reports.rows import some_of
from verifygen.runtime.model import Check

MOST_IDS_IN_A_COMMAND = 8


class Step(TypedDict):
    why: str
    command: str | None


def next_steps(standings: Sequence[Standing], spec_path: Path, project: Path) -> list[Step]:
    """In the order to take them. A fix would make a confirmation stale, so those come last unless a check needs one."""
    required = [standing for standing in standings if standing.check.required]
    if not required:
        return [Step(why="Make at least one check required: optional ones prove nothing", command=None)]
    place = [_operand(spec_path), *([] if project == Path() else ["-p", _operand(project)])]
    needed = {name for standing in required if not standing.is_proof for name in standing.check.needs}
    unconfirmed = [each.check for each in standings if each.check.type == "manual" and not each.is_current]
    return [
        *(_confirmation(check, place) for check in unconfirmed if check.id in needed),
        *_run(required, ["verifygen", "verify", *place, *_confirm_flags(standings)]),
        *(_confirmation(check, place) for check in unconfirmed if check.id not in needed and check.required),
    ]


def _run(required: Sequence[Standing], verify: Sequence[str]) -> list[Step]:
    if amiss := [standing for standing in required if standing.is_current and not standing.is_proof]:
        to_fix = [standing.check.id for standing in amiss if standing.status != "blocked"]
        task = f"Fix {some_of(to_fix)}" if to_fix else f"Unblock {some_of([each.check.id for each in amiss])}"
        return [Step(why=f"{task}, then run again", command=shlex.join(verify))]
    runnable = [standing for standing in required if standing.check.type != "manual"]
    if ids := [standing.check.id for standing in runnable if not standing.is_current]:
        only = _only_flags(ids) if len(ids) < len(runnable) else []
        return [Step(why="Run what has no current evidence", command=shlex.join([*verify, *only]))]
    return []


def _confirmation(check: Check, place: Sequence[str]) -> Step:
    words = ["--note", "TEXT", "--", check.id] if check.id.startswith("-") else [check.id, "--note", "TEXT"]
    command = shlex.join(["verifygen", "confirm", *place, *words])
    return Step(why=f"Have a person confirm: {check.name}", command=command)


def _operand(path: Path) -> str:
    return f"./{path}" if str(path).startswith("-") else str(path)


def _confirm_flags(standings: Sequence[Standing]) -> list[str]:
    """A run does not read the ledger, so it must be told of the confirmations that other checks need."""
    needed = {name for standing in standings for name in standing.check.needs}
    return [f"--confirm={name}" for name in confirmed_ids(standings) if name in needed]


def _only_flags(ids: Sequence[str]) -> list[str]:
    if len(ids) > MOST_IDS_IN_A_COMMAND:
        return []
    flags = ([f"--only={name}"] if name.startswith("-") else ["--only", name] for name in dict.fromkeys(ids))
    return [word for flag in flags for word in flag]
