"""Holds each check's patterns to its `examples`. Imported only when there are some."""

from __future__ import annotations

from collections.abc import Sequence

from verifygen.runtime.matching.decoding import file_text
from verifygen.runtime.matching.patterns import Regex, matching_lines
from verifygen.spec import bounded
from verifygen.spec.checks import WrittenCheck
from verifygen.spec.diagnostics import quoted, single_quoted
from verifygen.spec.model import CheckSpec
from verifygen.spec.sections import Item


def check_examples(checks: Sequence[WrittenCheck]) -> None:
    """Their patterns must be valid."""
    try:
        answers = bounded.run(_finders_of_all, [check.spec for check in checks])
    except TimeoutError:
        if len(checks) == 1:
            section, problem = checks[0].section, f"the patterns took over {bounded.SECONDS} s on these examples"
            section.reporter.error(section.keys["examples"], problem, "avoid a repeat within a repeat")
            return
        for check in checks:
            check_examples([check])
        return
    for check, finders in zip(checks, answers, strict=True):
        _report(check, finders)


def _finders_of_all(checks: Sequence[CheckSpec]) -> list[dict[str, str | None]]:
    """For each check and each of its examples, the first pattern that finds it."""
    return [
        {text: _finder(check, text) for text in (*check.examples.found, *check.examples.not_found)} for check in checks
    ]


def _finder(check: CheckSpec, text: str) -> str | None:
    found = (each for each in check.patterns if _finds(check, each, text))
    return next(found, None)


def _finds(check: CheckSpec, pattern: str, example: str) -> bool:
    """Whether the check would find the pattern in a file that holds the example.

    Under `raw`, an example with no character beyond U+00FF stands for those bytes.
    """
    is_bytes = check.raw and max(example, default="") <= "\xff"
    data = example.encode("latin-1" if is_bytes else "utf-8", "surrogatepass")
    allowed = [Regex(each, check.case_sensitive) for each in check.allow]
    return any(matching_lines(Regex(pattern, check.case_sensitive), file_text(data, check.raw), allowed))


def _report(written: WrittenCheck, finders: dict[str, str | None]) -> None:
    check, reporter, examples = written.spec, written.section.reporter, written.section.inner["examples"]
    for example in examples.items("found"):
        if finders[example.text] is None:
            reporter.error(example.node, f"no pattern finds the example {quoted(example.text)}", _hint(check, example))
    for text, node in examples.items("not_found"):
        if (pattern := finders[text]) is not None:
            problem = f"the pattern {single_quoted(pattern)} finds the example {quoted(text)}, which it must not"
            reporter.error(node, problem, "narrow the pattern, or move the example to found")


def _hint(check: CheckSpec, example: Item) -> str:
    if example.node.style != '"' and any(escape in example.text for escape in (r"\n", r"\r", r"\t", r"\x")):
        return r"YAML reads escapes such as \n only in double quotes"
    hint = "widen the pattern, or move the example to not_found"
    return hint + ('; a line that "allow" matches is not found' if check.allow else "")
