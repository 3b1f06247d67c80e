"""A snapshot of a project's contents. Only files whose status has changed since the last one are read."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import stat
import time
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from verifygen.project.files import STATE_FOLDER, list_files
from verifygen.runtime.host import HOST

CACHE_FILE = "digests-1.cache"  # Formatters that read only the top .gitignore would check a .json file.
SECOND = 1_000_000_000
_EXECUTABLE = "x"  # ends the digest of a file that is

Digests = Mapping[str, str]  # path -> digest


def digest_of(digests: Digests) -> str:
    return hashlib.sha256(json.dumps(digests, sort_keys=True).encode()).hexdigest()


class Snapshot:
    """The digest and the status of each of the project's files, as they are now."""

    def __init__(self, project: Path, earlier: Snapshot | None = None) -> None:
        self.project = project
        self.started = time.time_ns()
        self.digests: dict[str, str] = {}
        self.statuses: dict[str, os.stat_result] = {}
        files = list_files(project)
        self.tracked = files.tracked
        self._known: dict[str, str] = {}  # stamp -> digest, for stamps that no later edit can share
        self._saved: dict[str, str] = earlier._saved if earlier else _load_cache(project)
        self._read_files(files.paths, earlier._known if earlier else self._saved)

    def _read_files(self, paths: Iterable[str], known: Mapping[str, str]) -> None:
        root = f"{self.project}/"
        for path in paths:
            try:
                status, prefix = _status(root + path)
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError:
                self.digests[path] = "unreachable"
                continue
            mark = stamp(status)
            digest = known.get(mark) or _read_digest(root + path, status)
            if digest and _is_settled(status, self.started):
                self._known[mark] = digest
            self.digests[path] = prefix + (digest or f"unreadable {mark}")
            self.statuses[path] = status

    def differences(self, then: Digests) -> set[str]:
        """The files that are new, gone or changed. One that is merely no longer listed is still compared."""
        differing = {path for path, _ in then.items() ^ self.digests.items()}
        return {path for path in differing if path in self.digests or self._unlisted_digest(path) != then[path]}

    def _unlisted_digest(self, path: str) -> str | None:
        try:
            status, prefix = _status(f"{self.project}/{path}")
        except OSError:
            return None
        return f"{prefix}{_read_digest(f'{self.project}/{path}', status)}"

    def writes_since(self, earlier: Snapshot) -> set[str]:
        """The files that differ, and those that were written to and hold the same bytes."""
        written = self.differences(earlier.digests)
        for path, old in earlier.statuses.items():
            new = self.statuses.get(path, old)
            if new.st_ctime_ns != old.st_ctime_ns or new.st_mtime_ns != old.st_mtime_ns:
                written.add(path)
        return written

    def is_made_executable(self, path: str, earlier: Snapshot) -> bool:
        return path in earlier.digests and self.digests.get(path) == earlier.digests[path] + _EXECUTABLE

    def adopt(self, paths: Iterable[str], later: Snapshot) -> None:
        """Copies the state of these files from a later snapshot, so that they do not count as changed."""
        for path in paths:
            if path in later.statuses:
                self.digests[path], self.statuses[path] = later.digests[path], later.statuses[path]

    def own_streams(self) -> set[str]:
        """The project's files that the caller has sent our standard output or error to."""
        found: set[str] = set()
        for stream in stream_statuses():
            if stat.S_ISREG(stream.st_mode):
                found.update(path for path, status in self.statuses.items() if os.path.samestat(status, stream))
        return found

    def save_cache(self) -> None:
        """Saves the digests for the next run. The cache is disposable, so a failure to write it is ignored."""
        if self._known == self._saved:
            return
        target = self.project / STATE_FOLDER / CACHE_FILE
        draft = target.with_suffix(f".{os.getpid()}")
        with contextlib.suppress(OSError):
            draft.write_bytes(json.dumps(self._known).encode())
            draft.replace(target)


def stream_statuses() -> Iterator[os.stat_result]:
    """Those of our standard output and error, if they are open."""
    for descriptor in (1, 2):
        with contextlib.suppress(OSError):
            yield os.fstat(descriptor)


def stamp(status: os.stat_result) -> str:
    """The parts of a status that a write changes. It has the ctime, since an edit can restore the size and mtime."""
    return f"{status.st_dev} {status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _is_settled(status: os.stat_result, now: int) -> bool:
    """Whether the file system's clock has ticked since the last write. Until then, an edit may keep the stamp."""
    tick = 2 * SECOND if status.st_ctime_ns % SECOND == 0 else SECOND // 20
    return max(status.st_ctime_ns, status.st_mtime_ns) + tick < now


def _status(path: str) -> tuple[os.stat_result, str]:
    """A file's status. For a link, also where it points; the status is then its target's, if that is a file."""
    path = HOST.exact_path(path)
    status = os.lstat(path)
    if not stat.S_ISLNK(status.st_mode):
        return status, ""
    return os.stat(path) if os.path.isfile(path) else status, f"link to {os.readlink(path)}: "


def _read_digest(path: str, status: os.stat_result) -> str | None:
    if stat.S_ISDIR(status.st_mode):
        return None
    if not stat.S_ISREG(status.st_mode):
        return stat.filemode(status.st_mode)[0]  # opening a pipe or a device could block
    try:
        with open(HOST.exact_path(path), "rb", buffering=0) as file:
            digest = hashlib.sha256()
            while block := file.read(1 << 18):
                digest.update(block)
    except OSError:
        return None
    return digest.hexdigest()[:32] + (_EXECUTABLE if status.st_mode & stat.S_IXUSR else "")


def _load_cache(project: Path) -> dict[str, str]:
    try:
        return {
            mark: str(digest) for mark, digest in json.loads((project / STATE_FOLDER / CACHE_FILE).read_bytes()).items()
        }
    except (OSError, ValueError, AttributeError):
        return {}
