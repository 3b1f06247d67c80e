"""Finds the work to judge from the folder that an agent stands in: a subfolder, a worktree or a nested repository."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from verifygen.errors import CannotRun
from verifygen.gate.hook.agents import AGENTS
from verifygen.locating import locate, nearest_spec
from verifygen.runtime.files.git import git_output
from verifygen.spec.loader import FILE_NAMES


class Work(NamedTuple):
    """Absolute paths."""

    top: Path  # of the git working tree
    project: Path
    spec: Path


def locate_for_stop(folders: Sequence[Path], spec: Path | None, project: Path | None) -> Work:
    """The hook judges the repository that it is installed in, and of its worktrees the one that the agent is in.

    `spec` and `project` start from the top of that repository.
    """
    starts = [folder.resolve() for folder in (*folders, *_fallback_folders())]
    candidates = [_work_in(top, inside, spec, project) for start in starts for top, inside in _repositories(start)]
    if not candidates:
        raise CannotRun(f"{starts[0] if starts else 'the current folder'} is not in a git repository")
    home = max(candidates, key=lambda work: (_has_hook(work), _has_spec(work)))
    return _checked(next(work for work in candidates if _are_one_repository(work.top, home.top)))


def locate_for_install(spec: Path | None, project: Path | None) -> Work:
    """`spec` and `project` mean what they do for every other command."""
    file, project = locate(spec, project)
    folder = file.parent.resolve()
    for top, _ in _repositories(project.resolve()):
        return _checked(Work(top, project.resolve(), folder if file.name in FILE_NAMES else folder / file.name))
    raise CannotRun(f"{project.resolve()} is not in a git repository")


def _checked(work: Work) -> Work:
    if not all(Path(os.path.normpath(path)).is_relative_to(work.top) for path in (work.spec, work.project)):
        raise CannotRun(f"the spec and the project must be inside {work.top}, so that each worktree has its own")
    return work


def _fallback_folders() -> list[Path]:
    """For an agent that has left the project. Cursor and Gemini CLI set this variable too."""
    folders = [Path(folder)] if (folder := os.environ.get("CLAUDE_PROJECT_DIR")) else []
    with contextlib.suppress(OSError):  # The agent may have removed the current folder.
        folders.append(Path.cwd())
    return folders


def _repositories(start: Path) -> Iterator[tuple[Path, Path]]:
    """The top of each working tree above `start`, innermost first, with its own folder that is nearest to `start`."""
    inside = start
    for folder in (start, *start.parents):
        if os.path.lexists(folder / ".git"):
            yield folder, inside
            inside = folder.parent


def _work_in(top: Path, inside: Path, spec: Path | None, project: Path | None) -> Work:
    if spec:
        return Work(top, top / (project or ""), top / spec)
    file = nearest_spec(inside)
    folder = file.parent.resolve() if file else top
    return Work(top, top / (project or folder), folder)


def _has_spec(work: Work) -> bool:
    return any(map(os.path.isfile, (work.spec, *(work.spec / name for name in FILE_NAMES))))


def _has_hook(work: Work) -> bool:
    for file in {folder / agent.settings_file for folder in (work.project, work.top) for agent in AGENTS.values()}:
        with contextlib.suppress(OSError):
            if b"verifygen hook " in file.read_bytes():
                return True
    return False


def _are_one_repository(top: Path, other: Path) -> bool:
    def common_folder(top: Path) -> Path:
        return (top / (git_output(top, "rev-parse", "--git-common-dir") or ".git").removesuffix("\n")).resolve()

    return top == other or common_folder(top) == common_folder(other)
