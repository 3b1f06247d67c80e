"""The files that git knows, as folders that a walk can enter.

A path is relative to the project, and a key is a path from the top of the repository.
"""

import os
import posixpath
from typing import Dict, Iterable, List, Mapping, Sequence, Set, Tuple

from verifygen.runtime.files.absent import LIST_INDEX, absent_entries, is_checked_out
from verifygen.runtime.files.git import LINK_MODE, SUBMODULE_MODE, inner_environment, staging_environment
from verifygen.runtime.files.links import follow_links, is_outside_repository
from verifygen.runtime.files.project import Project
from verifygen.runtime.files.repository import FILES_GIT, git_answer, top_of
from verifygen.runtime.files.walk import Entries, Match, kind_of

_KNOWN_FILE = ("file", False)
_KNOWN_FOLDER = ("folder", False)


class KnownFiles:
    """A submodule is listed when it is first entered. A worktree or another repository is left out."""

    def __init__(self, project: Project, with_untracked: bool, beyond_project: bool, only_absent: bool = False) -> None:
        self._project = project
        self._prefix = project.prefix
        self._top = top_of(project.folder, project.prefix)
        self._asker = project.scope_flag or FILES_GIT
        self._untracked_words = ["--others", "--exclude-standard"] if with_untracked else []
        self._only_absent = only_absent
        self._folders: Dict[bytes, Dict[bytes, Tuple[str, bool]]] = {b"": {b"..": _KNOWN_FOLDER}}
        self._untracked_files: Set[bytes] = set()
        self._links: Set[bytes] = set()
        self._sparse: Set[bytes] = set()  # files that git leaves out of the working tree, and the folders above them
        self._submodules: Set[bytes] = set()
        self._entered: List[bytes] = []
        ends = {link: self._end_of(link) for link in project.links if beyond_project or link.startswith(self._prefix)}
        self._add_folder(self._prefix[:-1])
        self._list(b"", project.folder, beyond_project or not all(e.startswith(self._prefix) for e in ends.values()))
        for link in ends.keys() & self._links if project.is_staged else ():
            above, _, name = link.rpartition(b"/")
            self._folders[above][name] = (self._kind_of_end(ends[link]), True)

    def may_lack_files(self) -> bool:
        return bool(self._sparse or self._submodules)

    def entries(self, folder: bytes) -> Entries:
        key = self._end_of(self._prefix + folder) if self._project.is_staged else self._key(folder)
        if key in self._submodules and key not in self._entered:
            place = os.path.join(self._top, os.fsdecode(key))
            if not is_checked_out(place):
                is_deleted = not (self._project.is_staged or key in self._sparse or os.path.lexists(place))
                return "missing" if is_deleted else "submodule"
            self._entered.append(key)
            self._list(key + b"/", place, whole_repository=False)
        return self._folders.get(key, "unreadable")  # Only what lies above the repository is not known.

    def is_sparse(self, path: bytes) -> bool:
        return bool(self._sparse) and self._key(path) in self._sparse

    def knows(self, path: bytes) -> bool:
        """Whether git knows the file or folder that the path leads to. Any path in a submodule counts as known."""
        return self._kind_of_end(self._end_of(self._prefix + path), outside="missing") != "missing"

    def is_behind_link(self, path: bytes) -> bool:
        folder = posixpath.dirname(path)
        return self._end_of(self._prefix + folder) != self._key(folder)

    def leads_to_folder(self, path: bytes) -> bool:
        return self._end_of(self._prefix + path) in self._folders

    def as_found(self, root: bytes, match: Match) -> Match:
        """With the kind that the path has under `root`, which is the project or its staged copy."""
        path, kind, globs = match
        if kind in ("file", "folder"):
            kind = kind_of(root + path)
        if kind == "missing" and self.is_sparse(path):
            kind = "sparse"
        elif kind == "missing" and self._project.is_staged and self._key(path) not in self._links:
            kind = "unreadable"  # git did not write its copy.
        return path, kind, globs

    def copy_staged(self, paths: Sequence[bytes], copy: str) -> None:
        """Writes what is staged of these files below `copy`, which stands for the top of the repository."""
        keys = {self._key(path) for path in paths} - self._sparse
        # A link may lead to any other file, and `..` through any folder.
        needs_all = bool(keys & self._links) or any(b"/../" in path or self.is_behind_link(path) for path in paths)
        for repository in [*sorted(self._entered, key=len, reverse=True), b""]:
            start = repository + b"/" if repository else b""
            own = {key for key in keys if key.startswith(start)}
            keys -= own
            if own or needs_all:
                self._check_out(start, (key[len(start) :] for key in own), needs_all, copy)

    def _check_out(self, start: bytes, names: Iterable[bytes], needs_all: bool, copy: str) -> None:
        git_answer(
            self._asker,
            os.path.join(self._top, os.fsdecode(start)),
            # What is staged has not been through this machine's choice of line ends.
            *("-c", "core.autocrlf=false", "-c", "core.eol=lf", "checkout-index"),
            f"--prefix={copy}/{os.fsdecode(start)}",
            *(["--all"] if needs_all else ["-z", "--stdin"]),
            given=b"" if needs_all else b"".join(name + b"\0" for name in names),
            environment=self._environment(start),
        )

    def _key(self, path: bytes) -> bytes:
        key = (self._prefix + path).rstrip(b"/")
        if b".." not in path:
            return key
        key = posixpath.normpath(key)
        return b"" if key == b"." else key

    def _end_of(self, from_top: bytes) -> bytes:
        """The key of the place that a path leads to, through links."""
        if self._project.links or b".." in from_top:
            return follow_links(self._project.links, from_top)[-1]
        return from_top.rstrip(b"/")

    def _kind_of_end(self, key: bytes, outside: str = "file") -> str:
        if key in self._folders:
            return "folder"
        if is_outside_repository(key):
            return outside
        above, _, name = key.rpartition(b"/")
        is_file = name in self._folders.get(above, ()) and key not in self._project.links
        return "file" if is_file or any(key.startswith(top + b"/") for top in self._submodules) else "missing"

    def _environment(self, start: bytes) -> Mapping[str, str]:
        return (inner_environment if start else staging_environment)(self._project.folder)

    def _list(self, start: bytes, place: str, whole_repository: bool) -> None:
        """Adds the files of the repository whose keys begin with `start`."""
        if self._only_absent:
            lines = absent_entries(place, whole_repository, self._environment(start))
        else:
            words = (*LIST_INDEX, *self._untracked_words, "--", ":/" if whole_repository else ".")
            lines = git_answer(self._asker, place, *words, environment=self._environment(start)).split(b"\0")[:-1]
        for line in lines:  # "? PATH" is untracked.
            if not line.startswith(b"?"):
                self._add_tracked(start + line.partition(b"\t")[2], line[2:8], is_sparse=line.startswith(b"S"))
            elif not line.endswith(b"/"):  # git lists another repository as a folder.
                self._untracked_files.add(start + line[2:])
                self._add_file(start + line[2:])

    def _add_tracked(self, key: bytes, mode: bytes, is_sparse: bool) -> None:
        if key in self._project.only_announced:
            return
        if mode == SUBMODULE_MODE:
            self._submodules.add(key)
            self._add_folder(key)
        else:
            self._add_file(key)
        if mode == LINK_MODE:
            self._links.add(key)
        while is_sparse and key and key not in self._sparse:
            self._sparse.add(key)
            key = key.rpartition(b"/")[0]

    def _add_file(self, key: bytes) -> None:
        above, _, name = key.rpartition(b"/")
        self._add_folder(above).setdefault(name, _KNOWN_FILE)

    def _add_folder(self, key: bytes) -> Dict[bytes, Tuple[str, bool]]:
        if key not in self._folders:
            above, _, name = key.rpartition(b"/")
            if key not in self._untracked_files:  # git lists those first. One may have replaced a tracked folder.
                self._add_folder(above)[name] = _KNOWN_FOLDER
            self._folders[key] = {b"..": _KNOWN_FOLDER}
        return self._folders[key]
