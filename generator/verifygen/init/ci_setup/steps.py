"""Writing one step, and reading the versions that a project has pinned."""

from __future__ import annotations

import json
import re
import shlex

import yaml

from verifygen.changes.tree import Tree
from verifygen.init.yaml_text import RawYaml


class Action(RawYaml):
    """A step that uses an action."""

    name: str

    def __new__(cls, name: str, inputs: dict[str, str | bool]) -> Action:
        given = ", ".join(f"{key}: {_flow_scalar(value)}" for key, value in inputs.items())
        step = super().__new__(cls, f"{{uses: {name}, with: {{{given}}}}}")
        step.name = name
        return step


def _flow_scalar(value: str | bool) -> str:
    if isinstance(value, bool) or not value.isprintable():
        return json.dumps(value)
    return yaml.safe_dump([value], default_flow_style=True, width=float("inf")).strip()[1:-1]


def in_folder(folder: str, *words: str) -> str:
    command = shlex.join(words)
    return command if folder == "." else f"cd {shlex.quote(f'./{folder}')} && {command}"


def runs(script: str, programs: str) -> bool:
    """Whether one of these programs, given as a regex, is a word of the script."""
    return re.search(rf"(?<![\w.-])(?:{programs})(?![\w./-])", script) is not None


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
