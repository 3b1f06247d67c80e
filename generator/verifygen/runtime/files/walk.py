"""Listing what globs match. Folders that no glob can reach, or that are excluded, are never opened."""

import errno
import os
import re
import stat
from typing import Collection, Dict, List, NamedTuple, Optional, Sequence, Set, Tuple

from verifygen.runtime.files.routes import advance, arrivals, goes_on, only_names, set_out
from verifygen.runtime.model import Glob

TEMPORARY_PREFIX = ".verifygen-run."
_SEALED = re.compile(rb"\.git|\.verifygen(-run\..*)?|\.\.")
_NOT_THERE = (errno.ENOENT, errno.ENOTDIR, errno.ELOOP, errno.ENAMETOOLONG)


class Listing(NamedTuple):
    files: List[bytes]  # sorted, and relative to the project
    folders: List[bytes]
    unreadable: List[bytes]
    globs_with_files: Set[int]


def kind_of(path: bytes) -> str:
    """Through links: file, folder, other, missing or unreadable."""
    try:
        mode = os.stat(path).st_mode
    except OSError as error:
        return "missing" if error.errno in _NOT_THERE else "unreadable"
    return "file" if stat.S_ISREG(mode) else "folder" if stat.S_ISDIR(mode) else "other"


class Walker:
    """Reads each folder once, however many checks look into it."""

    def __init__(self, project: str, ignore: Collection[bytes] = ()) -> None:
        self.root = os.fsencode(project) + b"/"
        self._ignore = ignore
        self._folders: Dict[bytes, Optional[Dict[bytes, Tuple[str, bool]]]] = {}
        self._listings: Dict[Tuple[Sequence[Glob], Sequence[Glob]], Listing] = {}

    def listing(self, globs: Tuple[Glob, ...], exclude: Tuple[Glob, ...] = ()) -> Listing:
        if (globs, exclude) not in self._listings:
            self._listings[globs, exclude] = self._walk(globs, exclude)
        return self._listings[globs, exclude]

    def _walk(self, globs: Sequence[Glob], exclude: Sequence[Glob]) -> Listing:
        found = Listing([], [], [], set())
        pending = [(b"", set_out(globs), set_out(exclude))] if globs else []
        while pending:
            folder, wanted, unwanted = pending.pop()
            entries = self._entries(folder)
            if entries is None:
                found.unreadable.append(folder[:-1] or b".")
                continue
            for name in (only_names(wanted) or entries.keys()) & entries.keys():
                kind, is_link = entries[name]
                is_folder, path = kind == "folder", folder + name
                wild = not (is_folder and _SEALED.fullmatch(name))
                here = advance(wanted, name, recursive=is_folder and not is_link, wild=wild)
                if not here or path in self._ignore:
                    continue
                barred = unwanted and advance(unwanted, name, wild=name != b"..")
                if barred and arrivals(barred, kind != "file"):
                    continue
                matched = arrivals(here, is_folder)
                if kind == "unreadable":
                    found.unreadable.append(path)
                elif matched and kind == "file":
                    found.files.append(path)
                    found.globs_with_files.update(matched)
                elif matched and is_folder:
                    found.folders.append(path)
                if is_folder and goes_on(here):
                    pending.append((path + b"/", here, barred))
        found.files.sort()
        return found

    def _entries(self, folder: bytes) -> Optional[Dict[bytes, Tuple[str, bool]]]:
        """By name, each one's kind and whether it is a link. None if the folder cannot be read."""
        if folder not in self._folders:
            try:
                # The dot asks for permission to enter, without which the names are of no use.
                with os.scandir(self.root + folder + b".") as entries:
                    listed = {entry.name: (_entry_kind(entry), entry.is_symlink()) for entry in entries}
                self._folders[folder] = {b"..": ("folder", False), **listed}
            except OSError:
                self._folders[folder] = None
        return self._folders[folder]


def _entry_kind(entry: "os.DirEntry[bytes]") -> str:
    if entry.is_symlink():
        return kind_of(entry.path)
    return "file" if entry.is_file() else "folder" if entry.is_dir() else "other"
