"""What a declaration of a field can say, and the limits on a spec. The fields themselves are in model.py."""

from __future__ import annotations

import dataclasses
from enum import IntEnum, auto
from typing import Any, NamedTuple


class Shape(IntEnum):
    """What a value must be. Each of the lists may also be written as its one item."""

    LABEL = auto()  # text for people
    TEXT = auto()  # text for a program
    PATH = auto()  # relative to the project
    OUTPUT_FILE = auto()  # the relative path of a file that `export` writes
    BOOLEAN = auto()
    SECONDS = auto()
    COUNT = auto()
    CHOICE = auto()
    TAGS = auto()
    NAMES = auto()
    VARIABLES = auto()  # their names
    PATHS = auto()
    GLOBS = auto()
    PATTERNS = auto()
    SAMPLES = auto()  # texts to search
    ENVIRONMENT = auto()  # a mapping from variables to their values
    SECTION = auto()  # has a table of its own
    VERBATIM = auto()  # handed to a CI target as it was typed


PATTERN_TYPES = ("pattern_present", "pattern_absent")
FILE_TYPES = ("files_exist", "files_absent")
TYPES = ("command", *FILE_TYPES, *PATTERN_TYPES, "manual")
KINDS_WITH_SUMMARIES = ("test", "lint", "typecheck", "build")  # The output of such a command is judged too.
KINDS = (*KINDS_WITH_SUMMARIES, "schema", "custom", "manual")
BOOLEANS = dict.fromkeys(("true", "yes", "on", "y", "1"), True) | dict.fromkeys(("false", "no", "off", "n", "0"), False)
VARIABLE = r"[A-Za-z_][A-Za-z0-9_]*"
ABSOLUTE = r"/|[A-Za-z]:[\\/]"

DEFAULT_ID = "unknown"
DEFAULT_TYPE = "command"
MAX_CHECKS = 10_000
MAX_PATTERN = 10_000
MAX_GLOB = 20_000
MAX_EXPANDED_GLOB = 200_000
MAX_COUNT = 999_999_999
MAX_DEPTH = 50
TOO_DEEP = (f"nesting is over the limit of {MAX_DEPTH} levels", "flatten this value")

# For each type, groups of keys. A check must fill at least one key of each group.
MUST_HAVE: dict[str, tuple[tuple[str, ...], ...]] = {
    "command": (("command",),),
    "files_exist": (("paths", "glob"),),
    "files_absent": (("paths", "glob"),),
    "pattern_present": (("glob", "paths"), ("patterns",)),
    "pattern_absent": (("glob", "paths"), ("patterns",)),
    "manual": (),
}


class Field(NamedTuple):
    shape: Shape
    summary: str
    types: tuple[str, ...] = TYPES  # the types of check that use it
    choices: tuple[str, ...] = ()
    needs: str = ""  # a key of the same check without which it means nothing
    key: str = ""  # in YAML; that of the attribute, unless it is given
    attribute: str = ""
    aliases: tuple[str, ...] = ()
    forms: tuple[str, ...] = ()  # for a verbatim value, which of text, list and mapping it may be


Table = dict[str, Field]


def table(*fields: Field) -> Table:
    return {key: field for field in fields for key in (field.key, *field.aliases)}


def table_of(model: Any) -> Table:
    """The fields that a dataclass declares, each as `attribute: Annotated[type, Field(...)] = default`."""
    return table(
        *(
            field._replace(key=field.key or attribute.name, attribute=attribute.name)
            for attribute in dataclasses.fields(model)
            for field in getattr(attribute.type, "__metadata__", ())
        )
    )
