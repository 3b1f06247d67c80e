"""The files that hold a spec's text, and that its rules must therefore leave alone."""

from __future__ import annotations

import re
from pathlib import Path

from verifygen.spec.loader import FILE_NAMES
from verifygen.spec.model import Spec


def role_of(project: Path, path: str, spec: Spec) -> str | None:
    file = project / path
    try:
        namesakes = [own.path for own in spec.sources if own.path.name == file.name]
        if any(map(file.samefile, namesakes)):
            return "the spec"
        originals = [*namesakes, spec.path] if file.name in FILE_NAMES else namesakes
        if any(file.read_bytes() == original.read_bytes() for original in originals):
            return "a copy of the spec"
    except OSError:
        return None  # The run will name a file that cannot be read.
    return None


def literal_glob(path: str) -> str:
    return re.sub(r"[*?\[{]", r"[\g<0>]", path)
