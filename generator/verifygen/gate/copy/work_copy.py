"""Running checks on a copy of the work. Each run gets a fresh copy at the same path, so none can affect the next."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from verifygen.errors import CannotRun
from verifygen.gate.base.changes import is_test_file
from verifygen.gate.base.commit import BaseCommit
from verifygen.gate.base.harness import Overlay
from verifygen.gate.base.rules import Rules
from verifygen.gate.copy import janitor
from verifygen.gate.copy.environment import CopyEnvironment
from verifygen.gate.copy.repository import ignored_files, restore
from verifygen.gate.copy.tree import Relocation, copy_tree
from verifygen.gate.runs import CheckRun, run_under
from verifygen.runtime.files.walk import TEMPORARY_PREFIX
from verifygen.runtime.host import HOST
from verifygen.runtime.model import Check, Options


class WorkCopy:
    def __init__(self, base: BaseCommit, scratch: Path) -> None:
        self._base = base
        self._top = scratch / "work" / (base.top.name or "top")  # Some tools name a project after its folder.
        self._top.parent.mkdir()
        self._relocation = Relocation(base.top, self._top)
        self._environment = CopyEnvironment(self._relocation, scratch)
        self.project = self._top / base.to_top(".")

    def run(self, overlay: Overlay, rules: Rules, checks: Sequence[Check]) -> list[CheckRun]:
        self.make(overlay)
        # A progress line at a terminal, and no output: failures that the gate asked for would mislead in a CI log.
        options = Options(str(self.project), live=None if HOST.is_terminal(2) else False)
        with self._environment.applied():
            runs = run_under(rules, [self._environment.check_for_the_copy(check) for check in checks], options)
        return [run._replace(check=check) for run, check in zip(runs, checks, strict=True)]

    def make(self, overlay: Overlay) -> None:
        files = {self._base.to_top(path): contents for path, contents in overlay.items()}
        try:
            janitor.remove_tree(str(self._top))
            copy_tree(self._relocation, files)
            if files:
                restore(self._top, self._base.commit, {path for path in files if files[path] is None})
            for path, contents in files.items():
                self._finish(self._top / path, contents)
            self._remove_compiled_tests([path for path in files if not os.path.lexists(self._top / path)])
        except OSError as error:
            raise CannotRun(f"cannot make a copy of the work in {self._top.parent}: {error}") from None

    def _finish(self, file: Path, contents: bytes | None) -> None:
        """The file gets a new modification time, so that builds notice it, and the access time 0, for `unread`."""
        if file.is_symlink():
            target = self._relocation.in_text(os.readlink(file))
            file.unlink()
            file.symlink_to(target)
        elif file.is_file() and file.resolve().is_relative_to(self._top):
            file.write_bytes(self._relocation.in_file(file.read_bytes() if contents is None else contents))
            os.utime(file, ns=(0, file.stat().st_mtime_ns))

    def _remove_compiled_tests(self, removed: Iterable[str]) -> None:
        """tsc leaves dist/a.test.js when a.test.ts is gone, and the runner would still find it."""
        stems = {Path(path).stem for path in removed if is_test_file(path)}
        for path in ignored_files(self._top) if stems else ():
            if Path(path).stem in stems and is_test_file(path):
                (self._top / path).unlink()

    def unread(self, overlay: Overlay) -> list[str]:
        """Those of the overlay's files that the last run shows no sign of having read."""
        files = (path for path in overlay if (self.project / path).is_file())
        return [path for path in files if (self.project / path).stat().st_atime_ns == 0]

    def keeps_access_times(self) -> bool:
        probe = self._top.with_name(f"{self._top.name}.probe")
        probe.write_bytes(b"probe")
        os.utime(probe, ns=(0, probe.stat().st_mtime_ns))
        return bool(probe.read_bytes() and probe.stat().st_atime_ns)


@contextlib.contextmanager
def work_copy(base: BaseCommit) -> Iterator[WorkCopy]:
    """Another process removes the copy, so that it also goes when this one is killed."""
    temporary = Path(HOST.temporary_folder()).resolve()
    # Inside the project it needs the name that listings leave out. Elsewhere it has no dot in front, since some
    # programs, such as Express, refuse to serve any file below a hidden folder.
    prefix = TEMPORARY_PREFIX if temporary.is_relative_to(base.top) else "verifygen-copy-"
    scratch = temporary / f"{prefix}{os.urandom(8).hex()}"
    with subprocess.Popen(
        [sys.executable, "-I", "-S", janitor.__file__, scratch],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        # Whoever kills the gate's processes by verifygen's marker is to leave this one.
        env={name: value for name, value in os.environ.items() if not name.startswith("VERIFYGEN_")},
    ):
        try:
            scratch.mkdir(0o700)
            copy = WorkCopy(base, scratch)
        except OSError as error:
            raise CannotRun(f"cannot make a copy of the work in {temporary}: {error.strerror}") from None
        yield copy
