"""What a declaration of a field can say, and the limits on a spec. The fields themselves are in model.py."""

from __future__ import annotations

import dataclasses
from enum import IntEnum, auto
from functools import cache
from typing import Any, NamedTuple

from verifygen.runtime.check_types import CHECK_TYPES


class Shape(IntEnum):
    """What a value must be. Each of the lists may also be written as its one item."""

    LABEL = auto()  # text for people
    TEXT = auto()  # text for a program
    PATH = auto()  # relative to the project
    OUTPUT_FILE = auto()  # the relative path of a file that `export` writes
    BOOLEAN = auto()
    SECONDS = auto()
    COUNT = auto()
    SIZE = auto()  # of a file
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


TYPES = tuple(CHECK_TYPES)
PATTERN_TYPES = tuple(name for name in TYPES if CHECK_TYPES[name].family == "patterns")
FILE_TYPES = tuple(name for name in TYPES if CHECK_TYPES[name].family == "paths")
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
MAX_SIZE = 10**15
MAX_DEPTH = 50
TOO_DEEP = (f"nesting is over the limit of {MAX_DEPTH} levels", "flatten this value")


class Field(NamedTuple):
    shape: Shape
    summary: str
    choices: tuple[str, ...] = ()
    needs: str = ""  # a key of the same check without which it means nothing
    key: str = ""  # in YAML; that of the attribute, unless it is given
    attribute: str = ""
    aliases: tuple[str, ...] = ()
    forms: tuple[str, ...] = ()  # for a verbatim value, which of text, list and mapping it may be
    takes_hints: bool = False  # whether an item may be {pattern, hint}

    @property
    def types(self) -> tuple[str, ...]:
        """The types of check that take it. A field that no type lists is one of every check."""
        return _types_taking(self.key)


@cache
def _types_taking(key: str) -> tuple[str, ...]:
    return tuple(name for name in TYPES if key in CHECK_TYPES[name].fields.split()) or TYPES


def required_keys(check_type: str) -> list[list[str]]:
    """A check must fill at least one key of each list."""
    return [group.split() for group in CHECK_TYPES[check_type].required]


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
