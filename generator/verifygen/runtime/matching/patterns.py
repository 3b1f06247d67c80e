"""Searching a text with `re`, and ruling a file out without it."""

import functools
import re
import warnings
from typing import Dict, Iterator, Sequence

from verifygen.runtime.model import Pattern

_FOLDED_TO_ASCII = {"\u0130": "i", "\u0131": "i", "\u017f": "s", "\u212a": "k"}
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))


def compile_pattern(pattern: Pattern, case_sensitive: bool) -> "re.Pattern[str]":
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # The spec's author has had them from verifygen.
        return re.compile(pattern.text, 0 if case_sensitive else re.IGNORECASE)


def is_in_start(pattern: Pattern, regex: "re.Pattern[str]", start: str) -> bool:
    """Whether there is a match that holds however the text goes on. `$` looks up to two characters ahead."""
    if pattern.atomic or "(?=" in pattern.text or "(?!" in pattern.text:
        return False
    match = regex.search(start)
    return match is not None and match.end() + 2 <= len(start)


def matching_lines(regex: "re.Pattern[str]", text: str, allow: Sequence["re.Pattern[str]"]) -> Iterator[int]:
    """The lines that hold a finding, each once."""
    position = counted_to = last = 0
    line = 1
    while position <= len(text) and (match := regex.search(text, position)):
        position = match.end() + (not match[0])
        place = match.end() - (len(match[0].lstrip()) or len(match[0]))
        line += text.count("\n", counted_to, place)
        counted_to = place
        if line != last and not (allow and any(each.search(_line_at(text, place)) for each in allow)):
            yield line
        last = line


def _line_at(text: str, place: int) -> str:
    end = text.find("\n", place)
    return text[text.rfind("\n", 0, place) + 1 : end if end >= 0 else None]


class Sieve:
    """A file, folded so that a pattern's needles can be sought in it."""

    def __init__(self, data: bytes) -> None:
        if not data.isascii():
            text = data.decode("utf-8", "ignore")
            for wide, letter in _FOLDED_TO_ASCII.items():
                text = text.replace(wide, letter)
            data = text.encode()
        self._folded = data.lower()
        self._holds: Dict[bytes, bool] = {}

    def may_match(self, pattern: Pattern) -> bool:
        if not all(any(map(self._has, group)) for group in pattern.needles):
            return False
        if pattern.run is None:
            return True
        members, length = pattern.run
        return b"\1" * length in self._folded.translate(_membership(members), _CONTINUATION_BYTES)

    def _has(self, needle: bytes) -> bool:
        if needle not in self._holds:
            self._holds[needle] = needle in self._folded
        return self._holds[needle]


@functools.lru_cache(maxsize=None)
def _membership(members: bytes) -> bytes:
    return bytes(min(code, 0x80) in members for code in range(256))
