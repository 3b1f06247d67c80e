"""One function for each place that users' text goes, so that it stays text there."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

_ROW_WIDTH = 105

# Explicit, since str.isprintable differs between Pythons: controls, invisible marks, line separators,
# and what YAML refuses. `${{` would be an expression in a workflow.
_UNSAFE = re.compile(
    r"[\0-\x08\x0b-\x1f\x7f-\x9f\u200b-\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]|\$(?=\{\{)"
)


def sh_word(text: str) -> str:
    return text if re.fullmatch(r"[A-Za-z0-9_./-]+", text) else "'" + text.replace("'", "'\\''") + "'"


def sh_row(key: str, *cells: str) -> str:
    """A row for plan.awk."""
    return " ".join(["with", key, *map(sh_word, cells)])


def sh_rows(key: str, cells: Iterable[str]) -> Iterator[str]:
    """A list, over as many rows as it takes."""
    line = empty = sh_row(key)
    for word in map(sh_word, cells):
        if line != empty and len(line) + len(word) > _ROW_WIDTH:
            yield line
            line = empty
        line += " " + word
    if line != empty:
        yield line


def sh_printable_word(text: str) -> str:
    """For a script inside another file: printf spells what an editor or a parser might change."""

    def spelled(match: re.Match[str]) -> str:
        octal = "".join(f"\\{byte:03o}" for byte in match[0].encode("utf-8", "surrogatepass"))
        return f"""'"$(printf '{octal}')"'"""

    return _UNSAFE.sub(spelled, sh_word(text))


def yaml_text(text: str) -> str:
    """One line that YAML 1.1 and 1.2 both read as a string, and GitHub as no expression."""
    is_plain = re.fullmatch(r"(?!(?i:y|n|yes|no|on|off|true|false|null)\Z)[A-Za-z][A-Za-z0-9_./-]*", text)
    return text if is_plain else "'" + comment_text(text).replace("'", "''") + "'"


def _percent(data: bytes) -> str:
    return "".join(f"%{byte:02X}" for byte in data)


def text_cell(text: str) -> str:
    """Text as a cell for plan.awk. Most is left as typed; blanks that an editor would trim are spelled out."""
    if not (text.startswith("%") or _UNSAFE.search(text) or re.search(r"[ \t]\n", text)):
        return text
    spelled = rf"[%\n]|{_UNSAFE.pattern}"
    return "%" + re.sub(spelled, lambda match: _percent(match[0].encode("utf-8", "surrogatepass")), text)


def bytes_operand(text: str) -> str:
    """Bytes, one for each character, as a word of printable ASCII."""
    return re.sub(r"[^!-~]|[%']|\$(?=\{\{)", lambda match: _percent(match[0].encode("latin-1")), text)


def bytes_cell(text: str) -> str:
    spelled = bytes_operand(text)
    return text if spelled.replace("%20", " ") == text else "%" + spelled


def comment_text(text: str) -> str:
    """For the rest of a line after #, in sh, Python, make or YAML."""
    return _UNSAFE.sub("?", re.sub(r"[\n\t]", " ", text)).rstrip("\\ ")


def comment_lines(text: str) -> list[str]:
    """Text as lines of comments in sh, Python, make or YAML. Text that was typed as comments gets no second #."""
    # _UNSAFE also matches the $ of `${{`, which is harmless outside a workflow's scripts.
    lines = [_UNSAFE.sub(lambda match: "$" if match[0] == "$" else "?", line) for line in re.split(r"\r?\n", text)]
    are_comments = all(re.match(r"$|#+(\s|$)", line) for line in lines)
    return [(line if are_comments and line else f"# {line}").rstrip() for line in lines]


def python_literal(value: str | bytes) -> str:
    """It never holds three apostrophes in a row, so it can stand in a string that they enclose."""
    if isinstance(value, bytes):
        spelled = repr(value)
    elif "\\" in value and "'''" not in value and re.fullmatch(r"[ !#-~]*[ !#-\[\]-~]", value):
        return f'r"{value}"'
    else:
        escaped = rf'[\\"\n\t]|{_UNSAFE.pattern}'
        spelled = '"' + re.sub(escaped, lambda match: '\\"' if match[0] == '"' else ascii(match[0])[1:-1], value) + '"'
    return spelled.replace("'''", r"''\x27")


def make_recipe_word(text: str) -> str:
    """One shell word in the value of a make variable, for use in a recipe. make turns its line feeds into spaces."""
    # make needs # as \#. Empty quotes keep a backslash that comes before it from escaping that one.
    word = sh_word(" \\\n    ".join(text.split("\n"))).replace("\\#", "\\''#")
    return word.replace("$", "$$").replace("#", "\\#")
