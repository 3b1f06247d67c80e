"""The one setting that is read from intake's .intake.yaml."""

from __future__ import annotations

import os
from pathlib import Path

from yaml import MappingNode

from verifygen.spec.diagnostics import SpecError
from verifygen.spec.document import read_document
from verifygen.spec.fields import Field, Shape
from verifygen.spec.values import described, form_of, is_blank, read_seconds

_TIMEOUT = Field(Shape.SECONDS, "Seconds for each check.", key="timeout_per_check")


def default_timeout(folder: Path) -> float | None:
    """`verification.timeout_per_check` in the folder's .intake.yaml, if it is set."""
    path = folder / ".intake.yaml"
    if not os.path.lexists(path):
        return None
    _, (node, reporter, _) = read_document(path)
    for key in ("verification", _TIMEOUT.key):
        if node is None or is_blank(node, Shape.SECTION):
            return None
        if not isinstance(node, MappingNode):
            hint = "write verification: {timeout_per_check: 120}"
            raise reporter.fatal(node, f"this must be a mapping, not {described(form_of(node))}", hint)
        node = next((value for name, value in node.value if name.value == key), None)
    if node is None or is_blank(node, _TIMEOUT.shape):
        return None
    seconds = read_seconds(node, _TIMEOUT, reporter)
    if reporter.failed:
        raise SpecError(reporter.diagnostics())
    return seconds
