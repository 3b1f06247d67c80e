"""What the JUnit files that a command wrote add up to. results.awk is its twin."""

import os
from typing import List, Optional

from verifygen.runtime.commands.secrets import Secrets
from verifygen.runtime.files.names import some_names
from verifygen.runtime.files.project import Project
from verifygen.runtime.model import Check, TestCase
from verifygen.runtime.testing.counts import Counts, as_quote
from verifygen.runtime.testing.junit import BadResults, JunitCase, junit_cases
from verifygen.runtime.testing.names import relative_case, without_folder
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
        self.cases: List[TestCase] = []
        self.short_names: List[str] = []  # of each case, its class and title
        self.failure_quote = ""
        self.empty_quote = ""


def read_results(check: Check, project: Project, before: Dates, secrets: Secrets) -> Optional[Results]:
    """None if the output has to tell instead: a `targeted` command need not write any."""
    files = result_files(check, project, before)
    if check.narrowed and check.whole_command and not files.written and not files.unreadable:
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
    """A case that is no test counts only if it failed."""
    totals = {"passed": 0, "failed": 0, "skipped": 0}
    for junit_case in cases:
        case = relative_case(junit_case.as_test_case(), project.folder)
        results.cases.append(case)
        results.short_names.append(without_folder(junit_case.short_name(), project.folder))
        totals[case.status] += case.is_test or case.status == "failed"
        if case.status == "failed" and not results.failure_quote:
            name = as_quote(secrets.masked(case.name).encode())
            results.failure_quote = SAY_FAILED_IN_RESULTS.format(test=name, path=shown(path))
    return Counts(**totals)
