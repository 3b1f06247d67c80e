"""A script's words and operators, and the simple commands that they make."""

from __future__ import annotations

import contextlib
import re
import shlex
from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

from verifygen.span import Span

# A stray is a quote or a substitution that is never closed, or a backslash at the very end.
Role = Literal["word", "redirect", "operator", "comment", "stray"]

_BLANKS = re.compile(r"(?:[ \t\r]|\\\n)*")
_NOT_A_WORD = re.compile(
    r"""(?P<comment>\#.*)
      | (?P<arithmetic>\(\((?:[^()]|\([^()]*\))*\)\))
      | (?P<redirect>(?![<>]\()(?P<arrow>\d*(?:<<-|<+[&>]?|>+[&|]?)|&>+)[ \t]*)
      | (?P<operator>&&|\|[|&]|;;|[;&|()\n])""",
    re.VERBOSE,
)
# The pieces of a word that hold no further commands: without quotes, in double quotes, and in ${...}.
_BARE_PIECE = re.compile(r"""\\.|\$'(?:\\[\s\S]|[^'\\])*'|'[^']*'|[^ \t\r\n;&|()<>'"`\\]""")
_QUOTED_PIECE = re.compile(r"""\\[\s\S]|[^"`\\]""")
_BRACED_PIECE = re.compile(r"""\\[\s\S]|'[^'}]*'|[^}"`\\]""")
_ARITHMETIC = re.compile(r"\$\(\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)\)")
_BACKQUOTED = re.compile(r"`(?:\\[\s\S]|[^`\\])*`")
_MAX_DEPTH = 40
_LEADING_KEYWORDS = {"{", "if", "then", "elif", "else", "while", "until", "do"}


class Token(NamedTuple):
    role: Role
    text: str  # as typed, quotes included
    span: Span
    substitutions: tuple[Span, ...] = ()  # the scripts in its $(...), `...` and <(...)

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
    start, end = span or (0, len(text))
    scanner = _Scanner(text, start, end)
    while True:
        try:
            yield from scanner.tokens()
            return
        except _Unclosed:
            stray = scanner.outermost_opening
            yield Token("stray", text[stray], Span(stray, stray + 1))
            scanner = _Scanner(text, stray + 1, end)


class _Unclosed(Exception):
    pass


class _Scanner:
    """Quotes and substitutions nest, so where a word ends is found by reading the scripts inside it."""

    def __init__(self, text: str, position: int, end: int) -> None:
        self.text = text
        self.position = position
        self.end = end
        self.depth = 0
        self.outermost_opening = position

    def tokens(self) -> Iterator[Token]:
        last_lines: list[str] = []  # regexes, one for each here-document that starts after this line
        while self.take(_BLANKS) and self.position < self.end:
            start = self.position
            match = self.take(_NOT_A_WORD)
            role = cast(Role, match.lastgroup if match and not match["arithmetic"] else "word")
            substitutions = self.word() if not match or match["redirect"] else []
            if self.position == start:
                self.note_opening()
                raise _Unclosed
            yield Token(role, self.text[start : self.position], Span(start, self.position), tuple(substitutions))
            if match and (match["arrow"] or "").lstrip("0123456789") in ("<<", "<<-"):
                delimiter = re.sub(r"""['"\\]""", "", self.text[match.end() : self.position])
                last_lines.append(r"\t*" * match["arrow"].endswith("-") + re.escape(delimiter))
            while match and match[0] == "\n" and last_lines:
                found = re.compile(rf"^{last_lines.pop(0)}\r?$", re.MULTILINE).search(
                    self.text, self.position, self.end
                )
                self.position = found.end() if found else self.end

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.position, self.end):
            self.position = match.end()
        return match

    def is_at(self, *openings: str) -> bool:
        return self.text.startswith(openings, self.position, self.end)

    def note_opening(self) -> None:
        if not self.depth:
            self.outermost_opening = self.position

    def word(self, piece: re.Pattern[str] = _BARE_PIECE) -> list[Span]:
        """Reads as far as it can, and returns the scripts in the substitutions."""
        scripts = []
        while True:
            start = self.position
            if self.take(_ARITHMETIC):
                continue
            if self.take(_BACKQUOTED):
                # With a backslash in it, the shell runs another text than the one that was typed.
                scripts += [] if "\\" in self.text[start : self.position] else [Span(start + 1, self.position - 1)]
            elif self.is_at("$(") or (piece is _BARE_PIECE and self.is_at("<(", ">(", "=(")):
                with self.nested(2, ")"):
                    self.skip_script()
                scripts.append(Span(start + 2, self.position - 1))
            elif self.is_at("${"):
                with self.nested(2, "}"):
                    scripts += self.word(_BRACED_PIECE)
            elif self.is_at('"') and piece is not _QUOTED_PIECE:
                with self.nested(1, '"'):
                    scripts += self.word(_QUOTED_PIECE)
            elif not self.take(piece):
                return scripts

    @contextlib.contextmanager
    def nested(self, opening_length: int, closing: str) -> Iterator[None]:
        self.note_opening()
        self.position += opening_length
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise _Unclosed
        yield
        if not self.is_at(closing):
            raise _Unclosed
        self.position += 1
        self.depth -= 1

    def skip_script(self) -> None:
        """Moves to the ) that closes a substitution. Inside a `case`, a lone one only ends a pattern."""
        opened: list[str] = []
        starts_command = True
        for token in self.tokens():
            if token.text == "(" or (token.text == "case" and starts_command):
                opened.append(token.text)
            elif (opened[-1:], token.text) in ((["("], ")"), (["case"], "esac")):
                opened.pop()
            elif token.text == ")" and not opened:
                self.position = token.span.start
                return
            starts_command = token.role == "operator" or token.text in _LEADING_KEYWORDS


def simple_commands(text: str) -> Iterator[SimpleCommand]:
    """In the order in which they are written, whether or not the script is well formed."""
    words: list[Token] = []
    for token in tokens(text):
        if token.role == "operator":
            yield SimpleCommand(words, "|" if token.text == "|&" else token.text)
            words = []
        elif token.role == "word" and (words or token.text not in _LEADING_KEYWORDS):
            words.append(token)
    yield SimpleCommand(words, "")


def has_open_quote(text: str) -> bool:
    return any(token.role == "stray" for token in tokens(text))


def is_assignment(word: str) -> bool:
    return re.match(r"\w+=", word) is not None
