"""Reading the first two sections of verify.py as a plan, once the file's checksum shows that nobody has edited it."""

import binascii
import codecs
import os
from typing import Any, Dict, Optional

from verifygen.runtime.model import CannotRun, Check, Origin, Plan

_CHECKSUM_LINE = b"CHECKSUM = "


class VerifierSections:
    def __init__(self, sections: str, namespace: Dict[str, Any], regenerate: str) -> None:
        """`sections` is Python source, and `namespace` holds the globals of verify.py."""
        self._sections = sections
        self._values = dict(namespace)
        self._regenerate = regenerate
        self.origin: Optional[Origin] = None  # set by `plan`

    def plan(self) -> Plan:
        values = self._values
        # A script that came through a pipe cannot be read again.
        if os.path.isfile(values.get("__file__", "")) and not _is_intact(values["__file__"]):
            raise CannotRun(f"this file was edited after the export; in its folder, run: {self._regenerate}")
        exec(self._sections, values)
        self.origin = values["EXPORTED_FROM"]
        checks = (
            Check(**_joined({"name": typed["id"], **typed}, compiled))
            for typed, compiled in zip(values["CHECKS"], values["COMPILED_CHECKS"])
        )
        settings = _joined(values["SPEC"], values["COMPILED_SPEC"])
        return Plan(checks=tuple(checks), digest=format(values["DIGEST"], "016x"), **settings)


def script_checksum(script: bytes) -> int:
    """The checksum of all lines but the one that states it. Line ends and a byte order mark do not count."""
    lines = script.lstrip(codecs.BOM_UTF8).splitlines()
    return binascii.crc32(b"\n".join(line for line in lines if not line.startswith(_CHECKSUM_LINE)))


def _is_intact(path: str) -> bool:
    with open(path, "rb") as file:
        script = file.read()
    stated = [line for line in script.splitlines() if line.startswith(_CHECKSUM_LINE)]
    return stated == [b"%s%d" % (_CHECKSUM_LINE, script_checksum(script))]


def _joined(typed: Dict[str, Any], compiled: Dict[str, Any]) -> Dict[str, Any]:
    """A compiled glob or pattern takes the place of its text."""
    return {**{name: _frozen(value) for name, value in typed.items()}, **compiled}


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
