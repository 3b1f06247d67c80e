"""The merge base with a ref: its files, and how the working tree differs from it."""

from __future__ import annotations

import os
import posixpath
import re
import tempfile
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from verifygen.errors import CannotRun
from verifygen.project.files import CACHE_NAMES
from verifygen.runtime.files.changed import merge_base
from verifygen.runtime.files.git import call_git, git_output, without_hook_variables

ADDED, EDITED, REMOVED = "added", "edited", "removed"
SHORT_HASH = 12  # digits

# These override the repository's settings, so that git compares every file, and only by its bytes.
_PLAIN_GIT = (
    "core.fileMode=false",
    "core.fsmonitor=false",
    "core.ignoreStat=false",
    "core.splitIndex=false",
    "diff.autoRefreshIndex=true",
    "diff.relative=false",
)


class BaseCommit:
    """Paths are relative to the project. One outside it starts with ../."""

    def __init__(self, project: Path, ref: str) -> None:
        self.project = project.resolve()
        self._prefix = self._ask("rev-parse", "--show-prefix").removesuffix("\n")
        self.top = self.project.joinpath(*[".."] * self._prefix.count("/")).resolve()
        self.commit = merge_base(self.project, ref)
        self.ref = ref[:SHORT_HASH] if re.fullmatch("[0-9a-f]{40,}", ref) else ref  # for people to read

    def unshared_commits(self) -> tuple[int, str]:
        """How many of the base's commits are not in the ref's upstream branch, and that branch's name."""
        upstream = (git_output(self.project, "rev-parse", "--abbrev-ref", f"{self.ref}@{{upstream}}") or "").strip()
        count = upstream and git_output(self.project, "rev-list", "--count", f"{upstream}..{self.commit}", "--")
        return int(count or 0), upstream

    def path_of(self, place: Path) -> str | None:
        """None outside the repository. Links inside it are not followed, since the work may have put them there."""
        absolute = Path(os.path.abspath(place))
        for spelling in (absolute, absolute.resolve()):
            for folder in reversed([spelling, *spelling.parents]):
                if (real := folder.resolve()).is_relative_to(self.top):
                    return self.from_top((real / spelling.relative_to(folder)).relative_to(self.top).as_posix())
        return None

    def from_top(self, name: str) -> str:
        """For a path from the top of the repository."""
        return posixpath.relpath(f"/{name}", f"/{self._prefix}")

    def to_top(self, path: str) -> str:
        return posixpath.normpath(self._prefix + path)

    def holds(self, path: str) -> bool:
        """Whether the path is inside the repository."""
        return self.to_top(path).split("/")[0] != ".."

    def read(self, path: str) -> bytes | None:
        """The file as it was, through links. None if there was none."""
        if not self.holds(path) or "\n" in path:
            return None
        question = os.fsencode(f"{self.commit}:{self.to_top(path)}\n")
        answer = os.fsencode(self._ask("cat-file", "--batch", "--follow-symlinks", given=question))
        heading, _, contents = answer.partition(b"\n")
        return contents[:-1] if heading.split(b" ")[1:2] == [b"blob"] else None

    @cached_property
    def mentions_doctest(self) -> bool:
        """A project that runs its doctests says so somewhere. In any other, `>>>` is only documentation."""
        return git_output(self.top, "grep", "--quiet", "--ignore-case", "-I", "doctest", self.commit) is not None

    def differences(self) -> dict[str, str]:
        """Each file of the repository that was added, edited or removed: committed, staged or neither."""
        with tempfile.TemporaryDirectory() as scratch:
            # The repository's own index can be told to overlook a file, as by --assume-unchanged. A new one cannot.
            fresh = {**without_hook_variables(os.environ, self.project), "GIT_INDEX_FILE": f"{scratch}/index"}
            self._ask("-c", "core.sparseCheckout=false", "read-tree", self.commit, environment=fresh)
            on_disk = self._differing(fresh)
            caches = [f"--exclude={name}" for name in CACHE_NAMES]
            listing = ["ls-files", "-z", "--others", "--exclude-standard", "--full-name", *caches, "--", ":/"]
            new = self._ask(*listing, environment=fresh).split("\0")[:-1]
        if git_output(self.project, "config", "--bool", "core.sparseCheckout") == "true\n":
            on_disk = {path: change for path, change in on_disk.items() if change != REMOVED}
        found = {**dict.fromkeys(map(self.from_top, new), ADDED), **self._differing(), **on_disk}
        return dict(sorted(found.items()))

    def _differing(self, environment: Mapping[str, str] | None = None) -> dict[str, str]:
        flags = ["--name-status", "--no-renames", "--no-ext-diff", "--ignore-submodules=untracked", "-z"]
        fields = self._ask("diff", *flags, self.commit, "--", ":/", environment=environment).split("\0")[:-1]
        changes = ({"A": ADDED, "D": REMOVED}.get(letter, EDITED) for letter in fields[::2])
        return dict(zip(map(self.from_top, fields[1::2]), changes, strict=True))

    def ignored_now(self) -> list[str]:
        """What git ignores in the project. A folder that is ignored as a whole ends in a slash."""
        flags = ["--porcelain", "-z", "--ignored=matching", "--untracked-files=normal", "--no-renames"]
        lines = self._ask("--no-optional-locks", "status", *flags, "--", ".").split("\0")
        return [self.from_top(line[3:]) + "/" * line.endswith("/") for line in lines if line.startswith("!! ")]

    def ignore_files(self) -> list[str]:
        """The .gitignore files of the base that bear on the project."""
        above = ["../" * depth + ".gitignore" for depth in range(1, self._prefix.count("/") + 1)]
        names = self._ask("ls-tree", "-r", "-z", "--name-only", self.commit).split("\0")
        return [*above, *(name for name in names if posixpath.basename(name) == ".gitignore")]

    def _ask(self, *words: str, given: bytes = b"", environment: Mapping[str, str] | None = None) -> str:
        settings = [word for setting in _PLAIN_GIT for word in ("-c", setting)]
        answer = call_git(self.project, "--no-replace-objects", *settings, *words, given=given, environment=environment)
        if answer.status:
            raise CannotRun(f"--base needs a git repository that it can read: {answer.complaint}")
        return os.fsdecode(answer.output)
