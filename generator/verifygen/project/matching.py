"""Matching one path against globs, without walking the project."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence

from verifygen.globs import compile_glob
from verifygen.runtime.files.routes import covers
from verifygen.runtime.model import Glob


def subtrees(texts: Iterable[str]) -> tuple[Glob, ...]:
    """Globs by which a folder stands for all that is below it."""
    return tuple(compile_glob(text, "subtrees") for text in texts)


def is_covered(path: str, globs: Sequence[Glob]) -> bool:
    return bool(globs) and covers(globs, os.fsencode(path))


def literal_glob(path: str) -> Glob:
    """Matches this path alone, whatever characters it holds."""
    names = os.fsencode(path.rstrip("/")).decode("latin-1").split("/")
    return Glob(path, (tuple(f"={name}" for name in names),))
