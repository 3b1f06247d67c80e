"""Pattern text to IR, through Python's own parser. No other module touches that private API."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from re import _compiler, _parser  # type: ignore[attr-defined]
from typing import Any

from verifygen.regex import ir
from verifygen.regex.charset import EVERYTHING, NOTHING, CharSet
from verifygen.regex.unicode import any_case, category

MAX_DEPTH = 200
_TOO_DEEP = f"groups and repeats are nested more than {MAX_DEPTH} deep"
_NEWLINE = CharSet.of(b"\n")


class PatternError(ValueError):
    def __init__(self, message: str, offset: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.offset = offset


def validate(pattern: str) -> None:
    _syntax_tree(pattern)


def parse(pattern: str, case_sensitive: bool = False) -> ir.Node:
    tree, referenced = _syntax_tree(pattern)
    flags = tree.state.flags | (0 if case_sensitive else re.IGNORECASE)
    return _Lowering(referenced).sequence(tree, int(flags))


@lru_cache(maxsize=1024)
def _syntax_tree(pattern: str) -> tuple[Any, frozenset[int]]:
    """The parser's tree, and the numbers of the groups that are referred to."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = _parser.parse(_without_newer_escapes(pattern))
            nodes = list(_nodes(tree, 0))
            if any(name.startswith("ASSERT") for name, _ in nodes):
                _compiler.compile(tree)  # Only the compiler checks the width of a lookbehind.
    except re.error as error:
        is_newer = error.pos is not None and pattern.startswith(r"\z", error.pos)
        raise PatternError(r"bad escape \z" if is_newer else error.msg, error.pos) from None
    except (OverflowError, ValueError, RuntimeError) as error:
        raise PatternError(_TOO_DEEP if isinstance(error, RecursionError) else str(error)) from None
    if re.match(r"\(\?[a-z]*t", pattern):
        raise PatternError("unknown flag t", 0)  # Undocumented, and gone from Python 3.13.
    references = (value if name == "GROUPREF" else value[0] for name, value in nodes if name.startswith("GROUPREF"))
    return tree, frozenset(references)


def _without_newer_escapes(pattern: str) -> str:
    r"""Python 3.14 takes \z, which an older one that runs verify.py would not. All of them refuse \y."""
    return re.sub(r"(\\\\)|\\z", lambda match: match[1] or r"\y", pattern)


def _nodes(tree: Any, depth: int) -> Iterator[tuple[str, Any]]:
    if depth > MAX_DEPTH:
        raise ValueError(_TOO_DEEP)
    for op, value in tree:
        yield op.name, value
        parts = value[1] if op.name == "BRANCH" else value if isinstance(value, tuple) else [value]
        for part in parts:
            if isinstance(part, _parser.SubPattern):
                yield from _nodes(part, depth + 1)


def _class(members: list[tuple[Any, Any]], flags: int) -> CharSet:
    ascii_only = bool(flags & re.ASCII)
    spans = [(value, value + 1) for op, value in members if op.name == "LITERAL"]
    spans += [(value[0], value[1] + 1) for op, value in members if op.name == "RANGE"]
    chars = CharSet.merge(spans)
    if flags & re.IGNORECASE:
        chars = any_case(chars, ascii_only)
    for name in (value.name for op, value in members if op.name == "CATEGORY"):
        shorthand = category(name.rpartition("_")[2].lower(), ascii_only)
        chars |= ~shorthand if "_NOT_" in name else shorthand
    return ~chars if members[0][0].name == "NEGATE" else chars


def _position(name: str, flags: int) -> ir.Node:
    match name:
        case "AT_BEGINNING" if flags & re.MULTILINE:
            return ir.Anchor("line_start")
        case "AT_BEGINNING" | "AT_BEGINNING_STRING":
            return ir.Anchor("start")
        case "AT_END":
            return ir.Anchor("line_end" if flags & re.MULTILINE else "last_line_end")
        case "AT_END_STRING":
            return ir.Anchor("end")
    return ir.Boundary(category("word", bool(flags & re.ASCII)), negated=name == "AT_NON_BOUNDARY")


class _Lowering:
    def __init__(self, referenced: frozenset[int]) -> None:
        self.referenced = referenced

    def sequence(self, tree: Any, flags: int) -> ir.Node:
        return ir.sequence([self.node(op.name, value, flags) for op, value in tree or ()])

    def node(self, name: str, value: Any, flags: int) -> ir.Node:
        match name:
            case "LITERAL" | "NOT_LITERAL":
                chars = _class([(_parser.LITERAL, value)], flags)
                return ir.Chars(chars if name == "LITERAL" else ~chars)
            case "ANY":
                return ir.Chars(EVERYTHING if flags & re.DOTALL else ~_NEWLINE)
            case "IN":
                return ir.Chars(_class(value, flags))
            case "AT":
                return _position(value.name, flags)
            case "BRANCH":
                return ir.Choice(tuple([self.sequence(option, flags) for option in value[1]]))
            case "SUBPATTERN":
                number, added, removed, tree = value
                outer = flags & ~int(re.ASCII) if added & re.UNICODE else flags
                body = self.sequence(tree, (outer | added) & ~removed)
                return ir.Capture(number, body) if number in self.referenced else body
            case "ATOMIC_GROUP":
                return ir.Atomic(self.sequence(value, flags))
            case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
                low, high = value[0], None if value[1] == _parser.MAXREPEAT else value[1]
                body = self.sequence(value[2], flags)
                if name != "POSSESSIVE_REPEAT":
                    return ir.Repeat(body, low, high, lazy=name == "MIN_REPEAT")
                # re never backtracks into a finished repetition, even to reach the minimum.
                return ir.Atomic(ir.Repeat(body if isinstance(body, ir.Chars) else ir.Atomic(body), low, high))
            case "GROUPREF" if flags & re.IGNORECASE:
                return ir.Backreference(value, "ascii" if flags & re.ASCII else "unicode")
            case "GROUPREF":
                return ir.Backreference(value, "exact")
            case "GROUPREF_EXISTS":
                return ir.Conditional(value[0], self.sequence(value[1], flags), self.sequence(value[2], flags))
            case "FAILURE":
                return ir.Chars(NOTHING)
            case "ASSERT_NOT" if not value[1]:  # (?!), which newer parsers call FAILURE
                return ir.Chars(NOTHING)
            case "ASSERT" | "ASSERT_NOT":
                direction, tree = value
                back = tree.getwidth()[0] if direction < 0 else 0
                return ir.Look(self.sequence(tree, flags), back, negated=name == "ASSERT_NOT")
        raise PatternError(f"this Python parses the pattern into {name}, which verifygen does not know")
