"""Older names for what the host offers, until their last callers have switched."""

import os
from typing import Dict, Optional

from verifygen.runtime.host import HOST
from verifygen.runtime.host_posix import _kill_trees
from verifygen.runtime.host_posix import _processes as _processes

INTERRUPTS = HOST.interrupt_signals()
prepare_process = HOST.prepare_process


def kill_tree(root: Optional[int], marker: bytes) -> None:
    _kill_trees({root, -root} if root else set(), marker)


def callers_environment() -> Dict[bytes, bytes]:
    return {os.fsencode(name): os.fsencode(value) for name, value in HOST.callers_environment().items()}
