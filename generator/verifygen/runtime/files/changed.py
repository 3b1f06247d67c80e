"""What differs from the merge base with a ref, or is staged, and which checks that concerns."""

import os
import posixpath
import re
from typing import Collection, Container, List, NamedTuple, Optional, Tuple

from verifygen.runtime.files.git import Folder, git_output, head_commit, staging_environment
from verifygen.runtime.files.repository import git_answer, seen_from
from verifygen.runtime.files.routes import covers
from verifygen.runtime.files.sentences import (
    SAY_NO_CHANGE,
    SAY_NO_COMMIT,
    SAY_NO_MERGE_BASE,
    SAY_NO_MERGE_BASE_IN_SHALLOW,
    SAY_NOTHING_STAGED,
    SAY_REF_IS_HEAD,
    SAY_REF_IS_REMOTE,
)
from verifygen.runtime.model import CannotRun, Check, Plan
from verifygen.runtime.text import shown

GIT_DIFF = ("-c", "diff.relative=false", "diff", "--name-only", "--no-renames", "--ignore-submodules=none", "-z")
GIT_UNTRACKED = ("ls-files", "-z", "--others", "--exclude-standard", "--full-name")


class Changes(NamedTuple):
    # Sorted, and relative to the project. Deleted files are among them, a path outside the project
    # starts with ../, and a submodule or other folder ends in a slash.
    paths: Tuple[str, ...]
    widened_by: Optional[str]  # a path whose change sets `when` and `targeted` aside
    everything_by: Optional[str]  # one whose change also makes patterns read every file
    base: str
    prefix: bytes = b""  # the project's path from the top of its repository


def find_changes(
    plan: Plan, project: Folder, ref: Optional[str], ignore: Container[bytes] = (), baselines: Container[bytes] = ()
) -> Changes:
    """Since the merge base with `ref`; or, with no ref, those that are staged."""
    prefix = git_answer("--changed" if ref else "--staged", project, "rev-parse", "--show-prefix")[:-1]
    base, listed = _changed_since(ref, project) if ref else _staged(project)
    root = os.fsencode(project) + b"/"
    paths = sorted(path + b"/" * os.path.isdir(root + path) for path in paths_in(listed, prefix, ignore))
    build_file = re.compile("|".join(plan.build_files), re.DOTALL)

    def holds_rules(path: bytes) -> bool:
        is_baseline = path in baselines or path == plan.baseline.encode()
        return is_baseline or shown(posixpath.basename(path)) in plan.rule_files

    def widens(path: bytes) -> bool:
        folder, name = posixpath.split(path)
        # Outside the project, only the build files of the folders above it are its own.
        near = not path.startswith(b"../") or set(folder.split(b"/")) == {b".."}
        return bool(near and build_file.fullmatch(shown(name))) or bool(plan.shared and covers(plan.shared, path))

    everything_by = next((os.fsdecode(path) for path in paths if holds_rules(path)), None)
    widened_by = everything_by or next((os.fsdecode(path) for path in paths if widens(path)), None)
    return Changes(tuple(map(os.fsdecode, paths)), widened_by, everything_by, base, prefix)


def merge_base(folder: Folder, ref: str) -> str:
    """Of `ref` and HEAD. Without one, the run ends with advice."""
    base = None if ref.startswith("-") else git_output(folder, "merge-base", ref, "HEAD")
    if base:
        return base.strip()
    if not _commit_named(folder, "HEAD"):
        raise CannotRun(SAY_NO_COMMIT.format(ref=ref))
    if not _commit_named(folder, ref) and _commit_named(folder, f"origin/{ref}"):
        raise CannotRun(SAY_REF_IS_REMOTE.format(ref=ref, same_ref=ref))
    is_shallow = git_output(folder, "rev-parse", "--is-shallow-repository") == "true\n"
    raise CannotRun((SAY_NO_MERGE_BASE_IN_SHALLOW if is_shallow else SAY_NO_MERGE_BASE).format(ref=ref))


def _commit_named(folder: Folder, ref: str) -> Optional[str]:
    return None if ref.startswith("-") else git_output(folder, "rev-parse", "--quiet", "--verify", f"{ref}^{{commit}}")


def _changed_since(ref: str, project: Folder) -> Tuple[str, bytes]:
    base = merge_base(project, ref)
    differing = git_answer("--changed", project, *GIT_DIFF, base, "--")
    return base, differing + git_answer("--changed", project, *GIT_UNTRACKED, "--", ":/")


def _staged(project: Folder) -> Tuple[str, bytes]:
    listed = git_answer("--staged", project, *GIT_DIFF, "--cached", "--", environment=staging_environment(project))
    # Before the first commit, the base is the empty tree.
    base = head_commit(project) or git_answer("--staged", project, "hash-object", "-t", "tree", "--stdin").decode()
    return base.strip(), listed


def paths_in(listed: bytes, prefix: bytes, ignore: Container[bytes] = ()) -> List[bytes]:
    """What git listed, as paths from the project."""
    paths = {seen_from(prefix, name) for name in listed.split(b"\0") if name}
    return [path for path in paths if path not in ignore]


def why_nothing_changed(changes: Changes, project: Folder, ref: Optional[str]) -> Optional[str]:
    """A warning, if no change is inside the project or to its rules."""
    if changes.everything_by or not all(path.startswith("../") for path in changes.paths):
        return None
    if not ref:
        return SAY_NOTHING_STAGED
    is_head = ref not in ("HEAD", "@") and _commit_named(project, ref) == _commit_named(project, "HEAD")
    return (SAY_REF_IS_HEAD if is_head else SAY_NO_CHANGE).format(ref=ref)


def out_of_scope(check: Check, changes: Changes) -> bool:
    """Whether `when` leaves the check out."""
    if changes.widened_by or not check.when:
        return False
    return not any(covers(check.when, os.fsencode(path)) for path in changes.paths)


def is_changed(path: bytes, changed: Collection[bytes]) -> bool:
    """Whether it changed, or a folder that it is or is in."""
    path = posixpath.normpath(path) if b"/../" in path else path
    if path in changed:
        return True
    while path and path + b"/" not in changed:
        path = path.rpartition(b"/")[0]
    return bool(path)
