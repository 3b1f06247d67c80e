"""Pattern checks leave out a file whose opening comments say that it is a verifier. Work could paste those anywhere."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from verifygen.errors import CannotRun
from verifygen.gate.base.commit import BaseCommit
from verifygen.gate.base.rules import Rules
from verifygen.project.matching import is_covered
from verifygen.runtime.files.project import Project
from verifygen.runtime.files.verifiers import is_own_verifier
from verifygen.runtime.files.walk import read_opening
from verifygen.targets.base import DEFAULT_STEM
from verifygen.targets.exporting import load_export
from verifygen.targets.formats import files_for

_EXPORT_COMMAND = re.compile(rb"(?m)^#   \(?(.*verifygen export .*?)\)?\r?$")


def forged_verifiers(rules: Rules, today: Rules, base: BaseCommit, changed: Iterable[str]) -> list[str]:
    """Files that the base's pattern checks would read, but which now pass for verifiers that no export writes."""
    checks = [check for check in rules.plan.checks if check.required and check.patterns]
    folder = str(base.project)
    projects = [
        Project(folder, spec_name=each.plan.name, runtime_file=each.plan.runtime_file) for each in (rules, today)
    ]
    files = (path for path in changed if (base.project / path).is_file())
    left_out = [path for path in files if _is_left_out(path, read_opening(os.fsencode(base.project / path)), projects)]
    suspects = [
        path
        for path in left_out
        if any(is_covered(path, check.globs) and not is_covered(path, check.exclude) for check in checks)
        and not _is_left_out(path, base.read(path) or b"", projects[:1])
    ]
    exported = dict(file for path in left_out for file in _exported_with(base.project / path)) if suspects else {}
    contents = ((path, (base.project / path).read_bytes().replace(b"\r\n", b"\n")) for path in suspects)
    return [path for path, text in contents if exported.get((base.project / path).resolve()) != text]


def _is_left_out(path: str, text: bytes, projects: Sequence[Project]) -> bool:
    return any(is_own_verifier(os.fsencode(path), text, project) for project in projects)


def _exported_with(verifier: Path) -> Iterator[tuple[Path, bytes]]:
    """What the command in its opening comments would write. A runtime has none, and is written with its verify.sh."""
    command = _EXPORT_COMMAND.search(read_opening(os.fsencode(verifier)))
    try:
        words = shlex.split(os.fsdecode(command[1])) if command else []
        after = dict(pairwise(words))
        start = verifier.parent / after.get("cd", ".")
        spec, folder, stem = start / after["export"], start / after["-o"], after.get("--name", DEFAULT_STEM)
        export = load_export(spec, folder, stem, int(after.get("--shards", 1)), "--thin" in words)
        files = files_for(export, [after["-f"]])
    except (CannotRun, KeyError, ValueError, ImportError):
        return
    yield from (((folder / file.path).resolve(), file.content) for file in files)
