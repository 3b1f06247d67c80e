"""The four checks that look at files. Neighbouring ones share a survey: one walk, and one read of each file."""

import os
from typing import Dict, Iterable, Mapping, NamedTuple

from verifygen.runtime.files.changed import is_changed
from verifygen.runtime.files.findings import Findings
from verifygen.runtime.files.project import Project
from verifygen.runtime.files.walk import Listing, Walker, kind_of
from verifygen.runtime.matching.scan import Sifted, scan_files, sift_files
from verifygen.runtime.model import Check, Glob, Outcome
from verifygen.runtime.selection import OUT_OF_SCOPE
from verifygen.runtime.text import counted, shown


class Prospects(NamedTuple):
    """What a survey leaves for one check to decide."""

    listing: Listing
    sifted: Sifted


def survey(checks: Mapping[int, Check], project: Project) -> Dict[int, Prospects]:
    walker = Walker(project.folder, project.ignore)
    listings = {index: walker.listing(check.globs, check.exclude) for index, check in checks.items()}
    files = {index: listing.files for index, listing in listings.items()}
    for index, check in checks.items():
        if _reads_changes_only(check) and project.changed is not None:
            files[index] = [path for path in files[index] if is_changed(path, project.changed)]
    sifted = sift_files(checks, walker.root, files)
    return {index: Prospects(listings[index], sifted[index]) for index in checks}


def _reads_changes_only(check: Check) -> bool:
    return bool(check.patterns) and not check.match_any


def _no_match(globs: Iterable[Glob]) -> str:
    return "No file matches " + ", ".join(f"'{glob.text}'" for glob in globs)


def inspect_files(check: Check, project: Project, prospects: Prospects) -> Outcome:
    root = os.fsencode(project.folder) + b"/"
    findings = Findings(check)
    findings.problems.update(f"Cannot read {shown(path)}" for path in prospects.listing.unreadable)
    if not check.patterns:
        _inspect_paths(check, root, prospects.listing, findings)
        return findings.outcome()
    count = scan_files(check, root, prospects.sifted, findings)
    if not count and project.changed is not None and _reads_changes_only(check):
        if not findings.problems:
            return OUT_OF_SCOPE
    elif not count and not check.allow_empty:
        findings.problems.add(_no_match(check.globs))
    return findings.outcome(counted(count, "file") + " checked")


def _inspect_paths(check: Check, root: bytes, listing: Listing, findings: Findings) -> None:
    must_exist = check.type == "files_exist"
    offending = set() if must_exist else {*listing.files, *listing.folders}
    for path in check.paths:
        kind = kind_of(os.path.join(root, path.encode()))
        if kind == "unreadable":
            findings.problems.add(f"Cannot read {path}")
        elif (kind == "missing") == must_exist:
            offending.add(path.encode())
    for place in sorted(offending):
        findings.add(place)
    for number, glob in enumerate(check.globs if must_exist else ()):
        if number not in listing.globs_with_files:
            findings.problems.add(_no_match([glob]))
