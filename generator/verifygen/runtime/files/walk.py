"""Listing what globs match. Folders that no glob can reach, or that are excluded, are never opened."""

import errno
import os
import re
import stat
from typing import (
    Callable,
    Collection,
    Container,
    Dict,
    Iterable,
    Iterator,
    List,
    NamedTuple,
    Optional,
    Sequence,
    Set,
    Tuple,
    Union,
)

from verifygen.runtime.files.routes import (
    advance,
    as_matched,
    goes_on,
    last_steps,
    matching_globs,
    only_names,
    start_progress,
)
from verifygen.runtime.host import HOST
from verifygen.runtime.model import Glob

OPENING_BYTES = 1 << 16
TEMPORARY_PREFIX = ".verifygen-run."
_HIDDEN_FROM_WILDCARDS = re.compile(rb"\.git|\.verifygen(-run\..*)?|\.\.")  # of folders
_NOT_THERE = (errno.ENOENT, errno.ENOTDIR, errno.ELOOP, errno.ENAMETOOLONG, errno.EINVAL)
_JUNCTION = 0xA0000003  # Windows' other kind of link to a folder, which pnpm makes

# A folder's entries by name, each with its kind and whether it is a link. Or why it cannot be listed, as a kind.
Entries = Union[Dict[bytes, Tuple[str, bool]], str]
# A path, its kind, and the numbers of the globs that match it.
Match = Tuple[bytes, str, Collection[int]]


class Listing(NamedTuple):
    files: List[bytes]  # sorted, and relative to the project
    folders: List[bytes]
    unreadable: List[bytes]
    globs_with_files: Set[int]
    unseen: Dict[str, List[bytes]]  # what git knows and is not here to read, by kind: sparse, submodule or pointer
    unchanged: List[bytes]  # the files that --changed or --staged leaves unread

    def with_unseen(self, places: Iterable[Tuple[str, bytes]]) -> "Listing":
        """Each of the places is a kind and a path."""
        unseen = {kind: list(paths) for kind, paths in self.unseen.items()}
        for kind, path in places:
            unseen.setdefault(kind, []).append(path)
        return self._replace(unseen=unseen)


def kind_of(path: bytes) -> str:
    """Through links: file, folder, other, missing or unreadable."""
    try:
        mode = os.stat(HOST.exact_path(path)).st_mode
    except OSError as error:
        return "missing" if error.errno in _NOT_THERE else "unreadable"
    return "file" if stat.S_ISREG(mode) else "folder" if stat.S_ISDIR(mode) else "other"


def read_opening(path: bytes) -> bytes:
    try:
        with open(HOST.exact_path(path), "rb", buffering=0) as file:
            return file.read(OPENING_BYTES)
    except OSError:
        return b""  # It stays in the check, which then names it.


def follow_globs(
    globs: Sequence[Glob], exclude: Sequence[Glob], entries_of: Callable[[bytes], Entries]
) -> Iterator[Match]:
    """What the globs match, and what they reach and cannot look into."""
    pending = [(b"", start_progress(globs), start_progress(exclude))] if globs else []
    while pending:
        folder, wanted, unwanted = pending.pop()
        entries = entries_of(folder)
        if isinstance(entries, str):
            yield folder[:-1] or b".", entries, ()
            continue
        wanted_files, unwanted_files = last_steps(wanted), last_steps(unwanted)
        for name in (only_names(wanted) or entries.keys()) & entries.keys():
            kind, is_link = entries[name]
            if kind == "file":
                text = as_matched(name)
                numbers = [number for number, test in wanted_files if test(text)]
                if numbers and not (unwanted_files and any(test(text) for _, test in unwanted_files)):
                    yield folder + name, kind, numbers
                continue
            is_folder = kind == "folder"
            wild = not (is_folder and _HIDDEN_FROM_WILDCARDS.fullmatch(name))
            here = advance(wanted, name, recursive=is_folder and not is_link, wild=wild)
            barred = here and unwanted and advance(unwanted, name, wild=name != b"..")
            if not here or matching_globs(barred, is_folder=True):
                continue
            if kind == "unreadable" or (is_folder and matching_globs(here, is_folder)):
                yield folder + name, kind, ()
            if is_folder and goes_on(here):
                pending.append((folder + name + b"/", here, barred))


def as_listing(matches: Iterable[Match]) -> Listing:
    found = Listing([], [], [], set(), {}, [])
    for path, kind, numbers in matches:
        if kind == "file":
            found.files.append(path)
            found.globs_with_files.update(numbers)
        elif kind == "folder":
            found.folders.append(path)
        elif kind == "unreadable":
            found.unreadable.append(path)
        elif kind == "unchanged":
            found.unchanged.append(path)
        elif kind not in ("missing", "other"):
            found.unseen.setdefault(kind, []).append(path)
    found.files.sort()
    return found


class Walker:
    """Reads each folder of the disk once, however many checks look into it."""

    def __init__(self, project: str, ignore: Container[bytes] = ()) -> None:
        self.root = os.fsencode(project) + b"/"
        self._ignore = ignore
        self._folders: Dict[bytes, Optional[Dict[bytes, Tuple[str, bool]]]] = {}
        self._listings: Dict[Tuple[Sequence[Glob], Sequence[Glob]], Listing] = {}

    def listing(self, globs: Tuple[Glob, ...], exclude: Tuple[Glob, ...] = ()) -> Listing:
        if (globs, exclude) not in self._listings:
            matches = follow_globs(globs, exclude, self.entries)
            self._listings[globs, exclude] = as_listing(match for match in matches if match[0] not in self._ignore)
        return self._listings[globs, exclude]

    def entries(self, folder: bytes) -> Entries:
        return self._entries(folder) or "unreadable"

    def _entries(self, folder: bytes) -> Optional[Dict[bytes, Tuple[str, bool]]]:
        if folder not in self._folders:
            try:
                # The dot asks for permission to enter, without which the names are of no use.
                with os.scandir(HOST.exact_path(self.root + folder + b".")) as entries:
                    listed = {entry.name: _kind_and_link(entry) for entry in entries}
                self._folders[folder] = {b"..": ("folder", False), **listed}
            except OSError:
                self._folders[folder] = None
        return self._folders[folder]


def _kind_and_link(entry: "os.DirEntry[bytes]") -> Tuple[str, bool]:
    if entry.is_symlink():
        return kind_of(entry.path), True
    if entry.is_dir():
        try:
            return "folder", getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0) == _JUNCTION
        except FileNotFoundError:
            return "missing", False
    return "file" if entry.is_file() else "other", False
