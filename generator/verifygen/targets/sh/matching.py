"""What verify.sh is handed for its matcher: the compiled forms of each pattern, and the Unicode tables.

matching/patterns.sh says what each row is for.
"""

from __future__ import annotations

import math
import textwrap
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

from verifygen.regex import ir
from verifygen.regex.charset import ASCII
from verifygen.regex.ending import ending, is_tied_to_end
from verifygen.regex.filters import counts_columns, grep_filters, whole_file_filter
from verifygen.regex.locator import locator
from verifygen.regex.needs import least_size
from verifygen.regex.parse import parse
from verifygen.regex.program import STEPS_WITH_TEXT, TABLES, Instruction, compile_program
from verifygen.regex.proof import end_proof, line_proof, start_proof
from verifygen.regex.unicode import category, lower_case
from verifygen.runtime.model import Check, Pattern
from verifygen.targets.quoting import bytes_cell, bytes_operand, sh_row, sh_rows

_TABLE_HEADING = "# Code points beyond ASCII: {}, in Unicode 15.0, as Python 3.12 has it. Read by wide.awk."


def compiled_rows(key: str, pattern: Pattern, check: Check) -> Iterator[str]:
    """`key` is that of the pattern's own row."""
    node = parse(pattern.text, check.case_sensitive)
    cell = partial(bytes_cell, pattern=pattern.text)
    if key == "pattern":
        yield from _filter_rows(node, check, cell)
    if key == "pattern" and check.type == "pattern_present":
        yield from _proof_rows(node, check.raw, cell)
    if key == "pattern" and check.type == "pattern_absent" and ir.stays_in_one_line(node):
        yield sh_row("in_one_line")
    if is_tied_to_end(node) and math.isfinite(longest := ir.longest(node)):
        yield sh_row("near_end", str(int(longest) + 1))  # `$` may stand before the last line feed.
    elif start := locator(node):
        yield sh_row("locator", cell(start.regex), cell(start.lead), str(start.reach))
    yield from sh_rows("program", (_instruction(step, pattern.text) for step in compile_program(node)))


def _filter_rows(node: ir.Node, check: Check, cell: Callable[[str], str]) -> Iterator[str]:
    filters = grep_filters(node, check.raw)
    yield from (sh_row("filter", _shortened_filter(cell(regex))) for regex in filters)
    if last_characters := ending(node):
        yield sh_row("ending", cell(last_characters))
    elif not filters and check.type == "pattern_absent" and (regex := whole_file_filter(node, check.raw)):
        yield sh_row("whole_file_filter", _shortened_filter(cell(regex)), *["alone"] * counts_columns(node))
    if least := least_size(node):
        yield sh_row("least", *map(str, least))


def _shortened_filter(cell: str) -> str:
    """Any bytes beyond ASCII may follow each character of a filter, so that has a short form. plan.awk expands it."""
    return cell.replace("[%80-%FF]*", "%*")


def _proof_rows(node: ir.Node, raw: bool, cell: Callable[[str], str]) -> Iterator[str]:
    if proof := line_proof(node, raw):
        yield sh_row("proof", cell(proof.regex), *["whole_lines"] * proof.needs_whole_lines)
    key, regex = ("end_proof", end_proof(node)) if is_tied_to_end(node) else ("start_proof", start_proof(node))
    if regex:
        yield sh_row(key, cell(regex))


def _instruction(instruction: Instruction, pattern: str) -> str:
    """Only the first operand can hold text of the pattern."""
    words = list(map(str, instruction))
    if words[0] in STEPS_WITH_TEXT:
        words[1] = bytes_operand(words[1], pattern)
    return " ".join(word or "-" for word in words)


@cache
def tables() -> dict[str, str]:
    """Files for the scratch folder, the same for every spec. In decimal: spell checkers find words in hex."""
    files = {
        f"unicode_{name}.txt": _table(f"the ranges of \\{letter}", map(_range, (category(name) - ASCII).spans()))
        for letter, name in TABLES.items()
    }
    pairs = (f"{capital}:{small}" for capital, small in sorted(lower_case().items()) if capital not in ASCII)
    return files | {"unicode_lower.txt": _table("pairs of CAPITAL:SMALL", pairs)}


def _range(span: tuple[int, int]) -> str:
    first, last = span[0], span[1] - 1
    return str(first) if first == last else f"{first}-{last}"


def _table(content: str, entries: Iterable[str]) -> str:
    return _TABLE_HEADING.format(content) + "\n" + textwrap.fill(" ".join(entries), 120, break_on_hyphens=False)
