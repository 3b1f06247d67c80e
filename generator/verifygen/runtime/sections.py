"""The first two sections of verify.py, put together again as a plan."""

from typing import Any, Dict, List, NamedTuple, Optional

from verifygen.runtime.model import CannotRun, Check, Origin, Plan
from verifygen.runtime.sentences import SAY_EDITED_BY_HAND

_Given = Dict[str, Any]


class VerifierParts(NamedTuple):
    settings: _Given
    checks: List[_Given]
    compiled_settings: _Given
    compiled_checks: List[_Given]
    origin: Optional[Origin]

    def plan(self) -> Plan:
        if len(self.checks) != len(self.compiled_checks):
            raise CannotRun(SAY_EDITED_BY_HAND)
        joined = (
            _joined({"name": typed["id"], **typed}, made) for typed, made in zip(self.checks, self.compiled_checks)
        )
        return Plan(
            checks=tuple(Check(**fields) for fields in joined), **_joined(self.settings, self.compiled_settings)
        )


def _joined(typed: _Given, compiled: _Given) -> _Given:
    """A compiled glob or pattern takes the place of its text, which it must still have."""
    for name in typed.keys() & compiled.keys() - {"id"}:
        if typed[name] != [item.text for item in compiled[name]]:
            raise CannotRun(SAY_EDITED_BY_HAND)
    return {**{name: _frozen(value) for name, value in typed.items()}, **compiled}


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
