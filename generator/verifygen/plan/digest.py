"""Digests of what checks say, which tie reports and evidence to a spec."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable

from verifygen.runtime.model import Check, Glob, Pattern


def _as_typed(value: object) -> object:
    """Without compiled forms, which a later release may improve."""
    if isinstance(value, Glob | Pattern):
        return value.text
    return [_as_typed(item) for item in value] if isinstance(value, tuple) else value


def check_digest(check: Check) -> str:
    """Fields at their default are left out, so that a new field keeps old digests valid."""
    defaults = Check._field_defaults
    given = {name: _as_typed(value) for name, value in check._asdict().items() if value != defaults.get(name)}
    return hashlib.sha256(json.dumps(given, sort_keys=True).encode()).hexdigest()


def spec_digest(checks: Iterable[Check]) -> str:
    return hashlib.sha256("".join(map(check_digest, checks)).encode()).hexdigest()[:16]
