"""A place in a text."""

from typing import NamedTuple


class Span(NamedTuple):
    """Offsets of characters."""

    start: int
    end: int
