"""What verify.sh is handed for its matcher: the compiled forms of each pattern, and the Unicode tables.

matching/patterns.sh says what each row is for.
"""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterable, Iterator
from functools import cache

from verifygen.regex import ir
from verifygen.regex.charset import ASCII
from verifygen.regex.ending import ending, is_tied_to_end
from verifygen.regex.filters import grep_filters
from verifygen.regex.locator import locator
from verifygen.regex.parse import parse
from verifygen.regex.program import TABLES, Instruction, compile_program
from verifygen.regex.proof import end_proof, line_proof, start_proof
from verifygen.regex.unicode import category, lower_case
from verifygen.runtime.model import Check, Pattern
from verifygen.targets.quoting import bytes_cell, bytes_operand, sh_row, sh_rows

_TABLE_HEADING = "# Beyond ASCII, in hex: {}, in Unicode 15.0, as Python 3.12 has it. Read by wide.awk."


def compiled_rows(key: str, pattern: Pattern, check: Check) -> Iterator[str]:
    """`key` is that of the pattern's own row."""
    node = parse(pattern.text, check.case_sensitive)
    if key == "pattern":
        yield from (sh_row("filter", _filter_cell(regex)) for regex in grep_filters(node, check.raw))
        yield from _regex_row("ending", ending(node))
    if key == "pattern" and check.type == "pattern_present":
        yield from _proof_rows(node, check.raw)
    if key == "pattern" and check.type == "pattern_absent" and _stays_in_one_line(node):
        yield sh_row("in_one_line")
    if is_tied_to_end(node) and math.isfinite(longest := ir.longest(node)):
        yield sh_row("near_end", str(int(longest) + 1))  # `$` may stand before the last line feed.
    elif start := locator(node):
        yield sh_row("locator", bytes_cell(start.regex), bytes_cell(start.lead), str(start.reach))
    yield from sh_rows("program", map(_instruction, compile_program(node)))


def _filter_cell(regex: str) -> str:
    """Any bytes beyond ASCII may follow each character of a filter, so that has a short form. plan.awk expands it."""
    return bytes_cell(regex).replace("[%80-%FF]*", "%*")


def _proof_rows(node: ir.Node, raw: bool) -> Iterator[str]:
    if proof := line_proof(node, raw):
        yield sh_row("proof", bytes_cell(proof.regex), *["whole_lines"] * proof.needs_whole_lines)
    if is_tied_to_end(node):
        yield from _regex_row("end_proof", end_proof(node))
    else:
        yield from _regex_row("start_proof", start_proof(node))


def _regex_row(key: str, regex: str | None) -> Iterator[str]:
    if regex:
        yield sh_row(key, bytes_cell(regex))


def _stays_in_one_line(node: ir.Node) -> bool:
    return not any(isinstance(part, ir.Chars) and ord("\n") in part.chars for part in ir.descendants(node))


def _instruction(instruction: Instruction) -> str:
    return " ".join(bytes_operand(str(word)) or "-" for word in instruction)


@cache
def tables() -> dict[str, str]:
    """Files for the scratch folder, in ASCII and the same for every spec."""
    files = {
        f"unicode_{name}.txt": _table(f"the ranges of \\{letter}", map(_range, (category(name) - ASCII).spans()))
        for letter, name in TABLES.items()
    }
    pairs = (f"{capital:X}:{small:X}" for capital, small in sorted(lower_case().items()) if capital not in ASCII)
    return files | {"unicode_lower.txt": _table("pairs of CAPITAL:SMALL", pairs)}


def _range(span: tuple[int, int]) -> str:
    first, last = span[0], span[1] - 1
    return f"{first:X}" if first == last else f"{first:X}-{last:X}"


def _table(content: str, entries: Iterable[str]) -> str:
    return _TABLE_HEADING.format(content) + "\n" + textwrap.fill(" ".join(entries), 120, break_on_hyphens=False)
