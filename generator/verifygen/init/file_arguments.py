"""Gives {files} to a linter that judges each file alone, so that under --changed it reads only the changed ones.

A file that is named on the command line escapes some of a linter's own ways to choose files. So the command stays as
it is wherever the project relies on one of those.
"""

from __future__ import annotations

import re
import shlex
from dataclasses import replace
from typing import NamedTuple

from verifygen.changes.tree import Tree, folder_of, is_within, join
from verifygen.command_lines.placeholders import FILES
from verifygen.init.discovery import ProjectTool, python
from verifygen.lint.own_files import literal_glob
from verifygen.runtime.files.git import git_output
from verifygen.spec.model import CheckSpec


class _Linter(NamedTuple):
    names: str  # a glob of the files that it finds in a folder
    choosing_settings: str  # a regex for the settings that a named file escapes
    options: tuple[str, ...] = ()
    special_paths: str = r"(?:^|/)\.ignore$"  # a regex for paths that it treats otherwise in a folder than by name


_LINTERS = {
    "ruff": _Linter("{*.py,*.pyi,*.ipynb,pyproject.toml}", "include|extension|extend$", ("--force-exclude",)),
    "flake8": _Linter("*.py", "exclude|filename"),
    "black": _Linter(
        "*.{py,pyi}", "exclude|include", special_paths=r"(?:^|/)(?:_?build|dist|venv)/|/pyproject\.toml$|\.ipynb$"
    ),
}


def with_file_arguments(check: CheckSpec, tool: ProjectTool, tree: Tree) -> CheckSpec:
    linter = _LINTERS.get(tool.name)
    if linter is None or not _reads_the_same_files(linter, tool, tree):
        return check
    program, _, arguments = tool.command.partition(tool.name)
    words = shlex.split(arguments)
    options = [word for word in words if word == "check" or word.startswith("-")]
    folders = (join(tool.folder, word) for word in words if word not in options)
    return replace(
        check,
        command=" ".join([program + tool.name, *options, *linter.options, FILES]),
        glob=tuple(join(literal_glob(folder), "**", linter.names) for folder in folders),
    )


def _reads_the_same_files(linter: _Linter, tool: ProjectTool, tree: Tree) -> bool:
    # In a folder, linters skip what .gitignore names, even if git tracks it. Outside git, there is no telling.
    tracked_and_ignored = git_output(tree.root, "ls-files", "-z", "--cached", "--ignored", "--exclude-standard")
    if tracked_and_ignored is None or re.search(r"\.(?:pyi?|ipynb)\0", tracked_and_ignored):
        return False
    paths = [path for path in tree.files if is_within(path, tool.folder)]
    inside = (path.removeprefix(f"{tool.folder}/") for path in paths)
    if any(re.search(linter.special_paths, path) for path in inside):
        return False
    folders = {tool.folder, *(folder_of(path) for path in paths if path.endswith(".toml"))}
    keys = (key for folder in folders for key in python.settings_of(tree, folder, tool.name)[1])
    return not any(re.search(linter.choosing_settings, key) for key in keys)
