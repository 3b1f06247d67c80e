"""The spec and the baseline as they stand at the base."""

from __future__ import annotations

import difflib
import os
import posixpath
import re
import tempfile
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from verifygen.errors import CannotRun
from verifygen.gate.base.commit import REMOVED, BaseCommit
from verifygen.gate.base.spec_files import read_at_base
from verifygen.plan.lower import lower
from verifygen.runtime.files.baseline import Sections, parse_baseline, read_baseline
from verifygen.runtime.model import Plan
from verifygen.spec import default_timeout
from verifygen.spec.loader import FILE_NAMES, find_spec_file, read_spec_file
from verifygen.spec.model import Spec

_SETTINGS_FILE = ".intake.yaml"
_LOOKS_LIKE_A_SPEC = rb"""(?m)(^|\{)\s*["']?checks["']?\s*:"""


class Rules(NamedTuple):
    spec: Spec
    plan: Plan
    baseline: Sections

    def files(self, project: Path) -> list[Path]:
        return [*(source.path for source in self.spec.sources), project / self.plan.baseline]


class UnreadableRules(Exception):
    """The base has a spec or a baseline that this version cannot use, so the work cannot be held to it."""


def places_of_spec(spec_path: Path) -> list[Path]:
    """Where the spec may be, in the order in which it is looked for."""
    if spec_path.name in FILE_NAMES:
        return [spec_path, *(spec_path.with_name(name) for name in FILE_NAMES)]
    in_folder = [spec_path / name for name in FILE_NAMES]
    return in_folder if spec_path.is_dir() else [spec_path] if spec_path.exists() else [spec_path, *in_folder]


def todays_rules(spec: Spec, plan: Plan, project: Path) -> Rules:
    baseline = read_baseline(str(project / plan.baseline), plan.baseline).sections if plan.baseline else {}
    return Rules(spec, plan, baseline)


def rules_at(base: BaseCommit, spec_path: Path) -> Rules | None:
    """None if the base has no such spec. One that lies outside the repository is the same for both."""
    paths = [base.path_of(place) for place in places_of_spec(spec_path)]
    if paths[0] is None:
        file = find_spec_file(spec_path)
        return _load(base, file) if file.is_file() else None
    for path in filter(None, paths):
        if base.read(path) is not None:
            return _load(base, base.project / path)
    return None


def rules_before_a_move(base: BaseCommit, spec: Spec, differences: Mapping[str, str]) -> Rules | None:
    """Those of the removed spec that is most like today's."""
    removed = dict(_removed_specs(base, differences))
    if not removed:
        return None
    today = spec.path.read_bytes().splitlines()
    path = max(removed, key=lambda path: difflib.SequenceMatcher(None, today, removed[path].splitlines()).ratio())
    return _load(base, base.project / path)


def _removed_specs(base: BaseCommit, differences: Mapping[str, str]) -> Iterator[tuple[str, bytes]]:
    for path, change in differences.items():
        text = base.read(path) if change == REMOVED and path.endswith((".yaml", ".yml")) else None
        if text and (posixpath.basename(path) in FILE_NAMES or re.search(_LOOKS_LIKE_A_SPEC, text)):
            yield path, text


def _load(base: BaseCommit, file: Path) -> Rules:
    try:
        spec = read_spec_file(file, partial(read_at_base, base)).valid_spec()
        return Rules(spec, lower(spec, _default_timeout(base)), _baseline(base, spec.baseline))
    except CannotRun as error:
        complaint = next((line for line in str(error).splitlines() if "error:" in line), str(error))
        raise UnreadableRules(complaint.removeprefix(f"{base.project}{os.sep}")) from None


def _default_timeout(base: BaseCommit) -> float | None:
    path = base.path_of(Path(_SETTINGS_FILE))
    if path is None:
        return default_timeout(Path())
    with tempfile.TemporaryDirectory() as scratch:
        if (text := base.read(path)) is not None:
            Path(scratch, _SETTINGS_FILE).write_bytes(text)
        return default_timeout(Path(scratch))


def _baseline(base: BaseCommit, name: str) -> Sections:
    if name and not base.holds(name):
        return read_baseline(str(base.project / name), name).sections
    return parse_baseline((name and base.read(name)) or b"", name)
