"""A run's own files, which no check looks at: its reports, its logs and the baseline."""

import os
import posixpath
import re
from typing import FrozenSet, Iterable, Optional, Set

from verifygen.runtime.host import relative_path
from verifygen.runtime.model import Options, Plan


class OwnFiles:
    """Of the folder for logs only the logs are hidden, so that `--log-dir src` hides no source."""

    def __init__(self, paths: Iterable[bytes], log_folder: Optional[bytes]) -> None:
        self._paths = {*paths, log_folder}
        self._log_folder = log_folder

    def __contains__(self, path: object) -> bool:
        if not isinstance(path, bytes):
            return False
        if b"/../" in path:
            path = posixpath.normpath(path)
        return path in self._paths or (path.endswith(b".log") and self._is_log(path))

    def _is_log(self, path: bytes) -> bool:
        folder, name = posixpath.split(path)
        return (folder or b".") == self._log_folder and bool(re.match(b"[0-9]+-", name))


def own_files(options: Options, folder: str, further: Iterable[bytes] = ()) -> OwnFiles:
    logs = _from_project(os.path.realpath(options.log_dir), folder) if options.log_dir else None
    return OwnFiles([*_files_from_project(options.report_files(), folder), *further], logs)


def baseline_paths(plan: Plan, options: Options, folder: str) -> FrozenSet[bytes]:
    """The spec's baseline stays one while --baseline names another. Of a link, so is the file that it leads to."""
    paths = [path for path in (plan.baseline and os.path.join(folder, plan.baseline), options.baseline) if path]
    return frozenset(_files_from_project([*paths, *map(os.path.realpath, paths)], folder))


def _files_from_project(paths: Iterable[str], folder: str) -> Set[bytes]:
    places = (os.path.split(path) for path in paths)
    return {_from_project(os.path.join(os.path.realpath(above or "."), name), folder) for above, name in places}


def _from_project(path: str, folder: str) -> bytes:
    return os.fsencode(relative_path(path, folder))
