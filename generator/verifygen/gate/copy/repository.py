"""The copy's own git repository. It borrows the project's objects, and nothing that git does in it reaches them."""

from __future__ import annotations

import os
import shutil
from collections.abc import Collection
from pathlib import Path

from verifygen.errors import CannotRun
from verifygen.runtime.files.git import call_git, inner_environment

_COPIED = ("index", "shallow", "info/exclude", "info/attributes")
_SUBMODULE_MODE = "160000"


def _git(folder: Path, *words: str, given: str = "", **variables: str) -> str:
    # Where a folder has no .git, the variables that point git at the project's repository are needed.
    environment = {**inner_environment(folder), **variables} if variables or (folder / ".git").exists() else None
    plain = ["--no-replace-objects", "-c", "core.fsmonitor=false", "-c", f"core.hooksPath={os.devnull}"]
    answer = call_git(folder, *plain, *words, given=os.fsencode(given), environment=environment)
    if answer.status:
        raise CannotRun(f"cannot make a copy of the work: git {words[0]}: {answer.complaint}")
    return os.fsdecode(answer.output)


def _is_repository(folder: Path) -> bool:
    """Not every .git is one: some tests have an empty one among their fixtures."""
    try:
        return not _git(folder, "rev-parse", "--show-prefix").strip()
    except CannotRun:
        return False


def is_linked_worktree(folder: Path) -> bool:
    return (
        _is_repository(folder) and len(set(_git(folder, "rev-parse", "--git-dir", "--git-common-dir").splitlines())) > 1
    )


def tracked_files(folder: Path) -> list[str]:
    return _git(folder, "ls-files", "-z").split("\0")[:-1] if _is_repository(folder) else []


def ignored_files(folder: Path) -> list[str]:
    """Without other repositories, whose names end in a slash."""
    paths = _git(folder, "ls-files", "-z", "--others", "--ignored", "--exclude-standard").split("\0")[:-1]
    return [path for path in paths if not path.endswith("/")]


def clone_into(source: Path, target: Path) -> None:
    """Give `target` the refs, the index and the settings of `source`. `git clone` would leave out most of them."""
    if not _is_repository(source):
        return
    questions = [word for name in ("objects", "config", *_COPIED) for word in ("--git-path", name)]
    object_format, *answers = _git(source, "rev-parse", "--show-object-format", *questions).splitlines()
    objects, config, *copied = (source / answer for answer in answers)
    _git(target, "init", "--quiet", "--template=", GIT_DEFAULT_HASH=object_format, GIT_DEFAULT_REF_FORMAT="files")
    own = target / ".git"
    (own / "info").mkdir()
    (own / "objects/info/alternates").write_bytes(os.fsencode(objects) + b"\n")
    (own / "packed-refs").write_bytes(os.fsencode(_git(source, "for-each-ref", "--format=%(objectname) %(refname)")))
    (own / "HEAD").write_bytes(os.fsencode(_head_of(source)))
    parts_of_index = {part.name: part for part in copied[0].parent.glob("sharedindex.*")}
    for name, file in {**dict(zip(_COPIED, copied, strict=True)), **parts_of_index}.items():
        if file.is_file():
            shutil.copy2(file, own / name)
    _git(target, "config", "include.path", str(config))
    with open(own / "config", "a", encoding="utf-8") as settings:  # Later settings win over the included ones.
        settings.write("[core]\n\tbare = false\n\tfsmonitor = false\n\tsparseCheckout = false\n[gc]\n\tauto = 0\n")


def _head_of(source: Path) -> str:
    branch = _git(source, "branch", "--show-current")
    return f"ref: refs/heads/{branch}" if branch else _git(source, "rev-parse", "HEAD")


def restore(copy: Path, commit: str, paths: Collection[str]) -> None:
    """Make these files exactly the commit's, in the working tree and in the index. Those that it lacks are removed."""
    listing = (line.split("\t", 1) for line in _git(copy, "ls-tree", "-r", "-z", commit).split("\0")[:-1])
    entries = {path: entry for entry, path in listing if path in paths}
    added = [path for path in paths if path not in entries]
    for path in added:
        _remove(copy, path)
    removals = "".join(f"0 {'0' * len(commit)}\t{path}\0" for path in paths)
    additions = "".join(f"{entry}\t{path}\0" for path, entry in entries.items())
    _git(copy, "update-index", "-z", "--index-info", given=removals + additions)
    _git(copy, "checkout-index", "--force", "-z", "--stdin", given="".join(f"{path}\0" for path in entries))
    for path, entry in entries.items():
        mode, _, submodule_commit = entry.split()
        if mode == _SUBMODULE_MODE and (copy / path / ".git").exists():
            _git(copy / path, "reset", "--quiet", "--hard", submodule_commit)
            _git(copy / path, "clean", "--quiet", "--force", "-d")


def _remove(copy: Path, path: str) -> None:
    """With the folders that this leaves empty: Python would import one as a package."""
    place = copy / path
    if not place.parent.resolve().is_relative_to(copy) or not os.path.lexists(place):
        return  # A link on the way may lead out of the copy.
    if place.is_dir() and not place.is_symlink():
        shutil.rmtree(place)
    else:
        place.unlink()
    for folder in place.parents:
        if folder == copy or folder.is_symlink() or any(folder.iterdir()):
            break
        folder.rmdir()
