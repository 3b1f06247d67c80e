"""Globs to routes: the steps, one for each path part, that both runtimes follow through a tree."""

from __future__ import annotations

import re
from functools import cache
from itertools import groupby
from typing import Literal

from verifygen.regex import ere
from verifygen.regex.charset import EVERYTHING, CharSet
from verifygen.runtime.model import Glob

MAX_ALTERNATIVES = 1000

# What a glob is matched against: files; files and folders; or paths, where a folder stands for all below it.
Role = Literal["files", "entries", "subtrees"]

_CLASS = r"\[(?>[!^]?)\]?+[^\]/]*\]"
_PART_TOKEN = re.compile(rf"{_CLASS}|\*+|.", re.DOTALL)
_BRACE_TOKEN = re.compile(rf"{_CLASS}|[^][{{}},]+|.", re.DOTALL)
_ANY_NAME = "~.*"


class GlobError(ValueError):
    def __init__(self, message: str, hint: str) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint


def expand_braces(text: str) -> list[str]:
    """`a.{c,h}` is a.c and a.h. Braces without a comma, or without a partner, are literal."""
    tokens = _BRACE_TOKEN.findall(text)
    syntax = _brace_syntax(tokens)
    current = [""]
    enclosing: list[tuple[list[str], list[str]]] = []  # what came before each open brace, and its options so far
    for index, token in enumerate(tokens):
        if index not in syntax:
            current = [start + token for start in current]
        elif token == "{":
            enclosing.append((current, []))
            current = [""]
        else:
            before, options = enclosing[-1]
            options += current
            if len(before) * len(options) > MAX_ALTERNATIVES:
                raise GlobError(
                    f"its braces expand to more than the limit of {MAX_ALTERNATIVES:,} alternatives",
                    "use a wildcard or a class such as [0-9] for some of them",
                )
            current = [""]
            if token == "}":
                current = [start + option for start in enclosing.pop()[0] for option in options]
    return list(dict.fromkeys(current))


def _brace_syntax(tokens: list[str]) -> set[int]:
    syntax: set[int] = set()
    open_groups: list[list[int]] = []
    for index, token in enumerate(tokens):
        if token == "{":
            open_groups.append([index])
        elif token == "," and open_groups:
            open_groups[-1].append(index)
        elif token == "}" and open_groups and len(group := open_groups.pop()) > 1:
            syntax.update(group, [index])
    return syntax


@cache
def compile_glob(text: str, role: Role = "files") -> Glob:
    routes = (route for alternative in expand_braces(text) for route in _routes(alternative, role))
    return Glob(text, tuple(dict.fromkeys(routes)))


def _routes(text: str, role: Role) -> list[tuple[str, ...]]:
    if text.startswith("/"):
        raise GlobError("this glob is absolute", "write it relative to the project's folder")
    steps: list[str] = []
    for step, run in groupby(_step(part) for part in text.split("/") if part not in ("", ".")):
        steps += [step] if step == "**" else run
    if not steps:
        raise GlobError("this glob names no file", "write '**/*' for every file")
    ending = ("/",) if text.endswith("/") else ()
    if steps[-1] != "**":
        return [(*steps, *ending)]
    folder = [(*steps[:-1], "/")] if len(steps) > 1 else []
    below = [(*steps, _ANY_NAME, *ending)]
    return {"files": below, "entries": folder + below, "subtrees": folder or below}[role]


def _step(part: str) -> str:
    if part == "**":
        return part
    tokens = part_tokens(part)
    if all(len(token) == 1 and token not in "*?" for token in tokens):
        return "=" + ere.byte_text(part)
    return "~" + "".join(".*" if token[0] == "*" else ere.utf8(chars_of(token)) for token in tokens)


def part_tokens(part: str) -> list[str]:
    """`a*[bc]` is `a`, `*` and `[bc]`."""
    return _PART_TOKEN.findall(part)


def chars_of(token: str) -> CharSet:
    """The characters that a token other than `*` matches."""
    if len(token) == 1:
        return EVERYTHING if token == "?" else CharSet.of([ord(token)])
    negated = token[1] in "!^"
    members = re.findall(r"(.)(?:-(.))?", token[1 + negated : -1], re.DOTALL)
    chars = CharSet.merge((ord(first), ord(last or first) + 1) for first, last in members)
    return ~chars if negated else chars
