"""The one way to call git, for the runtime and the generator."""

import functools
import os
import subprocess
from typing import Dict, Mapping, NamedTuple, Optional, Tuple, Union

from verifygen.runtime.text import shown

Folder = Union[str, "os.PathLike[str]"]

NO_GIT = 127  # the status of a git that could not be started
LINK_MODE = b"120000"
SUBMODULE_MODE = b"160000"

# While none of these is set, nothing points git at a repository.
_POINTERS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")
# git lists it with a hook's variables, but only people set it: for safe.directory, or for credentials in CI.
_USERS_OWN = "GIT_CONFIG_COUNT"


class GitAnswer(NamedTuple):
    status: int
    output: bytes
    complaint: str  # its standard error, in English


class _Hook(NamedTuple):
    dropped: Tuple[str, ...] = ()
    is_for_folder: bool = True  # whether it is a hook of the repository that the folder is in


def call_git(
    folder: Folder, *words: str, given: bytes = b"", environment: Optional[Mapping[str, str]] = None
) -> GitAnswer:
    """With `given` as its input. The environment is this process's without a hook's variables, unless one is named."""
    variables = without_hook_variables(os.environ, folder) if environment is None else environment
    try:
        done = subprocess.run(
            # Under a hook's GIT_LITERAL_PATHSPECS, :/ would name no file.
            ["git", "--no-literal-pathspecs", *words],
            cwd=folder,
            env={**variables, "LC_ALL": "C"},
            input=given,
            capture_output=True,
        )
    except OSError as error:
        return GitAnswer(NO_GIT, b"", f"git: {error.strerror}")
    return GitAnswer(done.returncode, done.stdout, shown(done.stderr).strip())


def git_output(folder: Folder, *words: str) -> Optional[str]:
    """What git prints, or None if it fails or is not installed."""
    answer = call_git(folder, *words)
    return None if answer.status else os.fsdecode(answer.output)


def may_be_in_repository(folder: Folder) -> bool:
    """Decided without git, so that a run outside any repository starts none."""
    place = os.path.realpath(folder)
    while "GIT_DIR" not in os.environ and not os.path.lexists(os.path.join(place, ".git")):
        place, name = os.path.split(place)
        if not name:
            return False
    return True


def head_commit(folder: Folder) -> Optional[str]:
    if not may_be_in_repository(folder):
        return None
    return (git_output(folder, "rev-parse", "--quiet", "--verify", "HEAD") or "").strip() or None


def hook_variables(folder: Folder) -> Tuple[str, ...]:
    """The names to drop: a hook's variables, where git finds the same repository without them."""
    return _hook_for(folder).dropped


def without_hook_variables(environment: Mapping[str, str], folder: Folder) -> Dict[str, str]:
    """For git and for commands that work in `folder`."""
    dropped = hook_variables(folder)
    return {name: value for name, value in environment.items() if name not in dropped}


def staging_environment(folder: Folder) -> Dict[str, str]:
    """For a git that reads what is staged. `git commit -a` and `git commit FILE` stage in an index of their own."""
    environment = without_hook_variables(os.environ, folder)
    if "GIT_INDEX_FILE" in os.environ and _hook_for(folder).is_for_folder:
        environment["GIT_INDEX_FILE"] = os.environ["GIT_INDEX_FILE"]
    return environment


def inner_environment(folder: Folder) -> Dict[str, str]:
    """For a git in a submodule, which must not be pointed at the repository around it."""
    return {name: value for name, value in without_hook_variables(os.environ, folder).items() if name not in _POINTERS}


def _hook_for(folder: Folder) -> _Hook:
    pointers = tuple(os.environ.get(name, "") for name in _POINTERS)
    return _examine_hook(os.path.abspath(folder), pointers) if any(pointers) else _Hook()


@functools.lru_cache(maxsize=None)
def _examine_hook(folder: str, _pointers: Tuple[str, ...]) -> _Hook:
    listed = call_git(".", "rev-parse", "--local-env-vars", environment=os.environ).output
    names = tuple(name for name in listed.decode().split() if name != _USERS_OWN)
    bare = {name: value for name, value in os.environ.items() if name not in names}
    # With GIT_DIR alone, git takes any folder for the top of the working tree, so the tops are not compared then.
    question = ["rev-parse", "--absolute-git-dir"] + ["--show-toplevel"] * bool(os.environ.get("GIT_WORK_TREE"))

    def repository(place: str, environment: Mapping[str, str]) -> bytes:
        answer = call_git(place, *question, environment=environment)
        return b"" if answer.status else answer.output

    # Their paths may be relative to where the caller stands.
    pointed_at = repository(".", os.environ)
    if not pointed_at or pointed_at == repository(folder, bare):
        return _Hook(names)
    return _Hook(names, is_for_folder=False) if pointed_at == repository(".", bare) else _Hook()
