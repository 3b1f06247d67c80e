"""output_present and output_absent."""

import re
from typing import Iterator, List, Sequence, Set

from verifygen.runtime.matching.decoding import utf8_text
from verifygen.runtime.matching.patterns import compile_pattern
from verifygen.runtime.matching.sentences import SAY_FORBIDDEN_IN_OUTPUT, SAY_NOT_IN_OUTPUT
from verifygen.runtime.model import Check, Pattern
from verifygen.runtime.text import COLOUR_CODE


def output_problems(check: Check, stream_paths: Sequence[str]) -> List[str]:
    """The assertions that do not hold of a command's standard output followed by its standard error."""
    patterns = (*check.output_present, *check.output_absent)
    found: Set[Pattern] = set()
    for text in _output_texts(stream_paths) if patterns else ():
        found |= {pattern for pattern in patterns if compile_pattern(pattern, check.case_sensitive).search(text)}
    return [
        *(SAY_NOT_IN_OUTPUT.format(pattern=each.text) for each in check.output_present if each not in found),
        *(SAY_FORBIDDEN_IN_OUTPUT.format(pattern=each.text) for each in check.output_absent if each in found),
    ]


def _output_texts(stream_paths: Sequence[str]) -> Iterator[str]:
    """The output as it is, and also without colour codes if it has any."""
    data = b""
    for path in stream_paths:
        with open(path, "rb") as stream:
            data += stream.read()
    yield utf8_text(data)
    if b"\033" in data:
        yield utf8_text(re.sub(COLOUR_CODE, b"", data))
