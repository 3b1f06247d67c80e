"""Runs a user's regex before any check does. It can run away, and only a process can be stopped."""

from __future__ import annotations

import os
import tempfile
import time
from collections.abc import Callable
from typing import Any, TypeVar

from verifygen.runtime.host import HOST

SECONDS = 5

_Result = TypeVar("_Result")


def run(function: Callable[..., _Result], *arguments: Any) -> _Result:
    """Raises TimeoutError after SECONDS."""
    with tempfile.TemporaryDirectory() as folder:
        worker = HOST.start_worker(function, arguments, os.path.join(folder, "result"))
        deadline = time.monotonic() + SECONDS
        try:
            while not worker.is_done():
                if time.monotonic() > deadline:
                    raise TimeoutError
                time.sleep(0.002)
        except BaseException:
            worker.kill()
            raise
        result: _Result = worker.result()
        return result
