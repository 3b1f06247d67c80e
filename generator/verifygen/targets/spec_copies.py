"""A spec's files as `-f generic` copies them into one folder, where each `include` must still find its file."""

from __future__ import annotations

import json
import os
import posixpath
from pathlib import Path

from verifygen.runtime.host import relative_path
from verifygen.spec.model import Spec, SpecFile
from verifygen.targets.base import path_text

# Stands for .. in the name of a copy, so that a file from outside the spec's folder gets a place inside it.
_OUTSIDE = "_up"


def spec_copies(spec: Spec) -> dict[str, bytes]:
    """By its path in that folder, each copy's bytes. The spec's own file comes first."""
    names = {file.path: _name_of_copy(file.path, spec.path.parent) for file in spec.sources}
    return {names[file.path]: _contents(file, names) for file in spec.sources}


def _name_of_copy(path: Path, spec_folder: Path) -> str:
    way = relative_path(os.path.join(os.path.realpath(path.parent), path.name), os.path.realpath(spec_folder))
    return "/".join(_OUTSIDE if part == ".." else part for part in way.split("/"))


def _contents(file: SpecFile, names: dict[Path, str]) -> bytes:
    """The file's own bytes, unless an item of its `include` has to name another path."""
    text, folder = file.source.text, posixpath.dirname(names[file.path])
    for (start, end), included in sorted(file.includes.items(), reverse=True):
        way = path_text(posixpath.relpath(f"/{names[included]}", f"/{folder}"))
        typed = text[start:end].rstrip()
        if typed.strip("'\"").removeprefix("./") != way:
            text = text[:start] + json.dumps(way, ensure_ascii=False) + text[start + len(typed) :]
    return file.path.read_bytes() if text == file.source.text else text.encode()
