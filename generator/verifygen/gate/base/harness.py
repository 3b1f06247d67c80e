"""Dividing a change into two parts: what it does to the harness, and what it does to the source."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from verifygen.gate.base.changes import is_test_file
from verifygen.gate.base.commit import REMOVED, BaseCommit
from verifygen.gate.base.inline_tests import with_doctests_of, with_rust_tests_of
from verifygen.gate.base.manifests import is_dependency, with_todays_dependencies
from verifygen.project.matching import is_covered, subtrees

# How a copy differs from the work, by paths from the project: a file's contents, or None for "as at the base".
Overlay = dict[str, bytes | None]
_Swapper = Callable[[bytes, bytes], bytes]  # from two versions of a file, the first with the tests of the second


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
    tests: set[str]  # those of them that are no settings
    base_harness: Overlay  # gives the work's source with the base's harness
    base_source: Overlay  # gives the base's source with the work's harness

    @property
    def base_settings(self) -> Overlay:
        """Gives the work's source and tests with the base's settings."""
        return {path: contents for path, contents in self.base_harness.items() if path not in self.tests}


def divide(harness: Harness, base: BaseCommit, differences: Mapping[str, str]) -> Division:
    division = Division({}, set(), {}, {})
    for path, change in differences.items() if harness else ():
        file = base.project / path
        is_readable = change != REMOVED and file.is_file() and not file.is_symlink()
        if harness.covers(path.rstrip("/") + "/" * (file.is_dir() and not file.is_symlink())):
            division.harness_files[path] = change
            division.tests.update([path] * is_test_file(path))
            contents = with_todays_dependencies(file, partial(base.read, path)) if is_readable else None
            if contents is None or contents != file.read_bytes():
                division.base_harness[path] = contents
        elif is_readable and (with_tests_of := _inline_test_swapper(file, base)):
            _divide_source(path, base.read(path), file.read_bytes(), with_tests_of, division)
        elif not is_dependency(base.project, path):  # Those have to fit the manifests, which are the work's.
            division.base_source[path] = None
    return division


def _inline_test_swapper(file: Path, base: BaseCommit) -> _Swapper | None:
    if file.suffix == ".py" and b">>> " in file.read_bytes() and base.mentions_doctest:
        return with_doctests_of
    return with_rust_tests_of if file.suffix == ".rs" else None


def _divide_source(path: str, old: bytes | None, new: bytes, with_tests_of: _Swapper, division: Division) -> None:
    with_old_tests = with_tests_of(new, old or b"")
    if with_old_tests != new:
        division.harness_files[path] = "edited in its tests"
        division.tests.add(path)
        division.base_harness[path] = with_old_tests
    with_new_tests = None if old is None else with_tests_of(old, new)
    if with_new_tests != new:
        division.base_source[path] = with_new_tests
