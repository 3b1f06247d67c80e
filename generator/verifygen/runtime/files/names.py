"""Naming a few of many paths in a message."""

from typing import Iterable

from verifygen.runtime.files.sentences import SAY_SOME_AND_MORE
from verifygen.runtime.text import shown

_MOST_NAMED = 10


def some_names(names: Iterable[bytes]) -> str:
    ordered = sorted(set(names))
    first = ", ".join(map(shown, ordered[:_MOST_NAMED]))
    others = len(ordered) - _MOST_NAMED
    return SAY_SOME_AND_MORE.format(names=first, number=others) if others > 0 else first
