"""A check's outcome as its entry and its result in a report, with secrets masked."""

from typing import Callable, Iterator, List, Optional, Sequence, Tuple

from verifygen.runtime.check_types import CHECK_TYPES
from verifygen.runtime.model import Check, Entry, Finding, Outcome, Result, Tests
from verifygen.runtime.reports.sentences import (
    SAY_AND_OTHERS,
    SAY_FAILURE_IN_OUTPUT,
    SAY_NOTHING_RAN,
    SAY_WITH_HINT,
)
from verifygen.runtime.text import one_line

Mask = Callable[[str], str]


def place_of(finding: Finding) -> str:
    return finding["path"] + (f":{finding['line']}" if finding["line"] else "")


def finding_sentence(check_type: str, finding: Finding) -> str:
    if finding["text"] and not finding["line"]:
        return f"{finding['path']} {finding['text']}"
    sentence = CHECK_TYPES[check_type].finding.format(place=place_of(finding), pattern=finding["pattern"])
    return with_hint(sentence, finding["hint"])


def with_hint(sentence: str, hint: Optional[str]) -> str:
    return SAY_WITH_HINT.format(sentence=sentence, hint=hint) if hint else sentence


def contradiction_sentence(kind: Optional[str], line: Optional[str]) -> str:
    return (SAY_NOTHING_RAN if kind == "nothing_ran" else SAY_FAILURE_IN_OUTPUT).format(line=line)


def entry_and_result(check: Check, outcome: Outcome, mask: Mask = str) -> Tuple[Entry, Result]:
    """A command's output and excerpt are masked already: a secret must be masked before the text is cut."""
    contradiction, line = outcome.contradiction or (None, None)
    line = line and mask(line)
    problems = _masked_if_command(check.type, outcome.problems, mask)
    findings = [_masked_finding(finding, mask) for finding in outcome.findings]
    sentences = [finding_sentence(check.type, finding) for finding in findings]
    first, others = one_line([*problems, *sentences, ""][0]), len(problems) + outcome.findings_total - 1
    entry: Entry = {
        "id": check.id,
        "name": check.name,
        "status": outcome.status,
        "error": SAY_AND_OTHERS.format(first=first, count=others) if others > 0 else first,
        "required": check.required,
        "in_scope": outcome.in_scope,
        "description": check.description,
        "tags": list(check.tags),
    }
    return entry, {
        "id": check.id,
        "name": check.name,
        "type": check.type,
        "kind": check.kind,
        "command": check.command and mask(check.command),
        "passed": outcome.status == "pass",
        "required": check.required,
        "duration_ms": outcome.duration_ms,
        "contradiction": contradiction,
        "contradiction_line": line,
        "output": "\n".join(sentences) or outcome.output,
        "error": "\n".join(problems),
        "findings": findings,
        "findings_total": outcome.findings_total,
        "known_findings": outcome.known_findings,
        "excerpt": outcome.excerpt,
        "log": outcome.log,
        "tests": outcome.tests and _masked_tests(outcome.tests, mask),
        "gaps": list(outcome.gaps),
    }


def _masked_if_command(check_type: str, texts: Sequence[str], mask: Mask) -> List[str]:
    """What is said of other checks holds paths, which are never masked, and no output."""
    return [mask(text) if check_type == "command" else text for text in texts]


def _masked_finding(finding: Finding, mask: Mask) -> Finding:
    masked = finding.copy()
    masked["pattern"] = finding["pattern"] and mask(finding["pattern"])
    return masked


def _masked_tests(tests: Tests, mask: Mask) -> Tests:
    masked = tests.copy()
    masked["failing"] = [mask(name) for name in tests["failing"]]
    return masked


def warnings_of(outcome: Outcome, result: Result, mask: Mask) -> List[str]:
    return [f"{result['id']}: {text}" for text in _masked_if_command(result["type"], outcome.warnings, mask)]


def with_results(entries: Sequence[Entry], results: Sequence[Result]) -> Iterator[Tuple[Entry, Optional[Result]]]:
    """Each entry with its result, which a skipped one lacks."""
    remaining = iter(results)
    return ((entry, None if entry["status"] == "skip" else next(remaining)) for entry in entries)
