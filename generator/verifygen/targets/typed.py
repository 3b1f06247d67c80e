"""What the first section of a verifier says of a check."""

from __future__ import annotations

from typing import Any

from verifygen.runtime.model import Check


def typed_fields(check: Check) -> dict[str, Any]:
    """The fields that its author set, beside its id and type."""
    implied = {**Check._field_defaults, "id": check.id, "type": check.type, "name": check.id}
    implied["targeted"] = check.targeted  # Only `verifygen verify` can fill it in.
    implied |= derived_fields(check)
    return {name: value for name, value in check._asdict().items() if value != implied[name]}


def derived_fields(check: Check) -> dict[str, Any]:
    """The fields that the compiler worked out, which the second section holds."""
    return {name: getattr(check, name) for name in ("script", "summary_kinds", "summary_tools") if getattr(check, name)}
