"""Ruling a file out without running `re` over it. It may let too much through, and never too little."""

import functools
import re
import warnings
from typing import Dict, Optional, Tuple

from verifygen.runtime.matching.decoding import file_text
from verifygen.runtime.model import Pattern

_FOLDED_TO_ASCII = {"\u0130": "i", "\u0131": "i", "\u017f": "s", "\u212a": "k"}
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))
_ENDING_BYTES = 32


class Sieve:
    """A file's text in UTF-8 and lower case, between two line feeds that stand for its start and its end."""

    def __init__(self, data: bytes, raw: bool) -> None:
        if not data.isascii() or b"\r" in data:
            text = file_text(data, raw)
            for wide, letter in _FOLDED_TO_ASCII.items():
                text = text.replace(wide, letter)
            data = text.encode()
        self._folded = b"".join((b"\n", data.lower(), b"\n"))
        # Deleting bytes makes `translate` several times slower, so it is asked to only where there are some.
        self._continuation_bytes = b"" if data.isascii() else _CONTINUATION_BYTES
        self._holds: Dict[Tuple[bytes, ...], bool] = {}

    def may_match(self, pattern: Pattern) -> bool:
        if pattern.ending and not _ending_regex(pattern.ending).search(self._ascii_end()):
            return False
        if pattern.line_feeds and self._folded.count(b"\n") < pattern.line_feeds:
            return False
        if not all(map(self._has_one_of, pattern.needles)):
            return False
        if not pattern.runs:
            return True
        class_numbers, wanted = _numbered(pattern.runs)
        return wanted in self._folded.translate(class_numbers, self._continuation_bytes)

    def _ascii_end(self) -> bytes:
        return re.split(rb"[\0\x80-\xff]", self._folded[-_ENDING_BYTES - 2 :][1:-1])[-1]

    def _has_one_of(self, needles: Tuple[bytes, ...]) -> bool:
        if needles not in self._holds:
            regex = _with_one_start(needles)
            found = regex.search(self._folded) if regex else any(map(self._folded.__contains__, needles))
            self._holds[needles] = bool(found)
        return self._holds[needles]


@functools.lru_cache(maxsize=None)
def _with_one_start(needles: Tuple[bytes, ...]) -> "Optional[re.Pattern[bytes]]":
    """Where several needles start alike, as ghp_, gho_ and ghs_ do, one pass of `re` is quicker than one for each."""
    start_alike = len(needles) > 2 and len({needle[:2] for needle in needles}) == 1
    return re.compile(b"|".join(map(re.escape, needles))) if start_alike else None


@functools.lru_cache(maxsize=None)
def _ending_regex(ending: bytes) -> "re.Pattern[bytes]":
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about brackets that hold [ or &&
        return re.compile(ending + rb"\Z", re.DOTALL)


@functools.lru_cache(maxsize=None)
def _numbered(runs: Tuple[Tuple[bytes, int], ...]) -> Tuple[bytes, bytes]:
    """A table that turns each byte into the number of its class, or 0, and what that makes of the runs."""
    number_of = {code: number for number, (members, _) in enumerate(runs, 1) for code in members}
    table = bytes(number_of.get(min(code, 0x80), 0) for code in range(256))
    return table, b"".join(bytes([number]) * length for number, (_, length) in enumerate(runs, 1))
