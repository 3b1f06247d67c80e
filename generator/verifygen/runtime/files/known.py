"""The files that git knows, as folders that a walk can enter. Paths are from the project; keys, from the top."""

import os
import posixpath
from typing import Dict, Iterable, List, Mapping, Sequence, Set, Tuple

from verifygen.runtime.files.git import inner_environment, staging_environment, without_hook_variables
from verifygen.runtime.files.project import Project
from verifygen.runtime.files.repository import FILES_GIT, git_answer, top_of
from verifygen.runtime.files.walk import Entries, Match, kind_of

_LINK_MODE = b"120000"
_SUBMODULE_MODE = b"160000"
_KNOWN_FILE = ("file", False)
_KNOWN_FOLDER = ("folder", False)


def _is_checked_out(submodule: str) -> bool:
    """git passes over an empty .git folder, and would answer for the repository around it."""
    marker = os.path.join(submodule, ".git")
    return os.path.isfile(marker) or os.path.exists(os.path.join(marker, "HEAD"))


class KnownFiles:
    """To git a link is a file, so no walk goes through one. Submodules are listed when they are first entered."""

    def __init__(self, project: Project, with_untracked: bool, beyond_project: bool) -> None:
        self._project = project
        self._prefix = project.prefix
        self._top = top_of(project.folder, project.prefix)
        self._asker = project.scope_flag or FILES_GIT
        self._untracked_words = ["--others", "--exclude-standard"] if with_untracked else []
        self._folders: Dict[bytes, Dict[bytes, Tuple[str, bool]]] = {b"": {b"..": _KNOWN_FOLDER}}
        self._untracked_files: Set[bytes] = set()
        self._links: Set[bytes] = set()
        self._sparse: Set[bytes] = set()  # files that git leaves out of the working tree, and the folders above them
        self._inner: Set[bytes] = set()  # submodules, and other repositories inside this one
        self._entered: List[bytes] = []
        self._add_folder(self._prefix[:-1])
        self._list(b"", project.folder, ":/" if beyond_project else ".")

    def may_lack_files(self) -> bool:
        return bool(self._sparse or self._inner)

    def entries(self, folder: bytes) -> Entries:
        key = self._key(folder)
        if key in self._inner and key not in self._entered:
            place = os.path.join(self._top, os.fsdecode(key))
            if not _is_checked_out(place):
                is_deleted = not (self._project.is_staged or key in self._sparse or os.path.lexists(place))
                return "missing" if is_deleted else "submodule"
            self._entered.append(key)
            self._list(key + b"/", place, ".")
        return self._folders.get(key, "unreadable")  # Only what lies above the repository is not known.

    def is_sparse(self, path: bytes) -> bool:
        return bool(self._sparse) and self._key(path) in self._sparse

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
        needs_all = bool(keys & self._links) or any(b"/../" in path for path in paths)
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

    def _environment(self, start: bytes) -> Mapping[str, str]:
        folder = self._project.folder
        if start:
            return inner_environment(folder)
        return staging_environment(folder) if self._project.is_staged else without_hook_variables(os.environ, folder)

    def _list(self, start: bytes, place: str, pathspec: str) -> None:
        """Adds the files of the repository whose keys begin with `start`."""
        words = ["ls-files", "-z", "-t", "--stage", "--full-name", *self._untracked_words, "--", pathspec]
        for line in git_answer(self._asker, place, *words, environment=self._environment(start)).split(b"\0")[:-1]:
            # "? PATH" is untracked. The others are "TAG MODE OBJECT STAGE\tPATH".
            if line.startswith(b"?"):
                self._add_untracked(start + line[2:])
            else:
                self._add_tracked(start + line.partition(b"\t")[2], line[2:8], is_sparse=line.startswith(b"S"))

    def _add_untracked(self, key: bytes) -> None:
        if key.endswith(b"/"):
            self._add_inner(key[:-1])
        else:
            self._untracked_files.add(key)
            self._add_file(key)

    def _add_tracked(self, key: bytes, mode: bytes, is_sparse: bool) -> None:
        if key in self._project.only_announced:
            return
        if mode == _SUBMODULE_MODE:
            self._add_inner(key)
        else:
            self._add_file(key)
        if mode == _LINK_MODE:
            self._links.add(key)
        while is_sparse and key and key not in self._sparse:
            self._sparse.add(key)
            key = key.rpartition(b"/")[0]

    def _add_inner(self, key: bytes) -> None:
        self._inner.add(key)
        self._add_folder(key)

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
