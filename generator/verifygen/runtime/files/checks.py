"""The checks that look at files. Neighbouring ones share a survey: one walk, and one read of each file."""

from typing import Callable, Dict, Mapping

from verifygen.runtime.check_types import verdict_name
from verifygen.runtime.files.choosing import list_files
from verifygen.runtime.files.companions import check_for_each
from verifygen.runtime.files.path_checks import check_files_absent, check_files_exist, check_path_patterns
from verifygen.runtime.files.project import Project
from verifygen.runtime.files.sizes import only_larger
from verifygen.runtime.files.surveyed import Surveyed
from verifygen.runtime.matching.scan import check_pattern_absent, check_pattern_present
from verifygen.runtime.matching.sift import sift_files
from verifygen.runtime.model import CannotRun, Check, Outcome

VERDICTS: Dict[str, Callable[[Check, Project, Surveyed], Outcome]] = {
    "files_exist": check_files_exist,
    "files_absent": check_files_absent,
    "pattern_present": check_pattern_present,
    "pattern_absent": check_pattern_absent,
    "for_each": check_for_each,
    "path_patterns": check_path_patterns,
}


def survey(checks: Mapping[int, Check], project: Project) -> Dict[int, Surveyed]:
    root, listings = list_files(checks, project)
    for index, check in checks.items():
        if check.larger_than is not None:
            listings[index] = only_larger(listings[index], root, check.larger_than)
    surveyed = {index: Surveyed(root, listings[index], {}, set()) for index in checks}
    if searching := {index: check for index, check in checks.items() if check.reads_contents}:
        surveyed.update(sift_files(searching, root, listings, project))
    return surveyed


def inspect_files(check: Check, project: Project, surveyed: Surveyed) -> Outcome:
    if verdict_name(check) not in VERDICTS:
        raise CannotRun(f"this verifier has no verdict for a {check.type} check")
    return VERDICTS[verdict_name(check)](check, project, surveyed)
