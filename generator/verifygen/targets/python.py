"""verify.py: the plan as a literal, and the Python runtime's modules in one file."""

from __future__ import annotations

import ast
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any, NamedTuple

from verifygen.targets.base import Export, OutputFile, header, render
from verifygen.targets.quoting import python_literal

_RUNTIME = Path(__file__).parent.parent / "runtime"
_WIDTH = 120
_TEMPLATE_IMPORTS = {("os", ""), ("sys", "")}


class _Module(NamedTuple):
    siblings: list[str]
    imports: list[tuple[str, str]]  # a standard module, and the name taken from it if any
    text: str


def files(export: Export) -> list[OutputFile]:
    path = f"{export.stem}.py"
    modules = _runtime()
    text = render(
        "python/verify.py.j2",
        header=header(export, "python", path),
        file_name=path,
        plan=_literal(export.plan._replace(rule_files=(*export.plan.rule_files, path)), 1),
        imports=_import_lines({name for module in modules.values() for name in module.imports} - _TEMPLATE_IMPORTS),
        modules=[(_file_of(name), module.text) for name, module in modules.items()],
    )
    return [OutputFile(path, text.encode(), executable=True)]


@cache
def _runtime() -> dict[str, _Module]:
    """Each module after those that it imports."""
    modules: dict[str, _Module] = {}
    pending = ["verifygen.runtime.main"]
    while pending:
        if (name := pending.pop()) not in modules:
            modules[name] = _read_module(name)
            pending += modules[name].siblings
    order = TopologicalSorter({name: module.siblings for name, module in modules.items()}).static_order()
    return {name: modules[name] for name in order}


def _file_of(module: str) -> str:
    return module.removeprefix("verifygen.runtime.").replace(".", "/") + ".py"


def _read_module(name: str) -> _Module:
    text = (_RUNTIME / _file_of(name)).read_text(encoding="utf-8")
    tree = ast.parse(text)
    siblings: list[str] = []
    imports: list[tuple[str, str]] = []
    opening = tree.body[0]
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("verifygen.runtime."):
            siblings.append(node.module or "")
        elif isinstance(node, ast.ImportFrom):
            imports += [(node.module or "", alias.name) for alias in node.names]
        elif isinstance(node, ast.Import):
            imports += [(alias.name, "") for alias in node.names]
        else:
            continue
        opening = node
    summary = "".join(f"# {line}".rstrip() + "\n" for line in (ast.get_docstring(tree) or "").splitlines())
    return _Module(siblings, imports, summary + "\n".join(text.split("\n")[opening.end_lineno :]).rstrip())


def _import_lines(imports: set[tuple[str, str]]) -> str:
    names: dict[str, list[str]] = {}
    for module, name in sorted(imports):
        names.setdefault(f"from {module} import " if name else f"import {module}", []).append(name)
    lines = [start + ", ".join(taken) for start, taken in names.items()]
    return "\n".join(sorted(lines, key=lambda line: line.startswith("from")))


def _literal(value: Any, depth: int) -> str:
    """On one line if it fits. Fields at their default are left out."""
    if isinstance(value, str) and depth == 2 and value.count("\n") > 1:
        return _bracketed("(", [python_literal(line) for line in value.splitlines(keepends=True)], depth, "")
    if isinstance(value, str | bytes):
        return python_literal(value)
    if not isinstance(value, tuple):
        return repr(value)
    if hasattr(value, "_fields"):
        record: Any = value
        given = {name: item for name, item in record._asdict().items() if item != record._field_defaults.get(name)}
        opening, items = f"{type(value).__name__}(", [f"{name}={_literal(v, depth + 1)}" for name, v in given.items()]
    else:
        opening, items = "(", [_literal(item, depth + 1) for item in value]
    line = opening + ", ".join(items) + ("," if opening == "(" and len(items) == 1 else "") + ")"
    fits = "\n" not in line and 4 * depth + len("output_present=") + len(line) <= _WIDTH
    return line if fits else _bracketed(opening, items, depth, ",")


def _bracketed(opening: str, items: list[str], depth: int, after_each: str) -> str:
    indent = "    " * depth
    return opening + "\n" + "".join(f"{indent}    {item}{after_each}\n" for item in items) + indent + ")"
