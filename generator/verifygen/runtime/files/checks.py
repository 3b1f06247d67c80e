"""The four checks that look at files. Neighbouring ones share a survey: one walk, and one read of each file."""

import os
from typing import Dict, Iterable, List, Mapping, NamedTuple

from verifygen.runtime.files.choosing import list_files
from verifygen.runtime.files.findings import Findings
from verifygen.runtime.files.names import some_names
from verifygen.runtime.files.paths import presence_of, with_unseen_paths
from verifygen.runtime.files.project import Project
from verifygen.runtime.files.sentences import (
    SAY_CANNOT_READ,
    SAY_FILES_CHECKED,
    SAY_LFS_POINTERS,
    SAY_NO_FILE_MATCHES,
    SAY_OUTSIDE_SPARSE,
    SAY_SUBMODULE_ABSENT,
)
from verifygen.runtime.files.verifiers import is_own_verifier, read_opening
from verifygen.runtime.files.walk import Listing
from verifygen.runtime.files.when import is_among_files
from verifygen.runtime.matching.scan import Sifted, is_binary_file, scan_files, sift_files
from verifygen.runtime.model import Check, Glob, Outcome
from verifygen.runtime.selection import OUT_OF_SCOPE
from verifygen.runtime.text import counted, shown

_GAP_SENTENCES = {"sparse": SAY_OUTSIDE_SPARSE, "submodule": SAY_SUBMODULE_ABSENT, "pointer": SAY_LFS_POINTERS}


class Surveyed(NamedTuple):
    """The files that a survey found for one check."""

    root: bytes  # the project, or the copy of what is staged
    listing: Listing
    sifted: Sifted


def survey(checks: Mapping[int, Check], project: Project) -> Dict[int, Surveyed]:
    root, listings = list_files(checks, project)
    sifted = sift_files(checks, root, {index: listing.files for index, listing in listings.items()}, project)
    return {index: Surveyed(root, listings[index], sifted[index]) for index in checks}


def without_pointers(surveyed: Surveyed) -> Listing:
    """The listing, with the pointers of Git LFS among the files that could not be seen."""
    listing, pointers = surveyed.listing, surveyed.sifted.pointers
    if not pointers:
        return listing
    unseen = {"pointer": sorted(pointers), **listing.unseen}
    return listing._replace(files=sorted(set(listing.files) - pointers), unseen=unseen)


def inspect_files(check: Check, project: Project, surveyed: Surveyed) -> Outcome:
    listing = without_pointers(surveyed)
    if check.type == "files_absent" and check.paths and not project.is_staged:
        listing = listing._replace(unseen=with_unseen_paths(listing.unseen, check.paths, project))
    findings = Findings(check, project, listing, gaps_in(check, listing))
    findings.problems.update(SAY_CANNOT_READ.format(path=shown(path)) for path in listing.unreadable)
    if not check.patterns:
        _inspect_paths(check, project, listing, findings)
        return findings.outcome()
    count = scan_files(check, surveyed.root, surveyed.sifted, findings)
    if not count and not findings.gaps:
        if project.narrows(check) and not _is_emptied(check, project, listing):
            return findings.outcome() if findings.problems else OUT_OF_SCOPE
        if not check.allow_empty:
            findings.problems.add(no_match(check.globs))
    return findings.outcome(SAY_FILES_CHECKED.format(files=counted(count, "file")))


def _is_emptied(check: Check, project: Project, listing: Listing) -> bool:
    """For a check that has no changed file to search: whether the change has taken away the last file that counted."""
    root = os.fsencode(project.folder) + b"/"

    def counts(path: bytes) -> bool:
        is_skipped = check.skip_binary and is_binary_file(root, path)
        return not (is_skipped or is_own_verifier(path, read_opening(root + path), project))

    return not any(map(counts, listing.unchanged)) and any(
        is_among_files(check, path) for path in project.changed or ()
    )


def gaps_in(check: Check, listing: Listing) -> List[str]:
    return [
        sentence.format(paths=some_names(listing.unseen[kind]))
        for kind, sentence in _GAP_SENTENCES.items()
        if kind in listing.unseen and not (kind == "pointer" and check.skip_binary)
    ]


def no_match(globs: Iterable[Glob]) -> str:
    return SAY_NO_FILE_MATCHES.format(globs=", ".join(f"'{glob.text}'" for glob in globs))


def _inspect_paths(check: Check, project: Project, listing: Listing, findings: Findings) -> None:
    must_exist = check.type == "files_exist"
    offending = set() if must_exist else {*listing.files, *listing.folders}
    for path in check.paths:
        presence = presence_of(path, project)
        if presence == "unreadable":
            findings.problems.add(SAY_CANNOT_READ.format(path=path))
        elif (presence == "missing") == must_exist:
            offending.add(path.encode())
    for place in sorted(offending):
        findings.add(place)
    for number, glob in enumerate(check.globs if must_exist and not findings.gaps else ()):
        if number not in listing.globs_with_files:
            findings.problems.add(no_match([glob]))
