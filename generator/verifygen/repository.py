"""Paths as CI systems want them: from the root of the repository. It works where git is missing, or refuses."""

from __future__ import annotations

import os
from pathlib import Path

from verifygen.runtime.host import relative_path

# What marks a repository's root. The others serve in a tree that was unpacked from an archive.
_ROOT_MARKS = ((".git",), (".gitlab-ci.yml", ".gitattributes"))


def place_in_repository(folder: Path, name: str = "") -> str:
    """The way from the root to a folder, or to a name in it. Outside a repository, the folder counts as the root."""
    real = Path(os.path.realpath(folder))
    roots = (
        ancestor
        for marks in _ROOT_MARKS
        for ancestor in (real, *real.parents)
        if any(os.path.lexists(ancestor / mark) for mark in marks)
    )
    return relative_path(str(real / name), str(next(roots, real)))
