"""Files that the baseline lists and the project no longer has. Their findings may have moved to another file."""

import os
from typing import Container, Iterable

from verifygen.runtime.files.baseline import Baseline
from verifygen.runtime.files.changed import Changes, is_changed
from verifygen.runtime.files.repository import git_answer
from verifygen.runtime.files.walk import kind_of
from verifygen.runtime.model import Check


def path_in_key(key: str) -> bytes:
    return key.rpartition(" ")[0].encode("utf-8", "surrogateescape")


def hash_in_key(key: str) -> str:
    return key.rpartition(" ")[2]


def is_at_or_below(path: bytes, places: Container[bytes]) -> bool:
    while path and path not in places:
        path = path.rpartition(b"/")[0]
    return bool(path)


def lists_moved_file(baseline: Baseline, checks: Iterable[Check], folder: str, changes: Changes) -> bool:
    """Whether a listed file was gone before these changes. Only reading every file shows who claims its entries."""
    listed = {path_in_key(key) for check in checks if check.patterns for key in baseline.entries(check.id, "finding")}
    if not listed:
        return False
    in_base = set(git_answer("--changed", folder, "ls-tree", "-r", "-z", "--name-only", changes.base).split(b"\0"))
    changed = set(map(os.fsencode, changes.paths))
    # git has no record of an ignored file, so the disk is asked.
    return any(
        is_changed(path, changed) or kind_of(os.path.join(os.fsencode(folder), path)) == "missing"
        for path in listed
        if not is_at_or_below(path, in_base)
    )
