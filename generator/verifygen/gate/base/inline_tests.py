"""Tests that live in source files, where no glob can single them out: Rust's test modules, and doctests.

Each public function takes two versions of a file, and gives the first with the tests of the second.
"""

from __future__ import annotations

import ast
import doctest
import re
import warnings
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

_RUST_TEST = re.compile(
    rb"(?m)(?:^(?:///|#\[).*\n)*^#\[(?:cfg\((?:all\()?|(?:\w+::)*)test\b.*\]\s*(?:(?:///|#\[).*\s*)*"
    rb"(?:pub\S* )?(?P<name>[^(\[{;=]*)"
)
# What ends an item, brackets, and all that may hold one that does not count: comments, strings and characters.
_RUST_TOKEN = re.compile(
    rb"""(?s)\};?|[;{()\[\]]|//[^\n]*|/\*.*?\*/|\b[bc]?r(#*)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'"""
)
_RUST_DOC = re.compile(
    rb"(?m)(?P<module>(?:^[ \t]*//!.*\n)+)"
    rb"|(?P<text>(?:^[ \t]*///.*\n)+)(?:[ \t]*#\[.*\n)*[ \t]*(?:pub\S* )?(?P<item>[\w ]*)"
)
_FENCED_CODE = re.compile(rb"(?s)```.*?```")
_DEFINITIONS = (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


class _Doc(NamedTuple):
    """A docstring or a doc comment."""

    owner: object  # tells which one of the other version corresponds to it
    span: slice
    examples: frozenset[object]


def with_rust_tests_of(source: bytes, other: bytes) -> bytes:
    source = _with_examples_of(source, list(_rust_docs(source)), other, list(_rust_docs(other)))
    wanted = {name: _with_line_ends_of(source, other[span]) for name, span in _rust_tests(other)}
    for name, span in reversed(_rust_tests(source)):
        before, after = source[: span.start], source[span.stop :]
        if name in wanted:
            source = before + wanted.pop(name) + after
        else:  # With the blank lines beside it, or rustfmt would complain.
            source = before.rstrip() + after if before.strip() else after.lstrip()
    line_end = _with_line_ends_of(source, b"\n")
    return source + b"".join(line_end + test + line_end for test in wanted.values())


def with_doctests_of(source: bytes, other: bytes) -> bytes:
    try:
        return _with_examples_of(source, list(_docstrings(source)), other, list(_docstrings(other)))
    except (SyntaxError, ValueError, RecursionError):  # The project's Python may be newer than this one.
        return source


def _with_examples_of(source: bytes, docs: list[_Doc], other: bytes, other_docs: list[_Doc]) -> bytes:
    """A doc is replaced only if the file lacks one of the other's examples, so prose may change, and code may move."""
    present = frozenset().union(*(doc.examples for doc in docs))
    wanted = {doc.owner: other[doc.span] for doc in other_docs if not doc.examples <= present}
    for doc in sorted(docs, key=lambda doc: doc.span.start, reverse=True):
        if doc.owner in wanted:
            text = _with_line_ends_of(source, wanted[doc.owner])
            source = source[: doc.span.start] + text + source[doc.span.stop :]
    return source


def _with_line_ends_of(source: bytes, text: bytes) -> bytes:
    return re.sub(rb"\r?\n", b"\r\n" if b"\r\n" in source else b"\n", text)


def _rust_tests(source: bytes) -> list[tuple[object, slice]]:
    """The items at the top level that are compiled only for tests, each with what it is known by."""
    tests: list[tuple[object, slice]] = []
    names: list[bytes] = []
    position = 0
    while (opening := _RUST_TEST.search(source, position)) and (position := _end_of_item(source, opening.end())):
        names.append(opening["name"].strip())
        tests.append(((names[-1], names.count(names[-1])), slice(opening.start(), position)))
    return tests


def _end_of_item(source: bytes, start: int) -> int:
    """0 if it never ends, which the compiler will say."""
    depth = 0
    for token in _RUST_TOKEN.finditer(source, start):
        first = token[0][:1]
        depth += (first in b"{([") - (first in b"})]")
        if depth == 0 and first in b"};":
            return token.end()
    return 0


def _rust_docs(source: bytes) -> Iterator[_Doc]:
    """An item is known by its name, and by how many of that name come before."""
    seen: list[bytes] = []
    for match in _RUST_DOC.finditer(source):
        group, item = ("module", b"") if match["module"] else ("text", match["item"].strip())
        examples = frozenset(tuple(code.split()) for code in _FENCED_CODE.findall(match[group]))
        yield _Doc((item, seen.count(item)), slice(*match.span(group)), examples)
        seen.append(item)


def _docstrings(source: bytes) -> Iterator[_Doc]:
    line_starts = [0, *accumulate(map(len, source.splitlines(keepends=True)))]
    with warnings.catch_warnings(action="ignore"):
        pending: list[tuple[str, ast.Module | ast.stmt]] = [("", ast.parse(source))]
    for name, node in pending:
        assert isinstance(node, (ast.Module, *_DEFINITIONS))
        pending += [(f"{name}.{child.name}", child) for child in node.body if isinstance(child, _DEFINITIONS)]
        if (text := ast.get_docstring(node)) is not None:
            string = node.body[0]
            start = line_starts[string.lineno - 1] + string.col_offset
            end = line_starts[(string.end_lineno or 1) - 1] + (string.end_col_offset or 0)
            examples = doctest.DocTestParser().get_examples(text)
            yield _Doc(name, slice(start, end), frozenset((each.source, each.want) for each in examples))
