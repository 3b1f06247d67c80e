"""A copy of verify.sh inside a CI file: the shell commands that write it out again."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from verifygen.targets import sh
from verifygen.targets.base import Export, origin, regeneration, shell_source
from verifygen.targets.ci import snippet
from verifygen.targets.quoting import sh_printable_word, sh_word
from verifygen.targets.sh.checksum import checksum

_DELIMITER = "__END_OF_PART__"
_ONLY_DATA = "# shellcheck disable=SC1003,SC1010,SC1112,SC2016,SC2088 # data\n"
_LONGEST_LINE = 4000  # characters; quoting or UTF-8 can make four bytes of each


def carried_script(export: Export, target: str, path: str) -> str:
    file_name = path.rpartition("/")[2]
    opening = f"# This is verify.sh, as {file_name} writes it."
    return sh.script(export.plan, opening, file_name, origin(export, target, path))


def checksum_test(export: Export, target: str, path: str, script: str) -> str:
    """Shell commands that end a job unless the file `$vg_script` holds the script."""
    command = sh_printable_word(regeneration(export, target, path))
    return "\n".join(
        [f"vg_checksum={checksum(script)} vg_regenerate={command}", checksum_function(), snippet("intact")]
    )


def checksum_function() -> str:
    return re.sub(r"(?m)^#.*\n", "", shell_source("sh/checksum.sh")).replace("\t", "    ")


def split_lines(text: str) -> list[str]:
    """Lines with their line feeds; a very long one in several pieces."""
    return re.findall(rf"[^\n]{{0,{_LONGEST_LINE}}}\n|[^\n]{{1,{_LONGEST_LINE}}}", text)


def appending(lines: list[str], file: str) -> str:
    """Shell commands that add these lines to a file, which is given as a shell word."""
    return f"{{\n{''.join(_printing(lines))}}} >>{file}\n"


def appending_densely(lines: list[str], file: str) -> str:
    """As `appending`, but on one line, so that YAML does not indent each line of the script."""
    *whole_lines, rest = "".join(lines).split("\n")
    words = " ".join(map(sh_word, whole_lines))
    printing = f"printf '%s\\n' {words}; " if whole_lines else ""
    return f"{_ONLY_DATA}{{ {printing}printf %s {sh_word(rest)}; }} >>{file}\n"


def cost_of_appending(line: str, file: str) -> int:
    """A bound on the bytes that a line adds in either form, with the here-document that may have to follow it."""
    return len((f"{sh_word(line)} " if _fits_here_document(line) else appending([line, "\n"], file)).encode())


def _printing(lines: list[str]) -> Iterator[str]:
    for is_plain, run in groupby(lines, _fits_here_document):
        if is_plain:
            yield f"cat <<'{_DELIMITER}'\n{''.join(run)}{_DELIMITER}\n"
        else:
            yield f"{_ONLY_DATA}printf %s {sh_word(''.join(run))}\n"


def _fits_here_document(line: str) -> bool:
    """dash 0.5.11 drops a byte beyond ASCII that follows any start of the delimiter."""
    return line.endswith("\n") and not line.startswith(_DELIMITER[0])
