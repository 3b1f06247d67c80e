"""Where a command says `{files}`, and the script in which a runtime can put names there."""

from __future__ import annotations

import re
from collections.abc import Iterator

from verifygen.command_lines.tokens import Token, tokens
from verifygen.runtime.model import FILES_MARK
from verifygen.span import Span

FILES = "{files}"
_SPELLINGS = (FILES, f'"{FILES}"', f"'{FILES}'")


def file_placeholders(command: str) -> list[Span]:
    """Those that are a word of their own. There, one shell reads each quoted name once."""
    return sorted(token.span for token in _tokens(command) if token.role == "word" and token.text in _SPELLINGS)


def misplaced_placeholders(command: str) -> list[Span]:
    """Those that are part of a word, a quoted text or a here-document. `${files}` is a variable."""
    harmless = [*file_placeholders(command), *(token.span for token in _tokens(command) if token.role == "comment")]
    found = (Span(*match.span()) for match in re.finditer(rf"(?<!\$){re.escape(FILES)}", command))
    return [span for span in found if not any(start <= span.start < end for start, end in harmless)]


def with_files_marked(command: str) -> str:
    for start, end in reversed(file_placeholders(command)):
        command = command[:start] + FILES_MARK + command[end:]
    return command


def _tokens(command: str, span: Span | None = None) -> Iterator[Token]:
    """Also those in $(...). Between backquotes, a backquote in a name would end its quotes."""
    for token in tokens(command, span):
        yield token
        for script in token.substitutions:
            if command[script.start - 1] != "`":
                yield from _tokens(command, script)
