"""Writes a spec's fields as YAML, with comments, and laid out for editing by hand."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Sequence
from typing import Any

import yaml

from verifygen.spec.model import CHECK, CheckSpec
from verifygen.spec.source import printable

_FIRST_KEYS = ("id", "name", "description", "type", "kind", "cwd", "env", "glob", "command", "targeted")
_MAX_INLINE_LIST = 100


class Commented(str):
    """A value that is written with a comment after it."""

    comment: str

    def __new__(cls, text: str, comment: str) -> Commented:
        value = super().__new__(cls, text)
        value.comment = comment
        return value


class RawYaml(str):
    """A value that is YAML already."""


def check_block(check: CheckSpec) -> str:
    defaults = {field.name: field.default for field in dataclasses.fields(check)} | {"type": "command"}
    fields = (CHECK[key] for key in dict.fromkeys([*_FIRST_KEYS, *CHECK]))
    given = ((field, getattr(check, field.attribute)) for field in fields)
    text = "".join(field_lines(field.key, value) for field, value in given if value != defaults[field.attribute])
    return "  - " + text.replace("\n", "\n    ").removesuffix("    ")


def field_lines(key: str, value: Any) -> str:
    if not isinstance(value, tuple):
        return f"{key}: {_line(value)}\n"
    if isinstance(value[0], tuple):
        return f"{key}:\n" + "".join(f"  {name}: {_line(text)}\n" for name, text in value)
    in_one_line = ", ".join(_scalar(item, in_list=True) for item in value)
    if len(in_one_line) <= _MAX_INLINE_LIST and not any(isinstance(item, Commented) for item in value):
        return f"{key}: [{in_one_line}]\n"
    return f"{key}:\n" + "".join(f"  - {_line(item, in_list=True)}\n" for item in value)


def step_lines(steps: Sequence[str]) -> str:
    return "github:\n  steps:\n" + "".join(f"    - {_line(step)}\n" for step in steps)


def _line(value: Any, in_list: bool = False) -> str:
    text = _scalar(value, in_list) if isinstance(value, str) else str(value).lower()
    return f"{text}  # {printable(value.comment)}" if isinstance(value, Commented) else text


def _scalar(text: str, in_list: bool) -> str:
    """One line of YAML that reads back as this text. In a list, a glob or a regex always gets quotes."""
    if isinstance(text, RawYaml):
        return text
    style = '"' if not text.isprintable() else "'" if in_list and not re.fullmatch(r"[\w./-]+", text) else None
    return yaml.safe_dump([str(text)], default_style=style, width=float("inf"), allow_unicode=True)[2:-1]
