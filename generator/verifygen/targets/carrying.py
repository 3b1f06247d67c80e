"""A copy of verify.sh inside a CI file: the shell commands that write it out again."""

from __future__ import annotations

import base64
import gzip
import io
import re
from collections.abc import Iterator
from itertools import groupby

from verifygen.targets import sh
from verifygen.targets.base import Export, origin
from verifygen.targets.quoting import sh_word

_DELIMITER = "__END_OF_PART__"
_LONGEST_LINE = 4000  # characters; quoting or UTF-8 can make four bytes of each
_RUNTIME_START = "\n# ======== 3. "
_PROGRAM_PART = re.compile(r"(?ms)^(# ---- \S+[.](?:sh|awk)\n)(.*?)(?=^# ---- )")


def carried_script(export: Export, target: str, path: str) -> str:
    file_name = path.rpartition("/")[2]
    opening = f"# This is verify.sh, as {file_name} writes it."
    return sh.script(export.plan, opening, file_name, origin(export, target, path))


def sections(script: str) -> tuple[str, str]:
    """What depends on the spec, and the runtime. A check's text may hold the line between them, too."""
    start = script.rindex(_RUNTIME_START) + 1
    return script[:start], script[start:]


def compacted(runtime: str) -> str:
    """Without the comment lines, blank lines and indentation of its sh and awk. Its tables stay as they are."""

    def bare(part: re.Match[str]) -> str:
        lines = (line.lstrip(" \t") for line in part[2].split("\n"))
        return part[1] + "".join(f"{line}\n" for line in lines if line and not line.startswith("#"))

    return _PROGRAM_PART.sub(bare, runtime)


def packed(text: str) -> str:
    """Lines for `base64 -d | gzip -dc`."""
    archive = io.BytesIO()
    # Unlike gzip.compress, this writes one header on every system.
    with gzip.GzipFile(fileobj=archive, mode="wb", mtime=0) as file:
        file.write(text.encode())
    return re.sub(".{1,1000}", r"\g<0>\n", base64.b64encode(archive.getvalue()).decode())


def split_lines(text: str) -> list[str]:
    """Lines with their line feeds; a very long one in several pieces."""
    return re.findall(rf"[^\n]{{0,{_LONGEST_LINE}}}\n|[^\n]{{1,{_LONGEST_LINE}}}", text)


def appending(lines: list[str], file: str) -> str:
    """Shell commands that add these lines to a file, which is given as a shell word."""
    return f"{{\n{''.join(_printing(lines))}}} >>{file}\n"


def cost_of_appending(line: str, file: str) -> int:
    """A bound on the bytes that a line adds to `appending`, with the here-document that may have to follow it."""
    return len((line if _fits_here_document(line) else appending([line, "\n"], file)).encode())


def _printing(lines: list[str]) -> Iterator[str]:
    for is_plain, run in groupby(lines, _fits_here_document):
        if is_plain:
            yield f"cat <<'{_DELIMITER}'\n{''.join(run)}{_DELIMITER}\n"
        else:
            yield "# shellcheck disable=SC1003,SC1112,SC2016,SC2088 # data\n"
            yield f"printf %s {sh_word(''.join(run))}\n"


def _fits_here_document(line: str) -> bool:
    """dash 0.5.11 drops a byte beyond ASCII that follows any start of the delimiter."""
    return line.endswith("\n") and not line.startswith(_DELIMITER[0])
