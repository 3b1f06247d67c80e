"""A regex as the plan holds it."""

from __future__ import annotations

import re

from verifygen.regex import ir
from verifygen.regex.ending import ending
from verifygen.regex.needles import class_runs, needles
from verifygen.regex.needs import least_size
from verifygen.regex.parse import parse
from verifygen.runtime.matching.model import Pattern


def plan_pattern(text: str, case_sensitive: bool) -> Pattern:
    """The same under `raw`, since all that it holds is about the text, however that was read."""
    # No shell can hold NUL, so it is spelled out, with or without a backslash before it.
    text = re.sub(r"(\\\\)|\\?\0", lambda match: match[1] or r"\x00", text)
    node = parse(text, case_sensitive)
    atomic = any(isinstance(part, ir.Atomic) for part in ir.descendants(node))
    literals, least = needles(node), least_size(node)
    return Pattern(
        text,
        needles=literals,
        runs=class_runs(node, has_needles=bool(literals)),
        atomic=atomic,
        ending=(ending(node) or "").encode("latin-1"),
        line_feeds=least.line_feeds if least else 0,
    )
