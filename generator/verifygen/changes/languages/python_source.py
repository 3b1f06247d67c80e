"""The modules that one Python file names, and whether it may load others."""

from __future__ import annotations

import ast
import re
import warnings
from dataclasses import dataclass, field
from typing import Any

from verifygen.changes.languages.base import COMPUTED_IMPORT, STARTS_PROGRAMS, UNPARSABLE

_IMPORTERS = frozenset({"import_module", "__import__", "importorskip", "import_string", "run_module"})
_LOADERS = frozenset(
    {"spec_from_file_location", "SourceFileLoader", "run_path", "iter_modules", "walk_packages", "entry_points"}
)
_DOTTED_NAME = re.compile(r"(?:\w+(?:\.\w+)+|\w+(?=:))(?::[\w.]+)?")
_DOCTEST_IMPORT = re.compile(r"^[ \t]*(?:>>>|\.\.\.)[ \t]+(?:from|import)[ \t]+(\w[\w.]*)(.*)", re.MULTILINE)

# Modules, calls and fixtures by which a test reaches code that it does not import.
_INDIRECT = {
    **dict.fromkeys(("subprocess", "pexpect", "sh", "plumbum", "scripttest", "testcontainers"), STARTS_PROGRAMS),
    **dict.fromkeys(("playwright", "selenium", "pytester", "testdir", "script_runner"), STARTS_PROGRAMS),
    **dict.fromkeys(("system", "popen", "create_subprocess_exec", "create_subprocess_shell"), STARTS_PROGRAMS),
    **dict.fromkeys(("doctest", "runpy", "exec"), COMPUTED_IMPORT),
    **dict.fromkeys(("django", "rest_framework", "django_db"), "uses Django, which loads code through its settings"),
}

_TELLING = {ast.Constant, ast.Attribute, ast.arg, ast.Call, ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign}
_INNER_FIELDS = {
    kind: tuple(name for name in kind._fields if name not in ("ctx", "op", "ops", "type_comment"))
    for kind in vars(ast).values()
    if isinstance(kind, type) and issubclass(kind, ast.AST) and kind not in (ast.Name, ast.Constant)
}


@dataclass
class Source:
    """Module names keep their leading dots, and may end in an attribute: `..models.User`."""

    imported: set[str] = field(default_factory=set)
    families: set[str] = field(default_factory=set)  # packages of which any module may be imported
    named: set[str] = field(default_factory=set)  # in strings, as in mock.patch("shop.cart.total")
    exported: set[str] = field(default_factory=set)  # in __all__
    texts: set[str] = field(default_factory=set)
    doubt: str | None = None


def read_source(code: bytes, *, is_test_code: bool) -> Source:
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Source(doubt=UNPARSABLE)
    source = Source()
    for node in _telling_nodes(module):
        word = _read_node(node, source)
        if is_test_code and word in _INDIRECT:
            source.doubt = _INDIRECT[word]
    if is_test_code:
        for text in source.texts:
            for name, rest in _DOCTEST_IMPORT.findall(text):
                source.imported.update([name], (f"{name}.{word}" for word in re.findall(r"\w+", rest)))
        for name in sorted(source.imported):
            source.doubt = source.doubt or _INDIRECT.get(name.partition(".")[0])
    source.named = {text.partition(":")[0] for text in source.texts if _DOTTED_NAME.fullmatch(text)}
    return source


def _telling_nodes(module: ast.Module) -> list[ast.AST]:
    """Those that `_read_node` has a case for. With ast.walk, this takes longer than the parsing."""
    nodes: list[Any] = [module]
    for node in nodes:
        for name in _INNER_FIELDS.get(type(node), ()):
            inner = getattr(node, name)
            if type(inner) is list:
                nodes += inner
            else:
                nodes.append(inner)
    return [node for node in nodes if type(node) in _TELLING]


def _read_node(node: ast.AST, source: Source) -> str:
    """Record what the node names. Returns the function that it calls or the fixture that it takes, if any."""
    match node:
        case ast.Constant(value=str(text)):
            source.texts.add(text)
        case ast.Attribute(value=ast.Name(id="sys"), attr="executable"):
            source.doubt = STARTS_PROGRAMS
        case ast.Attribute(attr="django_db" as name) | ast.arg(arg="pytester" | "testdir" | "script_runner" as name):
            return name
        case ast.Call(func=ast.Attribute(value=ast.Name(id="platform"))):
            pass  # platform.system() starts nothing
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            if name in _IMPORTERS:
                _read_dynamic_import(node, source)
            elif name in _LOADERS:
                source.doubt = COMPUTED_IMPORT
            return name
        case ast.Import(names=aliases):
            source.imported.update(alias.name for alias in aliases)
        case ast.ImportFrom(module=module, names=aliases, level=level):
            package = "." * level + (f"{module}." if module else "")
            source.imported.update(package + alias.name for alias in aliases)
            if any(alias.asname and alias.name in _IMPORTERS | _LOADERS for alias in aliases):
                source.doubt = COMPUTED_IMPORT
        case (
            ast.Assign(targets=[ast.Name(id="pytest_plugins" | "__all__" as name)], value=ast.expr() as value)
            | ast.AnnAssign(target=ast.Name(id="pytest_plugins" | "__all__" as name), value=ast.expr() as value)
        ):
            (source.exported if name == "__all__" else source.imported).update(_constants(value))
    return ""


def _constants(node: ast.expr) -> list[str]:
    return [item.value for item in ast.walk(node) if isinstance(item, ast.Constant) and isinstance(item.value, str)]


def _read_dynamic_import(call: ast.Call, source: Source) -> None:
    match call.args:
        case [ast.Constant(value=str(name))] | [ast.Constant(value=str(name)), ast.Name(id="__package__")]:
            source.imported.add(name.replace(":", "."))
        case [ast.Constant(value=str(name)), ast.Constant(value=str(package))] if name.count(".") == 1:
            source.imported.add(package + name if name[0] == "." else name)
        case [ast.JoinedStr(values=[ast.Constant(value=str(start)), *_])] if _starts_in_package(start):
            source.families.add(start.rpartition(".")[0])
        case [ast.BinOp(left=ast.Constant(value=str(start)))] if _starts_in_package(start):
            source.families.add(start.partition("%")[0].rpartition(".")[0])
        case _:
            source.doubt = COMPUTED_IMPORT


def _starts_in_package(text: str) -> bool:
    return re.fullmatch(r"(\w+\.)+\w*(%s)?", text) is not None
