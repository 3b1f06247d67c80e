"""Replacing a set of files: each one atomically, and all of them or none."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

from verifygen.errors import CannotRun
from verifygen.targets.base import OutputFile
from verifygen.targets.ownership import is_generated
from verifygen.targets.staleness import is_fresh


def write_all(folder: Path, files: Iterable[OutputFile]) -> None:
    """Unchanged files are not rewritten, so that no build or watcher sees a new time."""
    stale = {_destination(folder, file): file for file in files if not is_fresh(folder / file.path, file)}
    path = folder
    try:
        with ExitStack() as new_folders, ExitStack() as drafts, ExitStack() as replaced:
            staged = {}
            for path, file in stale.items():
                _make_folder(path.parent, new_folders)
                staged[path] = Path(drafts.enter_context(tempfile.TemporaryDirectory("", ".verifygen-", path.parent)))
                _stage(path, file, staged[path])
            for path, draft in staged.items():
                replaced.callback(_quietly, _restore, path, draft / "old", os.path.lexists(path))
                if stale[path].obsolete:
                    path.unlink()
                else:
                    os.replace(draft / "new", path)
            replaced.pop_all()
            new_folders.pop_all()
    except OSError as error:
        raise CannotRun(f"cannot write {path}: {error.strerror}; nothing was changed") from error


def _destination(folder: Path, file: OutputFile) -> Path:
    """A link to a generated file stays a link. Any other link is replaced, and what it points to is kept."""
    path = folder / file.path
    return path.resolve() if path.is_symlink() and is_generated(path) and not file.obsolete else path


def _make_folder(folder: Path, undo: ExitStack) -> None:
    if not os.path.lexists(folder):
        _make_folder(folder.parent, undo)
        folder.mkdir(exist_ok=True)
        undo.callback(_quietly, Path.rmdir, folder)


def _stage(path: Path, file: OutputFile, draft: Path) -> None:
    with (draft / "new").open("wb") as stream:
        stream.write(file.content)
        stream.flush()
        os.fsync(stream.fileno())
    (draft / "new").chmod(0o755 if file.executable else 0o644)
    if os.path.lexists(path):
        shutil.copy2(path, draft / "old", follow_symlinks=False)


def _restore(path: Path, old: Path, existed: bool) -> None:
    if existed:
        os.replace(old, path)
    else:
        path.unlink()


def _quietly(undo: Callable[..., None], *arguments: object) -> None:
    """Ignore errors while cleaning up, so that the first error is the one that is reported."""
    with suppress(OSError):
        undo(*arguments)
