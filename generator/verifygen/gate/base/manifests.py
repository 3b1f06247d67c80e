"""A manifest says how a package is checked, which is harness, and what the package is, which belongs to its source.

The work's source cannot be built with the base's list of dependencies. So the base's manifest is given the work's
version, entry points and dependencies. All else stays the base's: scripts, the tools' settings, and overrides.
"""

from __future__ import annotations

import json
import posixpath
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

_LOCK_FILE = re.compile(r".*\.lock|.*-lock\.(json|yaml)|npm-shrinkwrap\.json|go\.(work\.)?sum|.*requirements.*\.txt")
_PACKAGE_JSON_KEYS = re.compile(
    r"name|version|type|main|module|browser|types|typings|bin|files|exports|imports|engines|packageManager"
    r"|\w*[dD]ependencies\w*"
)
_TOML_TABLES = {
    "pyproject.toml": re.compile(
        r"project|build-system|dependency-groups|tool\.(poetry|uv|setuptools|setuptools_scm|hatch\.(build|version))"
    ),
    "Cargo.toml": re.compile(
        r"(workspace\.)?(package|(dev-|build-)?dependencies)|target|features|lib|bin|example|bench"
        r"|workspace(\.(members|default-members|exclude|resolver))?$"
    ),
}
_TOML_HEADER = re.compile(r"(?m)^(?=[ \t]*\[\[?[\w.'\" -][^\n,]*\][ \t]*(?:#.*)?\r?$)")
_GO_REPLACEMENT = re.compile(r"(?m)^[ \t]*(?:replace[ \t]+)?(\S+)(?:[ \t]+\S+)?[ \t]*=>.*\n?")


def is_dependency(project: Path, path: str) -> bool:
    """Whether it is a lock file, or among the modules that Go has copied into vendor/."""
    before, vendor, _ = f"/{path}".partition("/vendor/")
    is_vendored = bool(vendor) and Path(f"{project}{before}", "vendor/modules.txt").is_file()
    return is_vendored or bool(_LOCK_FILE.fullmatch(posixpath.basename(path)))


def with_todays_dependencies(file: Path, read_old: Callable[[], bytes | None]) -> bytes | None:
    """The contents that the file has in the base's harness. None if that is the base's file as it was."""
    if _LOCK_FILE.fullmatch(file.name):
        return file.read_bytes()
    if file.name not in ("package.json", "go.mod", *_TOML_TABLES):
        return None
    try:
        old, new = (read_old() or b"").decode(), file.read_bytes().decode()
        if file.name in _TOML_TABLES:
            merged = _merged_toml(old, new, _TOML_TABLES[file.name])
        else:
            merged = _merged_go_mod(old, new) if file.name == "go.mod" else _merged_json(old, new)
    except ValueError:  # One of them cannot be read, so it cannot be divided.
        return None
    return None if merged == old else merged.encode()


def _merged_json(old_text: str, new_text: str) -> str:
    old, new = (json.loads(text.removeprefix("\ufeff") or "{}") for text in (old_text, new_text))
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return old_text
    source_of = {key: new if _PACKAGE_JSON_KEYS.fullmatch(key) else old for key in (*new, *old)}
    merged = {key: source[key] for key, source in source_of.items() if key in source}
    if merged in (new, old):
        return new_text if merged == new else old_text
    # As npm writes it, so that a formatter has no complaint.
    indent = re.search(r"\n([ \t]+)", new_text)
    return json.dumps(merged, indent=indent[1] if indent else None, ensure_ascii=False) + "\n"


def _merged_toml(old_text: str, new_text: str, todays_tables: re.Pattern[str]) -> str:
    """Whole tables are taken from each text, as Python cannot write TOML. The result is read back to check it."""

    def is_todays(key: str) -> bool:
        return re.match(rf"(?:{todays_tables.pattern})(\.|$)", key) is not None

    def tables(text: str, wanted: bool) -> Iterator[str]:
        for table in _TOML_HEADER.split(text):
            name = table.partition("]")[0].strip(" \t[")
            if is_todays(name) == wanted:
                yield table.rstrip() + "\n\n" if table.strip() else ""

    old, new = (dict(_flattened(tomllib.loads(text))) for text in (old_text, new_text))
    expected = {
        key: value for source in (old, new) for key, value in source.items() if is_todays(key) == (source is new)
    }
    if expected in (new, old):
        return new_text if expected == new else old_text
    merged = "".join([*tables(old_text, False), *tables(new_text, True)]).rstrip() + "\n"
    return merged if dict(_flattened(tomllib.loads(merged))) == expected else old_text


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict) and value:
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _merged_go_mod(old_text: str, new_text: str) -> str:
    """Today's file, without any new `replace` of a module that the base used: that could swap a test library."""
    old_words, replaced = set(old_text.split()), set(_GO_REPLACEMENT.findall(old_text))
    return _GO_REPLACEMENT.sub(lambda line: "" if line[1] in old_words - replaced else line[0], new_text)
