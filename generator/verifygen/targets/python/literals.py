"""Values as Python source, laid out for a reader."""

from __future__ import annotations

from typing import Any

from verifygen.runtime.model import Pattern
from verifygen.targets.quoting import python_bytes_literal, python_literal

_WIDTH = 120
_LONGEST_KEY = len('"output_present": ')


def without_defaults(record: Any) -> dict[str, Any]:
    defaults = record._field_defaults
    return {name: value for name, value in record._asdict().items() if name not in defaults or value != defaults[name]}


def literal(value: Any, depth: int, pattern: str = "") -> str:
    """The value as source, on one line if it fits and is no dictionary. `pattern` is the source of any bytes in it."""
    if isinstance(value, str) and "\n" in value.rstrip("\n"):
        return _over_lines("(", [python_literal(line) for line in value.splitlines(keepends=True)], ")", depth, "")
    if isinstance(value, str):
        return python_literal(value)
    if isinstance(value, bytes):
        return python_bytes_literal(value, pattern)
    if isinstance(value, Pattern):
        pattern = value.text
    if isinstance(value, dict):
        return _over_lines("{", [f'"{name}": {literal(v, depth + 1)}' for name, v in value.items()], "}", depth)
    if not isinstance(value, tuple | list):
        return repr(value)
    if hasattr(value, "_fields"):
        opening, closing = f"{type(value).__name__}(", ")"
        items = [f"{name}={literal(v, depth + 1, pattern)}" for name, v in without_defaults(value).items()]
    else:
        opening, closing = ("[", "]") if isinstance(value, list) else ("(", ")")
        items = [literal(item, depth + 1, pattern) for item in value]
    line = opening + ", ".join(items) + ("," if opening == "(" and len(items) == 1 else "") + closing
    fits = "\n" not in line and 4 * depth + _LONGEST_KEY + len(line) <= _WIDTH
    return line if fits else _over_lines(opening, items, closing, depth)


def _over_lines(opening: str, items: list[str], closing: str, depth: int, after_each: str = ",") -> str:
    indent = "    " * depth
    return opening + "\n" + "".join(f"{indent}    {item}{after_each}\n" for item in items) + indent + closing
