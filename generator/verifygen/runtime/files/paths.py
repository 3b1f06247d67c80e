"""What stands at one of a check's `paths`, which are literal."""

import os
import posixpath
import re

from verifygen.runtime.files.project import Project
from verifygen.runtime.files.staged import ask_index, literal_pathspec
from verifygen.runtime.files.walk import kind_of


def presence_of(path: str, project: Project) -> str:
    """present, missing or unreadable."""
    if project.is_staged and _is_in_repository(path, project):
        return "present" if _is_staged(path, project) else "missing"
    root = os.fsencode(project.folder)
    kind = kind_of(os.path.join(root, path.encode()))
    if kind in ("missing", "unreadable"):
        return kind
    return "present" if _is_spelled_as_on_disk(root, path.encode()) else "missing"


def _is_staged(path: str, project: Project) -> bool:
    words = ("ls-files", "-z", "--full-name", "--recurse-submodules", "--", literal_pathspec(path))
    return any(name not in project.only_announced for name in ask_index(project.folder, *words).split(b"\0")[:-1])


def _is_in_repository(path: str, project: Project) -> bool:
    from_top = posixpath.normpath(project.prefix + path.encode()) + b"/"
    return not (os.path.isabs(path) or path.startswith("/") or from_top.startswith(b"../"))


def _is_spelled_as_on_disk(root: bytes, path: bytes) -> bool:
    """Some disks find README.md under the name readme.md. Their lists of names tell the two apart."""
    drive, rest = os.path.splitdrive(path)
    names_in_path = list(re.finditer(b"[^/%s]+" % re.escape(os.fsencode(os.sep)), rest))
    # The root folder is not asked, since it may have drives and mounts that it does not list.
    for name in names_in_path[1:] if rest.startswith(b"/") else names_in_path:
        try:
            names = os.listdir(os.path.join(root, drive + rest[: name.start()]))
        except OSError:
            continue  # A folder may be open to enter, and not to list.
        if name[0] not in (*names, b".", b".."):
            return False
    return True
