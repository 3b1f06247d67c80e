"""Running verifygen's commands as child processes.

A run forks and takes over signals, which a server cannot allow. In a child it can also be cancelled, and nothing
that it prints or reads touches the protocol.
"""

from __future__ import annotations

import json
import re
import subprocess
import tempfile
from collections.abc import Sequence
from typing import IO, Any, NamedTuple

import anyio

from verifygen.errors import CannotRun
from verifygen.runner import GRACE_SECONDS, as_a_child
from verifygen.runtime.host import HOST
from verifygen.runtime.host_interface import ProcessTree
from verifygen.runtime.text import shown

_LOOK_EVERY = 0.02  # seconds
# What a run adds where the agent works inside GitHub Actions. It only repeats the report.
_WORKFLOW_COMMANDS = re.compile(r"(?ms)^::group::.*?^::endgroup::\n|^::[^\n]*\n")


class Answer(NamedTuple):
    data: Any
    warnings: str


async def ask(command: str, arguments: Sequence[str]) -> Answer:
    """What a command prints as JSON. If it cannot run, its message is raised."""
    launch = as_a_child(command, "--format=json", *arguments)
    processes = HOST.new_process_tree()
    try:
        with tempfile.TemporaryFile() as out_file, tempfile.TemporaryFile() as err_file:
            child = processes.start(launch, stdout=out_file, stderr=err_file)
            try:
                await _end_of(child)
            finally:
                await _stop_and_release(child, processes)
            out, message = _contents(out_file), _WORKFLOW_COMMANDS.sub("", shown(_contents(err_file))).strip()
    except OSError as error:
        raise CannotRun(f"cannot start verifygen {command}: {error.strerror}") from None
    if child.returncode not in (0, 1) or not out:
        raise CannotRun(message or f"verifygen {command} was stopped before it had an answer")
    # Spelt out again, since a file name that is not UTF-8 could not be sent.
    text = json.dumps(json.loads(out), ensure_ascii=False).encode(errors="surrogateescape")
    return Answer(json.loads(shown(text)), message)


def _contents(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read()


async def _end_of(child: subprocess.Popen[bytes]) -> None:
    while child.poll() is None:
        await anyio.sleep(_LOOK_EVERY)


async def _stop_and_release(child: subprocess.Popen[bytes], processes: ProcessTree) -> None:
    """A run that is asked to stop ends the commands that it started."""
    if child.poll() is None:
        processes.ask_to_stop()
        with anyio.move_on_after(GRACE_SECONDS, shield=True):
            await _end_of(child)
        processes.kill()
    processes.release()
