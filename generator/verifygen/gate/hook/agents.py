"""How coding agents call a stop hook, and how each one is told to go on."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from verifygen.errors import CannotRun


class Agent(NamedTuple):
    settings_file: str  # relative to the project
    event: str
    # The field of the JSON answer that takes a refusal, and fields to send with it. Without one, exit 2 refuses.
    reason_field: str = ""
    decision: Mapping[str, str] = {}
    # The settings either nest hooks in groups, or list them flat and carry a version.
    has_groups: bool = True
    command_field: str = "command"
    timeout_field: str = "timeout"
    timeout_units: int = 1  # in a second
    reads_top_only: bool = False  # it looks for settings only at the top of the repository


AGENTS = {
    "claude": Agent(".claude/settings.json", "Stop"),
    "codex": Agent(".codex/hooks.json", "Stop"),
    "gemini": Agent(".gemini/settings.json", "AfterAgent", timeout_units=1000),
    "copilot": Agent(
        ".github/hooks/verifygen.json",
        "agentStop",
        reason_field="reason",
        decision={"decision": "block"},
        has_groups=False,
        command_field="bash",
        timeout_field="timeoutSec",
        reads_top_only=True,
    ),
    "cursor": Agent(".cursor/hooks.json", "stop", reason_field="followup_message", has_groups=False),
}
# Copilot and Cursor also run the hooks in Claude's settings. These fields of their input give them away.
_SENT_ONLY_BY = {"stop_reason": "copilot", "workspace_roots": "cursor"}


class Request(NamedTuple):
    """An agent's wish to stop."""

    agent: Agent
    folders: tuple[Path, ...] = ()  # where it works
    is_repeat: bool = False  # a stop hook has already refused in this turn
    is_cancelled: bool = False  # the user or an error ended the turn


class Answer(NamedTuple):
    exit_code: int = 0
    stdout: str = ""
    stderr: str = ""


def read_request(name: str, given: bytes) -> Request:
    try:
        fields = json.loads(given)
    except (ValueError, RecursionError) as error:
        raise CannotRun(f"the hook's standard input is not JSON: {error}") from None
    if not isinstance(fields, dict):
        raise CannotRun("the hook's standard input is not a JSON object")
    if name == "claude":
        name = next((sender for field, sender in _SENT_ONLY_BY.items() if field in fields), name)
    folders = [fields["cwd"]] if fields.get("cwd") else fields.get("workspace_roots", [])
    if not isinstance(folders, list) or not all(isinstance(folder, str) and "\0" not in folder for folder in folders):
        raise CannotRun("`cwd` or `workspace_roots` in the hook's standard input does not name a folder")
    return Request(
        AGENTS[name],
        tuple(map(Path, folders)),
        is_repeat=bool(fields.get("stop_hook_active") or fields.get("loop_count")),
        is_cancelled=fields.get("status") in ("aborted", "error"),
    )


def refusal(agent: Agent, reason: str) -> Answer:
    if agent.reason_field:
        return Answer(stdout=json.dumps({**agent.decision, agent.reason_field: reason}) + "\n")
    return Answer(2, stderr=f"{reason}\n")


def stop_with_warning(agent: Agent, warning: str) -> Answer:
    """Lets the agent stop. Those that take exit 2 as a refusal also show a `systemMessage` to their user."""
    if agent.reason_field:
        return Answer(stderr=f"{warning}\n")
    return Answer(stdout=json.dumps({"systemMessage": warning}) + "\n")
