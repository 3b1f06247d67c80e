"""What stands at one of a check's `paths`, which are literal."""

import os
import posixpath
import re
from typing import Dict, Iterable, List, Mapping

from verifygen.runtime.files.absent import absent_entries, is_checked_out
from verifygen.runtime.files.git import SUBMODULE_MODE
from verifygen.runtime.files.links import follow_links, is_outside_repository
from verifygen.runtime.files.project import Project
from verifygen.runtime.files.repository import project_prefix, seen_from
from verifygen.runtime.files.staged import ask_index
from verifygen.runtime.files.walk import kind_of


def presence_of(path: str, project: Project) -> str:
    """present, missing or unreadable."""
    if project.is_staged and not os.path.isabs(path) and not path.startswith("/"):
        end = follow_links(project.links, project.prefix + path.encode())[-1]
        if not is_outside_repository(end):
            return "present" if end not in project.links and _is_staged(end, path, project) else "missing"
    root = os.fsencode(project.folder)
    kind = kind_of(os.path.join(root, path.encode()))
    if kind in ("missing", "unreadable"):
        return kind
    return "present" if _is_spelled_as_on_disk(root, path.encode()) else "missing"


def with_unseen_paths(
    unseen: Mapping[str, List[bytes]], paths: Iterable[str], project: Project
) -> Dict[str, List[bytes]]:
    """A path that is not on the disk may be outside a sparse checkout, or in a submodule that is not checked out."""
    found = {kind: list(places) for kind, places in unseen.items()}
    lines = absent_entries(project.folder, whole_repository=True)
    if not lines:
        return found
    prefix = project_prefix(project.folder)
    missing = [posixpath.normpath(path).encode() for path in paths if presence_of(path, project) == "missing"]
    for line in lines:
        entry = seen_from(prefix, line.partition(b"\t")[2])
        for path in missing:
            if line.startswith(b"S") and (entry + b"/").startswith(path + b"/"):
                found.setdefault("sparse", []).append(path)
            is_inside = line[2:8] == SUBMODULE_MODE and path.startswith(entry + b"/")
            if is_inside and not is_checked_out(os.path.join(project.folder, os.fsdecode(entry))):
                found.setdefault("submodule", []).append(entry)
    return found


def _is_staged(from_top: bytes, path: str, project: Project) -> bool:
    pathspec = f":(top,literal){os.fsdecode(from_top)}" + "/" * bool(from_top and path.endswith("/"))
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
