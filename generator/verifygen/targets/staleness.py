"""How a file on disk differs from what an export would write."""

from __future__ import annotations

import difflib
import io
import os
import stat
from pathlib import Path

from verifygen.targets.base import OutputFile


def is_fresh(path: Path, file: OutputFile) -> bool:
    if file.obsolete or not path.is_file():
        return file.obsolete and not path.is_file()
    return path.read_bytes() == file.content and not _lost_its_mode(path, file)


def difference(path: Path, file: OutputFile) -> str:
    """A unified diff from the file on disk to the fresh one, or nothing."""
    if is_fresh(path, file):
        return ""
    exists = path.is_file()
    old = path.read_bytes() if exists else b""
    name = path.as_posix()
    heading = f"--- {name if exists else '/dev/null'}\n+++ {'/dev/null' if file.obsolete else name}\n"
    if exists and _lost_its_mode(path, file):
        heading += f"old mode {path.stat().st_mode:o}\nnew mode 100755\n"
    if old != file.content and old.replace(b"\r\n", b"\n") == file.content:
        return heading + "It has CRLF line ends; `eol=lf` in .gitattributes keeps git from adding them.\n"
    lines = list(difflib.unified_diff(_lines(old), _lines(file.content)))[2:]
    ending = "\n\\ No newline at end of file\n"
    return heading + "".join(line if line.endswith("\n") else line + ending for line in lines)


def _lost_its_mode(path: Path, file: OutputFile) -> bool:
    """Only this bit counts, since git keeps no other. Windows has no such bit, and lets any file be run."""
    return file.executable and not (path.stat().st_mode & stat.S_IXUSR or os.access(path, os.X_OK))


def _lines(content: bytes) -> list[str]:
    return [line.decode(errors="surrogateescape") for line in io.BytesIO(content)]
