"""The requirements in a requirements.md beside the spec, each with the checks that name it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict

from verifygen.errors import CannotRun
from verifygen.runtime.matching.decoding import file_text
from verifygen.runtime.model import Check

REQUIREMENTS_FILE = "requirements.md"

# An id that starts a heading, a list item, a table row or a line, and the title after it.
_REQUIREMENT = re.compile(
    r"(?P<marks>(?:[\s#>*+|`_\[-]|\d+[.)]|[xX]\])*)(?P<id>(?:N?FR|REQ|US|[A-Z]?R)-\d+(?:\.\d+)*)(?![^\W_])"
    r"[\s\]*`_:.|)\u2013\u2014-]*(?P<title>.*)"
)
_CODE_BLOCK = re.compile(r"(?ms)^ {0,3}(```|~~~).*?^ {0,3}\1")


class Requirement(TypedDict):
    id: str
    title: str
    checks: list[str]  # ids


def requirements_beside(spec_file: Path, checks: Sequence[Check]) -> list[Requirement]:
    path = spec_file.with_name(REQUIREMENTS_FILE)
    try:
        text = file_text(path.read_bytes()) if path.is_file() else ""
    except OSError as error:
        raise CannotRun(f"cannot read {path}: {error.strerror}") from None
    titles: dict[str, str] = {}
    for match in filter(None, map(_REQUIREMENT.match, _CODE_BLOCK.sub("", text).splitlines())):
        if match["id"] not in titles or "#" in match["marks"]:  # a heading defines it, and other lines may refer to it
            titles[match["id"]] = _title(match)
    return [Requirement(id=name, title=title, checks=_naming(name, checks)) for name, title in titles.items()]


def _title(match: re.Match[str]) -> str:
    is_table_row = "|" in match["marks"]
    title = match["title"].partition("|")[0] if is_table_row else match["title"]
    return re.sub(r"[*`]", "", title).strip(" \t_#")


def _naming(requirement: str, checks: Sequence[Check]) -> list[str]:
    """FR-01 is also named by fr-1 and fr_01, and not by NFR-01 or FR-010."""
    prefix, number = requirement.split("-")
    name = re.compile(rf"(?i)(?<![^\W_]){prefix}[-_]?0*{re.escape(number.lstrip('0'))}(?![^\W_]|\.\d)")
    return list(dict.fromkeys(c.id for c in checks if any(map(name.search, (c.id, c.name, c.description, *c.tags)))))
