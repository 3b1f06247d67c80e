"""Under --staged: where the index is not what a commit would hold, and where the working tree is not the index."""

import os
from typing import Container, Dict, FrozenSet, List, Mapping

from verifygen.runtime.files.changed import GIT_DIFF, GIT_UNTRACKED, Changes, paths_in
from verifygen.runtime.files.git import call_git, staging_environment
from verifygen.runtime.files.links import is_outside_repository
from verifygen.runtime.files.names import some_names
from verifygen.runtime.files.repository import git_answer, top_of
from verifygen.runtime.files.sentences import SAY_COMMANDS_SEE_MORE, SAY_PARTLY_STAGED, SAY_UNMERGED
from verifygen.runtime.files.when import first_widening, is_among_files, meets_when
from verifygen.runtime.host import relative_path
from verifygen.runtime.model import CannotRun, Check, Plan


def ask_index(folder: str, *words: str) -> bytes:
    return git_answer("--staged", folder, *words, environment=staging_environment(folder))


def refuse_unmerged(folder: str, prefix: bytes) -> None:
    if paths := paths_in(ask_index(folder, *GIT_DIFF, "--cached", "--diff-filter=U", "--", "."), prefix):
        raise CannotRun(SAY_UNMERGED.format(paths=some_names(paths)))


def only_announced(folder: str) -> FrozenSet[bytes]:
    """The files of `git add -N`, from the top of the repository. The index lists them, but a commit leaves them out."""
    with_them, without_them = (
        frozenset(ask_index(folder, *GIT_DIFF, "--cached", "--diff-filter=d", flag, "--").split(b"\0"))
        for flag in ("--ita-visible-in-index", "--ita-invisible-in-index")
    )
    return with_them - without_them


def block_commands(
    plan: Plan,
    checks: Mapping[int, Check],
    folder: str,
    changes: Changes,
    ignore: Container[bytes],
    warnings: List[str],
) -> Dict[int, str]:
    """Commands read the working tree. So a staged file with further edits blocks those that it concerns.

    Returns the reason for each. Other differences from what is staged add a warning.
    """
    commands = {index: check for index, check in checks.items() if check.type == "command"}
    if not commands:
        return {}
    listed = b"".join(ask_index(folder, *words, "--", ":/") for words in (GIT_DIFF, GIT_UNTRACKED))
    unstaged = set(paths_in(listed, changes.prefix, ignore))
    partly_staged = unstaged & {os.fsencode(path).rstrip(b"/") for path in changes.paths}
    if others := [path for path in unstaged - partly_staged if not path.startswith(b"../")]:
        warnings.append(SAY_COMMANDS_SEE_MORE.format(paths=some_names(others)))
    return {
        index: SAY_PARTLY_STAGED.format(paths=some_names(paths))
        for index, check in commands.items()
        if (paths := [path for path in partly_staged if _concerns(path, check, plan)])
    }


def _concerns(path: bytes, command: Check, plan: Plan) -> bool:
    if command.globs:
        return is_among_files(command, path)
    if command.when:
        return meets_when(command, path) or bool(first_widening(plan, [os.fsdecode(path)]))
    return not path.startswith(b"../")


def staged_copy(path: str, folder: str, prefix: bytes, copy: str) -> str:
    """Writes what is staged of a file to `copy`, and returns that. A file outside the repository stands for itself."""
    from_top = relative_path(os.path.realpath(path), os.path.realpath(top_of(folder, prefix)))
    if os.path.isabs(from_top) or is_outside_repository(os.fsencode(from_top)):
        return path
    staged = call_git(folder, "cat-file", "blob", f":0:{from_top}", environment=staging_environment(folder))
    with open(copy, "wb") as file:
        file.write(staged.output)  # There is none if the index lacks the file.
    return copy
