"""Which files count for each check of a survey: those on the disk, those that git knows, or those that are staged."""

import functools
import os
import posixpath
from typing import Dict, Iterable, List, Mapping, NamedTuple, Optional, Tuple

from verifygen.runtime.files.absent import absent_entries
from verifygen.runtime.files.changed import is_changed
from verifygen.runtime.files.known import KnownFiles
from verifygen.runtime.files.project import Project
from verifygen.runtime.files.repository import project_prefix
from verifygen.runtime.files.routes import goes_up, names_folder
from verifygen.runtime.files.walk import Listing, Match, Walker, as_listing, follow_globs
from verifygen.runtime.model import Check, Glob


class _Selection(NamedTuple):
    """Checks that agree on all this share one listing."""

    globs: Tuple[Glob, ...]
    exclude: Tuple[Glob, ...]
    needs_content: bool  # its text or its size, so folders do not count, and staged files are copied
    changes_only: bool
    by_git: bool  # whether `files: git` is in force


def list_files(checks: Mapping[int, Check], project: Project) -> Tuple[bytes, Dict[int, Listing]]:
    """The folder from which to read, and each check's listing."""
    selections = {index: _selection_of(check, project) for index, check in checks.items()}
    root, listings = _Chooser(project, {each for each in selections.values() if each.globs}).listings()
    return root, {index: listings.get(each) or as_listing(()) for index, each in selections.items()}


def _selection_of(check: Check, project: Project) -> _Selection:
    by_git = check.files == "git" and (project.git_may_list or project.is_staged)
    needs_content = check.reads_contents or check.larger_than is not None
    return _Selection(check.globs, check.exclude, needs_content, project.narrows(check), by_git)


class _Chooser:
    def __init__(self, project: Project, selections: Iterable[_Selection]) -> None:
        self._project = project
        self._selections = list(selections)
        self._walker = Walker(project.folder)
        self._root = self._walker.root
        self._known = self._ask_git() if self._selections else None

    def listings(self) -> Tuple[bytes, Dict[_Selection, Listing]]:
        matches = {each: self._matches(each, self._is_from_git(each)) for each in self._selections}
        if self._known and self._project.is_staged:
            self._copy_staged(self._known, (match for each in matches if each.needs_content for match in matches[each]))
        return self._root, {each: as_listing(self._confirmed(each, matches[each])) for each in matches}

    def _ask_git(self) -> Optional[KnownFiles]:
        by_git = any(each.by_git for each in self._selections)
        beyond_project = goes_up(glob for each in self._selections for glob in each.globs)
        if by_git or self._project.scope_flag:
            return KnownFiles(self._project, by_git and not self._project.is_staged, beyond_project)
        if not absent_entries(self._project.folder, beyond_project):
            return None
        project = self._project._replace(prefix=project_prefix(self._project.folder))
        return KnownFiles(project, False, beyond_project, only_absent=True)

    def _is_from_git(self, selection: _Selection) -> bool:
        return selection.by_git or self._project.is_staged

    def _matches(self, selection: _Selection, from_git: bool) -> List[Match]:
        known = self._known
        entries_of = known.entries if known and from_git else self._walker.entries
        matches = [
            (path, kind, globs)
            for path, kind, globs in follow_globs(selection.globs, selection.exclude, entries_of)
            if (kind == "unreadable" or path not in self._project.ignore)
            and not (kind == "folder" and selection.needs_content)
        ]
        if known and selection.by_git and self._project.is_staged and self._project.links:
            matches = [match for match in matches if not known.is_behind_link(match[0])]
        return self._narrowed(known, selection, matches) if known and selection.changes_only else matches

    def _narrowed(self, known: KnownFiles, selection: _Selection, matches: List[Match]) -> List[Match]:
        """A file is left unread only if git says that it has not changed, or it is in an ignored folder under `**`."""

        @functools.lru_cache(maxsize=None)
        def is_passed_over(folder: bytes) -> bool:
            if not folder or known.knows(folder):
                return False
            above = posixpath.dirname(folder)
            is_outermost = not above or known.knows(above)
            return not names_folder(selection.globs, folder) if is_outermost else is_passed_over(above)

        def is_unchanged(path: bytes) -> bool:
            if is_changed(path, self._project.changed or ()):
                return False
            return self._project.is_staged or known.knows(path) or is_passed_over(posixpath.dirname(path))

        def unread(path: bytes, kind: str) -> str:
            return "unchanged" if kind == "file" and not known.leads_to_folder(path) else "missing"

        return [
            (path, unread(path, kind) if kind != "unreadable" and is_unchanged(path) else kind, globs)
            for path, kind, globs in matches
        ]

    def _copy_staged(self, known: KnownFiles, matches: Iterable[Match]) -> None:
        paths = [path for path, kind, _ in matches if kind == "file"]
        # Each survey has a copy of its own, as checks may still be reading that of another.
        copy = os.path.join(self._project.scratch, f"staged-{os.urandom(4).hex()}")
        self._root = os.fsencode(copy) + b"/" + self._project.prefix
        os.makedirs(self._root)
        if paths:
            known.copy_staged(paths, copy)

    def _confirmed(self, selection: _Selection, matches: List[Match]) -> List[Match]:
        """Replaces git's kinds by those on the disk, and adds the paths that git knows and the checkout lacks."""
        known = self._known
        if not known or (self._project.is_staged and not selection.needs_content):
            return matches
        if self._is_from_git(selection):
            return [known.as_found(self._root, match) for match in matches]
        if not known.may_lack_files():
            return matches
        doubtful = (m for m in self._matches(selection, True) if m[1] == "submodule" or known.is_sparse(m[0]))
        found = (known.as_found(self._root, match) for match in doubtful)
        return matches + [match for match in found if match[1] in ("sparse", "submodule", "unchanged")]
