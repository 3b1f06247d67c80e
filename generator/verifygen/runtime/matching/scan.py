"""pattern_absent and pattern_present, on files that are already listed and sifted."""

import os
from typing import Iterable, Iterator, Tuple

from verifygen.runtime.files.findings import Findings
from verifygen.runtime.files.project import Project
from verifygen.runtime.files.surveyed import Surveyed
from verifygen.runtime.files.verifiers import is_own_verifier
from verifygen.runtime.files.walk import read_opening
from verifygen.runtime.files.when import is_among_files
from verifygen.runtime.matching.decoding import file_text, line_bytes
from verifygen.runtime.matching.patterns import compile_pattern, is_in_start, lines_with_findings
from verifygen.runtime.matching.sentences import SAY_IN_NO_FILE
from verifygen.runtime.matching.sift import CannotRead, is_binary_file, read_file
from verifygen.runtime.model import Check, Outcome
from verifygen.runtime.reports.results import with_hint
from verifygen.runtime.selection import OUT_OF_SCOPE

_START = 1024  # bytes


def check_pattern_absent(check: Check, project: Project, surveyed: Surveyed) -> Outcome:
    scan = _Scan(check, project, surveyed)
    allow = [compile_pattern(pattern, check.case_sensitive) for pattern in check.allow]
    for path, text in scan.texts(surveyed.candidates):
        places = (
            (line_number, number, line if scan.findings.wants_lines else "")
            for number in surveyed.candidates[path]
            for line_number, line in lines_with_findings(scan.regexes[number], text, allow)
        )
        for line_number, number, line in sorted(places):
            scan.findings.add(path, line_number, scan.regexes[number].pattern, line_bytes(line, check.raw))
    return scan.outcome()


def check_pattern_present(check: Check, project: Project, surveyed: Surveyed) -> Outcome:
    scan = _Scan(check, project, surveyed)
    if surveyed.listing.files:
        (_require_in_some_file if check.match_any else _require_in_each_file)(scan)
    return scan.outcome()


def _require_in_each_file(scan: "_Scan") -> None:
    files = scan.surveyed.listing.files
    # Most such patterns are headers, which the start of a file settles.
    settled = {
        path
        for path, start in scan.texts(files, _START)
        if all(is_in_start(*each, start) for each in zip(scan.check.patterns, scan.regexes))
    }
    for path, text in scan.texts(path for path in files if path not in settled):
        for regex in scan.regexes:
            if not regex.search(text):
                scan.findings.add(path, None, regex.pattern)


def _require_in_some_file(scan: "_Scan") -> None:
    missing, candidates = set(range(len(scan.regexes))), scan.surveyed.candidates
    for path, text in scan.texts(path for path, numbers in candidates.items() if missing & set(numbers)):
        missing -= {number for number in candidates[path] if number in missing and scan.regexes[number].search(text)}
    for number in () if scan.findings.gaps else missing:  # It may be in a file that is not here.
        pattern = scan.regexes[number].pattern
        scan.findings.problems.add(with_hint(SAY_IN_NO_FILE.format(pattern=pattern), scan.findings.hints.get(pattern)))


class _Scan:
    def __init__(self, check: Check, project: Project, surveyed: Surveyed) -> None:
        self.check = check
        self.surveyed = surveyed
        self.findings = Findings(check, project, surveyed.listing)
        self.findings.problems |= surveyed.problems
        self.regexes = [compile_pattern(pattern, check.case_sensitive) for pattern in check.patterns]
        self._project = project

    def texts(self, paths: Iterable[bytes], size: int = -1) -> Iterator[Tuple[bytes, str]]:
        for path in paths:
            try:
                yield path, file_text(read_file(self.surveyed.root, path, size), self.check.raw)
            except CannotRead as error:
                self.findings.problems.add(str(error))

    def outcome(self) -> Outcome:
        count = len(self.surveyed.listing.files)
        if count or self.findings.gaps or not self._project.narrows(self.check) or self._is_emptied():
            return self.findings.outcome_of_files(count)
        return self.findings.outcome() if self.findings.problems else OUT_OF_SCOPE

    def _is_emptied(self) -> bool:
        """For a check with no changed file to search: whether the change has taken away the last file that counted."""
        if any(map(self._would_count, self.surveyed.listing.unchanged)):
            return False
        return any(is_among_files(self.check, path) for path in self._project.changed or ())

    def _would_count(self, path: bytes) -> bool:
        root = os.fsencode(self._project.folder) + b"/"
        is_skipped = self.check.skip_binary and is_binary_file(root, path)
        return not (is_skipped or is_own_verifier(path, read_opening(root + path), self._project))
