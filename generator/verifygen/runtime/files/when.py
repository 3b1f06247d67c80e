"""Which checks a set of changed paths concerns."""

import os
import posixpath
import re
from typing import Iterable, Optional

from verifygen.runtime.files.routes import covers, names_folder
from verifygen.runtime.model import Check, Plan
from verifygen.runtime.text import shown


def first_widening(plan: Plan, paths: Iterable[str]) -> Optional[str]:
    """The first of the paths that can affect any check: a build file, or one that `shared` matches."""
    build_file = re.compile("|".join(plan.build_files), re.DOTALL)

    def widens(path: bytes) -> bool:
        folder, name = posixpath.split(path)
        # Outside the project, only the build files of the folders above it are its own.
        near = not path.startswith(b"../") or set(folder.split(b"/")) == {b".."}
        return bool(near and build_file.fullmatch(shown(name))) or bool(plan.shared and covers(plan.shared, path))

    return next((path for path in paths if widens(os.fsencode(path))), None)


def meets_when(check: Check, path: bytes) -> bool:
    """`when` never hides a change to a file check's own files."""
    return covers(check.when, path) or (check.type != "command" and is_among_files(check, path))


def is_among_files(check: Check, path: bytes) -> bool:
    """Whether a change to the path can change what the check's globs or `paths` find."""
    if check.for_each:  # Any path may be a companion.
        return True
    if covers(check.globs, path) or names_folder(check.globs, path):
        return not covers(check.exclude, path.rstrip(b"/"))
    changed = path.rstrip(b"/") + b"/"
    own = (posixpath.normpath(each).encode() + b"/" for each in check.paths)
    return any(each.startswith(changed) or changed.startswith(each) for each in own)
