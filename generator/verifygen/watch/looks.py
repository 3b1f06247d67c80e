"""The files that can change a verdict: the project's contents, what the checks name, and the spec."""

from __future__ import annotations

import contextlib
import hashlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from verifygen.errors import CannotRun
from verifygen.plan.lower import lower
from verifygen.project.files import CACHE_NAMES
from verifygen.project.matching import subtrees
from verifygen.project.snapshot import Snapshot
from verifygen.runtime.commands.logs import log_files
from verifygen.runtime.files.walk import Walker, kind_of
from verifygen.runtime.host import relative_path
from verifygen.runtime.model import Options, Plan
from verifygen.spec.loader import FILE_NAMES, read_spec

_CACHES = subtrees([f"**/{{{','.join(sorted(CACHE_NAMES))}}}"])
_NO_PLAN = Plan("", "", 0, (), ())


class Look(NamedTuple):
    """Paths are relative to the project."""

    snapshot: Snapshot
    named: dict[str, str]  # what file checks ask for, each with its kind, or its size and time
    rules: dict[str, str]  # the spec and the files that go with it, each with its digest
    own_files: set[str]  # that each run writes
    plan: Plan  # of the last spec that could be read
    outputs: tuple[str, ...]


class Looker:
    def __init__(self, project: Path, spec_path: Path, options: Options) -> None:
        self._project = project
        self._spec_path = spec_path
        self._options = options
        folder = spec_path if spec_path.is_dir() else spec_path.parent
        specs = [folder / name for name in FILE_NAMES] if spec_path.is_dir() else [spec_path]
        self._spec_files = [*specs, folder / "tasks.md", Path(".intake.yaml")]
        self._included: list[Path] = []
        self._snapshot: Snapshot | None = None
        self._spec_digests: dict[str, str] = {}
        self._plan = _NO_PLAN
        self._outputs: tuple[str, ...] = ()
        self.far_files: list[str] = []  # those that may lie outside the project

    def look(self) -> Look:
        self._reload_spec()
        snapshot = self._snapshot = Snapshot(self._project, self._snapshot)
        named = dict(self._named_by_checks())
        links = [path for path, digest in snapshot.digests.items() if digest.startswith("link to ")]
        outside = [f"{self._project}/{path}" for path in [*links, *(name for name in named if name.startswith("../"))]]
        baselines = self._baselines()
        self.far_files = [*map(str, self._spec_files + self._included + baselines), *outside]

        written = [*self._options.report_files(), *log_files(self._plan, self._options)]
        written += map(str, baselines if self._options.update_baseline else ())
        own_files = {relative_path(os.path.realpath(path), str(self._project)) for path in written}
        rules = self._spec_digests | self._digests(baselines)
        return Look(snapshot, named, rules, own_files | snapshot.own_streams(), self._plan, self._outputs)

    def _baselines(self) -> list[Path]:
        if self._options.baseline:
            return [Path(self._options.baseline)]
        return [self._project / self._plan.baseline] if self._plan.baseline else []

    def _reload_spec(self) -> None:
        # An edit can include further files, whose digests are then taken before they are read once more.
        while (digests := self._digests(self._spec_files + self._included)) != self._spec_digests:
            self._spec_digests = digests
            with contextlib.suppress(CannotRun):  # the run says what is wrong with it
                reading = read_spec(self._spec_path)
                self._included = [*reading.spec.included_paths, *reading.unusable]
                spec = reading.valid_spec()
                self._plan, self._outputs = lower(spec), spec.outputs

    def _digests(self, files: list[Path]) -> dict[str, str]:
        digests = {}
        for file in filter(os.path.isfile, files):
            with contextlib.suppress(OSError):
                path = relative_path(str(file.parent.resolve() / file.name), str(self._project))
                digests[path] = hashlib.sha256(file.read_bytes()).hexdigest()
        return digests

    def _named_by_checks(self) -> Iterator[tuple[str, str]]:
        """Which may be a folder, or a file that git ignores. `**/*` names nothing."""
        root = str(self._project)
        walker = Walker(root)
        for check in self._plan.checks:
            found = [os.fsencode(relative_path(os.path.join(root, path), root)) for path in check.paths]
            globs = tuple(glob for glob in check.globs if glob.text.strip("*/") and check.files != "git")
            listing = walker.listing(globs, check.exclude + _CACHES)
            for path in found + listing.files + listing.folders:
                if (kind := kind_of(walker.root + path)) == "file":
                    with contextlib.suppress(OSError):
                        status = os.stat(walker.root + path)
                        yield os.fsdecode(path), f"{status.st_size} {status.st_mtime_ns}"
                elif kind != "missing" and (path in found or check.type == "files_absent"):
                    yield os.fsdecode(path), kind
