"""What stands at one of a check's `paths`, which are literal."""

import os
import re

from verifygen.runtime.files.links import follow_links, is_outside_repository
from verifygen.runtime.files.project import Project
from verifygen.runtime.files.staged import ask_index
from verifygen.runtime.files.walk import kind_of


def presence_of(path: bytes, project: Project) -> str:
    """present, missing or unreadable."""
    if project.is_staged and not os.path.isabs(path) and not path.startswith(b"/"):
        end = follow_links(project.links, project.prefix + path)[-1]
        if not is_outside_repository(end):
            return "present" if end not in project.links and _is_staged(end, path, project) else "missing"
    root = os.fsencode(project.folder)
    kind = kind_of(os.path.join(root, path))
    if kind in ("missing", "unreadable"):
        return kind
    return "present" if _is_spelled_as_on_disk(root, path) else "missing"


def _is_staged(from_top: bytes, path: bytes, project: Project) -> bool:
    pathspec = f":(top,literal){os.fsdecode(from_top)}" + "/" * bool(from_top and path.endswith(b"/"))
    listed = ask_index(project.folder, "ls-files", "-z", "--full-name", "--recurse-submodules", "--", pathspec)
    return any(name not in project.only_announced for name in listed.split(b"\0")[:-1])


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
