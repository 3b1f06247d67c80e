"""The third section of verify.py: the runtime's modules that a plan's features need, joined into one text.

The linker follows names from the entry point. It stops at the optional parts that the manifest leaves out, and drops
the definitions that it did not reach.
"""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from verifygen.targets.python.manifest import OPTIONAL_PARTS
from verifygen.targets.python.stripping import Source

_RUNTIME = Path(__file__).parents[2] / "runtime"
_PACKAGE = "verifygen.runtime."
_STUBS_MODULE = "not_linked.py"
_FIRST_MODULES = (_STUBS_MODULE, "main.py")
_IMPORTED_BY_TEMPLATE = {"atexit", "os", "sys"}


class LinkedRuntime(NamedTuple):
    imports: str
    modules: dict[str, str]  # the text of each, by its file's name, after those that it imports


class _Module:
    def __init__(self, name: str) -> None:
        self.name = name
        self.source = Source((_RUNTIME / name).read_bytes().replace(b"\r\n", b"\n"))
        self.docstring = ast.get_docstring(self.source.tree) or ""
        self.siblings: list[str] = []
        self.from_siblings: set[str] = set()
        self.from_library: dict[str, tuple[str, str]] = {}  # for each name, its module, and the name again after `from`
        self.definitions: list[_Definition] = []
        for node in self.source.tree.body[bool(self.docstring) :]:
            if isinstance(node, ast.ImportFrom) and (module := node.module or "").startswith(_PACKAGE):
                self.siblings.append(module.removeprefix(_PACKAGE).replace(".", "/") + ".py")
                self.from_siblings.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                self.from_library.update({alias.name: (module, alias.name) for alias in node.names})
            elif isinstance(node, ast.Import):
                self.from_library.update({alias.name.partition(".")[0]: (alias.name, "") for alias in node.names})
            else:
                self.definitions.append(_Definition(self, node))
        self.scope = self.from_siblings | {name for each in self.definitions for name in each.names}


class _Definition:
    """A top-level function, class or assignment."""

    def __init__(self, module: _Module, node: ast.stmt) -> None:
        self.module = module
        self._node = node
        self.is_code = isinstance(node, ast.FunctionDef | ast.ClassDef)
        is_record = isinstance(node, ast.ClassDef) and "NamedTuple" in map(ast.unparse, node.bases)
        self.can_be_stub = self.is_code and not is_record
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.AnnAssign(target=ast.Name(id=name)):
                self.names = {name}
            case ast.Assign(targets=[target]):
                self.names = _names_in(target)
            case _:
                raise AssertionError(f"{module.name}:{node.lineno}: only imports and definitions can be linked")

    @cached_property
    def text(self) -> str:
        return self.module.source.stripped(self._node)

    @cached_property
    def uses(self) -> set[str]:
        return _names_in(ast.parse(self.text))


def link(features: frozenset[str], callers: str) -> LinkedRuntime:
    """`callers` is the code of verify.py outside the runtime."""
    left_out = {part for part, users in OPTIONAL_PARTS.items() if features.isdisjoint(users.split())}
    linked, stubs = _reach({"not_linked", *_names_in(ast.parse(callers))}, left_out)
    texts = {module.name: _module_text(module, linked) for module in _modules()}
    if stubs:
        texts[_STUBS_MODULE] += "\n\n" + "".join(f'\n{name} = not_linked("{name}")' for name in sorted(stubs))
    return LinkedRuntime(_import_lines(linked), {name: text for name, text in texts.items() if text})


def _reach(roots: Iterable[str], left_out: set[str]) -> tuple[set[_Definition], set[str]]:
    """The definitions to link, and the names that need a stub. Constants and records are linked wherever they are."""
    by_name = _definitions()
    linked: set[_Definition] = set()
    stubs: set[str] = set()
    pending = [by_name[name] for name in roots if name in by_name]
    while pending:
        definition = pending.pop()
        if definition.can_be_stub and not left_out.isdisjoint({definition.module.name, *definition.names}):
            stubs |= definition.names
        elif definition not in linked:
            linked.add(definition)
            pending += (by_name[name] for name in definition.uses & definition.module.scope)
    return linked, stubs


@cache
def _definitions() -> dict[str, _Definition]:
    """By name. verify.py has one namespace, where a second definition would silently replace the first."""
    by_name: dict[str, _Definition] = {}
    for definition in (each for module in _modules() for each in module.definitions):
        for name in definition.names:
            if (first := by_name.setdefault(name, definition)) is not definition:
                raise AssertionError(f"both {first.module.name} and {definition.module.name} define {name}")
    return by_name


@cache
def _modules() -> list[_Module]:
    """The runtime's modules, each after those that it imports, in an order that is the same for every spec."""
    seen: set[str] = set()

    def visit(names: Iterable[str]) -> Iterator[_Module]:
        for name in names:
            if name not in seen:
                seen.add(name)
                module = _Module(name)
                yield from visit(module.siblings)
                yield module

    return list(visit(_FIRST_MODULES))


def _names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _module_text(module: _Module, linked: set[_Definition]) -> str:
    """The first paragraph of its docstring and what is used of it, or nothing."""
    text = ""
    for definition in module.definitions:
        if definition in linked and definition.is_code:
            text = f"{text.rstrip()}\n\n\n{definition.text}\n\n\n"
        elif definition in linked:
            text += f"{definition.text}\n"
    opening = "".join(f"# {line}\n" for line in module.docstring.partition("\n\n")[0].splitlines())
    return f"{opening}\n{text.strip()}" if text else ""


def _import_lines(linked: Iterable[_Definition]) -> str:
    imports = {
        each.module.from_library[name] for each in linked for name in each.uses & each.module.from_library.keys()
    }
    lines = [f"import {module}" for module, name in sorted(imports) if not name and module not in _IMPORTED_BY_TEMPLATE]
    for module in sorted({module for module, name in imports if name}):
        names = sorted(name for source, name in imports if source == module and name)
        lines.append(f"from {module} import {', '.join(names)}")
    return "\n".join(lines)
