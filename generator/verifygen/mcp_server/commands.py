"""Running verifygen's commands as child processes.

A run forks and takes over signals, which a server cannot allow. In a child it can also be cancelled, and nothing
that it prints or reads touches the protocol.
"""

from __future__ import annotations

import asyncio
import contextlib
import json
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

import anyio

from verifygen.errors import CannotRun
from verifygen.runtime.commands.processes import callers_environment
from verifygen.runtime.text import shown

GRACE_SECONDS = 10


class Answer(NamedTuple):
    data: Any
    warnings: str


async def ask(command: str, arguments: Sequence[str]) -> Answer:
    """What a command prints as JSON. If it cannot run, its message is raised."""
    # Without -P, a project's own yaml.py or click.py would be imported in place of the library.
    words = [sys.executable, "-P", "-m", "verifygen", command, "--format=json", *arguments]
    pipe = asyncio.subprocess.PIPE
    try:
        with anyio.CancelScope(shield=True):
            child = await asyncio.create_subprocess_exec(
                *words, stdin=asyncio.subprocess.DEVNULL, stdout=pipe, stderr=pipe, env=callers_environment()
            )
    except OSError as error:
        raise CannotRun(f"cannot start verifygen {command}: {error.strerror}") from None
    try:
        out, err = await child.communicate()
    finally:
        if child.returncode is None:
            await _stop(child)
    message = shown(err).strip()
    if child.returncode not in (0, 1) or not out:
        raise CannotRun(message or f"verifygen {command} was stopped before it had an answer")
    # Spelt out again, since a file name that is not UTF-8 could not be sent.
    text = json.dumps(json.loads(out), ensure_ascii=False).encode(errors="surrogateescape")
    return Answer(json.loads(shown(text)), message)


async def _stop(child: asyncio.subprocess.Process) -> None:
    """On TERM, a run ends the commands that it started."""
    with contextlib.suppress(ProcessLookupError):
        child.terminate()
        with anyio.move_on_after(GRACE_SECONDS, shield=True):
            await child.communicate()
        child.kill()
