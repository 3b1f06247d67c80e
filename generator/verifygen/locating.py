"""The spec and the project that a command means, where the user names neither."""

from __future__ import annotations

import os
from pathlib import Path

from verifygen.runtime.home import default_project
from verifygen.runtime.model import Options
from verifygen.spec.loader import FILE_NAMES, find_spec_file


def nearest_spec(start: Path) -> Path | None:
    """The first acceptance.yaml from `start` up to the top of its repository. Outside a repository, only its own."""
    real = start.resolve()
    height = next((n for n, folder in enumerate((real, *real.parents)) if (folder / ".git").exists()), 0)
    folders = (start.joinpath(*[".."] * n) for n in range(height + 1))
    return next((folder / name for folder in folders for name in FILE_NAMES if os.path.lexists(folder / name)), None)


def locate_spec(spec: Path | None, project: Path | None = None) -> Path:
    """The spec's file: the one that is given, or the nearest to the current folder, or else to the project."""
    return find_spec_file(spec or nearest_spec(Path()) or (project and nearest_spec(project)) or Path())


def locate(spec: Path | None, project: Path | None) -> tuple[Path, Path]:
    """The spec's file, and the project."""
    file = locate_spec(spec, project)
    return file, project or Path(default_project([str(file.parent)]))


def locate_for_run(spec: Path | None, options: Options) -> tuple[Path, Options]:
    """The spec's file, and the options with their project filled in."""
    file, project = locate(spec, Path(options.project) if options.project else None)
    return file, options._replace(project=options.project or str(project))
