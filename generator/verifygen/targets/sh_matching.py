"""What verify.sh is handed for its matcher: the compiled forms of each pattern, and the Unicode tables."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from verifygen.regex.filters import grep_filter, locator
from verifygen.regex.parse import parse
from verifygen.regex.program import TABLES, Instruction, compile_program
from verifygen.regex.proof import proof
from verifygen.regex.unicode import category, lower_case
from verifygen.runtime.model import Check, Pattern
from verifygen.targets.quoting import bytes_cell, bytes_operand, sh_row, sh_rows


def compiled_rows(key: str, pattern: Pattern, check: Check) -> Iterator[str]:
    """`key` is that of the pattern's own row."""
    node = parse(pattern.text, check.case_sensitive)
    if key == "pattern" and check.type == "pattern_present" and (certain := proof(node)):
        yield sh_row("proof", bytes_cell(certain))
    if key == "pattern" and (necessary := grep_filter(node)):
        yield sh_row("filter", bytes_cell(necessary))
    if key != "allow" and (start := locator(node)):
        yield sh_row("locator", bytes_cell(start.regex), bytes_cell(start.lead), str(start.reach))
    yield from sh_rows("program", map(_instruction, compile_program(node)))


def _instruction(instruction: Instruction) -> str:
    return " ".join(bytes_operand(str(word)) or "-" for word in instruction)


def tables() -> dict[str, str]:
    """Files for the scratch folder, in ASCII and the same for every spec."""
    return {"unicode.awk": _unicode_tables({*TABLES.values(), "lower"}).strip()}


def _steps(numbers: Iterable[int]) -> Iterator[int]:
    return (later - earlier for earlier, later in pairwise([0, *numbers]))


def _base_43(number: int) -> str:
    """As matcher.awk reads it. Its digits need no quoting in awk, once the backslash is doubled."""
    digits = chr(40 + number % 43)
    while number := number // 43:
        digits = chr(83 + number % 43) + digits
    return digits


def _unicode_tables(names: set[str]) -> str:
    tables = {
        key: "".join(map(_base_43, _steps(category(name).edges))) for key, name in TABLES.items() if name in names
    }
    if "lower" in names:
        lower = dict(sorted(lower_case().items()))
        tables["lower"] = " ".join(
            f"{step} {lower[code] - code}" for step, code in zip(_steps(lower), lower, strict=True)
        )
    lines = []
    for key, table in tables.items():
        parts = ('"' + part.replace("\\", "\\\\") + '"' for part in re.findall(".{1,110}", table))
        lines.append(f'\tunicode_table["{key}"] = \\\n' + " \\\n".join(parts))
    return "\n# Unicode 15.0\nBEGIN {\n" + "\n".join(lines) + "\n}\n"
