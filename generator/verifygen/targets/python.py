"""verify.py: the checks and their compiled forms as literals, and then the runtime."""

from __future__ import annotations

from typing import Any

from verifygen import __version__
from verifygen.runtime.model import Check, Glob, Pattern
from verifygen.targets.base import Export, OutputFile, header, origin, render
from verifygen.targets.python_runtime import joined_imports, joined_modules
from verifygen.targets.quoting import python_literal
from verifygen.targets.typed import typed_fields

_WIDTH = 120
_LONGEST_KEY = len('"output_present": ')
_TYPED_SETTINGS = ("name", "timeout", "baseline", "mask", "shared")


def files(export: Export) -> list[OutputFile]:
    path = f"{export.stem}.py"
    plan = export.plan._replace(rule_files=(*export.plan.rule_files, path))
    settings = _without_defaults(plan)
    del settings["checks"]
    text = render(
        "python/verify.py.j2",
        header=header(export, "python", path),
        version=__version__,
        settings=_literal({name: _as_typed(settings[name]) for name in _TYPED_SETTINGS if name in settings}, 0),
        checks=_literal(list(map(_typed_check, plan.checks)), 0),
        compiled_settings=_literal(
            {n: v for n, v in settings.items() if n not in _TYPED_SETTINGS or _is_compiled(v)}, 1
        ),
        compiled_checks=_literal(list(map(_compiled_check, plan.checks)), 1),
        origin=_literal(origin(export, "python", path), 1),
        imports=joined_imports(),
        modules=joined_modules(),
    )
    return [OutputFile(path, text.encode(), executable=True)]


def _typed_check(check: Check) -> dict[str, Any]:
    return {"id": check.id, "type": check.type} | {name: _as_typed(v) for name, v in typed_fields(check).items()}


def _compiled_check(check: Check) -> dict[str, Any]:
    inferred = {"kind": check.kind, "kind_inferred": True} if check.kind_inferred else {}
    return {"id": check.id, **inferred} | {name: v for name, v in typed_fields(check).items() if _is_compiled(v)}


def _is_compiled(value: Any) -> bool:
    return isinstance(value, tuple) and any(isinstance(item, Glob | Pattern) for item in value)


def _as_typed(value: Any) -> Any:
    if isinstance(value, Glob | Pattern):
        return value.text
    return list(map(_as_typed, value)) if isinstance(value, tuple) else value


def _without_defaults(record: Any) -> dict[str, Any]:
    defaults = record._field_defaults
    return {name: value for name, value in record._asdict().items() if name not in defaults or value != defaults[name]}


def _literal(value: Any, depth: int) -> str:
    """On one line if it fits, but a check's fields each get their own."""
    if isinstance(value, str) and "\n" in value.rstrip("\n"):
        return _over_lines("(", [python_literal(line) for line in value.splitlines(keepends=True)], ")", depth, "")
    if isinstance(value, str | bytes):
        return python_literal(value)
    if isinstance(value, dict):
        return _over_lines("{", [f'"{name}": {_literal(v, depth + 1)}' for name, v in value.items()], "}", depth)
    if not isinstance(value, tuple | list):
        return repr(value)
    if hasattr(value, "_fields"):
        opening, closing = f"{type(value).__name__}(", ")"
        items = [f"{name}={_literal(v, depth + 1)}" for name, v in _without_defaults(value).items()]
    else:
        opening, closing = ("[", "]") if isinstance(value, list) else ("(", ")")
        items = [_literal(item, depth + 1) for item in value]
    line = opening + ", ".join(items) + ("," if opening == "(" and len(items) == 1 else "") + closing
    fits = "\n" not in line and 4 * depth + _LONGEST_KEY + len(line) <= _WIDTH
    return line if fits else _over_lines(opening, items, closing, depth)


def _over_lines(opening: str, items: list[str], closing: str, depth: int, after_each: str = ",") -> str:
    indent = "    " * depth
    return opening + "\n" + "".join(f"{indent}    {item}{after_each}\n" for item in items) + indent + closing
