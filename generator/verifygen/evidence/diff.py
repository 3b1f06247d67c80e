"""A summary of the work that is not committed yet."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TypedDict

from verifygen.evidence.contents import git_output, is_in_git, list_contents
from verifygen.runtime.text import printable


class FileChange(TypedDict):
    path: str
    untracked: bool
    insertions: int | None  # None for a binary or untracked file
    deletions: int | None


def uncommitted_changes(project: Path) -> list[FileChange] | None:
    """How the project's contents differ from HEAD. None without git."""
    if not is_in_git(project):
        return None
    base = git_output(project, "rev-parse", "--quiet", "--verify", "HEAD")
    base = base or git_output(project, "hash-object", "-t", "tree", os.devnull)  # no commit yet: the empty tree
    counts = base and git_output(project, "diff", "--numstat", "-z", "--relative", "--no-renames", base.strip(), "--")
    if counts is None:
        return None
    changes = {
        path: FileChange(path=printable(path), untracked=True, insertions=None, deletions=None)
        for path, tracked in list_contents(project).items()
        if not tracked
    }
    for line in counts.split("\0")[:-1]:
        added, removed, path = line.split("\t", 2)
        changes[path] = FileChange(
            path=printable(path), untracked=False, insertions=_count(added), deletions=_count(removed)
        )
    return [changes[path] for path in sorted(changes)]


def _count(text: str) -> int | None:
    return None if text == "-" else int(text)
