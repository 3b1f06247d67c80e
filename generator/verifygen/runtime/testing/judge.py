"""What a command's output and result files prove about its tests. tests.sh and judge.awk are its twins."""

from typing import List, NamedTuple, Optional, Sequence

from verifygen.runtime.commands.secrets import Secrets, secrets_of
from verifygen.runtime.files.project import Project
from verifygen.runtime.model import Check, Outcome, Plan, TestCase, Tests
from verifygen.runtime.reports.results import contradiction_sentence
from verifygen.runtime.testing.counts import Counts, add_failing, as_quote
from verifygen.runtime.testing.known import FROM_OUTPUT, FROM_RESULTS, TestRun, compare_with_known, known_test_entries
from verifygen.runtime.testing.listing import listed_tests
from verifygen.runtime.testing.names import relative_case, stands_for_no_test
from verifygen.runtime.testing.result_files import Dates, dates_before
from verifygen.runtime.testing.results import Results, read_results
from verifygen.runtime.testing.rules import LISTING, rule_table
from verifygen.runtime.testing.sentences import (
    SAY_CANNOT_COUNT,
    SAY_HOW_TO_OPT_OUT,
    SAY_MIN_TESTS_IS,
    SAY_NEW_TESTS,
    SAY_NO_SUMMARY_AFTER,
    SAY_TOO_FEW_TESTS,
)
from verifygen.runtime.testing.summaries import Summary, read_summary
from verifygen.runtime.text import counted

_FAILURE_IN_OUTPUT, _NOTHING_RAN = "failure_in_output", "nothing_ran"


class Before(NamedTuple):
    """How things stood when a command started."""

    result_dates: Dates


class _Contradiction(NamedTuple):
    kind: str
    quote: str
    is_optional: bool = True  # whether `kind: custom` turns it off

    def problem(self) -> str:
        problem = contradiction_sentence(self.kind, self.quote)
        return SAY_HOW_TO_OPT_OUT.format(problem=problem) if self.is_optional else problem


def before_tests(check: Check, project: Project) -> Before:
    return Before(dates_before(check, project) if check.results else {})


def judge_tests(
    check: Check, plan: Plan, project: Project, before: Before, stream_paths: Sequence[str], outcome: Outcome
) -> Outcome:
    """`outcome` is what the exit status and the output assertions made of the command. It can only get worse."""
    secrets = secrets_of(plan)
    summary = read_summary(
        stream_paths, rule_table(plan.summary_rules, check.summary_kinds, check.summary_tools), secrets
    )
    results = read_results(check, project, before.result_dates, secrets) if check.results else None
    run = _run_in_results(results) if results else _run_in_output(summary, plan, project, stream_paths)
    outcome = _with_tests(outcome, run, _failing_names(run, secrets) or ([] if results else summary.failing))
    problems = list(results.problems) if results else []
    contradiction = _contradiction(check, summary, results, secrets)
    baseline = project.baseline if "test" in check.summary_kinds and not check.narrowed else None
    if baseline and project.updates_baseline:
        succeeded = outcome.status == "pass" and not contradiction
        outcome = outcome._replace(baseline_entries=known_test_entries(check, baseline, run, succeeded, secrets))
    if outcome.status != "pass":
        return outcome

    warnings = list(results.warnings) if results else []
    problems += [contradiction.problem()] if contradiction else []
    if (run.counts or not results) and not check.narrowed:
        problems += _short_of_min_tests(check, run.counts)
        if baseline and not project.updates_baseline:
            comparison = compare_with_known(check, baseline, run, secrets)
            problems += comparison.problems
            if comparison.new_tests > 0 and not problems:
                warnings.append(SAY_NEW_TESTS.format(tests=counted(comparison.new_tests, "new test")))
    return outcome._replace(
        status="fail" if problems else "pass",
        problems=tuple(problems),
        warnings=(*outcome.warnings, *warnings),
        contradiction=(contradiction.kind, contradiction.quote) if contradiction else None,
    )


def _run_in_results(results: Results) -> TestRun:
    return (
        TestRun(results.counts, FROM_RESULTS, results.cases, results.short_names) if results.counts else TestRun(None)
    )


def _run_in_output(summary: Summary, plan: Plan, project: Project, stream_paths: Sequence[str]) -> TestRun:
    if summary.counts is None:
        return TestRun(None)
    cases = listed_tests(stream_paths, rule_table(plan.summary_rules, [LISTING], summary.counted_tools), summary.counts)
    if cases is None:
        return TestRun(summary.counts)
    return TestRun(summary.counts, FROM_OUTPUT, [relative_case(case, project.folder) for case in cases])


def _failing_names(run: TestRun, secrets: Secrets) -> List[str]:
    names: List[str] = []
    for case in run.cases:
        if case.status == "failed":
            add_failing(names, secrets.masked(case.name).encode())
    return names


def _with_tests(outcome: Outcome, run: TestRun, failing: List[str]) -> Outcome:
    cases = tuple(case for case in run.cases if case.is_test or case.status == "failed")
    if not run.kind:
        cases = tuple(TestCase("", name, "failed", is_test=not stands_for_no_test(name)) for name in failing)
    outcome = outcome._replace(test_cases=cases, lists_every_test=bool(run.kind))
    if run.counts is None:
        return outcome
    passed, failed, skipped = run.counts
    return outcome._replace(
        tests=Tests(passed=passed, failed=failed, skipped=skipped, failing=failing if failed else [])
    )


def _short_of_min_tests(check: Check, counts: Optional[Counts]) -> List[str]:
    if counts is None and check.min_tests:
        return [SAY_CANNOT_COUNT.format(reason=SAY_MIN_TESTS_IS.format(least=check.min_tests))]
    if counts is not None and counts.passed < check.min_tests:
        return [SAY_TOO_FEW_TESTS.format(tests=counted(counts.passed, "test"), least=check.min_tests)]
    return []


def _contradiction(
    check: Check, summary: Summary, results: Optional[Results], secrets: Secrets
) -> Optional[_Contradiction]:
    """The first sign, in order of weight, that an exit status of 0 was not earned."""

    def quoted(line: bytes) -> str:
        return as_quote(secrets.masked_bytes(line))

    if results and results.failure_quote:
        return _Contradiction(_FAILURE_IN_OUTPUT, results.failure_quote, is_optional=False)
    if check.min_tests and not results and summary.counts and summary.counts.failed:
        return _Contradiction(_FAILURE_IN_OUTPUT, quoted(summary.failures["fail"]), is_optional=False)
    if check.kind not in check.summary_kinds:
        summary = Summary()  # It was read only for its counts.
    has_pass = results.counts.passed > 0 if results and results.counts else summary.some_passed
    if "fail" in summary.failures:
        return _Contradiction(_FAILURE_IN_OUTPUT, quoted(summary.failures["fail"]))
    if "hint" in summary.failures and not has_pass:
        return _Contradiction(_FAILURE_IN_OUTPUT, quoted(summary.failures["hint"]))
    if results and results.counts and not has_pass:
        return _Contradiction(_NOTHING_RAN, results.empty_quote, is_optional=False)
    if summary.empty_line and not (summary.some_passed if summary.overrules_results else has_pass):
        return _Contradiction(_NOTHING_RAN, quoted(summary.empty_line))
    if "exited" in summary.failures:
        return _Contradiction(_FAILURE_IN_OUTPUT, quoted(summary.failures["exited"]))
    if "unfinished" in summary.failures:
        banner = quoted(summary.failures["unfinished"])
        return _Contradiction(_FAILURE_IN_OUTPUT, SAY_NO_SUMMARY_AFTER.format(banner=banner))
    return None
