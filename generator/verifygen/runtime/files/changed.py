"""What differs from the merge base with a ref, or is staged."""

import os
import posixpath
from typing import Collection, Container, List, NamedTuple, Optional, Tuple

from verifygen.runtime.files.git import Folder, git_output, head_commit, staging_environment
from verifygen.runtime.files.links import NO_LINKS, Links
from verifygen.runtime.files.repository import git_answer, project_prefix, seen_from
from verifygen.runtime.files.sentences import (
    SAY_NO_COMMIT,
    SAY_NO_MERGE_BASE,
    SAY_NO_MERGE_BASE_IN_SHALLOW,
    SAY_REF_IS_REMOTE,
)
from verifygen.runtime.files.unlisted import unlisted_changes
from verifygen.runtime.files.when import first_widening, meets_when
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
    links: Links = NO_LINKS


def find_changes(
    plan: Plan, project: Folder, ref: Optional[str], ignore: Container[bytes] = (), baselines: Container[bytes] = ()
) -> Changes:
    """Since the merge base with `ref`; or, with no ref, those that are staged."""
    flag = "--changed" if ref else "--staged"
    prefix = project_prefix(project, flag)
    base, listed = _changed_since(ref, project) if ref else _staged(project)
    names = [name for name in listed.split(b"\0") if name and seen_from(prefix, name) not in ignore]
    # git lists a worktree or another repository as a folder. That alone is no change to this one.
    if all(name.endswith(b"/") for name in names):
        names = []
    links = NO_LINKS
    if any(check.when or check.globs or check.paths or check.targeted for check in plan.checks):
        unlisted, links = unlisted_changes(flag, project, prefix, names)
        names += unlisted if names else ()
    root = os.fsencode(project) + b"/"
    relative = {seen_from(prefix, name) for name in names}
    paths = tuple(map(os.fsdecode, sorted(path + b"/" * os.path.isdir(root + path) for path in relative)))
    everything_by = next((path for path in paths if _holds_rules(os.fsencode(path), plan, baselines)), None)
    can_widen = any(check.when or check.targeted for check in plan.checks)
    widened_by = everything_by or (first_widening(plan, paths) if can_widen else None)
    return Changes(paths, widened_by, everything_by, base, prefix, links)


def _holds_rules(path: bytes, plan: Plan, baselines: Container[bytes]) -> bool:
    name = path[path.rfind(b"/", 0, -1) + 1 :]  # A folder keeps its slash.
    return path in baselines or path == plan.baseline.encode() or shown(name) in plan.rule_files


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
    questions = ((*GIT_DIFF, base, "--"), (*GIT_UNTRACKED, "--", ":/"))
    environment = staging_environment(project)
    return base, b"".join(git_answer("--changed", project, *words, environment=environment) for words in questions)


def _staged(project: Folder) -> Tuple[str, bytes]:
    listed = git_answer("--staged", project, *GIT_DIFF, "--cached", "--", environment=staging_environment(project))
    # Before the first commit, the base is the empty tree.
    base = head_commit(project) or git_answer("--staged", project, "hash-object", "-t", "tree", "--stdin").decode()
    return base.strip(), listed


def paths_in(listed: bytes, prefix: bytes, ignore: Container[bytes] = ()) -> List[bytes]:
    """What git listed, as paths from the project."""
    paths = {seen_from(prefix, name) for name in listed.split(b"\0") if name}
    return [path for path in paths if path not in ignore]


def out_of_scope(check: Check, changes: Changes) -> bool:
    """Whether `when` leaves the check out."""
    if changes.widened_by or not check.when:
        return False
    return not any(meets_when(check, os.fsencode(path)) for path in changes.paths)


def is_changed(path: bytes, changed: Collection[bytes]) -> bool:
    """Whether it changed, or a folder that it is or is in."""
    path = posixpath.normpath(path) if b"/../" in path else path
    if path in changed:
        return True
    while path and path + b"/" not in changed:
        path = path.rpartition(b"/")[0]
    return bool(path)
