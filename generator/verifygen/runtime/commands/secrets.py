"""Which values are secret, and hiding them: in a text, or in a stream however it is split into writes."""

import functools
import os
import re
from typing import Iterable, Iterator, List, Tuple

from verifygen.runtime.commands.sentences import SAY_MASK
from verifygen.runtime.model import Plan
from verifygen.runtime.text import COLOUR_CODE

_SECRET_NAME = r"TOKEN|SECRET|PASSWORD|CREDENTIAL|_KEY\Z"
_SHORTEST_SECRET = 8  # characters
_LONGEST_HELD_LINE = 1 << 20


def _is_long_enough(text: bytes) -> bool:
    return sum(not 0x80 <= byte < 0xC0 for byte in text) >= _SHORTEST_SECRET


def _spellings(value: bytes) -> List[bytes]:
    """A value of several lines is often printed with other line ends, indented, or in part."""
    whole = value.strip(b" \t\r\n")
    lines = whole.splitlines()
    spellings = [whole, b"\n".join(lines), b"\r\n".join(lines), *(line.strip(b" \t") for line in lines)]
    return list(filter(_is_long_enough, spellings)) or ([value] if whole and _is_long_enough(value) else [])


def without_colour(data: bytes) -> bytes:
    return re.sub(COLOUR_CODE, b"", data) if b"\033" in data else data


class Secrets:
    def __init__(self, values: Iterable[bytes]) -> None:
        self.spellings = sorted({spelling for value in values for spelling in _spellings(value)})

    def masked(self, text: str) -> str:
        if not self.spellings:
            return text
        return self.masked_bytes(text.encode("utf-8", "surrogateescape")).decode("utf-8", "surrogateescape")

    def masked_bytes(self, data: bytes) -> bytes:
        return self.masked_behind_colour(self.masked_up_to(data, len(data))[0])

    def masked_up_to(self, data: bytes, stop: int, hidden: int = 0) -> Tuple[bytes, int]:
        """`data[:stop]`, with one mask for each stretch of secrets that overlap, and how far past `stop` that reaches.

        The first `hidden` bytes belong to a stretch that has its mask already.
        """
        pieces = []
        for start, end in sorted(self._places(data, stop)):
            if start >= hidden:
                pieces += [data[hidden:start], SAY_MASK.encode()]
            hidden = max(hidden, end)
        return b"".join([*pieces, data[hidden:stop]]), max(hidden - stop, 0)

    def masked_behind_colour(self, data: bytes) -> bytes:
        """A line loses its colour codes if they split a secret, as those of `grep --color` can."""
        if b"\033" not in data or not self._is_in(without_colour(data)):
            return data
        lines = ((line, without_colour(line)) for line in data.splitlines(keepends=True))
        return b"".join(self.masked_up_to(bare, len(bare))[0] if self._is_in(bare) else line for line, bare in lines)

    def undecided_from(self, data: bytes) -> int:
        """Where the data's end may be the start of a secret; else its length."""
        earliest = len(data)
        for spelling in self.spellings:
            start = data.find(spelling[0], max(len(data) - len(spelling) + 1, 0), earliest)
            while start >= 0 and not spelling.startswith(data[start:]):
                start = data.find(spelling[0], start + 1, earliest)
            earliest = start if start >= 0 else earliest
        return earliest

    def _is_in(self, data: bytes) -> bool:
        return any(spelling in data for spelling in self.spellings)

    def _places(self, data: bytes, stop: int) -> Iterator[Tuple[int, int]]:
        for spelling in self.spellings:
            start = data.find(spelling)
            while 0 <= start < stop:
                yield start, start + len(spelling)
                start = data.find(spelling, start + 1)


class StreamMask:
    """Gives, piece by piece, what `masked_bytes` gives for the whole stream."""

    def __init__(self, secrets: Secrets) -> None:
        self._secrets = secrets
        self._undecided = b""
        self._hidden = 0
        self._unfinished_line = bytearray()

    def feed(self, data: bytes, is_last: bool = False) -> bytes:
        if not self._secrets.spellings:
            return data
        data = self._undecided + data
        stop = len(data) if is_last else self._secrets.undecided_from(data)
        decided, self._hidden = self._secrets.masked_up_to(data, stop, self._hidden)
        self._undecided = data[stop:]

        # Colour codes are judged by whole lines.
        is_overlong = len(self._unfinished_line) > _LONGEST_HELD_LINE
        finished = len(decided) if is_last or is_overlong else max(decided.rfind(b"\n"), decided.rfind(b"\r")) + 1
        lines = b""
        if finished or is_last:
            lines = bytes(self._unfinished_line) + decided[:finished]
            self._unfinished_line.clear()
        self._unfinished_line += decided[finished:]
        return self._secrets.masked_behind_colour(lines)


def secrets_of(plan: Plan) -> Secrets:
    """Those in the caller's environment and in any check's `env`. Names count in any letter case, as on Windows."""
    listed = {name.upper() for name in plan.mask}

    def is_secret(name: str) -> bool:
        return name.upper() in listed or bool(re.search(_SECRET_NAME, name.upper()))

    inherited = [os.fsencode(os.environ[name]) for name in os.environ if is_secret(name)]
    given = [value.encode() for check in plan.checks for name, value in check.env if is_secret(name)]
    return _secrets_with((*inherited, *given))


_secrets_with = functools.lru_cache(maxsize=1)(Secrets)
