"""Reads the rules in the .txt files beside this one.

A section opens with `tool: KIND...`, where `any` stands for every kind that has summaries. In it, `EFFECT... /REGEX/`
is a rule: the first rule that matches from the start of a line applies. `passed = /REGEX/`, and likewise failed,
skipped and total, find the numbers in such a line, and `trim = /REGEX/` cuts a line down to a test's name.
runtime/testing/summaries.py says what each effect does. The sections of kind `listing` are read in a second pass, by
listing.py beside it.

Python, grep -E and every awk read these regexes, so they have no {n,m}, \\d or lookaround. A tab has become a space.
Only a section for `test` alone may count tests, or say that none ran.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from verifygen.runtime.model import RuleRow
from verifygen.runtime.testing.names import TEST_FILE
from verifygen.spec.fields import KINDS_WITH_SUMMARIES

_FILES = ("runners.txt", "javascript.txt", "tools.txt", "listings.txt")
_SHORTHANDS = {
    "<n>": "[0-9]+",
    "<1+>": "[1-9][0-9]*",
    "<file>": "[^ :]+",
    "<test-file>": TEST_FILE,
    "<unittest-name>": r"[A-Za-z0-9_]+ \([A-Za-z0-9_.]+\)",
    "<mark>": "[^ -~]+",  # any symbol beyond ASCII
    "<bullet>": r"\342\227\217",
    "<tick>": r"(\342\234\223|\342\234\224|\342\210\232)",
    "<cross>": r"(\342\234\225|\342\234\226|\342\234\230|\303\227)",
    "<arrow>": r"\342\206\223",
    "<triangle>": r"\342\226\266",
    "<dash>": r"\342\224\200",
}


@cache
def all_rules() -> tuple[RuleRow, ...]:
    return tuple(row for name in _FILES for row in _rows(files(__package__).joinpath(name).read_text("ascii")))


def _rows(text: str) -> Iterator[RuleRow]:
    for shorthand, regex in _SHORTHANDS.items():
        text = text.replace(shorthand, regex)
    tool = kinds = ""
    for line in text.splitlines():
        if not line or line.lstrip().startswith("#"):
            continue
        if line.startswith(" "):
            effects, _, regex = line[:-1].partition("/")
            yield tool, kinds, effects.strip(), regex
        else:
            tool, _, kinds = line.partition(": ")
            kinds = " ".join(KINDS_WITH_SUMMARIES) if kinds == "any" else kinds
