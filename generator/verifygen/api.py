"""verifygen for Python programs: load a spec, export it, verify it."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from verifygen import runner
from verifygen.errors import CannotRun
from verifygen.locating import locate_for_run
from verifygen.plan.lower import load_plan
from verifygen.runtime.model import Options, Report
from verifygen.spec import CheckSpec, Diagnostic, Spec, SpecError, load_spec
from verifygen.targets.base import DEFAULT_STEM
from verifygen.targets.exporting import load_export, stale_files, write_export

__all__ = [
    "CannotRun",
    "CheckSpec",
    "Diagnostic",
    "Options",
    "Report",
    "Spec",
    "SpecError",
    "check_export",
    "export",
    "load",
    "verify",
]

PathLike = str | os.PathLike[str]


def load(spec: PathLike) -> Spec:
    """`spec` is the file, or its folder. Its warnings are in `Spec.warnings`."""
    return load_spec(Path(spec))


def export(
    spec: PathLike,
    formats: Iterable[str] = ("sh",),
    folder: PathLike = ".",
    *,
    name: str = DEFAULT_STEM,
    shards: int = 1,
    thin: bool = False,
    force: bool = False,
) -> list[Path]:
    """Write the verifiers, all or none, and return their paths."""
    return write_export(load_export(Path(spec), Path(folder), name, shards, thin), _listed(formats), force)


def check_export(
    spec: PathLike,
    formats: Iterable[str] = ("sh",),
    folder: PathLike = ".",
    *,
    name: str = DEFAULT_STEM,
    shards: int = 1,
    thin: bool = False,
) -> dict[Path, str]:
    """A diff for each file that `export` would change. Nothing is written."""
    return stale_files(load_export(Path(spec), Path(folder), name, shards, thin), _listed(formats))


def verify(spec: PathLike, options: Options | None = None, *, task: str | None = None, record: bool = True) -> Report:
    """Run the checks and return the JSON report, which is written nowhere. Call it on the main thread."""
    file, options = locate_for_run(Path(spec), options or Options())
    loaded, plan = load_plan(file)
    return runner.run(plan, loaded, options, task, record=record)


def _listed(formats: Iterable[str]) -> Iterable[str]:
    return [formats] if isinstance(formats, str) else formats
