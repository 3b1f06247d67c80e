"""Standard output and standard error for the `verifygen` command."""

from __future__ import annotations

import io
import sys
from typing import TYPE_CHECKING

from verifygen.runtime.text import write_all

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class _WaitingFile(io.FileIO):
    def write(self, data: ReadableBuffer, /) -> int:
        content = bytes(data)
        write_all(self.fileno(), content)
        return len(content)


def wait_for_slow_readers() -> None:
    """Python's own streams raise, or lose text, when a pipe that does not block is full."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is not None and not stream.isatty():
            buffer = io.BufferedWriter(_WaitingFile(stream.fileno(), "w", closefd=False))
            setattr(sys, name, io.TextIOWrapper(buffer, stream.encoding, stream.errors, "\n", line_buffering=True))
