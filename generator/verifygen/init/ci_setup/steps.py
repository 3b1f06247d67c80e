"""Writing one step, and reading the versions that a project has pinned."""

from __future__ import annotations

import contextlib
import json
import re
import shlex
import statistics
from typing import NamedTuple

import yaml

from verifygen.changes.tree import Tree
from verifygen.init.yaml_text import RawYaml


class Action(NamedTuple):
    """A step that uses an action."""

    uses: str  # with its usual tag
    inputs: dict[str, str | bool]

    def as_yaml(self, tree: Tree) -> RawYaml:
        """If the project's workflows pin this action to a commit, so does the step: a linter may insist on that."""
        name = self.uses.partition("@")[0]
        pins = re.findall(rf"\b({re.escape(name)}@[0-9a-f]{{40}})(?:['\"]?[ \t]*# *(v[\d.]+))?", workflow_text(tree))
        uses, version = statistics.mode(pins) if pins else (self.uses, "")
        inputs = ", ".join(f"{key}: {_flow_scalar(value)}" for key, value in self.inputs.items())
        return RawYaml(f"{{uses: {uses}, with: {{{inputs}}}}}" + (f"  # {version}" if version else ""))


SetupStep = str | Action


def _flow_scalar(value: str | bool) -> str:
    if isinstance(value, bool) or not value.isprintable():
        return json.dumps(value)
    return yaml.safe_dump([value], default_flow_style=True, width=float("inf")).strip()[1:-1]


def in_folder(folder: str, *words: str) -> str:
    command = shlex.join(words)
    return command if folder == "." else f"cd {shlex.quote(f'./{folder}')} && {command}"


def runs(script: str, programs: str) -> bool:
    """Whether one of these programs, given as a regex, is a word of the script."""
    return re.search(rf"(?<![\w.=-])(?:{programs})(?![\w./-])", script) is not None


def tool_version(tree: Tree, folder: str, names: str) -> str | None:
    """From asdf's .tool-versions, or from mise's settings. `names` is a regex."""
    file = tree.nearest(folder, ".tool-versions", "mise.toml", ".mise.toml")
    pin = re.search(rf"""(?m)^(?:{names})[ \t=]+["']?(?:[a-z]+-|v)?(\d+(?:\.\d+)*)""", tree.text(file or ""))
    return pin[1] if pin else None


def hook_version(tree: Tree, program: str) -> str | None:
    """From pre-commit's settings, where a pinned commit carries its version in a comment."""
    repository = rf"repo: \S+/(?:mirrors-)?{re.escape(program)}(?:-pre-commit\S*|-python)?(?:\.git)?\s+"
    pin = re.search(
        rf"""{repository}rev: (?:.*# frozen: )?["']?v?(\d+\.[\d.]*\d)""", tree.text(".pre-commit-config.yaml")
    )
    return pin[1] if pin else None


def workflow_text(tree: Tree) -> str:
    """The project's GitHub workflows, one after another. A `Tree` lists nothing in a hidden folder."""
    texts = []
    for file in sorted((tree.root / ".github/workflows").glob("*.y*ml")):
        with contextlib.suppress(OSError):
            texts.append(file.read_text("utf-8", "replace"))
    return "\n".join(texts)
