"""Paths that are missing only from this checkout: outside a sparse checkout, or in a submodule that is not there."""

import os
import posixpath
from typing import Collection, Dict, Iterator, Set, Tuple

from verifygen.runtime.files.absent import absent_entries, is_checked_out
from verifygen.runtime.files.git import SUBMODULE_MODE, staging_environment
from verifygen.runtime.files.project import Project
from verifygen.runtime.files.repository import project_prefix, seen_from


def unseen_places(missing: Collection[bytes], project: Project) -> Dict[bytes, Tuple[str, bytes]]:
    """For each such path among `missing`: sparse or submodule, and the place that the checkout lacks."""
    lines = absent_entries(project.folder, True, staging_environment(project.folder)) if missing else ()
    if not lines:
        return {}
    prefix = project_prefix(project.folder)
    sparse: Set[bytes] = set()
    submodules: Set[bytes] = set()
    for line in lines:
        entry = seen_from(prefix, line.partition(b"\t")[2])
        if line.startswith(b"S") and not project.is_staged:
            sparse.update([entry, *_folders_above(entry)])
        if line[2:8] == SUBMODULE_MODE and not is_checked_out(os.path.join(project.folder, os.fsdecode(entry))):
            submodules.add(entry)
    unseen = {}
    for path in missing:
        place = posixpath.normpath(path)
        if place in sparse:
            unseen[path] = ("sparse", place)
        elif submodule := next(filter(submodules.__contains__, _folders_above(place)), None):
            unseen[path] = ("submodule", submodule)
    return unseen


def _folders_above(path: bytes) -> Iterator[bytes]:
    while path := path.rpartition(b"/")[0]:
        yield path
