"""Each run is a `verifygen verify` of its own: a run forks, which the threads of a watcher would make unsafe."""

from __future__ import annotations

import contextlib
import subprocess
from collections.abc import Sequence

from verifygen.runner import GRACE_SECONDS, as_a_child
from verifygen.runtime.host import HOST
from verifygen.runtime.host_interface import Interrupts


class Runs:
    def __init__(self, arguments: Sequence[str], interrupts: Interrupts) -> None:
        self._arguments = arguments
        self._interrupts = interrupts
        self._all = HOST.new_process_tree()
        self._last = self._all
        self.count = 0

    def run(self) -> int:
        """Its exit status. An interrupt stops it, and it still writes its reports."""
        self.count += 1
        self._last = self._all.subtree()
        child = self._last.start(as_a_child("verify", *self._arguments))
        while child.poll() is None and not self._interrupts.number:
            self._interrupts.pause(1)
        if child.poll() is None:
            self._last.ask_to_stop()
            with contextlib.suppress(subprocess.TimeoutExpired):
                child.wait(GRACE_SECONDS)
        if child.poll() is None:
            self._last.kill()
        self._last.release()
        return child.wait()

    def last_left_processes(self) -> bool:
        return self._last.is_alive()

    def close(self) -> None:
        """End what the checks left in the background."""
        self._all.kill()
