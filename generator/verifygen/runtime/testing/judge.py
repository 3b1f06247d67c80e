"""What a command's output and result files prove about its tests. tests.sh and judge.awk are its twins."""

from typing import List, NamedTuple, Optional, Sequence, Set, Tuple

from verifygen.runtime.commands.secrets import Secrets, secrets_of
from verifygen.runtime.files.project import Project
from verifygen.runtime.model import Check, Outcome, Plan, Tests
from verifygen.runtime.testing.counts import Counts, as_quote
from verifygen.runtime.testing.known import compare_with_known, known_test_entries
from verifygen.runtime.testing.result_files import Dates, dates_before
from verifygen.runtime.testing.results import Results, read_results
from verifygen.runtime.testing.sentences import (
    SAY_CANNOT_COUNT,
    SAY_MIN_TESTS_IS,
    SAY_NEW_TESTS,
    SAY_NO_SUMMARY_AFTER,
    SAY_TOO_FEW_TESTS,
)
from verifygen.runtime.testing.summaries import Summary, read_summary
from verifygen.runtime.text import counted

KINDS_WITH_SUMMARIES = ("test", "lint", "typecheck", "build")
_FAILURE_IN_OUTPUT, _NOTHING_RAN = "failure_in_output", "nothing_ran"


class Before(NamedTuple):
    """How things stood when a command started."""

    result_dates: Dates


def reads_tests(check: Check) -> bool:
    return check.kind in KINDS_WITH_SUMMARIES or _asks_for_proof(check)


def before_tests(check: Check, project: Project) -> Before:
    return Before(dates_before(check, project) if check.results else {})


def judge_tests(
    check: Check, plan: Plan, project: Project, before: Before, stream_paths: Sequence[str], outcome: Outcome
) -> Outcome:
    """`outcome` is what the exit status and the output assertions made of the command. It can only get worse."""
    secrets = secrets_of(plan)
    summary = read_summary(stream_paths, _kinds_to_read(check), secrets)
    results = read_results(check, project, before.result_dates, secrets) if check.results else None
    counts = results.counts if results else summary.counts
    if counts:
        failing = (results or summary).failing if counts.failed else []
        tests = Tests(passed=counts.passed, failed=counts.failed, skipped=counts.skipped, failing=failing)
        outcome = outcome._replace(tests=tests)

    # A command that failed before it counted its tests must not clear the baseline of them.
    ran_whole = counts is not None or (outcome.status == "pass" and not results)
    if project.updates_baseline and ran_whole and not check.narrowed:
        outcome = outcome._replace(baseline_entries=known_test_entries(counts, results))
    if outcome.status != "pass":
        return outcome

    problems = list(results.problems) if results else []
    warnings = list(results.warnings) if results else []
    if not problems and not check.narrowed:
        problems += _short_of_min_tests(check, counts)
        if project.baseline and not project.updates_baseline:
            comparison = compare_with_known(check, project.baseline, counts, results, secrets)
            problems += comparison.problems
            if comparison.new_tests and not problems:
                warnings.append(SAY_NEW_TESTS.format(tests=counted(comparison.new_tests, "new test")))
    contradiction = _contradiction(check, summary, results, secrets)
    is_only_warned = check.kind_inferred and not _asks_for_proof(check)
    return outcome._replace(
        status="fail" if problems or (contradiction and not is_only_warned) else "pass",
        problems=tuple(problems),
        warnings=(*outcome.warnings, *warnings),
        contradiction=contradiction,
    )


def _asks_for_proof(check: Check) -> bool:
    return bool(check.results or check.min_tests)


def _kinds_to_read(check: Check) -> Set[str]:
    return {check.kind, "test"} if _asks_for_proof(check) else {check.kind}


def _short_of_min_tests(check: Check, counts: Optional[Counts]) -> List[str]:
    if counts is None and check.min_tests:
        return [SAY_CANNOT_COUNT.format(reason=SAY_MIN_TESTS_IS.format(least=check.min_tests))]
    if counts is not None and counts.passed < check.min_tests:
        return [SAY_TOO_FEW_TESTS.format(tests=counted(counts.passed, "test"), least=check.min_tests)]
    return []


def _contradiction(
    check: Check, summary: Summary, results: Optional[Results], secrets: Secrets
) -> Optional[Tuple[str, str]]:
    """The first that holds of what speaks against an exit status of 0, and the line that does."""

    def quoted(line: bytes) -> str:
        return as_quote(secrets.masked_bytes(line))

    if check.kind not in KINDS_WITH_SUMMARIES and not check.kind_inferred:
        summary = Summary()  # A declared kind of `custom` opts out of this.
    has_pass = results.counts.passed > 0 if results and results.counts else summary.some_passed
    if results and results.failure_quote:
        return _FAILURE_IN_OUTPUT, results.failure_quote
    if "fail" in summary.blamed:
        return _FAILURE_IN_OUTPUT, quoted(summary.blamed["fail"])
    if "hint" in summary.blamed and not has_pass:
        return _FAILURE_IN_OUTPUT, quoted(summary.blamed["hint"])
    if results and results.counts and not has_pass:
        return _NOTHING_RAN, results.empty_quote
    if summary.empty_line and not (summary.some_passed if summary.is_binding else has_pass):
        return _NOTHING_RAN, quoted(summary.empty_line)
    if "exited" in summary.blamed:
        return _FAILURE_IN_OUTPUT, quoted(summary.blamed["exited"])
    if "unfinished" in summary.blamed:
        return _FAILURE_IN_OUTPUT, SAY_NO_SUMMARY_AFTER.format(banner=quoted(summary.blamed["unfinished"]))
    return None
