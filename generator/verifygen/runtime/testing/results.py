"""What the JUnit files that a command wrote add up to. results.awk is its twin."""

import os
from collections import Counter
from typing import List, Optional, Set

from verifygen.runtime.commands.secrets import Secrets
from verifygen.runtime.files.names import some_names
from verifygen.runtime.files.project import Project
from verifygen.runtime.model import Check
from verifygen.runtime.testing.counts import Counts, add_failing, as_quote
from verifygen.runtime.testing.junit import CASE_FAILED, CASE_PASSED, BadResults, JunitCase, junit_cases
from verifygen.runtime.testing.result_files import Dates, place_in, result_files
from verifygen.runtime.testing.sentences import (
    SAY_FAILED_IN_RESULTS,
    SAY_NO_RESULTS,
    SAY_NONE_PASSED_IN_RESULTS,
    SAY_ONLY_OLD_RESULTS,
    SAY_RESULTS_NOT_JUNIT,
    SAY_RESULTS_TOO_LARGE,
    SAY_RESULTS_UNREADABLE,
)
from verifygen.runtime.text import shown

_LARGEST_RESULTS = 256 << 20


class Results:
    def __init__(self) -> None:
        self.problems: List[str] = []  # why they do not show the whole run
        self.warnings: List[str] = []
        self.counts: Optional[Counts] = None  # None if there is a problem
        self.failing: List[str] = []
        self.ran: Counter[str] = Counter()  # by name, which may repeat
        self.skipped: Set[str] = set()
        self.failure_quote = ""
        self.empty_quote = ""


def read_results(check: Check, project: Project, before: Dates, secrets: Secrets) -> Optional[Results]:
    """None if the output has to tell instead: a `targeted` command need not write any."""
    files = result_files(check, project, before)
    if check.narrowed and not files.written and not files.unreadable:
        return None
    results = Results()
    results.problems = [SAY_RESULTS_UNREADABLE.format(path=shown(path)) for path in files.unreadable]
    counts = Counts()
    junit_files: List[bytes] = []
    other_files: List[bytes] = []
    for path in files.written:
        try:
            cases = junit_cases(_contents_of(place_in(project, path)))
        except BadResults as error:
            results.problems.append(str(error).format(path=shown(path)))
            continue
        (other_files if cases is None else junit_files).append(path)
        counts = counts.plus(_add_cases(results, cases or [], path, project, secrets))

    if other_files:
        (results.warnings if junit_files else results.problems).append(
            SAY_RESULTS_NOT_JUNIT.format(paths=some_names(other_files))
        )
    if not files.written:
        globs = ", ".join(glob.text for glob in check.results)
        sentence = SAY_ONLY_OLD_RESULTS if files.old else SAY_NO_RESULTS
        results.problems.append(sentence.format(globs=globs, paths=some_names(files.old)))
    if not results.problems:
        results.counts = counts
        results.empty_quote = SAY_NONE_PASSED_IN_RESULTS.format(skipped=counts.skipped, paths=some_names(junit_files))
    return results


def _contents_of(place: bytes) -> bytes:
    try:
        if os.path.getsize(place) > _LARGEST_RESULTS:
            raise BadResults(SAY_RESULTS_TOO_LARGE)
        with open(place, "rb") as file:
            return file.read(_LARGEST_RESULTS)
    except OSError:
        raise BadResults(SAY_RESULTS_UNREADABLE) from None


def _add_cases(results: Results, cases: List[JunitCase], path: bytes, project: Project, secrets: Secrets) -> Counts:
    # Some runners name a test after its file's absolute path, which differs from one checkout to the next.
    own_folder = shown(place_in(project, b""))
    passed = failed = 0
    for case in cases:
        name = case.full_name()
        name = secrets.masked(name if own_folder == "/" else name.replace(own_folder, ""))
        if case.outcome not in (CASE_PASSED, CASE_FAILED):
            results.skipped.add(name)
            continue
        results.ran[name] += 1
        if case.outcome == CASE_PASSED:
            passed += 1
            continue
        failed += 1
        add_failing(results.failing, name.encode())
        if not results.failure_quote:
            results.failure_quote = SAY_FAILED_IN_RESULTS.format(test=as_quote(name.encode()), path=shown(path))
    return Counts(passed, failed, len(cases) - passed - failed)
