"""A regex as the plan holds it."""

from __future__ import annotations

import re

from verifygen.regex import ir
from verifygen.regex.ending import ending
from verifygen.regex.needles import class_runs, needles
from verifygen.regex.parse import parse
from verifygen.runtime.matching.model import Pattern


def plan_pattern(text: str, case_sensitive: bool) -> Pattern:
    """The same under `raw`, since all that it holds is about the text, however that was read."""
    # No shell can hold NUL, so it is spelled out, with or without a backslash before it.
    text = re.sub(r"(\\\\)|\\?\0", lambda match: match[1] or r"\x00", text)
    node = parse(text, case_sensitive)
    atomic = any(isinstance(part, ir.Atomic) for part in ir.descendants(node))
    return Pattern(text, needles(node), class_runs(node), atomic, (ending(node) or "").encode("latin-1"))
