"""Reads a spec's files as they were at the base."""

from __future__ import annotations

import errno
import os
import posixpath
from pathlib import Path, PurePosixPath

from verifygen.gate.base.commit import BaseCommit
from verifygen.runtime.files.git import call_git, inner_environment
from verifygen.spec.document import read_from_disk

_LINK, _SUBMODULE = "120000", "160000"  # modes in a tree
_MOST_LINKS = 40


def read_at_base(base: BaseCommit, file: Path) -> tuple[str, bytes]:
    """A `FileReader`. A file that git does not hold, such as an installed package's, is read as it is today."""
    file = _resolved(file.absolute(), base, _MOST_LINKS)
    path = base.path_of(file)
    if path is None:
        return read_from_disk(file)
    if (text := base.read(path)) is not None:
        return path, text
    mode, commit, place = _link_or_submodule_on(path, base)
    if mode != _SUBMODULE:
        return read_from_disk(file)
    return path, _git(base.project / place, "cat-file", "blob", f"{commit}:{posixpath.relpath(path, place)}")


def _resolved(file: Path, base: BaseCommit, links_left: int) -> Path:
    """As `Path.resolve`, but by the links that the base has."""
    if not links_left:
        raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))
    if ".." in file.parts:
        up = file.parts.index("..")
        folder = _resolved(Path(*file.parts[:up]), base, links_left)
        return _resolved(folder.parent.joinpath(*file.parts[up + 1 :]), base, links_left)
    path = base.path_of(file)
    if path is None:
        return Path(os.path.realpath(file))
    mode, blob, place = _link_or_submodule_on(path, base)
    if mode != _LINK:
        return Path(os.path.normpath(base.project / path))
    target = os.fsdecode(_git(base.project, "cat-file", "blob", blob))
    return _resolved((base.project / place).parent / target / posixpath.relpath(path, place), base, links_left - 1)


def _link_or_submodule_on(path: str, base: BaseCommit) -> tuple[str, str, str]:
    """Its mode, its object and its own path, or blanks."""
    places = [path, *map(str, PurePosixPath(path).parents)]
    for entry in os.fsdecode(_git(base.project, "ls-tree", "-z", base.commit, "--", *places)).split("\0")[:-1]:
        about, _, place = entry.partition("\t")
        mode, _, object_id = about.split()
        if mode in (_LINK, _SUBMODULE) and place in places:
            return mode, object_id, place
    return "", "", ""


def _git(folder: Path, *words: str) -> bytes:
    plainly = ("--no-replace-objects", "--literal-pathspecs")
    answer = call_git(folder, *plainly, *words, environment=inner_environment(folder))
    if answer.status:
        raise OSError(errno.ENOENT, f"git cannot show it as it was at the base ({answer.complaint})")
    return answer.output
