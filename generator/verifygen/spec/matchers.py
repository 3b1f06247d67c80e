"""Validates a spec's globs and patterns, and warns of those that are valid but seldom meant."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from verifygen.globs import GlobError, compile_glob, expand_braces
from verifygen.regex.parse import PatternError, parse, validate
from verifygen.spec.diagnostics import Reporter, quoted, single_quoted
from verifygen.spec.fields import ABSOLUTE, MAX_EXPANDED_GLOB, MAX_GLOB, MAX_PATTERN, Shape
from verifygen.spec.sections import Item, Section
from verifygen.spec.values import BLOCK_STYLES
from verifygen.spec.visibility import unseen_need

_POSIX_CLASSES = {
    "alnum": "a-zA-Z0-9",
    "alpha": "a-zA-Z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r"\s",
    "upper": "A-Z",
    "word": r"\w",
    "xdigit": "0-9a-fA-F",
}

# Syntax of other regex dialects, and of globs, by what it looks like where Python's parser gives up.
_DIALECT_HINTS = (
    (r"\(?\??<\w+>", "Python writes a named group as (?P<name>...)"),
    (r"\\[pP]", r"Python has no \p classes; [^\W\d_] is any letter"),
    (r"\\z", r"Python writes the end of the text as \Z"),
    (r"\\Q", r"Python has no \Q...\E; put a backslash before each special character"),
    (r"\\h", r"write [ \t]"),
    (r"\(\?[a-z]+\)", "move the flags to the very start, or scope them, as in (?i:...)"),
    (r"\*", r"a pattern is a regex, not a glob: .* is any text, and \* is a star"),
    (r"[()\[+?]", "to match this character itself, put a backslash before it, inside single quotes"),
)

_MAY_NAME_A_BYTE = re.compile(r"\\[rxuUN0-7]|[^ -~\n]")  # spares most patterns a second parse
_UNSEEN = {
    "carriage return": ("line ends are read as \\n", "add raw: true to search the bytes as they are"),
    "byte order mark": ("a byte order mark is dropped", r"add raw: true, and write '\A\xef\xbb\xbf'"),
    "invalid byte": ("bytes that are not UTF-8 are dropped", r"add raw: true, and write bytes as in [\x80-\xff]"),
    "wide character": ("raw: true reads each byte as one character", r"write its UTF-8 bytes, as in \xe2\x80\x8b"),
}


def check_lists(section: Section) -> None:
    """Validate a section's globs and patterns."""
    for key, items in section.lists.items():
        if check := {Shape.GLOBS: check_glob, Shape.PATTERNS: _check_pattern}.get(section.table[key].shape):
            for item in items:
                check(item, section.reporter)


def check_glob(item: Item, reporter: Reporter) -> None:
    if error := glob_error(item.text):
        reporter.error(item.node, error.message, error.hint)


def _check_pattern(item: Item, reporter: Reporter) -> None:
    text, node = item
    if len(text) > MAX_PATTERN:
        problem = f"this pattern has {len(text):,} characters, over the limit of {MAX_PATTERN:,}"
        reporter.error(node, problem, "split it into several patterns")
        return
    if "\b" in text:
        meant = single_quoted(text.replace("\b", r"\b"))
        hint = f'YAML reads "\\b" in double quotes as one; write {meant} in single quotes'
        reporter.error(reporter.source.inside(node, text.index("\b")), "this pattern holds a backspace", hint)
        return
    if error := pattern_error(text):
        where = node if error.offset is None else reporter.source.inside(node, error.offset)
        reporter.error(where, f"invalid regex: {error.message}", _regex_hint(text, error.offset))
        return
    if (posix := re.search(r"\[:([a-z]+):\]", text)) and posix[1] in _POSIX_CLASSES:
        problem = f"Python does not read {posix[0]} as a class, but as its separate characters"
        hint = f"write [{_POSIX_CLASSES[posix[1]]}] for [{posix[0]}]"
        reporter.warn("posix-class", reporter.source.inside(node, *posix.span()), problem, hint)
    elif node.style in BLOCK_STYLES and "\n" in text and not re.match(r"\(\?[a-z]*x", text):
        _warn_of_line_breaks(item, reporter)


def _warn_of_line_breaks(item: Item, reporter: Reporter) -> None:
    if item.text.endswith("\n"):
        problem = f"after {item.node.style}, the last line break is part of the pattern, and must match too"
        hint = f"write {item.node.style}- instead"
        if "\n" in item.text.rstrip("\n"):
            problem = "these lines are one pattern, which matches only if they follow each other"
            hint = f"start each pattern with -, or write {item.node.style}- if that is meant"
        reporter.warn("pattern-line-break", item.node, problem, hint)


def check_anchors(items: Iterable[Item], reporter: Reporter) -> None:
    """A forbidden pattern that is tied to the ends of the file misses every line between them."""
    for text, node in items:
        if len(text) <= MAX_PATTERN and _changes_with_multiline(text):
            problem = "without (?m), ^ and $ match only at the start and end of the whole text"
            hint = f"write {single_quoted('(?m)' + text)} for every line, or \\A and \\Z for the whole"
            if re.search(r"(?<!\\)\$[\w{]", text):
                hint = "write \\$ for a dollar sign"
            reporter.warn("line-anchor", node, problem, hint)


def check_visibility(items: Iterable[Item], is_raw: bool, reporter: Reporter) -> None:
    """A file is decoded before it is searched, so some of its bytes can never be found."""
    for text, node in items:
        if _MAY_NAME_A_BYTE.search(text) and is_valid_pattern(text) and (need := unseen_need(text, is_raw)):
            problem, hint = _UNSEEN[need]
            reporter.warn("needs-raw", node, f"this pattern cannot find what it names, as {problem}", hint)


def is_valid_pattern(text: str) -> bool:
    return len(text) <= MAX_PATTERN and pattern_error(text) is None


def check_literal_paths(items: Iterable[Item], reporter: Reporter) -> None:
    for text, node in items:
        if "*" in text:
            problem = f'"paths" are literal, so this looks for a file named {quoted(text)}'
            reporter.warn("wildcard-in-path", node, problem, 'move it to "glob"')


@lru_cache(maxsize=1024)
def glob_error(text: str) -> GlobError | None:
    if re.match(ABSOLUTE, text):
        return GlobError("this glob is absolute", "write it relative to the project's folder, with / between the parts")
    try:
        # Over the first limit there is no telling how long the braces would take.
        if len(text) > MAX_GLOB or ("{" in text and sum(map(len, expand_braces(text))) > MAX_EXPANDED_GLOB):
            limits = f"{MAX_GLOB:,} characters, or {MAX_EXPANDED_GLOB:,} with its braces expanded"
            return GlobError(f"this glob is over the limit of {limits}", "use wildcards, or a list of globs")
        compile_glob(text, "files")
    except GlobError as error:
        return error
    return None


@lru_cache(maxsize=1024)
def pattern_error(text: str) -> PatternError | None:
    try:
        validate(text)
    except PatternError as error:
        return error
    return None


@lru_cache(maxsize=1024)
def _changes_with_multiline(text: str) -> bool:
    if "$" not in text and "^" not in text.replace("[^", ""):
        return False
    try:
        return bool(parse(text, True) != parse("(?m)" + text, True))
    except PatternError:
        return False


def _regex_hint(text: str, offset: int | None) -> str:
    hints = (hint for shape, hint in _DIALECT_HINTS if offset is not None and re.match(shape, text[offset:]))
    return next(hints, "patterns follow the syntax of Python's re module")
