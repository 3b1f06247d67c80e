"""The baseline file: known findings and known tests.

After the line "verifygen baseline 2", each line is CHECK, KIND, KEY and COUNT, with tabs between, sorted by bytes.
In CHECK and KEY, a percent sign, a control character and a byte that is not UTF-8 are spelled %XX.

Format 1 made the keys of findings and tests in another way. Its entries are read as the kinds "finding-1" and "test-1",
and keep these kinds and their meaning in a format 2 file, until an update replaces them.
"""

import os
import re
from typing import Dict, Iterable, NamedTuple, Tuple

from verifygen.runtime.files.sentences import (
    SAY_BASELINE_CONFLICT,
    SAY_BASELINE_DAMAGED,
    SAY_BASELINE_NEWER,
    SAY_BASELINE_UNREADABLE,
)
from verifygen.runtime.files.walk import kind_of
from verifygen.runtime.model import CannotRun

_BASELINE_HEADING = "verifygen baseline 2"
# By the heading of each format, the kinds that are read as others.
_RENAMED_KINDS = {_BASELINE_HEADING: {}, "verifygen baseline 1": {"finding": "finding-1", "test": "test-1"}}
_NEWER_HEADING = "verifygen baseline ([3-9]|[1-9][0-9]+)"
_BASELINE_ENTRY = r"([^\0-\x1f]+)\t(finding|finding-1|test|test-1|test-printed|tests)\t([^\0-\x1f]*)\t([1-9][0-9]{0,8})"
_HASH_OF_FINDING = re.compile(" [0-9]{14}")
_BAD_SPELLING = "%(?!(?!00)[0-9A-F]{2})"
_CONFLICT_MARKS = ("<<<<<<<", "=======", ">>>>>>>", "|||||||")

# By check id, then by kind and key, each entry's count. Text holds stray bytes as surrogates.
Sections = Dict[str, Dict[str, Dict[str, int]]]


class Baseline(NamedTuple):
    path: str
    name: str  # as the user wrote it
    sections: Sections

    def entries(self, check_id: str, kind: str) -> Dict[str, int]:
        return self.sections.get(check_id, {}).get(kind, {})


def read_baseline(path: str, name: str) -> Baseline:
    """A missing file is an empty baseline."""
    if kind_of(os.fsencode(path)) == "missing":
        return Baseline(path, name, {})
    try:
        with open(path, "rb") as file:
            return Baseline(path, name, parse_baseline(file.read(), name))
    except OSError:
        raise CannotRun(SAY_BASELINE_UNREADABLE.format(file=name)) from None


def parse_baseline(data: bytes, name: str) -> Sections:
    """Takes what checkouts, editors and merges leave: CRLF, a byte order mark, blank lines, any order, repeats."""
    lines = data.decode("utf-8-sig", "surrogateescape").split("\n")
    read_entry = re.compile(_BASELINE_ENTRY).fullmatch
    sections: Sections = {}
    heading = ""
    for number, whole_line in enumerate(lines, 1):
        line = whole_line.rstrip(" \t\r")
        entry = read_entry(line) if heading else None
        kind = _RENAMED_KINDS[heading].get(entry[2], entry[2]) if entry else ""
        if entry and _is_well_formed(line, kind, entry[3]):
            add_entries(sections, _unspelled(entry[1]), [(kind, _unspelled(entry[3]), int(entry[4]))])
        elif line in _RENAMED_KINDS and not heading:
            heading = line
        elif line:
            raise CannotRun(_why_refused(line, number, name))
    return sections


def _is_well_formed(line: str, kind: str, key: str) -> bool:
    if kind == "finding" and not _HASH_OF_FINDING.fullmatch(key[-15:]):
        return False
    return not ("%" in line and re.search(_BAD_SPELLING, line))


def _why_refused(line: str, number: int, name: str) -> str:
    if newer := re.fullmatch(_NEWER_HEADING, line):
        return SAY_BASELINE_NEWER.format(file=name, number=newer[1])
    sentence = SAY_BASELINE_CONFLICT if line.startswith(_CONFLICT_MARKS) else SAY_BASELINE_DAMAGED
    return sentence.format(file=name, line=number)


def add_entries(sections: Sections, check_id: str, entries: Iterable[Tuple[str, str, int]]) -> None:
    """Of an entry that is given twice, the larger count holds."""
    kinds = sections.setdefault(check_id, {})
    for kind, key, count in entries:
        counts = kinds.setdefault(kind, {})
        if count > counts.get(key, 0):
            counts[key] = count


def baseline_bytes(sections: Sections) -> bytes:
    lines = (
        f"{_spelled(check_id)}\t{kind}\t{_spelled(key)}\t{count}".encode()
        for check_id, kinds in sections.items()
        for kind, counts in kinds.items()
        for key, count in counts.items()
    )
    return b"\n".join([_BASELINE_HEADING.encode(), *sorted(lines), b""])


def _spelled(text: str) -> str:
    if text.isprintable() and "%" not in text:
        return text
    # awk cannot hold NUL, and has \377 in its place.
    return re.sub("[%\0-\x1f\x7f\udc80-\udcff]", lambda char: f"%{ord(char[0]) % 256 or 255:02X}", text)


def _unspelled(text: str) -> str:
    if "%" not in text:
        return text
    data = re.sub(b"%(..)", lambda code: bytes([int(code[1], 16)]), text.encode("utf-8", "surrogateescape"))
    return data.decode("utf-8", "surrogateescape")
