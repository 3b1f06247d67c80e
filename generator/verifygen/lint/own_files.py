"""The files that hold a spec's text, and that its rules must therefore leave alone."""

from __future__ import annotations

import re
from pathlib import Path

from verifygen.targets.base import DEFAULT_STEM, SIGNATURE

VERIFIER_SUFFIXES = (".sh", ".py", ".mk", ".yml")

_EXPORTED = ("{}.sh", "{}.py", "{}.mk", "{}.gitlab-ci.yml", ".github/workflows/{}.yml")
_VERIFIER_HEADER = f"(?m)^#.*{SIGNATURE}".encode()


def verifier_paths(project: Path) -> list[str]:
    """Where `export` writes by default, but for places that hold a file of the project's own."""
    paths = (template.format(DEFAULT_STEM) for template in _EXPORTED)
    return [path for path in paths if not (project / path).exists() or is_verifier(project / path)]


def is_verifier(file: Path) -> bool:
    try:
        with file.open("rb") as stream:
            return re.search(_VERIFIER_HEADER, stream.read(2000)) is not None
    except OSError:
        return False  # The run will name a file that cannot be read.


def literal_glob(path: str) -> str:
    return re.sub(r"[*?\[{]", r"[\g<0>]", path)
