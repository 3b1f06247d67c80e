"""Dividing a change into two parts: what it does to the harness, and what it does to the source."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Mapping
from functools import partial
from typing import NamedTuple

from verifygen.gate.base.commit import REMOVED, BaseCommit
from verifygen.gate.base.manifests import with_todays_dependencies
from verifygen.gate.base.rust import with_test_modules_of
from verifygen.project.matching import is_covered, subtrees

# How a copy differs from the work, by paths from the project: a file's contents, or None for "as at the base".
Overlay = dict[str, bytes | None]


class Harness:
    """The globs of a spec's `harness`."""

    def __init__(self, globs: Iterable[str]) -> None:
        texts = tuple(globs)
        self._globs = subtrees(texts)
        self._at_any_depth = subtrees(text for text in texts if text.startswith("**/"))

    def __bool__(self) -> bool:
        return bool(self._globs)

    def covers(self, path: str) -> bool:
        """Tools also look for their settings in the folders above the project, so `**/` takes in the files there."""
        folder, name = posixpath.split(path)
        is_above = set(folder.split("/")) == {".."}
        return is_covered(path, self._globs) or (is_above and is_covered(name, self._at_any_depth))


class Division(NamedTuple):
    harness_files: dict[str, str]  # whether each was added, edited or removed
    base_harness: Overlay  # gives the work's source with the base's harness
    base_source: Overlay  # gives the base's source with the work's harness


def divide(harness: Harness, base: BaseCommit, differences: Mapping[str, str]) -> Division:
    division = Division({}, {}, {})
    for path, change in differences.items() if harness else ():
        file = base.project / path
        is_readable = change != REMOVED and file.is_file() and not file.is_symlink()
        if harness.covers(path.rstrip("/") + "/" * (file.is_dir() and not file.is_symlink())):
            division.harness_files[path] = change
            contents = with_todays_dependencies(file, partial(base.read, path)) if is_readable else None
            if contents is None or contents != file.read_bytes():
                division.base_harness[path] = contents
        elif is_readable and file.suffix == ".rs":
            _divide_rust(path, base.read(path), file.read_bytes(), division)
        else:
            division.base_source[path] = None
    return division


def _divide_rust(path: str, old: bytes | None, new: bytes, division: Division) -> None:
    """Rust keeps unit tests in the source files, where no glob can single them out."""
    with_old_tests = with_test_modules_of(new, old or b"")
    if with_old_tests != new:
        division.harness_files[path] = "edited in its test modules"
        division.base_harness[path] = with_old_tests
    with_new_tests = None if old is None else with_test_modules_of(old, new)
    if with_new_tests != new:
        division.base_source[path] = with_new_tests
