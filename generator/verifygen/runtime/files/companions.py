"""`for_each`: every file that the globs match needs its companions, which are `paths` with its name filled in."""

import functools
import posixpath
import re
from typing import Callable, Set

from verifygen.runtime.files.findings import Findings
from verifygen.runtime.files.links import follow_links, is_outside_repository
from verifygen.runtime.files.project import Project
from verifygen.runtime.files.sentences import SAY_CANNOT_READ, SAY_NEEDS_COMPANION
from verifygen.runtime.files.staged import ask_index
from verifygen.runtime.files.surveyed import Surveyed
from verifygen.runtime.files.unseen import unseen_places
from verifygen.runtime.files.walk import Walker
from verifygen.runtime.model import Check, Outcome
from verifygen.runtime.text import shown


def check_for_each(check: Check, project: Project, surveyed: Surveyed) -> Outcome:
    listing = surveyed.listing
    wanted = [(file, template, _filled(template, file)) for file in listing.files for template in check.paths]
    look_up = _lookup(project)
    presence = {path: look_up(path) for path in {path for _, _, path in wanted}}
    unseen = unseen_places([path for path in presence if presence[path] == "missing"], project)
    listing = listing.with_unseen(unseen.values())
    # An update of the baseline must keep the entries of these files.
    listing = listing.with_unseen(("companion", file) for file, _, path in wanted if path in unseen)
    findings = Findings(check, project, listing)
    for file, template, path in wanted:
        if presence[path] == "unreadable":
            findings.problems.add(SAY_CANNOT_READ.format(path=shown(path)))
        elif presence[path] == "missing" and path not in unseen:
            findings.add_with_reason(file, SAY_NEEDS_COMPANION.format(path=shown(path)), template)
    return findings.outcome_of_files(len(listing.files))


def _filled(template: str, file: bytes) -> bytes:
    """tests/{dir}/test_{stem}.py is tests/src/test_a.py for src/a.py, and tests/test_a.py for a.py."""
    folder, _, name = file.rpartition(b"/")
    values = {b"dir": folder or b".", b"name": name, b"stem": re.sub(rb"(?s)(?<=.)\.[^.]+\Z", b"", name)}
    path = re.sub(rb"\{(dir|name|stem)\}", lambda placeholder: values[placeholder[1]], template.encode())
    return re.sub(rb"(?<![^/])(\./|/)", b"", path) or b"."


def _lookup(project: Project) -> Callable[[bytes], str]:
    """It says present, missing or unreadable. Each folder, or the index, is listed once for all paths."""
    on_disk = functools.partial(_presence_on_disk, Walker(project.folder))
    if not project.is_staged:
        return on_disk
    staged = _staged_paths(project)

    def in_index(path: bytes) -> str:
        end = follow_links(project.links, project.prefix + path)[-1]
        if is_outside_repository(end):
            return on_disk(path)
        is_file = end in staged and end not in project.links and not path.endswith(b"/")
        return "present" if is_file or end + b"/" in staged else "missing"

    return in_index


def _presence_on_disk(walker: Walker, path: bytes) -> str:
    folder, kind = b"", "folder"
    for name in path.split(b"/"):
        if kind != "folder":
            return "unreadable" if kind == "unreadable" else "missing"
        if name not in (b"", b"."):
            entries = walker.entries(folder)
            kind = entries if isinstance(entries, str) else entries.get(name, ("missing", False))[0]
            folder += name + b"/"
    return kind if kind in ("missing", "unreadable") else "present"


def _staged_paths(project: Project) -> Set[bytes]:
    """From the top of the repository. Folders have a slash at their end."""
    listed = ask_index(project.folder, "ls-files", "-z", "--full-name", "--recurse-submodules", "--", ":/")
    files = {path for path in listed.split(b"\0")[:-1] if path not in project.only_announced}
    folders = {posixpath.dirname(path) + b"/" for path in files}
    return files | {folder[: slash.end()] for folder in folders for slash in re.finditer(b"/", folder)} | {b"/"}
