"""From the name that an agent gives to a spec's folder, which is never outside the specs folder."""

from __future__ import annotations

import os
from pathlib import Path, PurePath

from verifygen.errors import CannotRun
from verifygen.reports.rows import some_of
from verifygen.runtime.text import one_line
from verifygen.spec.loader import FILE_NAMES

MOST_NAMES_IN_A_HINT = 20


class Specs:
    def __init__(self, root: Path) -> None:
        self._root = root.absolute()

    def names(self) -> list[str]:
        """The specs in the folder itself (`.`) and up to two levels below it."""
        files = (file for depth in range(3) for name in FILE_NAMES for file in self._root.glob("*/" * depth + name))
        return sorted({one_line(f.parent.relative_to(self._root).as_posix()) for f in files if self._holds(f.parent)})

    def folder(self, name: str, must_exist: bool = True) -> Path:
        path = PurePath(name)
        folder = self._root / path
        if path.anchor or ".." in path.parts or not self._holds(folder):
            raise CannotRun(f"the spec name '{one_line(name)}' leads out of the specs folder; {self.hint()}")
        if must_exist and not any(os.path.lexists(folder / file) for file in FILE_NAMES):
            raise CannotRun(f"there is no spec named '{one_line(name)}'; {self.hint()}")
        return folder

    def hint(self) -> str:
        if names := self.names():
            return f"the specs are: {some_of(names, MOST_NAMES_IN_A_HINT)}"
        return f"{one_line(str(self._root))} holds no spec: start the server with --specs-dir DIR"

    def _holds(self, folder: Path) -> bool:
        """Whether links keep the folder, and the files that are read from it, inside."""
        root = os.path.realpath(self._root)
        paths = (folder / file for file in (".", *FILE_NAMES, "tasks.md"))
        return all(Path(os.path.realpath(path)).is_relative_to(root) for path in paths)
