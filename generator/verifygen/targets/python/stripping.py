"""Python source without its comments, docstrings, type annotations and abstract methods. The rest keeps its layout.

This edits the text, because `ast.unparse` gives different output in different versions of Python.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

# Strings are matched so that a # inside one is passed over. Before Python 3.12 an f-string cannot nest its own quotes.
_STRING_OR_COMMENT = re.compile(
    rb"""(?P<string>(?P<quote>"{3}|'{3}|"|')(?:[^\\"']++|\\.|["'])*?(?P=quote))|\n? *+#[^\n]*""", re.DOTALL
)
_WRAPPED_SIGNATURE = re.compile(r"(?m)^( *def \w+\()\n((?: +.*\n)+?) *\):$")
_WIDTH = 120


class _Edit(NamedTuple):
    start: int
    end: int
    replacement: bytes = b""


class Source:
    """A module's text and syntax tree. Positions count bytes, as those of `ast` do."""

    def __init__(self, text: bytes) -> None:
        self.tree = ast.parse(text)
        self._text = text
        self._line_starts = [0, *accumulate(map(len, text.splitlines(keepends=True)))]

    def stripped(self, statement: ast.stmt) -> str:
        """A top-level statement: `def f(a: int = 1) -> int:  # why` becomes `def f(a=1):`."""
        position, pieces = self._start_of_lines(statement), []
        for edit in sorted(self._edits(statement, is_field=False)):
            pieces += [self._text[position : edit.start], edit.replacement]
            position = edit.end
        pieces.append(self._text[position : self._end(statement)])
        return _WRAPPED_SIGNATURE.sub(_unwrapped, _STRING_OR_COMMENT.sub(rb"\g<string>", b"".join(pieces)).decode())

    def _edits(self, node: ast.AST, is_field: bool) -> Iterator[_Edit]:
        """`is_field`: the node stands directly in a class, where an annotation can declare a NamedTuple's field."""
        if isinstance(node, ast.FunctionDef):
            yield from self._signature_edits(node)
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield from self._body_edits(node)
        if isinstance(node, ast.AnnAssign) and node.value and not is_field:
            yield _Edit(self._end(node.target), self._text.index(b" =", self._end(node.annotation)))
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr) and not _is_abstract(child):
                yield from self._edits(child, is_field=isinstance(node, ast.ClassDef))

    def _body_edits(self, node: ast.FunctionDef | ast.ClassDef) -> Iterator[_Edit]:
        """Each dropped statement takes the blank lines after it along, or those before it if nothing else follows."""
        has_docstring = ast.get_docstring(node, clean=False) is not None
        kept = [each for each in node.body[has_docstring:] if not _is_abstract(each)]
        if not kept:
            first = node.body[0]
            yield _Edit(self._start_of_lines(first) + first.col_offset, self._end(node), b"pass")
            return
        for each, following in pairwise(node.body[: node.body.index(kept[-1]) + 1]):
            if each not in kept:
                yield _Edit(self._start_of_lines(each), self._start_of_lines(following))
        yield _Edit(self._end(kept[-1]), self._end(node))

    def _signature_edits(self, function: ast.FunctionDef) -> Iterator[_Edit]:
        for parameter in ast.iter_child_nodes(function.args):
            if isinstance(parameter, ast.arg) and parameter.annotation:
                start, end = self._start(parameter) + len(parameter.arg), self._end(parameter)
                yield _Edit(start, end + 3, b"=") if self._text.startswith(b" = ", end) else _Edit(start, end)
        if function.returns:
            arrow = self._text.rindex(b" ->", 0, self._start(function.returns))
            yield _Edit(arrow, self._text.index(b":", self._end(function.returns)))

    def _start_of_lines(self, statement: ast.stmt) -> int:
        """The start of its first line, which may be a decorator's."""
        first: ast.stmt | ast.expr = [*getattr(statement, "decorator_list", ()), statement][0]
        return self._line_starts[first.lineno - 1]

    def _start(self, node: ast.stmt | ast.expr | ast.arg) -> int:
        return self._line_starts[node.lineno - 1] + node.col_offset

    def _end(self, node: ast.stmt | ast.expr | ast.arg) -> int:
        assert node.end_lineno and node.end_col_offset is not None
        return self._line_starts[node.end_lineno - 1] + node.end_col_offset


def _is_abstract(node: ast.AST) -> bool:
    return isinstance(node, ast.FunctionDef) and "abc.abstractmethod" in map(ast.unparse, node.decorator_list)


def _unwrapped(signature: re.Match[str]) -> str:
    """Without their annotations, most parameter lists fit on one line."""
    line = signature[1] + " ".join(map(str.strip, signature[2].splitlines())).removesuffix(",") + "):"
    return line if len(line) <= _WIDTH else signature[0]
