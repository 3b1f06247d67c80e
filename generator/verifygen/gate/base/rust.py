"""Exchanging the `#[cfg(test)]` modules of two versions of a Rust file."""

from __future__ import annotations

import re

_OPENING = re.compile(rb"(?m)^#\[cfg\((?:all\()?test\b.*\]\s*(?:#\[.*\]\s*)*(?:pub(?:\(\w+\))? )?mod (\w+)\s*\{")
# Braces, and all that may hold a brace that does not count: comments, raw strings, strings and characters.
_TOKEN = re.compile(rb"""(?s)[{}]|//[^\n]*|/\*.*?\*/|\b[bc]?r(#*)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""")


def with_test_modules_of(source: bytes, other: bytes) -> bytes:
    """`source`, with the test modules of `other` in place of its own."""
    line_end = b"\r\n" if b"\r\n" in source else b"\n"
    wanted = {name: re.sub(rb"\r?\n", line_end, other[span]) for name, span in _test_modules(other)}
    for name, span in reversed(_test_modules(source)):
        before, after = source[: span.start], source[span.stop :]
        source = before + wanted.pop(name) + after if name in wanted else before.rstrip() + after
    return source + b"".join(line_end + module + line_end for module in wanted.values())


def _test_modules(source: bytes) -> list[tuple[bytes, slice]]:
    modules: list[tuple[bytes, slice]] = []
    position = 0
    while opening := _OPENING.search(source, position):
        depth = 1
        for token in _TOKEN.finditer(source, opening.end()):
            depth += {b"{": 1, b"}": -1}.get(token[0], 0)
            if depth == 0:
                position = token.end()
                modules.append((opening[1], slice(opening.start(), position)))
                break
        else:
            break  # The module never ends, which the compiler will say.
    return modules
