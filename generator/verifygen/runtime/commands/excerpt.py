"""What reports show of a command's output: `excerpt` and `output`. Each takes the same memory for any amount of it."""

from typing import List, Sequence

from verifygen.runtime.commands.secrets import without_colour
from verifygen.runtime.commands.sentences import SAY_LEFT_OUT, SAY_LINE_GOES_ON, SAY_STDERR
from verifygen.runtime.text import counted, printable, shown

FIRST_LINES = 50
LAST_LINES = 150
LINE_WIDTH = 1000  # bytes, without colour codes
_READ_OF_LINE = 8192  # bytes, with them
_READ_OF_END = 1 << 16


def shown_line(line: bytes) -> str:
    bare = without_colour(line[:_READ_OF_LINE])
    width = LINE_WIDTH
    while LINE_WIDTH - 3 < width < len(bare) and 0x80 <= bare[width] < 0xC0:  # Not inside a character.
        width -= 1
    is_cut = len(bare) > width or len(line) > _READ_OF_LINE
    return printable(shown(bare[:width])) + (SAY_LINE_GOES_ON if is_cut else "")


class Transcript:
    """The first and last lines of one stream. CR, LF and CRLF each end a line."""

    def __init__(self) -> None:
        self.line_count = 0
        self.first_lines: List[bytes] = []
        self.last_lines: List[bytes] = []  # of the lines that are not in `first_lines`
        self._unfinished = b""
        self._end = b""

    def add(self, data: bytes, is_last: bool) -> List[bytes]:
        """Returns the lines that this finishes."""
        ends_a_crlf = data.startswith(b"\n") and self._end.endswith(b"\r")
        self._end = (self._end + data)[-_READ_OF_END:]
        text = self._unfinished + data[ends_a_crlf:]
        lines = text.splitlines()
        is_unfinished = bool(lines) and not is_last and not text.endswith((b"\r", b"\n"))
        self._unfinished = lines.pop()[: _READ_OF_LINE + 1] if is_unfinished else b""

        self.line_count += len(lines)
        room = FIRST_LINES - len(self.first_lines)
        self.first_lines += lines[:room]
        self.last_lines = (self.last_lines + lines[max(room, len(lines) - LAST_LINES) :])[-LAST_LINES:]
        return lines

    def line(self, number: int) -> bytes:
        """`number` counts from 0, and must be that of one of the first or the last lines."""
        return self.first_lines[number] if number < FIRST_LINES else self.last_lines[number - self.line_count]

    def last_characters(self, count: int) -> str:
        return shown(without_colour(self._end))[-count:]


def excerpt_of(out: Transcript, err: Transcript) -> str:
    total = out.line_count + err.line_count
    left_out = total - FIRST_LINES - LAST_LINES
    numbers: Sequence[int] = [*range(FIRST_LINES), *range(total - LAST_LINES, total)] if left_out > 0 else range(total)
    first_of_err = next((number for number in numbers if number >= out.line_count), None)
    lines = []
    for number in numbers:
        if left_out > 0 and number == total - LAST_LINES:
            lines.append(SAY_LEFT_OUT.format(lines=counted(left_out, "line")))
        if number == first_of_err and out.line_count:
            lines.append(SAY_STDERR)
        lines.append(shown_line(out.line(number) if number < out.line_count else err.line(number - out.line_count)))
    return "".join(line + "\n" for line in lines)


def output_of(out: Transcript, err: Transcript) -> str:
    end_of_err = err.last_characters(500)
    return out.last_characters(1000) + (f"\n{SAY_STDERR}\n{end_of_err}" if end_of_err else "")
