"""The third section of verify.py: the Python runtime's modules, joined into one."""

from __future__ import annotations

import ast
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path
from typing import NamedTuple

_RUNTIME = Path(__file__).parent.parent / "runtime"
_TEMPLATE_IMPORTS = {("atexit", ""), ("os", ""), ("sys", "")}


class _Module(NamedTuple):
    siblings: list[str]
    imports: list[tuple[str, str]]  # a standard module, and the name taken from it if any
    text: str


def joined_imports() -> str:
    return _import_lines({name for module in _runtime().values() for name in module.imports} - _TEMPLATE_IMPORTS)


def joined_modules() -> list[tuple[str, str]]:
    """The name and text of each."""
    return [(_file_of(name), module.text) for name, module in _runtime().items()]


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
