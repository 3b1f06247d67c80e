"""Replacing a file that other runs may be replacing too. baseline.tools.sh follows the same steps.

sh has no lock that ends with its process, so runs take turns through folders beside the file:

1. A run makes a folder of its own. It is that run's turn if it then finds no other such folder.
2. It reads the file, writes a draft into its folder, and renames the draft over the file.
3. A run that has waited too long removes the folder that it waits for, as its owner may have been killed.

An owner that was only slow has then lost its draft, so its rename fails and it starts again. No write is ever based on
an old reading. Each run doubles its patience whenever a turn is lost, so that slow runs finish too.
"""

import contextlib
import os
import shutil
import time
from typing import Callable

from verifygen.runtime.files.walk import TEMPORARY_PREFIX

_TURN_PREFIX = TEMPORARY_PREFIX + "update-"  # No wildcard matches such a folder.
_FIRST_PATIENCE = 3.0  # seconds


def replace_in_turn(path: str, new_content: Callable[[], bytes]) -> None:
    """`new_content` may be called again. Whoever reads the file, also after a crash, sees the old one or the new."""
    folder = os.path.dirname(path)
    turn = os.path.join(folder, _TURN_PREFIX + os.urandom(5).hex())
    patience = _FIRST_PATIENCE
    os.makedirs(folder, exist_ok=True)
    while True:
        try:
            if _take_turn(turn, patience) and _install(new_content(), turn, path):
                return
        finally:
            shutil.rmtree(turn, ignore_errors=True)
        patience *= 2


def _take_turn(turn: str, patience: float) -> bool:
    """False if it ran out of patience, and has removed the folder that it waited for."""
    awaited, deadline = "", 0.0
    while True:
        if not (other := _other_turn(turn)):
            os.mkdir(turn)
            if not (other := _other_turn(turn)):
                return True
            shutil.rmtree(turn, ignore_errors=True)
        if other != awaited:
            awaited, deadline = other, time.monotonic() + patience
        elif time.monotonic() > deadline:
            shutil.rmtree(other, ignore_errors=True)
            if not os.access(other, os.W_OK) and os.path.exists(other):
                raise PermissionError(other)
            return False
        time.sleep(0.02 + os.urandom(1)[0] / 5000)  # at random, so that two runs do not keep colliding


def _other_turn(turn: str) -> str:
    folder, own = os.path.split(turn)
    names = (name for name in os.listdir(folder) if name.startswith(_TURN_PREFIX) and name != own)
    return min((os.path.join(folder, name) for name in names), default="")


def _install(content: bytes, turn: str, path: str) -> bool:
    """False if the turn was lost."""
    draft, marker = os.path.join(turn, "draft"), os.path.join(turn, ".gitignore")
    try:
        for name, data in ((marker, b"*\n"), (draft, content)):
            with open(name, "wb") as file:
                file.write(data)
        if os.path.exists(path):
            _copy_permissions(path, draft)
        os.replace(draft, path)
    except FileNotFoundError:
        return False
    return True


def _copy_permissions(source: str, target: str) -> None:
    """As `cp -p` does: the owner too, where that is allowed."""
    status = os.stat(source)
    if hasattr(os, "chown"):
        with contextlib.suppress(OSError):
            os.chown(target, -1, status.st_gid)
            os.chown(target, status.st_uid, -1)
    shutil.copymode(source, target)
