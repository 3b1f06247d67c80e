"""The list for the reviewer: what changed in the spec, the baseline, the test files and the build configuration."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import Any, TypedDict

from yaml import Node

from verifygen.changes.languages.base import is_test_code
from verifygen.evidence.model import CheckKey, check_keys
from verifygen.gate.base.known import dropped_tests, excused_findings
from verifygen.gate.base.rules import Rules
from verifygen.plan.lower import BUILD_FILES
from verifygen.reports.rows import some_of
from verifygen.runtime.files.baseline import Sections
from verifygen.runtime.text import counted
from verifygen.spec.fields import Field, Shape
from verifygen.spec.model import CHECK, TOP, CheckSpec, Spec

_TEST_FILE = r"^(test_|conftest\.py$)|[._-](tests?|spec|cy)\.\w+$|[a-z](Tests?|IT)\.\w+$|\.(snap|bats|feature|t)$"
_SETTINGS = (
    r"(^|/)\.(\w+ignore|gitattributes|gitmodules|gitlab-ci\.yml|pre-commit-config\.yaml|mcp\.json)$"
    r"|(^|/)(\.(github|circleci|claude)/|verify\.(sh|py)$)"
)


class Changes(TypedDict):
    spec: list[str]
    baseline: list[str]
    tests: list[str]
    build: list[str]
    harness: list[str]  # its files, which `tests` and `build` leave out
    renamed: list[str]  # tests that pass with the base's harness, and have no such name today


def list_changes(base: Rules | None, today: Rules, differences: Mapping[str, str]) -> Changes:
    changes = Changes(spec=[], baseline=[], tests=[], build=[], harness=[], renamed=[])
    if base:
        changes["spec"] += _spec_changes(base.spec, today.spec)
    changes["baseline"] += _baseline_changes(base.baseline if base else {}, today.baseline)
    for path, change in differences.items():
        if is_test_file(path):
            changes["tests"].append(f"{path} was {change}")
        elif re.fullmatch("|".join(BUILD_FILES), posixpath.basename(path)) or re.search(_SETTINGS, path):
            changes["build"].append(f"{path} was {change}")
    return changes


def is_test_file(path: str) -> bool:
    """By its name or its folder."""
    is_in_tests = is_test_code(path) and not path.startswith("specs/")
    return is_in_tests or bool(re.search(_TEST_FILE, posixpath.basename(path)))


def _spec_changes(old: Spec, new: Spec) -> Iterator[str]:
    yield from _field_changes(old, new, {key: field for key, field in TOP.items() if key not in ("name", "checks")})
    before, after = _by_key(old), _by_key(new)
    for key, check in before.items():
        if key in after:
            yield from (f"{check.id}: {change}" for change in _field_changes(check, after[key], CHECK))
        else:
            yield f"{check.id} was removed"
    for key, check in after.items():
        if key not in before:
            yield f"{check.id} was added" + (f", and runs {_shown(check.command)}" if check.command else "")
    if [key for key in before if key in after] != [key for key in after if key in before]:
        yield "the checks are in another order"


def _by_key(spec: Spec) -> dict[CheckKey, CheckSpec]:
    return dict(zip(check_keys(spec.checks), spec.checks, strict=True))


def _field_changes(old: object, new: object, fields: Mapping[str, Field]) -> Iterator[str]:
    for key, field in fields.items():
        was, now = getattr(old, field.attribute), getattr(new, field.attribute)
        if _plain(was) == _plain(now):
            continue
        if field.shape in (Shape.SECTION, Shape.ENVIRONMENT):  # a variable's value may be a secret
            yield f"{key} changed"
        elif isinstance(was, tuple):
            lost, gained = [item for item in was if item not in now], [item for item in now if item not in was]
            yield from (f"{key} {how} {_listed(items)}" for how, items in (("lost", lost), ("gained", gained)) if items)
        elif field.choices and isinstance(was, bool):
            yield f"{key} was {field.choices[was]}, and is {field.choices[now]}"
        else:
            yield f"{key} was {_shown(was)}, and is {_shown(now)}"


def _plain(value: Any) -> Any:
    """Settings for CI stay YAML nodes, which do not compare."""
    if isinstance(value, Node):
        return _plain(value.value)
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


def _listed(items: list[str]) -> str:
    return some_of([_shown(item) for item in items], 10)


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return f"{value:g}"
    return f"'{value}'" if value else "not set"


def _baseline_changes(old: Sections, new: Sections) -> Iterator[str]:
    for check_id in sorted({*old, *new}):
        was, now = old.get(check_id, {}), new.get(check_id, {})
        if findings := excused_findings(was, now):
            paths = list(dict.fromkeys(key.rpartition(" ")[0] or key for key in findings))
            yield f"{check_id}: {counted(findings.total(), 'more finding')} excused, in {some_of(paths, 10)}"
        if tests := dropped_tests(was, now):
            names = f": {some_of(list(filter(None, tests)), 10)}" if any(tests) else ""
            yield f"{check_id}: {counted(tests.total(), 'test')} no longer known{names}"
        if findings := excused_findings(now, was):
            yield f"{check_id}: {counted(findings.total(), 'finding')} no longer excused"
        if tests := dropped_tests(now, was):
            yield f"{check_id}: {counted(tests.total(), 'more test')} known"
