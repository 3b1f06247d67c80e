"""What differs from the merge base with a ref, and which checks that concerns."""

import os
import posixpath
import re
import subprocess
from typing import Collection, NamedTuple, Optional, Tuple

from verifygen.runtime.files.routes import covers
from verifygen.runtime.model import CannotRun, Check, Plan
from verifygen.runtime.text import shown

_DEEPEN = "this clone is shallow: run 'git fetch --unshallow', or check out with fetch-depth: 0"


class Changes(NamedTuple):
    # Sorted, and relative to the project. Deleted files are among them, a path outside the project
    # starts with ../, and a submodule or other folder ends in a slash.
    paths: Tuple[str, ...]
    widened_by: Optional[str]  # a path whose change sets `when` and `targeted` aside
    everything_by: Optional[str]  # one whose change also makes patterns read every file
    base: str


def find_changes(plan: Plan, project: "str | os.PathLike[str]", ref: str, ignore: Collection[bytes] = ()) -> Changes:
    def git(*words: str) -> "subprocess.CompletedProcess[bytes]":
        try:
            return subprocess.run(
                ["git", *words],
                cwd=project,
                env={**os.environ, "LC_ALL": "C"},
                stdin=subprocess.DEVNULL,
                capture_output=True,
            )
        except OSError:
            raise CannotRun("--changed needs git: install it, or run without --changed") from None

    def answer(*words: str) -> bytes:
        done = git(*words)
        if done.returncode:
            raise CannotRun(f"--changed needs a git repository that it can read: {shown(done.stderr).strip()}")
        if b"open directory" in done.stderr:  # git only warns of this.
            raise CannotRun(f"--changed cannot see every file: {shown(done.stderr).strip()}")
        return done.stdout

    prefix = answer("rev-parse", "--show-prefix")[:-1]
    base = "" if ref.startswith("-") else git("merge-base", ref, "HEAD").stdout.decode().strip()
    if not base:
        shallow = answer("rev-parse", "--is-shallow-repository").strip() == b"true"
        raise CannotRun(f"no merge base with '{ref}'; {_DEEPEN if shallow else 'check its name, or git fetch it'}")
    diff = ("-c", "diff.relative=false", "diff", "--name-only", "--no-renames", "--ignore-submodules=none", "-z")
    # Under a hook's GIT_LITERAL_PATHSPECS, :/ would name no file.
    untracked = ("--no-literal-pathspecs", "ls-files", "-oz", "--exclude-standard", "--full-name", "--", ":/")
    listed = answer(*diff, base, "--") + answer(*untracked)
    relative = {posixpath.relpath(b"/" + name, b"/" + prefix) for name in listed.split(b"\0") if name}
    root = os.fsencode(project) + b"/"
    paths = sorted(path + b"/" * os.path.isdir(root + path) for path in relative if path not in ignore)

    def widens(path: bytes) -> bool:
        folder, name = posixpath.split(path)
        # Outside the project, only the build files of the folders above it are its own.
        near = not path.startswith(b"../") or set(folder.split(b"/")) == {b".."}
        is_build_file = near and re.fullmatch("|".join(plan.build_files), shown(name), re.DOTALL)
        return bool(is_build_file) or covers(plan.shared, path)

    everything_by = next((os.fsdecode(p) for p in paths if shown(posixpath.basename(p)) in plan.rule_files), None)
    widened_by = everything_by or next((os.fsdecode(path) for path in paths if widens(path)), None)
    return Changes(tuple(map(os.fsdecode, paths)), widened_by, everything_by, base)


def out_of_scope(check: Check, changes: Changes) -> bool:
    """Whether `when` leaves the check out."""
    if changes.widened_by or not check.when:
        return False
    return not any(covers(check.when, os.fsencode(path)) for path in changes.paths)


def is_changed(path: bytes, changed: Collection[bytes]) -> bool:
    path = posixpath.normpath(path) if b"/../" in path else path
    return path in changed or any(path[: slash.end()] in changed for slash in re.finditer(b"/", path))
