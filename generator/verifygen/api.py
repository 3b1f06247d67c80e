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
from verifygen.spec import Spec, SpecError, load_spec
from verifygen.targets.base import DEFAULT_STEM
from verifygen.targets.exporting import load_export, write_export

__all__ = ["CannotRun", "Options", "Report", "Spec", "SpecError", "export", "load", "verify"]

PathLike = str | os.PathLike[str]


def load(spec: PathLike) -> Spec:
    """`spec` is the file, or its folder. Its warnings are in `Spec.warnings`."""
    return load_spec(Path(spec))


def export(
    spec: PathLike, formats: Iterable[str] = ("sh",), folder: PathLike = ".", *, name: str = DEFAULT_STEM
) -> list[Path]:
    """Write the verifiers, all or none, and return their paths."""
    return write_export(load_export(Path(spec), Path(folder), name), [formats] if isinstance(formats, str) else formats)


def verify(spec: PathLike, options: Options | None = None, *, record: bool = True) -> Report:
    """Run the checks and return the JSON report, which is written nowhere. Call it on the main thread."""
    file, options = locate_for_run(Path(spec), options or Options())
    loaded, plan = load_plan(file)
    return runner.run(plan, loaded, options, record=record)
