"""Tables for a terminal."""

import re
import unicodedata
from typing import List, Sequence

from verifygen.runtime.text import one_line

_COLOURS = {"PASS": 32, "DONE": 32, "FAIL": 31, "FAILED": 31, "SKIP": 2}
_YELLOW = 33
_NARROWEST_COLUMN = 16
# East Asian characters and emoji.
_WIDE = (
    "[\u1100-\u115f\u231a\u231b\u2329\u232a\u23e9-\u23ec\u23f0\u23f3\u25fd\u25fe\u2614\u2615\u2648-\u2653\u267f\u2693"
    "\u26a1\u26aa\u26ab\u26bd\u26be\u26c4\u26c5\u26ce\u26d4\u26ea\u26f2\u26f3\u26f5\u26fa\u26fd\u2705\u270a\u270b\u2728"
    "\u274c\u274e\u2753-\u2755\u2757\u2795-\u2797\u27b0\u27bf\u2b1b\u2b1c\u2b50\u2b55\u2e80-\u303e\u3041-\ua4cf"
    "\ua960-\ua97f\uac00-\ud7a3\uf900-\ufaff\ufe10-\ufe19\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\U00016fe0-\U0001b2ff"
    "\U0001f004\U0001f0cf\U0001f18e\U0001f191-\U0001f19a\U0001f200-\U0001faff\U00020000-\U0003ffff]"
)


def char_width(char: str) -> int:
    """A character's width in columns. The tables are the same in every Python, since verify.sh gets them too."""
    if char != "\xad" and unicodedata.ucd_3_2_0.category(char) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if char >= "\u1100" and re.match(_WIDE, char) else 1


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(char_width, text))


def _wrap(text: str, room: int) -> List[str]:
    """Break the text into lines of `room` columns, at spaces where possible."""
    lines, start = [], 0
    while start < len(text):
        end, left = start, room
        while end < len(text) and (left := left - char_width(text[end])) >= 0:
            end += 1
        space = text.rfind(" ", start, end + 1) if end < len(text) else -1
        lines.append(text[start : end if space < 0 else space])
        start = end if space < 0 else space + 1
    return lines


def paint(text: str, colour: bool, code: int = 0) -> str:
    """The text in colour, if `colour` is set. Without a `code`, the text is a status and picks its own colour."""
    return f"\033[{code or _COLOURS.get(text, _YELLOW)}m{text}\033[0m" if colour and text else text


def without_repeated_ids(rows: Sequence[Sequence[str]]) -> List[List[str]]:
    """Rows start with an id and a name. Blank each name that equals its id, and drop the column if all do."""
    named = [[check_id, "" if name == check_id else name, *rest] for check_id, name, *rest in rows]
    return named if any(row[1] for row in named[1:]) else [[row[0], *row[2:]] for row in named]


def table(rows: Sequence[Sequence[str]], columns: int, status_colour: bool = False) -> List[str]:
    """The first row is the heading. The widest columns are wrapped until the table fits, except the ids."""
    cells = [[one_line(cell) for cell in row] for row in rows]
    first, *widths = (max(map(_width, column)) for column in zip(*cells))
    widths = [min(width, max(columns, _NARROWEST_COLUMN)) for width in widths]
    while first + sum(widths) + 2 * len(widths) > columns and max(widths) > _NARROWEST_COLUMN:
        widths[widths.index(max(widths))] -= 1
    widths.insert(0, first)
    cells.insert(1, ["-" * width for width in widths])
    lines = []
    for number, row in enumerate(cells):
        wrapped = [[cell] if _width(cell) <= width else _wrap(cell, width) for cell, width in zip(row, widths)]
        for depth in range(max(map(len, wrapped))):
            line = ""
            for heading, pieces, width in zip(rows[0], wrapped, widths):
                piece = pieces[depth] if depth < len(pieces) else ""
                gap = " " * (width - _width(piece))
                piece = paint(piece, status_colour and heading == "Status" and number > 1)
                line += (gap + piece if heading == "Time" else piece + gap) + "  "
            lines.append(line.rstrip(" "))
    return lines
