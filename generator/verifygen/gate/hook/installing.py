"""Adds the stop hook to an agent's settings, and keeps everything else in them."""

from __future__ import annotations

import json
import math
import os
import re
import shlex
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from verifygen.errors import CannotRun
from verifygen.gate.hook.agents import AGENTS, Agent
from verifygen.gate.hook.locating import Work
from verifygen.plan.lower import load_plan
from verifygen.runtime.model import Plan

# How often the gate can run a check: in place, on the base's harness, and as the control for that.
_RUNS = 3
_RUNS_TO_PROVE = 2
_SPARE_SECONDS = 60
_MAX_SECONDS = 24 * 3600


class Installed(NamedTuple):
    file: Path
    command: str
    seconds: int
    is_changed: bool


def install(name: str, work: Work, base: str, prove: bool) -> Installed:
    """A hook that is there for the same spec is updated, so that each spec has one."""
    agent = AGENTS[name]
    file = (work.top if agent.reads_top_only else work.project) / agent.settings_file
    seconds = _timeout(load_plan(work.spec)[1], prove)
    subject = ["verifygen", "hook", name, _from_top(work.spec, work)]
    if work.project != work.top:
        subject += ["-p", _from_top(work.project, work)]
    command = shlex.join([*subject, "--base", base, *(["--prove"] if prove else [])])
    try:
        old_text = file.read_bytes().decode("utf-8-sig") if os.path.lexists(file) else ""
        settings = json.loads(old_text.strip() or "{}", object_pairs_hook=_without_repeats)
        before = json.dumps(settings)
        command = _add_hook(settings, agent, f"{shlex.join(subject)} --base ", command, seconds)
        if is_changed := json.dumps(settings) != before:
            _replace(file.resolve(), _in_style_of(old_text, settings).encode())
    except (ValueError, RecursionError) as error:
        advice = f"fix it, or add a hook for {agent.event} by hand that runs `{command}` for up to {seconds} s"
        raise CannotRun(f"{file} was left as it is, since it cannot be read as settings: {error}; {advice}") from None
    except OSError as error:
        raise CannotRun(f"cannot update {file}: {error.strerror}") from None
    return Installed(file, command, seconds, is_changed)


def _timeout(plan: Plan, prove: bool) -> int:
    """Generous, since an agent whose hook times out stops unjudged."""
    one_run = sum(check.timeout or plan.timeout for check in plan.checks if check.type != "manual")
    return math.ceil(min(one_run * (_RUNS + _RUNS_TO_PROVE * prove) + _SPARE_SECONDS, _MAX_SECONDS))


def _from_top(path: Path, work: Work) -> str:
    text = path.relative_to(work.top).as_posix()
    return f"./{text}" if text.startswith("-") else text


def _without_repeats(pairs: Sequence[tuple[str, Any]]) -> dict[str, Any]:
    """Writing the file back would lose all but the last of a repeated key."""
    keys = [key for key, _ in pairs]
    if len(set(keys)) < len(keys):
        raise ValueError(f'"{max(keys, key=keys.count)}" is given twice')
    return dict(pairs)


def _add_hook(settings: Any, agent: Agent, start: str, command: str, seconds: int) -> str:
    """Gives the command as it was written: what a user put before it, such as `uv run`, stays."""
    if not isinstance(settings, dict):
        raise ValueError("it is not a JSON object")
    if not agent.has_groups:
        settings.setdefault("version", 1)
    entries = _member(_member(settings, "hooks", dict), agent.event, list)
    hooks = entries
    if agent.has_groups:
        groups = (group for group in entries if isinstance(group, dict) and "hooks" in group)
        hooks = [hook for group in groups for hook in _member(group, "hooks", list)]
    ours = (hook for hook in hooks if isinstance(hook, dict) and start in str(hook.get(agent.command_field)))
    if (hook := next(ours, None)) is None:
        hook = {"type": "command"}
        entries.append({"hooks": [hook]} if agent.has_groups else hook)
    command = str(hook.get(agent.command_field, "")).partition(start)[0] + command
    hook.update({agent.command_field: command, agent.timeout_field: seconds * agent.timeout_units})
    return command


def _member(parent: dict[str, Any], key: str, kind: type) -> Any:
    if not isinstance(value := parent.setdefault(key, kind()), kind):
        raise ValueError(f'"{key}" is not {"an object" if kind is dict else "a list"}')
    return value


def _in_style_of(old_text: str, settings: object) -> str:
    """With the old file's indentation and line ends, so that the diff shows the hook alone."""
    indent = re.search(r"\n([ \t]+)\S", old_text)
    text = json.dumps(settings, indent=indent[1] if indent else 2, ensure_ascii=False) + "\n"
    return text.replace("\n", "\r\n") if "\r\n" in old_text else text


def _replace(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".verifygen-", dir=file.parent) as folder:
        draft = Path(folder, file.name)
        draft.write_bytes(content)
        if file.exists():
            shutil.copymode(file, draft)
        draft.replace(file)
