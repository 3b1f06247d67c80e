"""What every report for people says about one check, and about the whole run."""

from typing import Dict, List, Optional

from verifygen.runtime.check_types import CHECK_TYPES
from verifygen.runtime.commands.sentences import SAY_LEFT_OUT, SAY_LINE_GOES_ON, SAY_UNCONFIRMED
from verifygen.runtime.model import Entry, Finding, Report, Result
from verifygen.runtime.reports.results import place_of
from verifygen.runtime.reports.sentences import (
    SAY_AND_MORE,
    SAY_COUNTS,
    SAY_FOR_CHANGES,
    SAY_FOR_TASK,
    SAY_HINT,
    SAY_KNOWN_FINDINGS,
    SAY_REST_IN_LOG,
    SAY_REST_NOT_KEPT,
    SAY_TEST_COUNTS,
    SAY_TESTS_NOT_COUNTED,
)
from verifygen.runtime.sentences import (
    SAY_BY_SKIP_TAGS,
    SAY_NOT_BY_ONLY,
    SAY_NOT_BY_TAGS,
    SAY_OTHER_SHARD,
    SAY_OUT_OF_SCOPE,
)
from verifygen.runtime.text import counted, one_line, printable

LEFT_OUT = (SAY_NOT_BY_TAGS, SAY_NOT_BY_ONLY, SAY_BY_SKIP_TAGS, SAY_OTHER_SHARD, SAY_OUT_OF_SCOPE)
_TRUNCATION_MARKS = (SAY_LEFT_OUT.partition("}")[2], SAY_LINE_GOES_ON)
_NARROWER_SCOPES = {"changed": SAY_FOR_CHANGES, "task": SAY_FOR_TASK}


def is_left_out(entry: Entry) -> bool:
    return entry["status"] == "skip" and entry["error"] in LEFT_OUT


def needs_attention(entry: Entry) -> bool:
    """Whether the check failed, was blocked, or is an unconfirmed manual check with a description."""
    is_unconfirmed = entry["status"] == "skip" and entry["error"] == SAY_UNCONFIRMED
    return entry["status"] in ("fail", "blocked") or (is_unconfirmed and bool(entry["description"]))


def lines_of(text: str, first: str = "", rest: str = "") -> List[str]:
    """The lines of a text, with `first` before the first one and `rest` before each other."""
    lines = printable(text).rstrip("\n").split("\n") if text else []
    return [((rest if number else first) + line).rstrip(" ") for number, line in enumerate(lines)]


def check_lines(entry: Entry, result: Optional[Result]) -> List[str]:
    """The lines that a report shows below a check's title."""
    description = entry["description"] if needs_attention(entry) else ""
    return detail_lines(result, description) if result else [*lines_of(description), entry["error"]]


def detail_lines(result: Result, description: str = "") -> List[str]:
    """What the check is for, why it did not pass, what it found, and what its command printed."""
    lines = [*lines_of(description), *lines_of(result["error"]), *_finding_lines(result), *tally_lines(result)]
    if result["command"]:
        lines += lines_of(result["command"], "$ ", "> ") + lines_of(shown_output(result), "| ", "| ")
        lines += lines_of(log_hint(result))
    return lines


def shown_output(result: Result) -> str:
    """The excerpt for a failure, if the report has one, and else only the end of the output."""
    return result["excerpt"] if result["excerpt"] and not result["passed"] else result["output"]


def log_hint(result: Result) -> str:
    if result["passed"] or not any(mark in result["excerpt"] for mark in _TRUNCATION_MARKS):
        return ""
    return SAY_REST_IN_LOG.format(log=result["log"]) if result["log"] else SAY_REST_NOT_KEPT


def findings_by_pattern(result: Result) -> Dict[Optional[str], List[Finding]]:
    groups: Dict[Optional[str], List[Finding]] = {}
    for finding in result["findings"]:
        groups.setdefault(finding["pattern"], []).append(finding)
    return groups


def _finding_lines(result: Result) -> List[str]:
    lines = []
    for pattern, findings in findings_by_pattern(result).items():
        lines.append(CHECK_TYPES[result["type"]].heading.format(pattern=pattern))
        lines += [SAY_HINT.format(hint=findings[0]["hint"])] if findings[0]["hint"] else []
        lines += [f"  {place_of(finding)}  {finding['text'] or ''}" for finding in findings]
    lines += _more_lines(result["findings_total"] - len(result["findings"]))
    return [one_line(line).rstrip(" ") for line in lines]


def _more_lines(count: int) -> List[str]:
    return ["  " + SAY_AND_MORE.format(count=count)] if count > 0 else []


def tally(result: Result) -> str:
    """What the check counted: its tests, or its known findings."""
    tests = result["tests"]
    if tests:
        return SAY_TEST_COUNTS.format(**tests)
    if result["kind"] == "test" and result["command"] and result["passed"]:
        return SAY_TESTS_NOT_COUNTED
    known = result["known_findings"]
    return SAY_KNOWN_FINDINGS.format(findings=counted(known, "known finding")) if known else ""


def tally_lines(result: Result) -> List[str]:
    """The tally, and below it the names of the failing tests."""
    tests = result["tests"]
    if not tests or not tests["failing"]:
        return lines_of(tally(result))
    names = [one_line(f"  {name}").rstrip(" ") for name in tests["failing"]]
    return [tally(result), *names, *_more_lines(tests["failed"] - len(names))]


def title_of(check_id: str, name: str) -> str:
    return one_line(check_id if name == check_id else f"{check_id}: {name}")


def counts_line(report: Report) -> str:
    return SAY_COUNTS.format(**report)


def scoped_completion(completion: str, scope: str) -> str:
    """As in "DONE for the changed files only". For the whole project, it is the completion alone."""
    return _NARROWER_SCOPES[scope].format(completion=completion) if scope in _NARROWER_SCOPES else completion


def duration_cell(milliseconds: int) -> str:
    return f"{milliseconds // 1000}.{milliseconds % 1000 // 10:02}s"
