"""A script's words and operators, and the simple commands that they make."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

from verifygen.span import Span

# A stray is a quote that is never closed, or a backslash at the very end.
Role = Literal["word", "redirect", "operator", "comment", "stray"]

_TOKEN = re.compile(
    r"""(?P<comment>\#.*)
      | (?P<redirect><<-?[ \t]*['"\\]?(?P<here>\w+)['"]? | \d*(?:[<>]+&?|&>+)[ \t]*[^\s;&|()]*)
      | (?P<operator>&&|\|\||;;|[;&|()\n])
      | \\\n
      | (?P<word>(?:\$\((?:[^()]|\([^()]*\))*\) | \$\{[^{}\n]*\} | `[^`]*`
                    | '[^']*' | "(?:\\[\s\S]|[^"\\])*" | \\. | [^\s;&|()<>'"\\])+)
      | (?P<stray>\S)""",
    re.VERBOSE,
)
_LEADING_KEYWORDS = {"{", "if", "then", "elif", "else", "while", "until", "do"}


class Token(NamedTuple):
    role: Role
    text: str  # as typed, quotes included
    span: Span

    @property
    def value(self) -> str:
        """A word without its quotes. Nothing is expanded."""
        if re.search(r"""['"\\]""", self.text) is None:
            return self.text
        try:
            return " ".join(shlex.split(self.text))
        except ValueError:  # a lone quote inside $(...)
            return self.text


class SimpleCommand(NamedTuple):
    tokens: list[Token]  # its words, without redirections or a keyword such as `if`; there may be none
    operator: str  # which ends it; empty at the end of the script

    @property
    def words(self) -> list[str]:
        return [token.value for token in self.tokens]


def tokens(text: str, span: Span | None = None) -> Iterator[Token]:
    """Those of a text, or of a span of it. The bodies of here-documents are passed over."""
    position, end = span or (0, len(text))
    here_ends: list[str] = []
    while match := _TOKEN.search(text, position, end):
        position = match.end()
        if match.lastgroup:
            yield Token(cast(Role, match.lastgroup), match[0], Span(*match.span()))
        if match["here"]:
            here_ends.append(match["here"])
        while match[0] == "\n" and here_ends:
            last_line = re.compile(rf"^\t*{here_ends.pop(0)}$", re.MULTILINE).search(text, position, end)
            position = last_line.end() if last_line else end


def simple_commands(text: str) -> Iterator[SimpleCommand]:
    """In the order in which they are written, whether or not the script is well formed."""
    words: list[Token] = []
    for token in tokens(text):
        if token.role == "operator":
            yield SimpleCommand(words, token.text)
            words = []
        elif token.role == "word" and (words or token.text not in _LEADING_KEYWORDS):
            words.append(token)
    yield SimpleCommand(words, "")


def has_open_quote(text: str) -> bool:
    return any(token.role == "stray" for token in tokens(text))


def is_assignment(word: str) -> bool:
    return re.match(r"\w+=", word) is not None
