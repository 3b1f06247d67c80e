"""Each run is a `verifygen verify` of its own: a run forks, which the threads of a watcher would make unsafe."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys
from collections.abc import Sequence

from verifygen.runtime.commands.processes import _processes, callers_environment, kill_tree
from verifygen.runtime.commands.schedule import Interrupts

GRACE_SECONDS = 10


class Runs:
    def __init__(self, arguments: Sequence[str], interrupts: Interrupts) -> None:
        # Without -P, a project's own yaml.py or click.py would be imported in place of the library.
        self._command = [sys.executable, "-P", "-m", "verifygen", "verify", *arguments]
        self._interrupts = interrupts
        self._marker = f"verifygen-watch.{os.urandom(8).hex()}/".encode()  # in the environment of all that runs start
        self.count = 0

    def run(self) -> int:
        """Its exit status. An interrupt stops it, and it still writes its reports."""
        self.count += 1
        environment = {**callers_environment(), b"VERIFYGEN_WATCH": self._last_marker()}
        # In a session of its own it gets one signal, from here, and not the terminal's as well.
        child = subprocess.Popen(self._command, stdin=subprocess.DEVNULL, env=environment, start_new_session=True)
        while child.poll() is None and not self._interrupts.number:
            self._interrupts.pause(1)
        child.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            return child.wait(GRACE_SECONDS)
        kill_tree(child.pid, self._marker)
        return child.wait()

    def last_left_processes(self) -> bool:
        return _any_process_has(self._last_marker())

    def any_left_processes(self) -> bool:
        return _any_process_has(self._marker)

    def close(self) -> None:
        """End what the checks left in the background."""
        kill_tree(None, self._marker)

    def _last_marker(self) -> bytes:
        return b"%s%d;" % (self._marker, self.count)


def _any_process_has(marker: bytes) -> bool:
    return any(marker in environment for _, _, environment in _processes())
