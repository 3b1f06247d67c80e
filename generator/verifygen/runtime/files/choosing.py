"""Which files count for each check of a survey: those on the disk, those that git knows, or those that are staged."""

import os
from typing import Dict, Iterable, List, Mapping, NamedTuple, Optional, Tuple

from verifygen.runtime.files.changed import is_changed
from verifygen.runtime.files.known import KnownFiles
from verifygen.runtime.files.project import Project
from verifygen.runtime.files.routes import goes_up
from verifygen.runtime.files.walk import Listing, Match, Walker, as_listing, follow_globs
from verifygen.runtime.model import Check, Glob

_POINTER_START = b"version https://git-lfs.github.com/spec/v1"
_POINTER_SIZES = range(121, 300)


class _Selection(NamedTuple):
    """Checks that agree on all this share one listing."""

    globs: Tuple[Glob, ...]
    exclude: Tuple[Glob, ...]
    reads_text: bool
    changes_only: bool
    from_git: bool


def list_files(checks: Mapping[int, Check], project: Project) -> Tuple[bytes, Dict[int, Listing]]:
    """The folder from which to read, and each check's listing."""
    selections = {index: _selection_of(check, project) for index, check in checks.items()}
    root, listings = _Chooser(project, {each for each in selections.values() if each.globs}).listings()
    return root, {index: listings.get(each) or as_listing(()) for index, each in selections.items()}


def _selection_of(check: Check, project: Project) -> _Selection:
    from_git = project.is_staged or (check.files == "git" and project.git_may_list)
    return _Selection(check.globs, check.exclude, bool(check.patterns), project.narrows(check), from_git)


class _Chooser:
    def __init__(self, project: Project, selections: Iterable[_Selection]) -> None:
        self._project = project
        self._selections = list(selections)
        self._walker = Walker(project.folder)
        self._root = self._walker.root
        self._known: Optional[KnownFiles] = None

    def listings(self) -> Tuple[bytes, Dict[_Selection, Listing]]:
        matches = {each: self._matches(each, each.from_git) for each in self._selections}
        if self._project.is_staged:
            self._copy_staged(match for each in matches if each.reads_text for match in matches[each])
        return self._root, {each: as_listing(self._settled(each, matches[each])) for each in matches}

    def _known_files(self) -> KnownFiles:
        if self._known is None:
            with_untracked = not self._project.is_staged and any(each.from_git for each in self._selections)
            beyond_project = goes_up(glob for each in self._selections for glob in each.globs)
            self._known = KnownFiles(self._project, with_untracked, beyond_project)
        return self._known

    def _matches(self, selection: _Selection, from_git: bool) -> List[Match]:
        entries_of = self._known_files().entries if from_git else self._walker.entries
        changed = self._project.changed if selection.changes_only else None
        return [
            (path, kind, globs)
            for path, kind, globs in follow_globs(selection.globs, selection.exclude, entries_of)
            if (kind == "unreadable" or path not in self._project.ignore)
            and not (kind == "folder" and selection.reads_text)
            and (changed is None or kind == "unreadable" or is_changed(path, changed))
        ]

    def _copy_staged(self, matches: Iterable[Match]) -> None:
        paths = [path for path, kind, _ in matches if kind == "file"]
        # Each survey has a copy of its own, as checks may still be reading that of another.
        copy = os.path.join(self._project.scratch, f"staged-{os.urandom(4).hex()}")
        self._root = os.fsencode(copy) + b"/" + self._project.prefix
        os.makedirs(self._root)
        if paths:
            self._known_files().copy_staged(paths, copy)

    def _settled(self, selection: _Selection, matches: List[Match]) -> List[Match]:
        """With the kinds that things have here, and with what git knows of and is not here."""
        if not selection.from_git and not self._project.scope_flag:
            return matches
        known = self._known_files()
        if selection.from_git and (selection.reads_text or not self._project.is_staged):
            matches = [known.as_found(self._root, match) for match in matches]
        elif not selection.from_git and known.may_lack_files():
            doubtful = (m for m in self._matches(selection, True) if m[1] == "submodule" or known.is_sparse(m[0]))
            found = (known.as_found(self._root, match) for match in doubtful)
            matches += [match for match in found if match[1] in ("sparse", "submodule")]
        if not selection.reads_text:
            return matches
        return [
            (path, "pointer" if kind == "file" and _is_pointer(self._root + path) else kind, globs)
            for path, kind, globs in matches
        ]


def _is_pointer(path: bytes) -> bool:
    """Whether it only stands in for a file that Git LFS has not fetched."""
    try:
        if os.path.getsize(path) not in _POINTER_SIZES:
            return False
        with open(path, "rb") as file:
            return file.read(len(_POINTER_START)) == _POINTER_START
    except OSError:
        return False  # The check will say that it cannot read it.
