"""Keeping the versions that a bot, such as Dependabot, has put on the `uses:` lines of a generated workflow.

A workflow notes the versions that its spec asked for. An action whose version in the spec has changed since then gets
the spec's version, and every other action keeps the one that it has.
"""

from __future__ import annotations

import re
from collections import defaultdict

_NOTE = "# `export` keeps the versions on the `uses:` lines, so a bot may update them."
_FROM_SPEC = " In the spec: "
# Only a step's own keys stand at this depth. The text of its script is indented further.
_USES = re.compile(
    r"""(?m)^(?P<key> {6}[- ] uses: )(?P<value>(['"]?)(?P<action>(docker://)?[\w./-]+)[@:](?P<version>[\w./+:@-]+)\3"""
    r"""( +#[ -~]*)?)$"""
)


def versions_note(steps: str) -> str:
    """A comment for the workflow. `steps` is the YAML of the spec's steps, indented as in the workflow.

    It has no @, because Dependabot would update `action@version` in a comment too.
    """
    listed = ", ".join(f"{use['action']} {use['version']}" for use in _USES.finditer(steps))
    return _NOTE + (_FROM_SPEC + listed if listed else "")


def with_typed_comments(steps: str, spec_text: str) -> str:
    """Put back the comment that follows each `uses:` in the spec. It tells bots which release a pinned commit is."""

    def commented(use: re.Match[str]) -> str:
        typed = re.search(rf"(?m)^[^#\n]*{re.escape(use['value'])}(?![\w./+:@-]).*? (#[ -~]*?)\s*$", spec_text)
        return f"{use[0]} {typed[1]}" if typed else use[0]

    return _USES.sub(commented, steps)


def with_versions_of(old: str, new: str) -> str:
    """The new workflow, with the versions and trailing comments of the old one."""
    found = defaultdict(list)
    for use in _USES.finditer(old):
        if _NOTE not in old or _asked_for(use["action"], old) == _asked_for(use["action"], new):
            found[use["action"]].append(use["value"])

    def kept(use: re.Match[str]) -> str:
        values = found[use["action"]]
        return use["key"] + (values.pop(0) if values else use["value"])

    return _USES.sub(kept, new)


def _asked_for(action: str, workflow: str) -> list[str]:
    listed = workflow.partition(_NOTE)[2].partition("\n")[0].removeprefix(_FROM_SPEC)
    return [entry for entry in listed.split(", ") if entry.startswith(f"{action} ")]
