"""A command check: what it requires, starting it, and reading what it printed."""

import os
import re
import subprocess
from typing import Dict, Iterator, Optional, Tuple

from verifygen.runtime.matching.patterns import compile_pattern
from verifygen.runtime.model import Check, Outcome
from verifygen.runtime.testing.contradictions import read_contradiction
from verifygen.runtime.text import COLOUR_CODE, searchable, shown

LARGEST_OUTPUT = 1 << 30
READ_KINDS = ("test", "lint", "typecheck", "build")
_TAIL_BYTES = 1 << 16
_MARKERS = b"VERIFYGEN_JOBS"


def unmet_requirements(check: Check, project: str, environment: Dict[bytes, bytes]) -> Iterator[str]:
    for name in check.requires:
        if name.startswith("$"):
            if not environment.get(name[1:].encode()):
                yield f"requires {name}, which is empty or not set"
            continue
        folders = [b""] if "/" in name else environment.get(b"PATH", b"").split(b":")
        places = (os.path.join(os.fsencode(project), folder, name.encode()) for folder in folders)
        if not any(os.path.isfile(place) and os.access(place, os.X_OK) for place in places):
            yield f"requires {name}, which is not installed"


class Streams:
    """A command's standard output and standard error, on disk."""

    def __init__(self, stem: str) -> None:
        self.paths = (stem + ".out", stem + ".err")

    def size(self) -> int:
        return sum(map(os.path.getsize, self.paths))

    def tail(self) -> str:
        out, err = map(_end_of, self.paths)
        return out[-1000:] + (f"\n--- stderr ---\n{err[-500:]}" if err else "")

    def texts(self) -> Iterator[str]:
        """All of it, and then without colour if it has any."""
        with open(self.paths[0], "rb") as out, open(self.paths[1], "rb") as err:
            data = out.read() + err.read()
        yield searchable(data)
        if b"\033" in data:
            yield searchable(re.sub(COLOUR_CODE, b"", data))

    def discard(self) -> None:
        """Raises OSError if a file cannot grow, since then it has lost output."""
        for path in self.paths:
            with open(path, "ab", buffering=0) as file:
                if file.tell():
                    file.write(b"\n")
            os.unlink(path)


def _end_of(path: str) -> str:
    with open(path, "rb", buffering=0) as file:
        file.seek(max(file.seek(0, os.SEEK_END) - _TAIL_BYTES, 0))
        data = file.read(_TAIL_BYTES)
    return shown(re.sub(COLOUR_CODE, b"", data) if b"\033" in data else data)


def start_command(
    command: str, project: str, environment: Dict[bytes, bytes], marker: bytes, streams: Streams
) -> "subprocess.Popen[bytes]":
    with open(streams.paths[0], "ab", buffering=0) as out, open(streams.paths[1], "ab", buffering=0) as err:
        return subprocess.Popen(
            # The space keeps a command that starts with a dash from being read as an option.
            [b"/bin/sh", b"-c", b" " + command.encode()],
            cwd=project,
            env={**environment, b"PWD": os.fsencode(project), _MARKERS: environment.get(_MARKERS, b"") + marker},
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=err,
            start_new_session=True,
        )


def needs_reading(check: Check) -> bool:
    return bool(check.output_present or check.output_absent) or check.kind in READ_KINDS


def read_output(check: Check, streams: Streams, contradiction_rules: str) -> Outcome:
    """The outcome of a command that exited 0."""
    patterns = (*check.output_present, *check.output_absent)
    found = set()
    for text in streams.texts() if patterns else ():
        found |= {pattern for pattern in patterns if compile_pattern(pattern, check.case_sensitive).search(text)}
    problems = [f"Pattern '{p.text}' not found in the output" for p in check.output_present if p not in found]
    problems += [f"Forbidden pattern '{p.text}' found in the output" for p in check.output_absent if p in found]
    if problems:
        return Outcome("fail", tuple(problems))
    contradiction: Optional[Tuple[str, str]] = None
    if check.kind in READ_KINDS:
        contradiction = read_contradiction(contradiction_rules, check.kind, streams.paths)
    return Outcome("fail" if contradiction and not check.kind_inferred else "pass", contradiction=contradiction)
