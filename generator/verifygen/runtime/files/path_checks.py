"""files_exist and files_absent."""

from typing import Dict, Tuple

from verifygen.runtime.files.findings import Findings, no_match
from verifygen.runtime.files.paths import presence_of
from verifygen.runtime.files.project import Project
from verifygen.runtime.files.sentences import SAY_CANNOT_READ, SAY_IS_LARGER, SAY_PATH_MATCHES
from verifygen.runtime.files.surveyed import Surveyed
from verifygen.runtime.files.unseen import unseen_places
from verifygen.runtime.files.walk import Listing
from verifygen.runtime.matching.patterns import compile_pattern
from verifygen.runtime.model import Check, Outcome
from verifygen.runtime.reports.results import with_hint
from verifygen.runtime.text import shown


def check_files_exist(check: Check, project: Project, surveyed: Surveyed) -> Outcome:
    presence, findings = _look_at_paths(check, project, surveyed.listing)
    for path in sorted(path for path in presence if presence[path] == "missing"):
        findings.add(path)
    for number, glob in enumerate(() if findings.gaps else check.globs):
        if number not in surveyed.listing.globs_with_files:
            findings.problems.add(no_match([glob]))
    return findings.outcome()


def check_files_absent(check: Check, project: Project, surveyed: Surveyed) -> Outcome:
    listing = surveyed.listing
    presence, findings = _look_at_paths(check, project, listing)
    for path in sorted({*listing.files, *listing.folders, *(path for path in presence if presence[path] == "present")}):
        if check.larger_than is None:
            findings.add(path)
        else:
            findings.add_with_reason(path, SAY_IS_LARGER.format(size=check.larger_than))
    return findings.outcome()


def check_path_patterns(check: Check, project: Project, surveyed: Surveyed) -> Outcome:
    findings = Findings(check, project, surveyed.listing)
    regexes = [compile_pattern(pattern, check.case_sensitive) for pattern in check.path_patterns]
    for path in sorted({*surveyed.listing.files, *surveyed.listing.folders}):
        text = shown(path)
        if regex := next((regex for regex in regexes if regex.search(text)), None):
            reason = SAY_PATH_MATCHES.format(pattern=regex.pattern)
            findings.add_with_reason(path, with_hint(reason, findings.hints.get(regex.pattern)))
    return findings.outcome()


def _look_at_paths(check: Check, project: Project, listing: Listing) -> Tuple[Dict[bytes, str], Findings]:
    """The presence of each of `paths`, but for those that this checkout cannot show, which become gaps."""
    presence = {path: presence_of(path, project) for path in map(str.encode, check.paths)}
    unseen = unseen_places([path for path in presence if presence[path] == "missing"], project)
    findings = Findings(check, project, listing.with_unseen(unseen.values()))
    findings.problems.update(SAY_CANNOT_READ.format(path=shown(p)) for p in presence if presence[p] == "unreadable")
    return {path: presence[path] for path in presence if path not in unseen}, findings
