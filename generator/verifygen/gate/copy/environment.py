"""The variables and commands for a run in the copy, changed so that none of them leads back to the project."""

from __future__ import annotations

import contextlib
import os
import re
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path

from verifygen.gate.copy.janitor import MARKER
from verifygen.gate.copy.tree import Relocation
from verifygen.runtime.files.git import inner_environment
from verifygen.runtime.model import Check

_HOOKS = Path(__file__).with_name("hooks")
# `uv run` and `pnpm run` would otherwise install into the dependency folders, which are the project's.
_NO_INSTALLS = {"UV_NO_SYNC": "1", "pnpm_config_verify_deps_before_run": "false"}
# With one folder for both, Cargo would take the copy's build for the project's.
_SHARED_BUILD_FOLDERS = ("CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR")


class CopyEnvironment:
    def __init__(self, relocation: Relocation, scratch: Path) -> None:
        self._relocation = relocation
        self._scratch = scratch
        self._hooks = scratch / "hooks"
        self._hooks.mkdir()
        shutil.copyfile(_HOOKS / "sitecustomize.py", self._hooks / "sitecustomize.py")
        (self._hooks / "places").write_bytes(os.fsencode(f"{relocation.top}\0{relocation.copy}"))
        self._uv = shutil.which("uv")
        if self._uv:
            shutil.copyfile(_HOOKS / "uv", self._hooks / "uv")
            (self._hooks / "uv").chmod(0o700)

    def check_for_the_copy(self, check: Check) -> Check:
        script = self._relocation.in_text(check.script or check.command or "")
        hooks = shlex.quote(f"{self._hooks}{os.pathsep}")
        script = re.sub(r"(?<![\w$'\"{])PYTHONPATH=", lambda match: match[0] + hooks, script)
        # Commands keep their temporary folder: the path of a socket in a deeper one may be too long.
        given = {"TMPDIR": str(self._scratch.parent), **dict(check.env)}
        return check._replace(script=script, env=tuple((name, self._value(name, text)) for name, text in given.items()))

    def _value(self, name: str, text: str) -> str:
        text = self._relocation.in_text(text)
        is_searched = name == "PYTHONPATH" or (name == "PATH" and self._uv)
        return os.pathsep.join(filter(None, [str(self._hooks), text])) if is_searched else text

    def _variables(self) -> dict[str, str]:
        given = {"PYTHONPATH": "", **inner_environment(self._relocation.top)}
        variables = {name: self._value(name, text) for name, text in given.items() if name not in _SHARED_BUILD_FOLDERS}
        uv = {"VERIFYGEN_UV": os.path.abspath(self._uv)} if self._uv else {}
        # The run's own temporary files go with the copy.
        return {**variables, **_NO_INSTALLS, **uv, MARKER: str(self._scratch), "TMPDIR": str(self._scratch)}

    @contextlib.contextmanager
    def applied(self) -> Iterator[None]:
        """A run gives its commands, and its own calls of git, the variables of this process."""
        before, variables = dict(os.environ), self._variables()
        try:
            os.environ.clear()
            os.environ.update(variables)
            yield
        finally:
            os.environ.clear()
            os.environ.update(before)
