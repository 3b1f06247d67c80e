"""Files that git ignores today and did not at the base. Checks under `files: git` do not see them, but commands do."""

from __future__ import annotations

import os
import posixpath
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from verifygen.gate.base.checks import faults_of
from verifygen.gate.base.commit import BaseCommit
from verifygen.gate.base.harness import Harness
from verifygen.gate.base.rules import Rules
from verifygen.gate.runs import run_under
from verifygen.project.files import is_cache, walk_files
from verifygen.project.matching import is_covered, literal_glob, subtrees
from verifygen.project.outputs import has_output_name
from verifygen.reports.rows import Row
from verifygen.runtime.files.git import call_git
from verifygen.runtime.model import Options


def search_hidden_files(rules: Rules, base: BaseCommit, differences: Mapping[str, str], options: Options) -> list[Row]:
    """What the base's checks forbid in them."""
    forbidding = [
        check
        for check in rules.plan.checks
        if check.required and check.files == "git" and check.type in ("pattern_absent", "files_absent")
    ]
    ignored = base.ignored_now() if forbidding else []
    rules_changed = any(posixpath.basename(path) == ".gitignore" for path in differences)
    protected = subtrees(rules.spec.protect)
    candidates = (
        path for path in ignored if is_covered(path.rstrip("/"), protected) or _may_be_code(path, rules_changed)
    )
    suspects = [path for path in candidates if not is_cache(base.project, path)]
    hidden = set(suspects) - _ignored_at(base, suspects)
    if not hidden:
        return []
    others = tuple(literal_glob(path) for path in ignored if path not in hidden)
    checks = [check._replace(files="all", exclude=check.exclude + others, paths=()) for check in forbidding]
    faults = faults_of(run_under(rules, checks, options))

    globs = [literal_glob(path) for path in hidden]
    return [row for row in faults if any(is_covered(finding["path"], globs) for finding in row.findings)]


def hidden_harness(harness: Harness, base: BaseCommit) -> Iterator[str]:
    """Those that belong to the harness. They count as added, or ignoring a conftest.py would keep it in the trial."""
    ignored = [path for path in base.ignored_now() if not is_cache(base.project, path)] if harness else []
    suspects = [path for path in ignored if path.endswith("/") or harness.covers(path)]
    for path in sorted(set(suspects) - _ignored_at(base, suspects)):
        place = base.project / path
        if not (place / ".git").exists():  # A worktree or another repository is no part of the project.
            files = [path + inner for inner in walk_files(place).paths] if path.endswith("/") else [path]
            # Tools put a .gitignore in their own folders.
            yield from (file for file in files if harness.covers(file) and posixpath.basename(file) != ".gitignore")


def _may_be_code(path: str, rules_changed: bool) -> bool:
    """People ignore their own settings, secrets and scratch folders, often by rules that are not in the repository."""
    is_dotted = any(name.startswith(".") for name in path.split("/"))
    is_own_folder = path.endswith("/") and not rules_changed
    return not (is_dotted or is_own_folder or has_output_name(path))


def _ignored_at(base: BaseCommit, paths: Sequence[str]) -> set[str]:
    """git is asked in an empty repository that holds the base's .gitignore files."""
    if not paths:
        return set()
    by_name = {base.to_top(path) + "/" * path.endswith("/"): path for path in paths}
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    with tempfile.TemporaryDirectory() as scratch:
        call_git(scratch, "init", "--quiet", "--template=", environment=environment)
        for path in base.ignore_files():
            copy = Path(scratch, base.to_top(path))
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(base.read(path) or b"")
        question = ["-c", "core.excludesFile=", "check-ignore", "--no-index", "--stdin", "-z"]
        names = b"".join(os.fsencode(f"./{name}\0") for name in by_name)
        answer = call_git(scratch, *question, given=names, environment=environment)
    return {by_name[name.removeprefix("./")] for name in os.fsdecode(answer.output).split("\0")[:-1]}
