"""The `primaryLocationLineHash` by which code scanning knows an alert again after its line has moved.

It is computed in the same way as by GitHub's upload action, which warns about each value that differs from its own.
"""

from __future__ import annotations

import re
import struct
from collections import Counter
from collections.abc import Collection, Iterator

_WINDOW = 100  # UTF-16 code units from the start of a line, blanks aside
_UNIT = 2  # bytes
_END_OF_FILE = "\uffff"
_BASE = 37


def line_fingerprints(content: bytes, wanted: Collection[int]) -> dict[int, str]:
    """For each of the wanted line numbers that the file has: a hash, and how many lines up to there share it."""
    seen: Counter[bytes] = Counter()
    fingerprints = {}
    for number, window in zip(range(1, max(wanted, default=0) + 1), _windows(content), strict=False):
        seen[window] += 1
        if number in wanted:
            fingerprints[number] = f"{_hash(window):x}:{seen[window]}"
    return fingerprints


def _windows(content: bytes) -> Iterator[bytes]:
    text = re.sub(r"\r\n?", "\n", content.decode(errors="replace")).replace(" ", "").replace("\t", "")
    text += _END_OF_FILE
    for line_start in re.finditer(r"(?m)^", text):
        units = text[line_start.start() : line_start.start() + _WINDOW].encode("utf-16-le")
        yield units[: _WINDOW * _UNIT].ljust(_WINDOW * _UNIT, b"\0")


def _hash(window: bytes) -> int:
    value: int = 0
    for unit in struct.unpack(f"<{_WINDOW}H", window):
        value = (value * _BASE + unit) % (1 << 64)
    return value
