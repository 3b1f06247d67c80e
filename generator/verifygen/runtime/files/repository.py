"""The repository that holds the project: where it is, and what to say when git will not read it."""

import os
import posixpath
import re
from typing import List, Mapping, Optional

from verifygen.runtime.files.git import NO_GIT, Folder, GitAnswer, call_git
from verifygen.runtime.files.sentences import (
    SAY_ALL_FILES_COUNT,
    SAY_DUBIOUS_OWNER,
    SAY_GIT_CANNOT_SEE,
    SAY_GIT_IS_MISSING,
    SAY_NEEDS_GIT,
    SAY_NEEDS_REPOSITORY,
    SAY_NO_REPOSITORY,
    SAY_PROJECT_IS_IGNORED,
)
from verifygen.runtime.model import CannotRun

FILES_GIT = "'files: git'"


def git_answer(
    asker: str, folder: Folder, *words: str, given: bytes = b"", environment: Optional[Mapping[str, str]] = None
) -> bytes:
    """What git prints. Its failure ends the run, with a message that names the flag or field that asked."""
    return _output_or_refusal(asker, call_git(folder, *words, given=given, environment=environment))


def _output_or_refusal(asker: str, answer: GitAnswer) -> bytes:
    if answer.status == NO_GIT:
        raise CannotRun(SAY_NEEDS_GIT.format(flag=asker, same_flag=asker))
    if answer.status and (advice := re.search("--add safe.directory (.*)", answer.complaint)):
        raise CannotRun(SAY_DUBIOUS_OWNER.format(folder=advice[1]))
    if answer.status:
        raise CannotRun(SAY_NEEDS_REPOSITORY.format(flag=asker, complaint=answer.complaint))
    if "open directory" in answer.complaint:  # git only warns of this.
        raise CannotRun(SAY_GIT_CANNOT_SEE.format(flag=asker, complaint=answer.complaint))
    return answer.output


def project_prefix(folder: Folder, asker: str = FILES_GIT) -> bytes:
    """The folder's path from the top of its repository, with a slash at its end unless it is empty."""
    return git_answer(asker, folder, "rev-parse", "--show-prefix")[:-1]


def prefix_for_listing(folder: str, warnings: List[str]) -> Optional[bytes]:
    """The project's path from the top of its repository. None, with a warning, if git has no say in its files."""
    answer = call_git(folder, "rev-parse", "--show-prefix")
    if answer.status == NO_GIT:
        reason = SAY_GIT_IS_MISSING
    elif "not a git repository (or any" in answer.complaint:
        reason = SAY_NO_REPOSITORY
    else:
        prefix = _output_or_refusal(FILES_GIT, answer)[:-1]
        if not prefix or call_git(folder, "check-ignore", "--quiet", ".").status:
            return prefix
        reason = SAY_PROJECT_IS_IGNORED
    warnings.append(SAY_ALL_FILES_COUNT.format(reason=reason))
    return None


def seen_from(prefix: bytes, path: bytes) -> bytes:
    """A path from the top of the repository, as one from the project."""
    if path.startswith(prefix):
        return path[len(prefix) :].rstrip(b"/") or b"."
    return b"../" + seen_from(posixpath.dirname(prefix[:-1]) + b"/" if b"/" in prefix[:-1] else b"", path)


def top_of(folder: str, prefix: bytes) -> str:
    return os.path.join(folder, *[".."] * prefix.count(b"/"))
