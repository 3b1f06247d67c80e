"""Removes the comments of sh and awk source. A `#` inside a string, a regex or a here-document is no comment."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

Span = tuple[int, int]

# Each alternative but `comment` steps over text in which a `#` is data.
_AWK_TOKEN = re.compile(
    r"""(?P<comment>\#.*)
    | "(?:\\[\s\S]|[^"\\])*"
    | (?:[(,~!&|{};=?:\n]|\breturn) [ \t]* /(?:\\.|[^/\\\n])*/  # Elsewhere a slash divides.
    """,
    re.VERBOSE,
)
_SH_TOKEN = re.compile(
    r"""(?P<comment>(?<![^\s;&|(])\#.*)
    | \\[\s\S]
    | '[^']*'
    | <<-?[ ]*(?P<quote>['"]?)(?P<delimiter>[A-Za-z_]\w*)(?P=quote) [\s\S]*? \n\t*(?P=delimiter)$
    | ["()]
    """,
    re.VERBOSE | re.MULTILINE,
)
_SH_TOKEN_IN_DOUBLE_QUOTES = re.compile(r'\\[\s\S]|"|\$\(')


def without_comments(name: str, text: str) -> str:
    """`name` tells the language. Tables stay as they are."""
    if name.endswith(".awk"):
        return _cut(text, (token.span() for token in _AWK_TOKEN.finditer(text) if token["comment"]))
    if name.endswith(".sh"):
        return _cut(text, _sh_comments(text))
    return text


def with_first_sentence_only(name: str, text: str) -> str:
    """The first sentence of the opening comment says what the part is for. The other comments go into detail."""
    opening = re.match(r"(?:# .*\n)*?# .*?(?:[.](?= [A-Z`]|$)|$(?!\n# ))", text, re.MULTILINE)
    code = without_comments(name, text).lstrip("\n")
    return f"{opening[0]}\n\n{code}" if opening and name.endswith((".sh", ".awk")) else code


def _sh_comments(text: str) -> Iterator[Span]:
    """Quotes start afresh inside `"$(...)"`, so this keeps a stack of the quotes and brackets that are open."""
    opened = [""]
    position = 0
    while token := (_SH_TOKEN_IN_DOUBLE_QUOTES if opened[-1] == '"' else _SH_TOKEN).search(text, position):
        position = token.end()
        if token[0].startswith("#"):
            yield token.span()
        elif (opened[-1], token[0]) in {('"', '"'), ("(", ")"), ("$(", ")")}:
            opened.pop()
        elif token[0] in ('"', "(", "$("):
            opened.append(token[0])


def _cut(text: str, comments: Iterable[Span]) -> str:
    """A comment goes with the blanks before it. A line that held nothing else goes whole."""
    pieces = []
    position = 0
    for start, end in comments:
        pieces.append(text[position:start].rstrip(" \t"))
        is_whole_line = not text[text.rfind("\n", 0, start) + 1 : start].strip()
        position = end + 1 if is_whole_line else end
    return "".join(pieces) + text[position:]
