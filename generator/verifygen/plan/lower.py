"""Spec to plan."""

from __future__ import annotations

import os
import posixpath
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from verifygen.command_lines.kinds import infer_kind
from verifygen.command_lines.placeholders import with_files_marked
from verifygen.command_lines.strict import strict_script
from verifygen.globs import Role, compile_glob
from verifygen.plan.digest import spec_digest
from verifygen.plan.exclusion import exclusive_groups
from verifygen.plan.patterns import plan_pattern
from verifygen.runtime.check_types import CHECK_TYPES
from verifygen.runtime.host import relative_path
from verifygen.runtime.model import Check, Glob, Plan
from verifygen.runtime.reports.actions import as_plain_log, in_actions
from verifygen.runtime.text import shown
from verifygen.spec import default_timeout as configured_timeout
from verifygen.spec import load_spec
from verifygen.spec.fields import Field, Shape
from verifygen.spec.model import CHECK, TOP, CheckSpec, Spec
from verifygen.summaries.choosing import rules_for, with_summaries

DEFAULT_TIMEOUT = 120.0

# For whole file names, in the syntax that awk and re share.
BUILD_FILES = (
    r"pyproject\.toml|setup\.(py|cfg)|(tox|pytest|mypy)\.ini|(conftest|noxfile)\.py|Pipfile|MANIFEST\.in",
    r"(requirements|constraints).*\.(txt|in)|environment\.ya?ml|\.?ruff\.toml|\.(flake8|pylintrc|coveragerc)",
    r"(package|npm-shrinkwrap|deno|composer|[tj]sconfig.*)\.jsonc?|pnpm-workspace\.yaml|.*\.config\.[cm]?[jt]s",
    r"\.(npm|nvm|babel|eslint|mocha)rc.*|.*\.lock(b|file)?|.*-lock\.(json|yaml)|\..*-versions?",
    r"go\.(mod|sum|work)|Cargo\.toml|rust-toolchain.*|build\.rs|Gemfile|Rakefile|.*\.gemspec|phpunit\.xml.*",
    r"pom\.xml|.*\.gradle(\.kts)?|gradle.*\.properties|.*\.versions\.toml|.*\.(csproj|sln)|mix\.exs",
    r"(GNUm|M|m)akefile|.*\.(mk|cmake)|CMakeLists\.txt|meson\.build|configure\.ac|[Jj]ustfile",
    r"(Docker|Container)file.*|.*\.[Dd]ockerfile|(docker-)?compose.*\.ya?ml|\.intake\.yaml",
)
RULE_FILES = ("acceptance.yaml", "acceptance.yml", ".gitattributes", ".gitignore")

_RUNTIME_FIELDS = [field for field in CHECK.values() if field.attribute in Check._fields]


def load_plan(spec_path: Path) -> tuple[Spec, Plan]:
    """Read a spec as every command does, with its warnings on standard error."""
    spec = load_spec(spec_path)
    if warnings := "".join(f"{warning}\n" for warning in spec.warnings):
        sys.stderr.write(as_plain_log(warnings) if in_actions() else warnings)
    return spec, lower(spec, configured_timeout(Path()))


def lower(spec: Spec, default_timeout: float | None = None) -> Plan:
    checks = tuple(_check(check, spec) for check in spec.checks)
    return Plan(
        name=spec.name,
        digest=spec_digest(checks),
        timeout=spec.timeout or default_timeout or DEFAULT_TIMEOUT,
        checks=checks,
        order=_run_order(checks),
        shared=_globs(spec.shared, "subtrees"),
        build_files=BUILD_FILES,
        rule_files=tuple(dict.fromkeys([*RULE_FILES, *_file_names(spec)])),
        mask=tuple(dict.fromkeys(spec.mask)),
        baseline=spec.baseline,
        summary_rules=rules_for(checks),
        runtime_file=spec.runtime and posixpath.normpath(spec.runtime),
        exclusive=exclusive_groups(checks),
    )


def _check(check: CheckSpec, spec: Spec) -> Check:
    given = ((field, _value(field, check, spec)) for field in _RUNTIME_FIELDS)
    values = {field.attribute: _compiled(field, value, check) for field, value in given if value not in (None, ())}
    values.update(
        default_timeout=None if check.timeout else check.default_timeout,
        kind=check.kind or _inferred_kind(check),
        globs=_globs(check.glob, "entries" if CHECK_TYPES[check.type].matches_folders else "files"),
        hints=tuple((plan_pattern(text, check.case_sensitive).text, hint) for text, hint in check.hints),
        for_each=bool(check.for_each),
        exclude=_globs([*spec.exclude, *check.exclude], "subtrees") if check.glob else (),
    )
    if check.command and (script := _script(check.command, check)) != check.command:
        values["script"] = script
    return with_summaries(Check(**values))


def _script(command: str, check: CheckSpec) -> str:
    return strict_script(with_files_marked(command) if check.glob else command, cat_is_tee=bool(check.results))


def _inferred_kind(check: CheckSpec) -> str:
    if not check.command:
        return "manual" if check.type == "manual" else "custom"
    kind = infer_kind(check.command)
    return "test" if kind == "custom" and (check.results or check.min_tests) else kind


def _file_names(spec: Spec) -> Iterator[str]:
    """Of the spec's files, and of those that they are links to.

    Then, with a slash, of the folders on the way to an included file, as git shows only that a submodule has changed.
    """
    yield spec.path.name
    home = os.path.realpath(spec.path.parent)
    for path in filter(os.path.isfile, (spec.path, *spec.included_paths)):
        for way in (relative_path(str(path), str(spec.path.parent)), relative_path(os.path.realpath(path), home)):
            *folders, name = shown(os.fsencode(way)).split("/")
            yield from (name, *(f"{folder}/" for folder in folders if folder != ".."))


def _value(field: Field, check: CheckSpec, spec: Spec) -> Any:
    """The check's own value. Failing that, the top level's, if it declares the same field and the check uses it."""
    own = getattr(check, field.attribute)
    if own is not None or TOP.get(field.key) != field:
        return own
    return getattr(spec, field.attribute) if check.uses(field) else None


def _compiled(field: Field, value: Any, check: CheckSpec) -> Any:
    match field.shape:
        case Shape.PATTERNS:
            return tuple(plan_pattern(text, check.case_sensitive) for text in dict.fromkeys(value))
        case Shape.GLOBS:
            return _globs(value, "files" if field.key == "results" else "subtrees")
        case Shape.PATHS:
            return tuple(dict.fromkeys(value))
    return value


def _globs(texts: Iterable[str], role: Role) -> tuple[Glob, ...]:
    return tuple(compile_glob(text, role) for text in dict.fromkeys(texts))


def _run_order(checks: Sequence[Check]) -> tuple[int, ...]:
    """Spec order, except that what a check needs is pulled in front of it."""
    with_id: dict[str, list[int]] = {}
    for index, check in enumerate(checks):
        with_id.setdefault(check.id, []).append(index)
    order: list[int] = []
    seen: set[int] = set()
    pending = [(index, False) for index in reversed(range(len(checks)))]
    while pending:
        index, needs_placed = pending.pop()
        if needs_placed:
            order.append(index)
        elif index not in seen:
            seen.add(index)
            needed = sorted({other for name in checks[index].needs for other in with_id[name]} - seen, reverse=True)
            pending += [(index, True), *((other, False) for other in needed)]
    return tuple(order)
