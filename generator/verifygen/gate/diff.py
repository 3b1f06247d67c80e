"""A summary of the work that is not committed yet."""

from __future__ import annotations

from pathlib import Path
from typing import TypedDict

from verifygen.project.files import is_in_git, list_files
from verifygen.runtime.files.git import git_output, head_commit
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
    base = head_commit(project)
    base = base or git_output(project, "hash-object", "-t", "tree", "--stdin")  # no commit yet: the empty tree
    counts = base and git_output(project, "diff", "--numstat", "-z", "--relative", "--no-renames", base.strip(), "--")
    if counts is None:
        return None
    files = list_files(project)
    changes = {
        path: FileChange(path=printable(path), untracked=True, insertions=None, deletions=None)
        for path in files.paths
        if path not in files.tracked
    }
    for line in counts.split("\0")[:-1]:
        added, removed, path = line.split("\t", 2)
        changes[path] = FileChange(
            path=printable(path), untracked=False, insertions=_count(added), deletions=_count(removed)
        )
    return [changes[path] for path in sorted(changes)]


def _count(text: str) -> int | None:
    return None if text == "-" else int(text)
