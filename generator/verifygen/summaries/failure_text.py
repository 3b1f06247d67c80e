"""Why a test failed, for runners that write no JUnit. It is shown to people, and decides no verdict."""

from __future__ import annotations

import re
from collections.abc import Sequence

from verifygen.runtime.model import TestCase

_LONGEST_SECTION = 60  # lines
_NEXT_GO_TEST = ("=== RUN ", "=== CONT ", "=== NAME ")
_CAUSE = re.compile(
    r"""
      E\ {2,}(?P<pytest>\S.*)
    | (?:FAILED|ERROR)\ \S+\.py.*?\ -\ (?P<pytest_summary>.+)
    | \s*(?:error:\ ['"]?|\#\ +)?(?P<other>
          [\w.]*(?:Error|Exception)(?:\ \[\w+\])?:\ .+
        | \S+_test\.go:\d+:\ .+
        | (?:panic:|assertion\ |Expected[: ]|Failed\ asserting|Failure/Error:).+
      )
    """,
    re.VERBOSE,
)


def with_failure_text(cases: Sequence[TestCase], output: str) -> list[TestCase]:
    """Give each failed test that has no message the assertion or error that follows its title in the output."""
    failed = {case for case in cases if case.status == "failed" and not case.message}
    causes = _causes(output, {_printed_title(case) for case in failed}) if failed else {}
    return [case._replace(message=causes.get(_printed_title(case), "")) if case in failed else case for case in cases]


def _printed_title(case: TestCase) -> str:
    """The heading of a failure may name the test's file and suites in another way, so only the last part is sought."""
    return re.split("::| > | \u203a ", case.title)[-1]


def _causes(output: str, titles: set[str]) -> dict[str, str]:
    longest_first = sorted(titles, key=len, reverse=True)
    mention = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?![\w/\[])")
    causes: dict[str, str] = {}
    title, title_line = "", 0
    for number, line in enumerate(output.splitlines()):
        cause = _CAUSE.match(line)
        # An error's own text may hold a title by chance.
        if (not cause or cause["pytest_summary"]) and (found := mention.search(line)):
            title, title_line = found[0], number
        elif number - title_line > _LONGEST_SECTION or line.startswith(_NEXT_GO_TEST):
            title = ""
        # Runners explain failures last, but pytest's closing summary shortens what it has said in full.
        if cause and title and not (cause["pytest_summary"] and title in causes):
            causes[title], title = cause[cause.lastgroup or 0].strip(), ""
    return causes
