"""Masking secrets: in a text, or in a stream however it is split into writes."""

import functools
import os
import re
from typing import Iterable, Iterator, Tuple

from verifygen.runtime.commands.secret_values import escaped_regex, secrets_in, spellings_of
from verifygen.runtime.commands.sentences import SAY_MASK
from verifygen.runtime.model import Plan
from verifygen.runtime.text import COLOUR_CODE

_GROWTH = 32  # how many times longer escapes and colour codes may make a secret


def without_colour(data: bytes) -> bytes:
    return re.sub(COLOUR_CODE, b"", data) if b"\033" in data else data


@functools.lru_cache(maxsize=None)
def _compiled_spelling(spelling: bytes) -> "re.Pattern[bytes]":
    return re.compile(escaped_regex(spelling))


class Secrets:
    def __init__(self, values: Iterable[bytes]) -> None:
        self.spellings = sorted({spelling for value in values for spelling in spellings_of(value)})
        self.reach = _GROWTH * max(map(len, self.spellings), default=0)
        # The longest run of letters and digits in each. No escape changes it, so it rules out most texts.
        self._anchors = [max(re.split(rb"[^A-Za-z0-9]", spelling), key=len) for spelling in self.spellings]
        self._first_lines = tuple(
            spelling[: found.end()] for spelling in self.spellings for found in re.finditer(rb"[\r\n]", spelling)
        )

    def masked(self, text: str) -> str:
        if not self.spellings:
            return text
        return self.masked_bytes(text.encode("utf-8", "surrogateescape")).decode("utf-8", "surrogateescape")

    def masked_bytes(self, data: bytes) -> bytes:
        data = self.without_colour_in_secrets(data)
        return self.masked_up_to(data, len(data))[0]

    def masked_up_to(self, data: bytes, stop: int, hidden: int = 0) -> Tuple[bytes, int]:
        """`data[:stop]`, with one mask for each stretch of secrets that overlap, and how far past `stop` that reaches.

        The first `hidden` bytes belong to a stretch that has its mask already.
        """
        pieces = []
        for start, end in sorted(place for place in self._places(data) if place[0] < stop):
            if start >= hidden:
                pieces += [data[hidden:start], SAY_MASK.encode()]
            hidden = max(hidden, end)
        return b"".join([*pieces, data[hidden:stop]]), max(hidden - stop, 0)

    def without_colour_in_secrets(self, data: bytes) -> bytes:
        """A line with a secret loses its colour codes. They may split it, as those of `grep --color` do."""
        if b"\033" not in data or not any(self._places(without_colour(data))):
            return data
        lines = ((line, without_colour(line)) for line in data.splitlines(keepends=True))
        return b"".join(bare if any(self._places(bare)) else line for line, bare in lines)

    def undecided_from(self, data: bytes) -> int:
        """Where a secret may start that further bytes would complete: in the last line, unless it has several."""
        earliest = max(len(data) - self.reach, 0)
        last_line = max(data.rfind(b"\n") + 1, data.rfind(b"\r") + 1, earliest)
        return earliest if without_colour(data[earliest:last_line]).endswith(self._first_lines) else last_line

    def _places(self, data: bytes) -> Iterator[Tuple[int, int]]:
        for spelling, anchor in zip(self.spellings, self._anchors):
            found = _compiled_spelling(spelling).search(data) if anchor in data else None
            while found:
                yield found.span()
                found = found.re.search(data, found.start() + 1)


class StreamMask:
    """Gives, piece by piece, what `masked_bytes` gives for the whole stream."""

    def __init__(self, secrets: Secrets) -> None:
        self._secrets = secrets
        self._undecided = b""
        self._hidden = 0

    def feed(self, data: bytes, is_last: bool = False) -> bytes:
        if not self._secrets.spellings:
            return data
        data = self._secrets.without_colour_in_secrets(self._undecided + data)
        stop = len(data) if is_last else self._secrets.undecided_from(data)
        decided, self._hidden = self._secrets.masked_up_to(data, stop, self._hidden)
        self._undecided = data[stop:]
        return decided


def secrets_of(plan: Plan) -> Secrets:
    """Those in the caller's environment and in any check's `env`. Names count in any letter case, as on Windows."""
    inherited = ((name, os.fsencode(value)) for name, value in os.environ.items())
    given = ((name, value.encode()) for check in plan.checks for name, value in check.env)
    return _secrets_among((*inherited, *given), plan.mask)


@functools.lru_cache(maxsize=1)
def _secrets_among(variables: Tuple[Tuple[str, bytes], ...], mask: Tuple[str, ...]) -> Secrets:
    listed = {name.upper() for name in mask}
    return Secrets(secret for name, value in variables for secret in secrets_in(name, value, listed))
