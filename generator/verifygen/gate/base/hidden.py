"""Files that git ignores today and did not at the base. Checks under `files: git` do not see them, but commands do."""

from __future__ import annotations

import os
import posixpath
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from verifygen.gate.base.checks import Answers, run_under
from verifygen.gate.base.commit import BaseCommit
from verifygen.gate.base.rules import Rules
from verifygen.project.files import is_cache
from verifygen.project.matching import is_covered, literal_glob, subtrees
from verifygen.project.outputs import has_output_name
from verifygen.runtime.files.git import call_git
from verifygen.runtime.model import Options


def search_hidden_files(rules: Rules, base: BaseCommit, differences: Mapping[str, str], options: Options) -> Answers:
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
        return Answers([])
    others = tuple(literal_glob(path) for path in ignored if path not in hidden)
    checks = [check._replace(files="all", exclude=check.exclude + others, paths=()) for check in forbidding]
    answers = run_under(rules, checks, options)

    globs = [literal_glob(path) for path in hidden]
    faults = [row for row in answers.faults if any(is_covered(finding["path"], globs) for finding in row.findings)]
    return answers._replace(faults=faults)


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
