"""A plan as the `check` and `with` lines in the first two sections of verify.sh.

A check's rows follow from the types of its fields, so a new field needs nothing here.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from verifygen.runtime.model import Check, Glob, Origin, Pattern, Plan
from verifygen.runtime.reports.table import char_width
from verifygen.targets.quoting import bytes_cell, hex_literal, sh_row, sh_rows, sh_word, text_cell
from verifygen.targets.sh.matching import compiled_rows
from verifygen.targets.typed import derived_fields, typed_fields

# A row holds one of them, so its key is in the singular.
_ROW_KEYS = {"globs": "glob", "patterns": "pattern", "hints": "hint"}


def settings(plan: Plan) -> str:
    given = {"spec": plan.name, "timeout": plan.timeout, "baseline": plan.baseline, "mask": plan.mask}
    fields = {**given, "shared": _shared(plan)}
    return _block("", (row for key, value in fields.items() if value for row in _field_rows(key, value)))


def check_as_typed(check: Check) -> str:
    rows = (row for key, value in _fields(check) for row in _field_rows(key, value))
    return _block(f"check {sh_word(text_cell(check.id))} {check.type}", rows)


def compiled_settings(plan: Plan, origins: Iterable[Origin]) -> str:
    rows = [sh_row("digest", hex_literal(plan.digest))]
    for number, (*origin, included) in enumerate(origins, 1):
        rows.append(sh_row("origin", *map(text_cell, origin)))
        rows += [sh_row("included", *map(text_cell, file), str(number)) for file in included]
    if list(plan.order) != sorted(plan.order):
        rows += sh_rows("order", (str(index + 1) for index in plan.order))
    rows += [sh_row("exclusive", " ".join(str(index + 1) for index in group)) for group in plan.exclusive]
    rows += [sh_row("runtime_file", text_cell(plan.runtime_file))] if plan.runtime_file else []
    rows += sh_rows("rule_files", map(text_cell, plan.rule_files))
    in_tables = sorted({char for check in plan.checks for char in "".join([check.id, check.name, *check.tags])})
    for key, width in {"zero_width": 0, "double_width": 2}.items():
        rows += sh_rows(key, (text_cell(char) for char in in_tables if char_width(char) == width))
    if _can_be_widened(plan):
        rows += [sh_row("build_files", regex) for regex in plan.build_files]
    rows += [row for glob in _shared(plan) for row in _from("shared", glob, [_routes(glob)])]
    return _block("", rows)


def compiled_check(check: Check) -> str:
    rows = [row for key, value in derived_fields(check).items() for row in _field_rows(key, value)]
    for key, value in _fields(check):
        for item in value if isinstance(value, tuple) else ():
            if isinstance(item, Glob):
                rows += _from(key, item, [_routes(item)])
            elif isinstance(item, Pattern):
                rows += _from(key, item, compiled_rows(key, item, check))
    return _block(f"compiled {sh_word(text_cell(check.id))}", rows)


def _can_be_widened(plan: Plan) -> bool:
    """In verify.sh, only `when` minds whether a --changed run is widened."""
    return any(check.when for check in plan.checks)


def _shared(plan: Plan) -> tuple[Glob, ...]:
    return plan.shared if _can_be_widened(plan) else ()


def _fields(check: Check) -> Iterator[tuple[str, Any]]:
    for name, value in typed_fields(check).items():
        yield ("optional", True) if name == "required" else (_ROW_KEYS.get(name, name), value)


def _field_rows(key: str, value: Any) -> Iterator[str]:
    if value is True:
        yield sh_row(key)
    elif not isinstance(value, tuple):
        yield sh_row(key, text_cell(value) if isinstance(value, str) else repr(value).removesuffix(".0"))
    elif isinstance(value[0], str):
        yield from sh_rows(key, map(text_cell, value))
    elif isinstance(value[0], Glob | Pattern):
        yield from (sh_row(key, text_cell(item.text)) for item in value)
    else:
        yield from (sh_row(key, *map(text_cell, pair)) for pair in value)


def _routes(glob: Glob) -> str:
    steps = [step for route in glob.routes for step in ("|", *route)][1:]
    return sh_row("routes", *map(bytes_cell, steps))


def _from(key: str, source: Glob | Pattern, rows: Iterable[str]) -> list[str]:
    return [f"from {key} {sh_word(text_cell(source.text))}", *rows]


def _block(heading: str, rows: Iterable[str]) -> str:
    """Only the first line of a row is indented: the others are inside the user's text. shfmt allows one level."""
    lines = [heading, *rows] if heading else rows
    return "\n".join(f"\t{line}" for line in lines)
