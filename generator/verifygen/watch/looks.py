"""The files that can change a verdict: the project's contents, what the checks name, and the spec."""

from __future__ import annotations

import contextlib
import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from verifygen.errors import CannotRun
from verifygen.evidence.byproducts import SCRATCH_FILE
from verifygen.plan.globs import compile_glob
from verifygen.plan.lower import lower
from verifygen.project.files import CACHE_NAMES
from verifygen.project.snapshot import Snapshot
from verifygen.runtime.files.walk import TEMPORARY_PREFIX, Walker, kind_of
from verifygen.runtime.model import Check
from verifygen.spec.loader import FILE_NAMES, load_spec

EDITOR_FILE = r"(^|/)(\.[^/]*\.sw[a-px]|\.#[^/]*|#[^/]*#|4913)$|(~|\.kate-swp|___jb_(tmp|old)___)$"

_CACHES = compile_glob(f"**/{{{','.join(sorted(CACHE_NAMES))}}}", "subtrees")


@dataclass(frozen=True)
class Look:
    """Paths are relative to the project."""

    digests: dict[str, str]
    writes: dict[str, tuple[int, int]]  # what a write changes, even one of the same bytes
    tracked: set[str]
    named: set[str]  # by a file check
    spec_files: set[str]
    checks: tuple[Check, ...]  # of the last spec that could be read

    def differences(self, other: Look) -> set[str]:
        return {path for path, _ in self.digests.items() ^ other.digests.items()}


class Looker:
    def __init__(self, project: Path, spec_path: Path, reports: Sequence[str]) -> None:
        self._project = project
        self._spec_path = spec_path
        folder = spec_path if spec_path.is_dir() else spec_path.parent
        specs = [folder / name for name in FILE_NAMES] if spec_path.is_dir() else [spec_path]
        self._spec_files = [*specs, folder / "tasks.md", Path(".intake.yaml")]
        self._reports = {os.path.relpath(os.path.realpath(path), project) for path in reports}
        self._snapshot: Snapshot | None = None
        self._spec_digests: dict[str, str] = {}
        self._checks: tuple[Check, ...] = ()
        self.far_files: list[str] = []  # those that may lie outside the project

    def look(self) -> Look:
        spec_digests = self._reload_spec()
        snapshot = self._snapshot = Snapshot(self._project, self._snapshot)
        named = dict(self._named_by_checks())
        noise = re.compile(f"{SCRATCH_FILE}|{EDITOR_FILE}|{re.escape(TEMPORARY_PREFIX)}")
        contents = {
            path: digest
            for path, digest in snapshot.digests.items()
            if path in snapshot.tracked or path in named or not noise.search(path)
        }
        digests = named | contents | spec_digests
        for path in self._reports | snapshot.own_streams():
            digests.pop(path, None)
        links = [path for path, digest in contents.items() if digest.startswith("link to ")]
        outside = [path for path in named if path.startswith("../")]
        self.far_files = [*map(str, self._spec_files), *(f"{self._project}/{path}" for path in links + outside)]
        writes = {path: (now.st_ino, now.st_mtime_ns) for path, now in snapshot.statuses.items() if path in digests}
        return Look(digests, writes, snapshot.tracked, set(named), set(spec_digests), self._checks)

    def _reload_spec(self) -> dict[str, str]:
        digests = {}
        for file in filter(os.path.isfile, self._spec_files):
            with contextlib.suppress(OSError):
                path = os.path.relpath(file.parent.resolve() / file.name, self._project)
                digests[path] = hashlib.sha256(file.read_bytes()).hexdigest()
        if digests != self._spec_digests:
            self._spec_digests = digests
            with contextlib.suppress(CannotRun):  # the run says what is wrong with it
                self._checks = lower(load_spec(self._spec_path)).checks
        return digests

    def _named_by_checks(self) -> Iterator[tuple[str, str]]:
        """What file checks ask for, which may be a folder or a file that git ignores. `**/*` names nothing."""
        walker = Walker(str(self._project))
        for check in self._checks:
            found = [os.fsencode(os.path.relpath(self._project / path, self._project)) for path in check.paths]
            listing = walker.listing(tuple(g for g in check.globs if g.text.strip("*/")), (*check.exclude, _CACHES))
            for path in found + listing.files + listing.folders:
                if (kind := kind_of(walker.root + path)) == "file":
                    with contextlib.suppress(OSError):
                        status = os.stat(walker.root + path)
                        yield os.fsdecode(path), f"{status.st_size} {status.st_mtime_ns}"
                elif kind != "missing" and (path in found or check.type == "files_absent"):
                    yield os.fsdecode(path), kind
