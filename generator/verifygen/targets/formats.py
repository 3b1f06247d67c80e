"""The formats that `export` knows. Each is a module here with a function `files(export)`."""

from __future__ import annotations

import importlib
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from verifygen.targets.base import Export, OutputFile

FORMATS = ("sh", "python", "make", "github", "gitlab", "generic")


def files_for(export: Export, formats: Iterable[str]) -> list[OutputFile]:
    from verifygen.targets.base import THIN_FORMATS

    names = list(dict.fromkeys(formats))
    if export.thin and set(names) & set(THIN_FORMATS):
        names = list(dict.fromkeys(["sh", *names]))
    if "generic" in names:
        # generic writes its own verify.sh, which also notices a change to the copy of the spec.
        names = [name for name in names if name != "sh"]
    modules = (importlib.import_module(f"{__package__}.{name}") for name in names)
    return [file for module in modules for file in module.files(export)]
