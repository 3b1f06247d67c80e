"""A pattern, with what the generator worked out about it."""

from typing import NamedTuple, Tuple


class Pattern(NamedTuple):
    """A regex, and what any text that matches it must hold once folded to lower case."""

    text: str
    needles: Tuple[Tuple[bytes, ...], ...] = ()  # one literal out of each group
    runs: Tuple[Tuple[bytes, int], ...] = ()  # (bytes, count) for runs in a row; 0x80 is any non-ASCII
    atomic: bool = False  # has an atomic group or a possessive repeat, which re learnt in Python 3.11
    ending: bytes = b""  # a regex for the last ASCII characters, if the pattern is tied to the end of the text
    line_feeds: int = 0  # the fewest that a match holds
