"""Searching a text with `re`."""

import itertools
import re
import warnings
from typing import Iterator, Optional, Sequence, Tuple

from verifygen.runtime.model import Pattern


class Regex:
    """A compiled pattern that gives the verdicts of Python 3.12 on any Python."""

    def __init__(self, pattern: str, case_sensitive: bool) -> None:
        self.pattern = pattern
        self._flags = 0 if case_sensitive else re.IGNORECASE
        self._in_text = self._in_empty_text = self._compile(pattern)
        if r"\B" in pattern:
            # From Python 3.14 on, \B matches in the empty text. \b never does, so there it stands in.
            stand_in = re.sub(r"(\\\\)|\\B", lambda match: match[1] or r"\b", pattern)
            self._in_empty_text = self._compile(stand_in)

    def search(self, text: str, position: int = 0) -> "Optional[re.Match[str]]":
        return (self._in_text if text else self._in_empty_text).search(text, position)

    def _compile(self, pattern: str) -> "re.Pattern[str]":
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # verifygen has already shown them to the spec's author.
            return re.compile(pattern, self._flags)


def compile_pattern(pattern: Pattern, case_sensitive: bool) -> Regex:
    return Regex(pattern.text, case_sensitive)


def is_in_start(pattern: Pattern, regex: Regex, start: str) -> bool:
    """Whether there is a match that holds however the text goes on. `$` looks up to two characters ahead."""
    if pattern.atomic or "(?=" in pattern.text or "(?!" in pattern.text:
        return False
    match = regex.search(start)
    return match is not None and match.end() + 2 <= len(start)


def matching_lines(regex: Regex, text: str, allow: Sequence[Regex]) -> Iterator[int]:
    return (number for number, _ in lines_with_findings(regex, text, allow))


def lines_with_findings(regex: Regex, text: str, allow: Sequence[Regex]) -> Iterator[Tuple[int, str]]:
    """For each finding, the number of its first line, and all the lines that its matches reach into."""
    for number, spans in itertools.groupby(_match_spans(regex, text), key=lambda span: span[0]):
        _, start, end = max(spans)
        lines = _whole_lines(text, start, end)
        if not any(each.search(lines.partition("\n")[0]) for each in allow):
            yield number, lines


def _match_spans(regex: Regex, text: str) -> Iterator[Tuple[int, int, int]]:
    """The line number, start and end of each match without its outer white space, or its start if that is all."""
    position = counted_to = 0
    number = 1
    while position <= len(text) and (match := regex.search(text, position)):
        position = match.end() + (not match[0])
        start = match.end() - (len(match[0].lstrip()) or len(match[0]))
        number += text.count("\n", counted_to, start)
        counted_to = start
        yield number, start, start + len(match[0].strip())


def _whole_lines(text: str, start: int, end: int) -> str:
    end = text.find("\n", end)
    return text[text.rfind("\n", 0, start) + 1 : end if end >= 0 else None]
