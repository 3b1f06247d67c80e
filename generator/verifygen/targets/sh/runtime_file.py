"""The runtime in a file of its own, where the spec's `runtime` puts it."""

from __future__ import annotations

import os
from pathlib import Path
from typing import NoReturn

from verifygen.errors import CannotRun
from verifygen.plan.features import ALL_FEATURES
from verifygen.runtime.host import relative_path
from verifygen.spec.diagnostics import quoted
from verifygen.summaries.table import all_rules
from verifygen.targets.base import Export, OutputFile, licence_notice, render, runtime_header, shell_source
from verifygen.targets.ownership import is_generated, is_runtime
from verifygen.targets.sh import summaries
from verifygen.targets.sh.linker import link


def runtime_file(export: Export, script_path: str) -> OutputFile:
    """It has every part and every comment. Of the spec, only its `header` shows in it."""
    text = render(
        "sh/runtime_file.sh.j2",
        header=runtime_header(export),
        notice=licence_notice(),
        guide=shell_source("sh/guide.txt"),
        **link(ALL_FEATURES, summaries.tables(all_rules()), keeps_comments=True)._asdict(),
    )
    return OutputFile(_place(export, export.folder / script_path), text.encode())


def _place(export: Export, script: Path) -> str:
    """An export writes through a link to a generated verify.sh, which looks for its runtime from where it really is."""
    runtime = export.spec.runtime
    if script.is_symlink() and is_generated(script):
        folder = relative_path(str(script.resolve().parent), os.path.realpath(export.folder))
        runtime = Path(folder, runtime).as_posix()
    real_path = Path(os.path.realpath(export.folder / runtime))
    if _is_a_verifiers_place(export, real_path):
        _refuse(export, "is the place of a verifier")
    if _leaves_the_repository(export, real_path):
        _refuse(export, "is outside the repository, so a clone would lack it")
    return runtime


def _refuse(export: Export, problem: str) -> NoReturn:
    raise CannotRun(f"runtime: {quoted(export.spec.runtime)} {problem}; try .verify/runtime.sh")


def _leaves_the_repository(export: Export, path: Path) -> bool:
    """A submodule counts as a repository of its own. Outside any, there is no limit to go by."""
    folder = Path(os.path.realpath(export.folder))
    root = next((each for each in (folder, *folder.parents) if os.path.lexists(each / ".git")), None)
    return root is not None and not path.is_relative_to(root)


def _is_a_verifiers_place(export: Export, path: Path) -> bool:
    """Whether a verifier is at this path, or an export could write one there."""
    names = [f"{export.stem}{ending}" for ending in (".sh", ".py", ".mk", ".gitlab-ci.yml")]
    names.append(f".github/workflows/{export.stem}.yml")
    is_reserved = any(path.is_relative_to(os.path.realpath(export.folder / name)) for name in names)
    return is_reserved or (is_generated(path) and not is_runtime(path))
