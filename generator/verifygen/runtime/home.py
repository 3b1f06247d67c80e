"""Which folder is the project, when none is given."""

import os
from typing import Iterable


def default_project(homes: Iterable[str]) -> str:
    """The highest of `homes` that lies above the current folder, in one repository with it. Else the current folder.

    `homes` are the folders of the spec and of the verifier.
    """
    homes = [os.path.realpath(home) for home in homes]
    project, folder = ".", os.path.realpath(".")
    while not os.path.exists(os.path.join(folder, ".git")):
        if folder == os.path.dirname(folder):
            return "."
        folder = os.path.dirname(folder)
        if folder in homes:
            project = folder
    return project


def is_current_folder(folder: str) -> bool:
    return os.path.isdir(folder) and os.path.samefile(folder, ".")
