"""From a spec's path to verifiers on disk: what `verifygen export` and the intake plug-in call."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from verifygen.errors import CannotRun
from verifygen.plan.lower import load_plan
from verifygen.spec import default_timeout
from verifygen.targets.base import DEFAULT_STEM, Export, OutputFile
from verifygen.targets.formats import files_for
from verifygen.targets.generic import files_without_verifier
from verifygen.targets.ownership import refuse_to_destroy
from verifygen.targets.staleness import difference
from verifygen.targets.writing import write_all


def load_export(spec_path: Path, folder: Path, stem: str = DEFAULT_STEM, shards: int = 1, thin: bool = False) -> Export:
    spec, plan = load_plan(spec_path)
    place_matters = not spec.timeout and (_has_configured_timeout(Path()) or _has_configured_timeout(folder))
    return Export(spec, plan, folder, stem, shards, working_folder=Path() if place_matters else None, thin=thin)


def _has_configured_timeout(folder: Path) -> bool:
    try:
        return default_timeout(folder) is not None
    except CannotRun:
        return True  # An export from that folder would not give the same files either.


@contextmanager
def _naming_unreadable_files() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotRun(f"cannot read {error.filename}: {error.strerror}") from error


@_naming_unreadable_files()
def write_export(export: Export, formats: Iterable[str], force: bool = False) -> list[Path]:
    """Write every file, or none. Returns their paths."""
    return _write(export.folder, files_for(export, formats), [file.path for file in export.spec.sources], force)


@_naming_unreadable_files()
def write_without_verifier(spec_folder: Path, folder: Path) -> list[Path]:
    """The generic layout, for a spec's folder that has no acceptance.yaml."""
    return _write(folder, files_without_verifier(spec_folder, folder), [spec_folder], force=False)


def _write(folder: Path, files: list[OutputFile], spec_paths: list[Path], force: bool) -> list[Path]:
    refuse_to_destroy(folder, files, spec_paths, force)
    write_all(folder, files)
    return [folder / file.path for file in files if not file.obsolete]


@_naming_unreadable_files()
def stale_files(export: Export, formats: Iterable[str]) -> dict[Path, str]:
    """For each file that `write_export` would change, a diff."""
    paths = {export.folder / file.path: file for file in files_for(export, formats)}
    return {path: diff for path, file in paths.items() if (diff := difference(path, file))}
