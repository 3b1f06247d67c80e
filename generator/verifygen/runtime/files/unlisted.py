"""The changes that `git diff` does not list: links to what changed, and files that git is told not to look at."""

import os
from typing import Collection, Dict, List, Set, Tuple

from verifygen.runtime.files.git import LINK_MODE, Folder, staging_environment
from verifygen.runtime.files.links import Links, follow_links
from verifygen.runtime.files.repository import git_answer, top_of


def unlisted_changes(flag: str, project: Folder, prefix: bytes, listed: Collection[bytes]) -> Tuple[Set[bytes], Links]:
    """Those changes, and every tracked link. All paths are from the top of the repository."""
    top = os.fsencode(top_of(os.fspath(project), prefix)) + b"/"
    words = ("ls-files", "-z", "-v", "--stage", "--full-name", "--", ":/")
    overlooked: Set[bytes] = set()
    objects: Dict[bytes, bytes] = {}
    # Each line is "TAG MODE OBJECT STAGE\tPATH". The tag is h for assume-unchanged, and S or s for skip-worktree.
    for line in git_answer(flag, project, *words, environment=staging_environment(project)).split(b"\0")[:-1]:
        tag, path = line[:1], line.partition(b"\t")[2]
        if line[2:8] == LINK_MODE:
            objects[path] = line.split()[2]
        if flag == "--changed" and (tag == b"h" or (tag in b"Ss" and os.path.lexists(top + path))):
            overlooked.add(path)
    links = dict(zip(objects, _read_objects(flag, project, objects.values())))
    return overlooked | _links_to({*listed, *overlooked}, links), links


def _read_objects(flag: str, project: Folder, names: Collection[bytes]) -> List[bytes]:
    if not names:
        return []
    printed = git_answer(flag, project, "cat-file", "--batch=%(objectsize)", given=b"\n".join(names) + b"\n")
    contents, start = [], 0
    for _ in names:
        size_end = printed.index(b"\n", start)
        start = size_end + int(printed[start:size_end]) + 2
        contents.append(printed[size_end + 1 : start - 1])
    return contents


def _links_to(changed: Set[bytes], links: Links) -> Set[bytes]:
    """The links that lead through a changed path, to one, or to a folder that holds one."""
    holders = {above for path in (changed if links else ()) for above in _with_folders(path)} | {b""}
    trails = {link: follow_links(links, link) for link in links}
    return {
        link
        for link, trail in trails.items()
        if trail[-1] in holders or any(not changed.isdisjoint(_with_folders(place)) for place in trail)
    }


def _with_folders(path: bytes) -> List[bytes]:
    names = path.split(b"/")
    return [b"/".join(names[:depth]) for depth in range(1, len(names) + 1)]
