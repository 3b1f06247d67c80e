"""Copying a working tree, with its ignored files. Installed dependencies are linked, and caches are left empty."""

from __future__ import annotations

import os
import posixpath
import re
import shutil
import stat
from collections.abc import Iterable
from pathlib import Path

from verifygen.gate.copy.host_links import link_folder
from verifygen.gate.copy.repository import clone_into, is_linked_worktree, tracked_files
from verifygen.project.files import CACHE_NAMES
from verifygen.runtime.files.walk import TEMPORARY_PREFIX

# Too large to copy, and checks only read them. A folder that a build writes, such as dist/, must never be linked.
_DEPENDENCY_FOLDERS = frozenset({"node_modules", "bower_components", "site-packages", ".venv", ".terraform"})
_ENVIRONMENT_MARKERS = frozenset({"pyvenv.cfg", "conda-meta"})
_CACHE_MARKER = "CACHEDIR.TAG"
_CACHES = (CACHE_NAMES - _DEPENDENCY_FOLDERS) | {".vite", ".vite-temp", ".vitest", ".tmp"}
_LARGEST_TEXT = 1 << 20  # bytes
_BINARY = getattr(os, "O_BINARY", 0)


class Relocation:
    """Replaces the absolute path of the working tree with that of its copy."""

    def __init__(self, top: Path, copy: Path) -> None:
        self.top, self.copy = top, copy
        # The shell may know the working tree by a path that has a link in it.
        logical = Path(os.environ.get("PWD", top))
        spellings = {top, *(folder for folder in (logical, *logical.parents) if folder.resolve() == top)}
        self._spellings = sorted((os.fsencode(each) for each in spellings if each.is_absolute()), key=len, reverse=True)
        self._regex = re.compile(rb"(?<![\w.)}~/-])(?:%s)(?![\w.-])" % b"|".join(map(re.escape, self._spellings)))

    def in_text(self, text: str) -> str:
        return os.fsdecode(self._in_bytes(os.fsencode(text)))

    def in_file(self, data: bytes) -> bytes:
        """For scripts and for files such as CMakeCache.txt. A path as short as /app may well mean something else."""
        is_named = len(self.top.parts) > 2 and any(spelling in data for spelling in self._spellings)
        return self._in_bytes(data) if is_named and b"\0" not in data else data

    def _in_bytes(self, data: bytes) -> bytes:
        return self._regex.sub(lambda _: os.fsencode(self.copy), data)

    def link_target(self, link: str) -> str:
        """A link into the working tree leads into the copy, and any other to the same place as before."""
        target = os.readlink(link)
        place = Path(os.path.normpath(os.path.join(os.path.dirname(link), target)))
        if not os.path.isabs(target) and place.is_relative_to(self.top):
            return target
        real = Path(os.path.realpath(place))
        return str(self.copy / real.relative_to(self.top) if real.is_relative_to(self.top) else place)


def copy_tree(relocation: Relocation, own_files: Iterable[str]) -> None:
    """Tracked files and `own_files` are really copied wherever they are, so that the copy may change them."""
    _Copier(relocation, own_files).copy_folder("", links_folders=False)


class _Copier:
    """Paths are from the top of the working tree, with `/`."""

    def __init__(self, relocation: Relocation, own_files: Iterable[str]) -> None:
        self._relocation = relocation
        self._source, self._target = f"{relocation.top}/", f"{relocation.copy}/"
        self._own: set[str] = set()  # those files, and the folders above them
        self._add_own(own_files)

    def _add_own(self, paths: Iterable[str]) -> None:
        for path in paths:
            while path and path not in self._own:
                self._own.add(path)
                path = path.rpartition("/")[0]

    def copy_folder(self, folder: str, links_folders: bool) -> None:
        source, target = self._source + folder, self._target + folder
        os.mkdir(target)
        try:
            entries = {entry.name: entry for entry in os.scandir(source)}
        except (PermissionError, FileNotFoundError):
            return  # Commands cannot read it in the project either.
        is_foreign = bool(folder) and folder not in self._own
        if is_foreign and not _ENVIRONMENT_MARKERS.isdisjoint(entries):
            links_folders = True
        elif is_foreign and (_CACHE_MARKER in entries or (".git" in entries and is_linked_worktree(Path(source)))):
            return
        if entries.pop(".git", None) or not folder:
            clone_into(Path(source), Path(target))
            self._add_own(posixpath.join(folder, path) for path in tracked_files(Path(source)))
        for name, entry in entries.items():
            self._copy_entry(entry, f"{folder}/{name}" if folder else name, links_folders)

    def _copy_entry(self, entry: os.DirEntry[str], path: str, links_folders: bool) -> None:
        name, target, is_own = entry.name, self._target + path, path in self._own
        if entry.is_symlink():
            os.symlink(self._relocation.link_target(entry.path), target, target_is_directory=os.path.isdir(entry))
        elif not is_own and (name in _CACHES or name.startswith(TEMPORARY_PREFIX)):
            if entry.is_dir():
                os.mkdir(target)
        elif entry.is_file():
            self._copy_file(entry.path, target)
        elif not entry.is_dir():
            return  # a socket or a pipe
        # A workspace's packages are links in node_modules, in its @scope folders and in its .bin.
        elif links_folders and not (is_own or name.startswith("@") or name == ".bin"):
            link_folder(entry.path, target)
        else:
            self.copy_folder(path, links_folders or name in _DEPENDENCY_FOLDERS)

    def _copy_file(self, source: str, target: str) -> None:
        """With its mode and its time, by which builds decide what to make again."""
        try:
            reader = os.open(source, os.O_RDONLY | _BINARY)
        except (PermissionError, FileNotFoundError):
            return
        with open(reader, "rb", buffering=0) as original:
            status = os.fstat(reader)
            flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY
            with open(os.open(target, flags, stat.S_IMODE(status.st_mode)), "wb") as copy:
                if status.st_size <= _LARGEST_TEXT:
                    copy.write(self._relocation.in_file(original.readall()))
                else:
                    shutil.copyfileobj(original, copy)
        os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))
