"""Warnings about patterns that are valid, but do not say what they seem to."""

from __future__ import annotations

import re
from collections.abc import Container

from yaml import Node

from verifygen.regex import ir
from verifygen.regex.parse import PatternError, parse
from verifygen.spec.diagnostics import Reporter, single_quoted
from verifygen.spec.fields import MAX_PATTERN
from verifygen.spec.loader import Reading
from verifygen.spec.sections import Item
from verifygen.spec.source import Span, span_of

_SUBJECTS = {"patterns": "file", "allow": "line", "output_present": "output", "output_absent": "output"}
_STARTS = ("start", "line_start")
_ENDS = ("end", "last_line_end", "line_end")

# Two backslashes, and then what is seldom meant after a literal one: \\s* or \\( but not C:\\src.
_DOUBLED = r"(?<!\\)\\\\(?:[sSdDwW](?![a-zA-Z])|\.(?![*+?])|b$)|^\\\\b"
_DIALECTS = (
    (r"^/.+/[gim]{1,3}$", "the slashes and flags are matched as text", "remove them; case is ignored anyway"),
    (r"(?<=\w)\\\|(?=\w)", r"\| is a literal bar here, not an alternative as in grep", "write |, or [|] for a bar"),
)


def lint_patterns(reading: Reading) -> None:
    for _, section in reading.checks:
        for key, subject in _SUBJECTS.items():
            for item in section.items(key):
                if len(item.text) <= MAX_PATTERN:
                    _lint_meaning(item, subject, section.reporter)
                    _lint_spelling(item, section.reporter)
        _lint_comments(section.node, _SUBJECTS, section.reporter)


def _lint_meaning(item: Item, subject: str, reporter: Reporter) -> None:
    try:
        regex = parse(item.text, case_sensitive=True)
    except PatternError:
        return
    if _holds_at(regex, _STARTS) or _holds_at(regex, _ENDS):
        hint = "it needs no text to match; look for a stray |, or a * or ? that makes all of it optional"
        reporter.warn("matches-everything", item.node, f"this pattern matches every {subject}", hint)
    elif sign := next(filter(None, map(_misplaced_anchor, ir.descendants(regex))), None):
        problem = f"this {sign} stands in the middle of a line, where it can never match"
        reporter.warn("matches-nothing", item.node, problem, f"write \\{sign} for the character itself")


def _holds_at(node: ir.Node, edge: tuple[str, ...]) -> bool:
    """Whether it is sure to match, with no width, at this edge of any text."""
    match node:
        case ir.Anchor(place):
            return place in edge
        case ir.Repeat(body, low):
            return low == 0 or _holds_at(body, edge)
        case ir.Choice(options):
            return any(_holds_at(option, edge) for option in options)
        case ir.Look(body, back, True):
            return edge == (_STARTS if back else _ENDS) and _needs_text(body)
        case ir.Sequence() | ir.Capture() | ir.Look():
            return all(_holds_at(child, edge) for child in ir.children(node))
    return False


def _needs_text(node: ir.Node) -> bool:
    match node:
        case ir.Repeat(body, low):
            return low > 0 and _needs_text(body)
        case ir.Choice(options):
            return all(map(_needs_text, options))
        case ir.Sequence() | ir.Capture() | ir.Atomic():
            return any(map(_needs_text, ir.children(node)))
    return isinstance(node, ir.Chars)


def _misplaced_anchor(node: ir.Node) -> str | None:
    items = ir.items_of(node)
    for index, item in enumerate(items):
        if isinstance(item, ir.Anchor):
            beyond = items[index + 1 : index + 2] if item.place in _ENDS else items[max(index - 1, 0) : index]
            if any(isinstance(other, ir.Chars) and ord("\n") not in other.chars for other in beyond):
                return "$" if item.place in _ENDS else "^"
    return None


def _lint_spelling(item: Item, reporter: Reporter) -> None:
    text, node = item
    # A lone backslash elsewhere shows that the author knows how many to write.
    if node.style != '"' and "\\" not in text.replace("\\\\", "") and (doubled := re.search(_DOUBLED, text)):
        problem = "outside double quotes, \\\\ is two backslashes, which match a literal one"
        hint = "write " + single_quoted(text.replace("\\\\", "\\"))
        reporter.warn("double-backslash", reporter.source.inside(node, *doubled.span()), problem, hint)
    for shape, problem, hint in _DIALECTS:
        if foreign := re.search(shape, text):
            reporter.warn("regex-dialect", reporter.source.inside(node, *foreign.span()), problem, hint)


def _lint_comments(mapping: Node, keys: Container[str], reporter: Reporter) -> None:
    """Read from the nodes, since a comment can leave nothing of a pattern."""
    for key, value in mapping.value:
        if key.id == "scalar" and key.value in keys:
            for node in value.value if value.id == "sequence" else [value]:
                if node.id == "mapping":
                    _lint_comments(node, ["pattern"], reporter)
                else:
                    _lint_comment(span_of(node).end, reporter)


def _lint_comment(end: int, reporter: Reporter) -> None:
    before, after = reporter.source.around(end)
    # A comment for people has a space after its #, or several words.
    if not before.endswith(("'", '"')) and (comment := re.fullmatch(r" (#\S+)\s*", after)):
        problem = "YAML reads this as a comment, and leaves it out of the pattern"
        hint = "put the pattern in single quotes, or a space after the #"
        reporter.warn("cut-by-comment", Span(end + 1, end + comment.end(1)), problem, hint)
