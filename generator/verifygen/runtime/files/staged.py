"""Under --staged: where the index is not what a commit would hold, and where the working tree is not the index."""

import os
from typing import Container, FrozenSet, Optional

from verifygen.runtime.files.changed import GIT_DIFF, GIT_UNTRACKED, paths_in
from verifygen.runtime.files.git import call_git, staging_environment
from verifygen.runtime.files.names import some_names
from verifygen.runtime.files.repository import git_answer
from verifygen.runtime.files.sentences import SAY_BASELINE_UNSTAGED, SAY_COMMANDS_SEE_MORE, SAY_UNMERGED
from verifygen.runtime.model import CannotRun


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


def what_commands_see(folder: str, prefix: bytes, ignore: Container[bytes]) -> Optional[str]:
    """A warning, if the project's working tree differs from what is staged."""
    listed = b"".join(ask_index(folder, *words, "--", ".") for words in (GIT_DIFF, GIT_UNTRACKED))
    paths = paths_in(listed, prefix, ignore)
    return SAY_COMMANDS_SEE_MORE.format(paths=some_names(paths)) if paths else None


def what_baseline_lacks(folder: str, name: str) -> Optional[str]:
    """A warning, if the baseline differs from what is staged. git lists nothing for one outside its repository."""
    words = ("ls-files", "--modified", "--others", "--exclude-standard", "--", literal_pathspec(name))
    differs = call_git(folder, *words, environment=staging_environment(folder)).output
    return SAY_BASELINE_UNSTAGED.format(file=name) if differs else None


def literal_pathspec(path: str) -> str:
    return f":(literal){os.fsdecode(path.encode())}"
