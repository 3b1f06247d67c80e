"""What to do next, for a gate that is not DONE."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict

from verifygen.evidence.recording import OUTPUTS_HINT
from verifygen.evidence.standing import Standing, confirmed_ids
from verifygen.reports.rows import some_of
from verifygen.runtime.model import Check

MOST_IDS_IN_A_COMMAND = 8


class NextStep(TypedDict):
    why: str
    command: str | None
    for_person: bool  # an agent's part is to ask one


def next_steps(
    standings: Sequence[Standing], spec_path: Path, project: Path, gate: Sequence[str] = ()
) -> list[NextStep]:
    """In the order to take them. A fix would make a confirmation stale, so those come last unless a check needs one.

    `gate` is the command to run again, where `verify` will not do.
    """
    required = [standing for standing in standings if standing.check.required and standing.task is None]
    if not required:
        return [_step("Make at least one check required: optional ones prove nothing")]
    place = _place(spec_path, project)
    verify = ["verifygen", "verify", *place]
    again = gate or [*verify, *_confirm_flags(standings)]
    tasks = dict.fromkeys(standing.task for standing in standings if standing.task)
    needed = {name for standing in required if not standing.is_pass for name in standing.check.needs}
    unconfirmed = [each.check for each in standings if each.check.type == "manual" and not each.is_current]
    return [
        *(_confirmation(check, place) for check in unconfirmed if check.id in needed),
        *(_step(f"Finish task {task}, then run it again", [*verify, f"--task={task}"]) for task in tasks),
        *(_fix(required, again) or _run(required, again, can_narrow=not gate)),
        *(_confirmation(check, place) for check in unconfirmed if check.id not in needed and check.required),
    ]


def review_step(ref: str) -> NextStep:
    why = f"Ask a person to review what the rules of {ref} refuse. If the code broke something by mistake, fix the code"
    return NextStep(why=why, command=None, for_person=True)


def proof_step(again: Sequence[str]) -> NextStep:
    return _step("Add a test that fails without the change and passes with it, then run again", again)


def gate_command(spec_path: Path, project: Path, base: str, prove: bool) -> list[str]:
    return ["verifygen", "gate", *_place(spec_path, project), f"--base={base}", *["--prove"] * prove]


def _place(spec_path: Path, project: Path) -> list[str]:
    return [_operand(spec_path), *([] if project == Path() else ["-p", _operand(project)])]


def _step(why: str, words: Sequence[str] = ()) -> NextStep:
    return NextStep(why=why, command=shlex.join(words) or None, for_person=False)


def _fix(required: Sequence[Standing], again: Sequence[str]) -> list[NextStep]:
    current = [standing for standing in required if standing.is_current]
    if failed := [each.check.id for each in current if not each.is_pass and each.status != "blocked"]:
        task = f"Fix {some_of(failed)}"
    elif lacking_files := [each.check.id for each in current if each.record and each.record.result["gaps"]]:
        task = f"Check out the files that {some_of(lacking_files)} could not read"
    elif blocked := [each.check.id for each in current if each.status == "blocked"]:
        task = f"Unblock {some_of(blocked)}"
    else:
        return []
    return [_step(f"{task}, then run again", again)]


def _run(required: Sequence[Standing], again: Sequence[str], can_narrow: bool) -> list[NextStep]:
    runnable = [standing for standing in required if standing.check.type != "manual"]
    ids = [standing.check.id for standing in runnable if not standing.is_current]
    only = _only_flags(ids) if can_narrow and len(ids) < len(runnable) else []
    why = "Run what has no current evidence"
    stale = (standing.record for standing in runnable if standing.status == "stale")
    if edited := sorted({path for record in stale if record for path in record.run.edited}):
        why += f". {some_of(edited)} changed during the last run; {OUTPUTS_HINT}"
    return [_step(why, [*again, *only])] if ids else []


def _confirmation(check: Check, place: Sequence[str]) -> NextStep:
    words = ["--note", "TEXT", "--", check.id] if check.id.startswith("-") else [check.id, "--note", "TEXT"]
    why = f"Ask a person to check this, and to confirm it themselves: {check.name}"
    return NextStep(why=why, command=shlex.join(["verifygen", "confirm", *place, *words]), for_person=True)


def _operand(path: Path) -> str:
    text = path.as_posix()
    return f"./{text}" if text.startswith("-") else text


def _confirm_flags(standings: Sequence[Standing]) -> list[str]:
    """A run does not read the ledger, so it must be told of the confirmations that other checks need."""
    needed = {name for standing in standings for name in standing.check.needs}
    return [f"--confirm={name}" for name in confirmed_ids(standings) if name in needed]


def _only_flags(ids: Sequence[str]) -> list[str]:
    if len(ids) > MOST_IDS_IN_A_COMMAND:
        return []
    flags = ([f"--only={name}"] if name.startswith("-") else ["--only", name] for name in dict.fromkeys(ids))
    return [word for flag in flags for word in flag]
