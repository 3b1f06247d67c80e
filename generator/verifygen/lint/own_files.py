"""The files that hold a spec's text, and that its rules must therefore leave alone."""

from __future__ import annotations

import re
from pathlib import Path

from verifygen.spec.loader import FILE_NAMES
from verifygen.spec.model import Spec
from verifygen.targets.base import DEFAULT_STEM, SIGNATURE

# The last two are those of `-f generic`.
_EXPORTED = (
    "{}.sh",
    "{}.py",
    "{}.mk",
    "{}.gitlab-ci.yml",
    ".github/workflows/{}.yml",
    "SPEC.md",
    "spec/acceptance.yaml",
)
_HEADER = f"(?m)^(?:#|<!--).*{SIGNATURE}".encode()


def exported_paths(project: Path) -> list[str]:
    """Where `export` writes by default, but for places that hold a file of the project's own."""
    paths = (template.format(DEFAULT_STEM) for template in _EXPORTED)
    return [path for path in paths if not (project / path).exists() or _is_exported(project / path)]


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


def _is_exported(file: Path) -> bool:
    try:
        with file.open("rb") as stream:
            return re.search(_HEADER, stream.read(2000)) is not None
    except OSError:
        return False


def literal_glob(path: str) -> str:
    return re.sub(r"[*?\[{]", r"[\g<0>]", path)
