"""The functions of sh and awk parts: putting stubs in their place, and dropping those that nothing calls.

The parts have no comments but their opening one. A function starts in the first column, and the rest of it is indented.
"""

from __future__ import annotations

import re
from collections.abc import Container, Mapping
from functools import cache
from typing import NamedTuple

from verifygen.targets.sh.comments import without_comments

_FUNCTION = re.compile(r"(?m)^(?:function (\w+)\(|(\w+)\(\)).*(?:\n+[\t})].*)*\n*")
_AWK_PARAMETERS = re.compile(r"\((.*?)(?:,? {4}[^)]*)?\)")  # Locals follow a wide gap.


class Piece(NamedTuple):
    """A function, or what stands between two, with the empty lines after it."""

    name: str | None
    text: str


@cache
def pieces_of(text: str) -> tuple[Piece, ...]:
    pieces, position = [], 0
    for function in _FUNCTION.finditer(text):
        pieces += [Piece(None, text[position : function.start()]), Piece(function[1] or function[2], function[0])]
        position = function.end()
    return tuple(piece for piece in [*pieces, Piece(None, text[position:])] if piece.text)


def stub(path: str, function: Piece) -> Piece:
    """mawk refuses a program that names a missing function, and a shell takes one for a command that fails."""
    name = function.name
    if path.endswith(".awk"):
        parameters = _AWK_PARAMETERS.search(function.text)
        assert parameters
        return Piece(name, f'function {name}({parameters[1]}) {{ not_linked("{name}") }}\n')
    return Piece(name, f"{name}() {{ {'not_linked' if path.endswith('.tools.sh') else 'vg_not_linked'} {name}; }}\n")


def called_functions(parts: Mapping[str, list[Piece]], roots: str) -> Container[str]:
    """The words in `roots` and outside any function, and so on from the functions that these name.

    Strings count too, since awk names in them the shell functions that it calls. So no name may be put together.
    """
    words_in: dict[str | None, set[str]] = {None: set(_words("", roots))}
    for path, pieces in parts.items():
        for piece in pieces:
            words_in.setdefault(piece.name, set()).update(_words(path, piece.text))
    called: set[str] = set()
    pending = words_in[None]
    while pending:
        called |= pending
        pending = {word for name in pending for word in words_in.get(name, ())} - called
    return called


@cache
def _words(path: str, text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", without_comments(path, text)))
