"""The one list of a project's files: what git does not ignore, or without git all, but for the usual caches."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from verifygen.runtime.files.git import call_git, git_output, inner_environment
from verifygen.runtime.files.walk import TEMPORARY_PREFIX, Walker

STATE_FOLDER = ".verifygen"

# Files and folders that tools keep for themselves. They count only where git tracks them.
CACHE_NAMES = frozenset(
    {
        ".DS_Store",
        ".cache",
        ".coverage",
        ".eslintcache",
        ".git",
        ".gradle",
        ".hg",
        ".hypothesis",
        ".mypy_cache",
        ".next",
        ".nox",
        ".nyc_output",
        ".parcel-cache",
        ".phpunit.cache",
        ".phpunit.result.cache",
        ".pytest_cache",
        ".ruff_cache",
        ".svn",
        ".terraform",
        ".tox",
        ".turbo",
        ".venv",
        "__pycache__",
        "bower_components",
        "node_modules",
        "site-packages",
        STATE_FOLDER,
    }
)

# A folder that holds one of these is a cache (Cargo's target/, for one) or an environment, whatever its name.
CACHE_MARKERS = frozenset({"CACHEDIR.TAG", "conda-meta", "pyvenv.cfg"})


@dataclass
class ProjectFiles:
    """Paths are relative to the project, with `/`.

    Links are listed and not followed. A folder is listed only if it cannot be read, and a tracked file even if it
    has been deleted.
    """

    paths: list[str] = field(default_factory=list)
    tracked: set[str] = field(default_factory=set)
    environments: list[str] = field(default_factory=list)  # the folders that were left out for a marker

    def include(self, folder: str, inner: ProjectFiles) -> None:
        self.paths += (f"{folder}/{path}" for path in inner.paths)
        self.tracked.update(f"{folder}/{path}" for path in inner.tracked)
        self.environments += (f"{folder}/{path}" for path in inner.environments)


def list_files(project: Path) -> ProjectFiles:
    return (is_in_git(project) and _ask_git(project)) or walk_files(project)


def walk_files(project: Path) -> ProjectFiles:
    """Without asking git, so ignored files are listed too."""
    return _Lister(str(project)).all_but_caches()


def is_in_git(project: Path) -> bool:
    """Whether a repository holds the project. One that ignores the whole project does not."""
    folder = project.resolve()
    if (folder / ".git").exists():
        return True
    if not any((parent / ".git").exists() for parent in folder.parents):
        return False
    return git_output(folder, "check-ignore", "--quiet", "--no-index", ".") is None


def is_cache(project: Path, path: str) -> bool:
    """Whether the path is a cache or lies in one."""
    names = path.rstrip("/").split("/")
    folders = (project.joinpath(*names[:depth]) for depth in range(1, len(names) + 1))
    return not CACHE_NAMES.isdisjoint(names) or any(_has_marker(folder) for folder in folders)


def _has_marker(folder: Path) -> bool:
    return any(os.path.lexists(folder / marker) for marker in CACHE_MARKERS)


def _ask_git(project: Path, *, is_nested: bool = False) -> ProjectFiles | None:
    caches = [f"--exclude={name}" for name in (*CACHE_NAMES, f"{TEMPORARY_PREFIX}*")]
    words = ["ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard", *caches]
    answer = call_git(project, *words, environment=inner_environment(project) if is_nested else None)
    if answer.status or not answer.output:
        return None
    is_tracked = {line[2:].rstrip("/"): line[0] != "?" for line in os.fsdecode(answer.output).split("\0")[:-1]}
    files = ProjectFiles(environments=_marked_folders(path for path, tracked in is_tracked.items() if not tracked))
    environments = tuple(f"{folder}/" for folder in files.environments)
    for path, tracked in is_tracked.items():
        if f"/{STATE_FOLDER}/" in f"/{path}" or (not tracked and path.startswith(environments)):
            continue
        full_path = f"{project}/{path}"
        if os.path.isdir(full_path) and not os.path.islink(full_path):
            folder = Path(full_path)
            if tracked:  # It is a submodule. A worktree or another repository is no part of the project.
                inner = (folder / ".git").exists() and _ask_git(folder, is_nested=True)
                files.include(path, inner or walk_files(folder))
        else:
            files.paths.append(path)
            if tracked:
                files.tracked.add(path)
    return files


def _marked_folders(paths: Iterable[str]) -> list[str]:
    folders = set()
    for path in paths:
        while "/" in path and any(marker in path for marker in CACHE_MARKERS):
            path, name = posixpath.split(path)
            if name in CACHE_MARKERS:
                folders.add(path)
    return sorted(folders)


class _Lister(Walker):
    """Reads folders as checks do, and also keeps what no glob matches: pipes, and links that lead to no file."""

    def all_but_caches(self) -> ProjectFiles:
        files = ProjectFiles()
        pending = [""]
        while pending:
            prefix = pending.pop()
            entries = self._entries(os.fsencode(prefix))
            if entries is None:
                files.paths.append(prefix.rstrip("/") or ".")
                continue
            kinds = {os.fsdecode(name): kind for name, kind in entries.items() if name != b".."}
            if prefix and not CACHE_MARKERS.isdisjoint(kinds):
                files.environments.append(prefix.rstrip("/"))
                continue
            for name, (kind, is_link) in kinds.items():
                if name in CACHE_NAMES or name.startswith(TEMPORARY_PREFIX):
                    continue
                if kind == "folder" and not is_link:
                    pending.append(f"{prefix}{name}/")
                else:
                    files.paths.append(prefix + name)
        return files
