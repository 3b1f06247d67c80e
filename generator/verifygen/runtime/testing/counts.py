"""How many tests did what, and how a line or a test's name is shown."""

import re
from typing import List, NamedTuple

MOST_FAILING = 100
_LONGEST_QUOTE = 200


class Counts(NamedTuple):
    passed: int = 0
    failed: int = 0
    skipped: int = 0

    def plus(self, other: "Counts") -> "Counts":
        return Counts(*(mine + theirs for mine, theirs in zip(self, other)))


def as_quote(masked_text: bytes) -> str:
    """The printable UTF-8 in the first bytes."""
    text = masked_text.lstrip(b" ")[:_LONGEST_QUOTE].decode(errors="ignore")
    return re.sub(r"[\x00-\x1f\x7f]", "", text).strip(" ")


def add_failing(failing: List[str], masked_name: bytes) -> None:
    name = as_quote(masked_name)
    if name and name not in failing and len(failing) < MOST_FAILING:
        failing.append(name)
