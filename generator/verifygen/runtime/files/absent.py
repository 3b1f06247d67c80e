"""What git knows and a checkout may lack: files outside a sparse checkout, and submodules."""

import os
import re
from typing import List, Mapping, Optional

from verifygen.runtime.files.git import SUBMODULE_MODE, call_git, may_be_in_repository

# It prints "TAG MODE OBJECT STAGE\tPATH" for each entry. The tag S means skip-worktree.
LIST_INDEX = ("ls-files", "-z", "-t", "--stage", "--full-name")


def absent_entries(folder: str, whole_repository: bool, environment: Optional[Mapping[str, str]] = None) -> List[bytes]:
    """For a run that does not depend on git, so there are none where git cannot answer."""
    if not may_be_in_repository(folder):
        return []
    listed = call_git(folder, *LIST_INDEX, "--", ":/" if whole_repository else ".", environment=environment).output
    return re.findall(b"\0((?:S|. %s) [^\0]*)" % SUBMODULE_MODE, b"\0" + listed)


def is_checked_out(submodule: str) -> bool:
    """git passes over an empty .git folder, and would answer for the repository around it."""
    marker = os.path.join(submodule, ".git")
    return os.path.isfile(marker) or os.path.exists(os.path.join(marker, "HEAD"))
