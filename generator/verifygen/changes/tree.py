"""A project's files by name, and its manifests as data. Paths are relative to the project, with `/`."""

from __future__ import annotations

import configparser
import json
import os
import posixpath
import re
import stat
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from verifygen.project.files import ProjectFiles, walk_files

_IN_HIDDEN_FOLDER = re.compile(r"(?:^|/)\.[^/]*/")
_STRING = r'("(?:[^"\\]|\\.)*")'
_JSON_COMMENT = re.compile(_STRING + r"|//[^\n]*|/\*.*?\*/", re.DOTALL)
_JSON_TRAILING_COMMA = re.compile(_STRING + r"|,(?=\s*[}\]])")


class Tree:
    """The project's own files: none from hidden folders, environments or installed packages."""

    def __init__(self, root: Path, changed: Iterable[str] = (), listed: ProjectFiles | None = None) -> None:
        # By default with what git ignores, since a test may import a generated file.
        listed = listed or walk_files(root)
        self.root = root
        self._prefix = os.path.join(root, "")  # pathlib would take a fifth of the time on a large tree
        self.environments = listed.environments
        self.unreadable: dict[str, str] = {}  # manifests that were read as empty, and why
        self._tables: dict[str, dict[str, Any]] = {}
        self.links: set[str] = set()
        self.files = frozenset(path for path in listed.paths if self._admit(path))
        # An import of a deleted file still has to lead to it.
        self.known = self.files.union(path for path in changed if not path.startswith("../"))

    def _admit(self, path: str) -> bool:
        if _IN_HIDDEN_FOLDER.search(path):
            return False
        try:
            mode = os.lstat(self._prefix + path).st_mode
        except OSError:
            return False
        if stat.S_ISLNK(mode):
            self.links.add(path)
            return os.path.isfile(self._prefix + path)
        return stat.S_ISREG(mode)

    def exists(self, path: str) -> bool:
        return os.path.exists(self._prefix + path)

    def is_folder(self, path: str) -> bool:
        return os.path.isdir(self._prefix + path)

    def named(self, *names: str) -> list[str]:
        """The files with one of these names, in any folder."""
        return sorted(path for name in names for path in self._by_name.get(name, ()))

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name = defaultdict(list)
        for path in self.files:
            by_name[name_of(path)].append(path)
        return by_name

    def first(self, folder: str, *names: str) -> str | None:
        """The first of these files that the folder holds."""
        return next((path for name in names if (path := join(folder, name)) in self.files), None)

    def nearest(self, folder: str, *names: str) -> str | None:
        """The first of these files in this folder, or else in the closest one above."""
        return next((path for above in upwards(folder) if (path := self.first(above, *names))), None)

    def text(self, path: str) -> str:
        """The file's text; none if it is missing or cannot be read."""
        try:
            text = self.data(path).decode(errors="replace") if path in self.files else ""
        except OSError as error:
            self.unreadable[path] = str(error.strerror)
            return ""
        return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def data(self, path: str) -> bytes:
        with open(self._prefix + path, "rb", buffering=0) as file:
            return file.readall()

    def toml(self, path: str) -> dict[str, Any]:
        return self._table(path, tomllib.loads)

    def json(self, path: str) -> dict[str, Any]:
        """With comments and trailing commas allowed, as in tsconfig.json."""
        return self._table(path, _parse_json)

    def ini(self, path: str) -> dict[str, Any]:
        return self._table(path, _parse_ini)

    def _table(self, path: str, parse: Callable[[str], object]) -> dict[str, Any]:
        if path not in self.files:
            return {}
        if path not in self._tables:
            text = self.text(path)
            try:
                self._tables[path] = table(parse(text)) if text.strip() else {}
            except (ValueError, RecursionError, configparser.Error) as error:
                self.unreadable[path] = str(error).partition("\n")[0]
                self._tables[path] = {}
        return self._tables[path]


def _parse_json(text: str) -> object:
    return json.loads(_JSON_TRAILING_COMMA.sub(r"\1", _JSON_COMMENT.sub(r"\1", text)))


def _parse_ini(text: str) -> object:
    parser = configparser.ConfigParser(interpolation=None, strict=False, allow_no_value=True)
    parser.read_string(text)
    return {name: dict(parser[name]) for name in parser.sections()}


def table(value: object, *keys: str) -> dict[str, Any]:
    """The table under these nested keys; an empty one if the manifest has anything else there."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def strings(value: object) -> list[str]:
    """Every string in a manifest's value, however it is nested."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [text for item in value for text in strings(item)]
    return [value] if isinstance(value, str) else []


def join(folder: str, *names: str) -> str:
    return posixpath.normpath(posixpath.join(folder, *names))


def folder_of(path: str) -> str:
    return path.rpartition("/")[0] or "."


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


@cache
def upwards(folder: str) -> tuple[str, ...]:
    """This folder and each one above it: a/b, a, then the project's own, `.`."""
    folders = []
    while folder not in (".", "/"):
        folders.append(folder)
        folder = folder_of(folder)
    return (*folders, ".")


def is_within(path: str, folder: str) -> bool:
    return folder in (".", path) or path.startswith(folder + "/")
