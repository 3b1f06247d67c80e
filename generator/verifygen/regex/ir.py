"""A regex with its flags, case folding and shorthand classes resolved."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple, TypeAlias

from verifygen.regex.charset import CharSet


class Chars(NamedTuple):
    chars: CharSet


class Sequence(NamedTuple):
    items: tuple[Node, ...]


class Choice(NamedTuple):
    options: tuple[Node, ...]


class Repeat(NamedTuple):
    body: Node
    low: int
    high: int | None
    lazy: bool = False


class Atomic(NamedTuple):
    body: Node


class Capture(NamedTuple):
    """A group that something refers to. Other groups leave no trace."""

    number: int
    body: Node


class Backreference(NamedTuple):
    number: int
    case: Literal["exact", "ascii", "unicode"]


class Conditional(NamedTuple):
    number: int
    yes: Node
    no: Node


class Look(NamedTuple):
    body: Node
    back: int  # how far behind the body starts; 0 looks ahead
    negated: bool


class Anchor(NamedTuple):
    place: Literal["start", "end", "last_line_end", "line_start", "line_end"]

    @property
    def is_start(self) -> bool:
        return self.place in ("start", "line_start")


class Boundary(NamedTuple):
    word: CharSet
    negated: bool


Node: TypeAlias = (
    Chars | Sequence | Choice | Repeat | Atomic | Capture | Backreference | Conditional | Look | Anchor | Boundary
)


def items_of(node: Node) -> tuple[Node, ...]:
    return node.items if isinstance(node, Sequence) else (node,)


def sequence(nodes: Iterable[Node]) -> Node:
    """Never nested, and never of one item."""
    items = tuple(item for node in nodes for item in items_of(node))
    return items[0] if len(items) == 1 else Sequence(items)


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Sequence(parts) | Choice(parts):
            return parts
        case Repeat() | Atomic() | Capture() | Look():
            return (node.body,)
        case Conditional(_, yes, no):
            return (yes, no)
    return ()


def descendants(node: Node) -> Iterator[Node]:
    """The node and all below it, in no particular order."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        pending += children(node)


def fewest(node: Node, counts: Callable[[CharSet], bool] = lambda chars: True) -> int:
    """The fewest characters that a match can have, of those from sets for which `counts` holds."""
    match node:
        case Chars(chars):
            return int(counts(chars))
        case Look():
            return 0
        case Choice() | Conditional():
            return min(fewest(child, counts) for child in children(node))
        case Repeat(body, low):
            return low * fewest(body, counts)
    return sum(fewest(child, counts) for child in children(node))


def stays_in_one_line(node: Node) -> bool:
    return not any(isinstance(part, Chars) and ord("\n") in part.chars for part in descendants(node))


def longest(node: Node) -> float:
    """The most characters that a match can have."""
    match node:
        case Chars():
            return 1
        case Backreference():
            return math.inf
        case Look():
            return 0
        case Choice() | Conditional():
            return max(map(longest, children(node)))
        case Repeat(body, _, high):
            return math.inf if high is None else high and high * longest(body)
    return sum(map(longest, children(node)))
