"""One function for each place that users' text goes, so that it stays text there."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator

_ROW_WIDTH = 105

# Explicit, since str.isprintable differs between Pythons: controls, invisible marks, line separators,
# and what YAML refuses. `${{` would be an expression in a workflow.
_UNSAFE = re.compile(
    r"[\0-\x08\x0b-\x1f\x7f-\x9f\u200b-\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]|\$(?=\{\{)"
)
_LETTERS = r"(?![A-Z]a-)[A-Za-z]{2,}"  # not where two ranges meet, as in [A-Za-z]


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
    """For a script inside another file. printf writes the characters that an editor or a parser might change."""

    def printed(match: re.Match[str]) -> str:
        return f"""'"$(printf '{_octal(match[0].encode("utf-8", "surrogatepass"))}')"'"""

    return _UNSAFE.sub(printed, sh_word(text))


def yaml_text(text: str) -> str:
    """One line that YAML 1.1 and 1.2 both read as a string, and GitHub as no expression."""
    is_plain = re.fullmatch(r"(?!(?i:y|n|yes|no|on|off|true|false|null)\Z)[A-Za-z][A-Za-z0-9_./-]*", text)
    return text if is_plain else "'" + comment_text(text).replace("'", "''") + "'"


def _octal(data: bytes) -> str:
    return "".join(f"\\{byte:03o}" for byte in data)


def _percent(data: bytes) -> str:
    return "".join(f"%{byte:02X}" for byte in data)


def text_cell(text: str) -> str:
    """Text as a cell for plan.awk. Most is left as typed; blanks that an editor would trim are escaped."""
    if not (text.startswith("%") or _UNSAFE.search(text) or re.search(r"[ \t]\n", text)):
        return text
    to_escape = rf"[%\n]|{_UNSAFE.pattern}"
    return "%" + re.sub(to_escape, lambda match: _percent(match[0].encode("utf-8", "surrogatepass")), text)


def _escaped_bytes(text: str, unsafe: str, escape: Callable[[bytes], str], pattern: str) -> str:
    """`text` has a character for each byte. What `unsafe` matches is escaped.

    Compiling a `pattern` cuts words and joins letters, and a spell checker would "correct" the results. So a run of
    letters that is no word of the pattern has its first letter escaped, which spell checkers take for code.
    """
    words = {word.lower() for word in re.findall(r"[^\W\d_]+", pattern) if word.isupper() or word[1:].islower()}

    def replacement(match: re.Match[str]) -> str:
        letters = match["letters"]
        if not letters:
            return escape(match[0].encode("latin-1"))
        is_harmless = not pattern or letters.lower() in words or len(set(letters.lower())) == 1
        return letters if is_harmless else escape(letters[0].encode()) + letters[1:]

    return re.sub(rf"(?P<letters>{_LETTERS})|{unsafe}", replacement, text)


def bytes_operand(text: str, pattern: str = "") -> str:
    """Bytes, one for each character, as a word of printable ASCII."""
    return _escaped_bytes(text, r"[^!-~]|[%']|\$(?=\{\{)", _percent, pattern)


def bytes_cell(text: str, pattern: str = "") -> str:
    escaped = bytes_operand(text, pattern)
    return text if escaped.replace("%20", " ") == text else "%" + escaped


def hex_literal(digits: str) -> str:
    """Without the prefix, a spell checker finds words among the digits."""
    return f"0x{digits}"


def comment_text(text: str) -> str:
    """For the rest of a line after #, in sh, Python, make or YAML."""
    return _UNSAFE.sub("?", re.sub(r"[\n\t]", " ", text)).rstrip("\\ ")


def comment_lines(text: str) -> list[str]:
    """Text as lines of comments in sh, Python, make or YAML. Text that was typed as comments gets no second #."""
    # _UNSAFE also matches the $ of `${{`, which is harmless outside a workflow's scripts.
    lines = [_UNSAFE.sub(lambda match: "$" if match[0] == "$" else "?", line) for line in re.split(r"\r?\n", text)]
    are_comments = all(re.match(r"$|#+(\s|$)", line) for line in lines)
    return [(line if are_comments and line else f"# {line}").rstrip() for line in lines]


def python_literal(value: str) -> str:
    """It never holds three apostrophes in a row, so it can stand in a string that they enclose."""
    if "\\" in value and "'''" not in value and re.fullmatch(r"[ !#-~]*[ !#-\[\]-~]", value):
        return f'r"{value}"'
    to_escape = rf'[\\"\n\t]|{_UNSAFE.pattern}'
    escaped = re.sub(to_escape, lambda match: '\\"' if match[0] == '"' else ascii(match[0])[1:-1], value)
    return '"' + escaped.replace("'''", r"''\x27") + '"'


def python_bytes_literal(value: bytes, pattern: str = "") -> str:
    """Without apostrophes. The escapes are octal, because a spell checker finds words among hexadecimal digits."""
    return 'b"' + _escaped_bytes(value.decode("latin-1"), r"""[^ -~]|["'\\]""", _octal, pattern) + '"'


def make_recipe_word(text: str) -> str:
    """One shell word in the value of a make variable, for use in a recipe. make turns its line feeds into spaces."""
    # make needs # as \#. Empty quotes keep a backslash that comes before it from escaping that one.
    word = sh_word(" \\\n    ".join(text.split("\n"))).replace("\\#", "\\''#")
    return word.replace("$", "$$").replace("#", "\\#")
