"""Follows `include` from file to file, and puts the checks of all of them into one list."""

from __future__ import annotations

import dataclasses
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from yaml import Node

from verifygen.spec.checks import WrittenCheck
from verifygen.spec.diagnostics import Reporter, SpecError, quoted, single_quoted
from verifygen.spec.document import MAX_BYTES, Document, FileReader, parse_document, too_many_checks
from verifygen.spec.fields import ABSOLUTE, MAX_CHECKS, MAX_DEPTH
from verifygen.spec.model import CHECK, TOP, CheckSpec, SpecFile
from verifygen.spec.sections import Item, Section
from verifygen.spec.source import span_of

# Top-level lists that an included file adds to those of the whole spec.
ADDED_UP = ("mask", "shared", "outputs", "harness", "protect")
# Top-level fields that a check has too. In an included file, they are defaults for its checks.
_DEFAULTS = [key for key, field in TOP.items() if CHECK.get(key) == field]

Defaults = dict[str, Any]  # by key
ContentsReader = Callable[[Node | None, Reporter], tuple[Section, list[WrittenCheck]]]


class Includer:
    """Each file is read once, however many files include it."""

    def __init__(self, read_file: FileReader, read_contents: ContentsReader) -> None:
        self.files: list[SpecFile] = []  # the spec's own comes first
        self.tops: list[Section] = []  # of those files
        self.unusable: list[Path] = []  # included files that could not be read
        self.checks: list[tuple[Path, WrittenCheck]] = []  # each with its file
        self._read_file = read_file
        self._read_contents = read_contents
        self._first_path: dict[str, Path] = {}  # by a file's identity
        self._reach: dict[Path, set[Path]] = {}  # for each finished file, itself and all that it includes
        self._open: list[Path] = []
        self._size = 0
        self._count = 0

    def add(self, path: Path, identity: str, document: Document, inherited: Defaults | None = None) -> None:
        """`inherited` is None for the spec's own file, whose defaults are applied when it is lowered."""
        top, own = self._read_contents(document.root, document.reporter)
        file = SpecFile(path, top.reporter.source, {})
        self.files.append(file)
        self.tops.append(top)
        self._first_path[identity] = path
        self._size += document.size
        self._count += len(own)
        if self._count > MAX_CHECKS:
            raise too_many_checks(own[MAX_CHECKS - self._count].section.node, top.reporter)
        defaults = {} if inherited is None else _defaults(top, inherited)
        self._open.append(path)
        for item in top.items("include"):
            if _is_relative(item, top.reporter) and (included := self._include(item, path, top.reporter, defaults)):
                file.includes[span_of(item.node)] = included
        self._open.pop()
        below = set[Path]().union(*(self._reach[included] for included in file.includes.values()))
        self._reach[path] = below | {path}
        self._place([check._replace(spec=_with_defaults(check.spec, defaults)) for check in own], path, below)

    def _include(self, item: Item, includer: Path, reporter: Reporter, defaults: Defaults) -> Path | None:
        """The path under which the file was first read, or None if it cannot be used."""
        path = includer.parent / os.fsdecode(item.text.encode())  # UTF-8 on disk, whatever the locale
        try:
            identity, data = self._read_file(path)
        except OSError as error:
            self.unusable.append(path)
            reporter.error(item.node, f"cannot read {_shown(path)}: {error.strerror}", _unreadable_hint(item, path))
            return None
        known = self._first_path.get(identity)
        if known in self._open:
            circle = " -> ".join(map(_shown, [*self._open[self._open.index(known) :], known]))
            reporter.error(item.node, f'"include" goes round in a circle: {circle}', "remove one of these includes")
            return None
        if known:
            return known
        if len(self._open) >= MAX_DEPTH:
            raise reporter.fatal(item.node, f"includes are nested over the limit of {MAX_DEPTH} levels", "flatten them")
        try:
            document = parse_document(_shown(path), data)
        except SpecError as error:
            self.unusable.append(path)
            reporter.adopt(error.diagnostics)
            return None
        if self._size + document.size > MAX_BYTES:
            raise reporter.fatal(item.node, "with this file, the spec is over the limit of 5 MB", "use several specs")
        self.add(path, identity, document._replace(reporter=reporter.for_file(document.reporter)), defaults)
        return path

    def _place(self, own: list[WrittenCheck], path: Path, below: set[Path]) -> None:
        """A check takes the place of those with its id in the files `below`. The others go at the end."""
        by_id: dict[str, list[WrittenCheck]] = {}
        for check in own:
            if "id" in check.section.keys:
                by_id.setdefault(check.spec.id, []).append(check)
        placed = []
        replaced: set[str] = set()
        for source, check in self.checks:
            if source not in below or check.spec.id not in by_id:
                placed.append((source, check))
            elif check.spec.id not in replaced:
                replaced.add(check.spec.id)
                placed += [(path, replacement) for replacement in by_id[check.spec.id]]
        rest = (check for check in own if check.spec.id not in replaced or "id" not in check.section.keys)
        self.checks = [*placed, *((path, check) for check in rest)]


def added_up(tops: Sequence[Section]) -> dict[str, Any]:
    """The lists to which every file adds, as arguments for a Spec."""
    return {TOP[key].attribute: tuple(text for top in tops for text in top.texts(key)) for key in ADDED_UP}


def _defaults(top: Section, inherited: Defaults) -> Defaults:
    own = {key: top.scalars[key] for key in (*_DEFAULTS, "timeout") if key in top.scalars}
    return inherited | own | {"exclude": (*inherited.get("exclude", ()), *top.texts("exclude"))}


def _with_defaults(check: CheckSpec, defaults: Defaults) -> CheckSpec:
    if not defaults:
        return check
    fields = (CHECK[key] for key in _DEFAULTS if key in defaults and check.uses(CHECK[key]))
    unset = {field.attribute: defaults[field.key] for field in fields if getattr(check, field.attribute) is None}
    exclude = (*defaults["exclude"], *check.exclude) if check.uses(CHECK["files"]) else check.exclude
    return dataclasses.replace(check, exclude=exclude, default_timeout=defaults.get("timeout"), **unset)


def _is_relative(item: Item, reporter: Reporter) -> bool:
    text, node = item
    if re.match(rf"{ABSOLUTE}|~/|[\w+]+://", text):
        hint = "write the path from this file's folder; nothing is fetched, so keep a copy or a submodule"
        reporter.error(node, f"{quoted(text)} is not a relative path", hint)
        return False
    if "\\" in text:
        hint = "write " + single_quoted(text.replace("\\", "/"))
        reporter.error(node, "a backslash separates folders only on Windows", hint)
        return False
    return True


def _shown(path: Path) -> str:
    return os.path.normpath(path)


def _unreadable_hint(item: Item, path: Path) -> str:
    if "*" in item.text:
        return '"include" takes no globs; list each file'
    if re.search(r"\.ya?ml[\s,]", item.text):
        return "to include several files, write a list: [a.yaml, b.yaml]"
    if os.path.isdir(path):
        return f"name the file, as in {item.text.rstrip('/')}/acceptance.yaml"
    if os.path.isdir(path.parent) and not any(path.parent.glob("*")):
        return "its folder is empty; if that is a submodule, run: git submodule update --init"
    return "write the path from the folder of this file"
