"""Commands of which the shell would run less than was typed, as YAML joins lines and both have comments."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from yaml import ScalarNode

from verifygen.command_lines.kinds import infer_kind
from verifygen.command_lines.tokens import Token, has_open_quote, simple_commands, tokens
from verifygen.command_lines.uses import inner_script
from verifygen.spec.diagnostics import Reporter
from verifygen.spec.source import Span, span_of

_KEEP_LINES = "write the command below |, which keeps line breaks"
_WRAPPED_AT = 80  # where YAML libraries break a quoted text, comments and all
# Not for people, by the look of it: `#12`, `#main | wc` or `# 12 && false`. In `# && false`, the # is meant.
_CUT_COMMAND = re.compile(r"#(?:\d|[^\s#].*[;|]|\s*[^\s&|].*(?:&&|\|\|))")
# A command that is whole as it stands, and would take more words without a complaint.
_WHOLE = re.compile(r"set(?: (?:[-+]\w+|pipefail|errexit|nounset|xtrace))+|cd \S+|export(?: \w+=.*)+|true|exit \d+")
_STARTS_COMMAND = re.compile(r"(?:test|\[|!|grep|diff|cmp|exit|false|sh|bash|python3?|node|\./\S+)(?: |$)")


def check_command(node: ScalarNode, reporter: Reporter) -> None:
    is_folded = node.style != "|" and node.start_mark.line != node.end_mark.line
    for comment in _comments(node.value) if "#" in node.value else ():
        if is_folded and _report_swallowed_line(node, comment, reporter):
            return
        follows_words = node.value[node.value.rfind("\n", 0, comment.span.start) + 1 : comment.span.start].strip()
        if follows_words and _CUT_COMMAND.match(comment.text):
            where = reporter.source.inside(node, *comment.span)
            problem = "the shell reads the rest of this line as a comment"
            reporter.warn("cut-by-comment", where, problem, "put the word with the # in quotes")
    if is_folded:
        _warn_of_joined_commands(node, reporter)
    if not node.style:
        _warn_of_yaml_comment(node, reporter)


def _comments(script: str) -> Iterator[Token]:
    """Also those in the script of a `sh -c`."""
    inner = (inner_script(command.tokens) for command in simple_commands(script))
    for span in [None, *(each.span for each in inner if each)]:
        yield from (token for token in tokens(script, span) if token.role == "comment")


def _typed_lines(span: Span, reporter: Reporter) -> list[re.Match[str]]:
    return list(re.compile(r"\S[^\r\n]*").finditer(reporter.source.text, *span))


def _escapes_break(node: ScalarNode, line: str) -> bool:
    return node.style == '"' and (len(line) - len(line.rstrip("\\"))) % 2 == 1


def _report_swallowed_line(node: ScalarNode, comment: Token, reporter: Reporter) -> bool:
    for above, line in pairwise(_typed_lines(reporter.source.inside(node, *comment.span), reporter)):
        if line[0].startswith("#") or _escapes_break(node, above[0]):
            continue
        problem = "YAML joins this line to the comment above, so the shell never runs it"
        if node.style != ">" and reporter.source.position(above.end())[1] > _WRAPPED_AT:
            reporter.warn("folded-command", Span(*line.span()), problem, _KEEP_LINES)
        else:
            reporter.error(Span(*line.span()), problem, _KEEP_LINES)
        return True
    return False


def _warn_of_joined_commands(node: ScalarNode, reporter: Reporter) -> None:
    for above, line in pairwise(_typed_lines(span_of(node), reporter)[node.style == ">" :]):
        quotes = f"{node.style} " if node.style in ("'", '"') else " "
        first, second = above[0].strip(quotes), line[0].strip(quotes)
        if not _escapes_break(node, first) and f"{first} {second}" in node.value and _are_apart(first, second):
            problem = "YAML joins this line to the one above, so the shell takes it for more arguments"
            reporter.warn("folded-command", Span(*line.span()), problem, _KEEP_LINES)


def _are_apart(first: str, second: str) -> bool:
    if re.search(r"(?:[;&|({]|\b(?:then|do|else))$", first) or second.startswith(("&", "|", ";", ")", ">", "#")):
        return False
    *_, last_command = simple_commands(first)
    words = " ".join(last_command.words)
    if first.endswith("\\"):
        return True
    if _WHOLE.fullmatch(words):
        return not (words.startswith("export") and re.fullmatch(r"(?:\w+=\S*\s*)+(?:[;&|].*)?", second))
    if words.startswith("echo ") and not has_open_quote(first) and _STARTS_COMMAND.match(second):
        return True
    # A wrapper, such as `uv run`, may have its program on the next line.
    kind = infer_kind(second)
    return kind != "custom" and (infer_kind(first) != "custom" or infer_kind(f"{first} {second}") != kind)


def _warn_of_yaml_comment(node: ScalarNode, reporter: Reporter) -> None:
    end = span_of(node).end
    rest = reporter.source.around(end)[1].rstrip()
    comment = rest.lstrip()
    if _CUT_COMMAND.match(comment) or (comment.startswith("#") and has_open_quote(node.value)):
        where = Span(end + len(rest) - len(comment), end + len(rest))
        problem = "YAML reads the rest of this line as a comment, and leaves it out of the command"
        hint = "write the command below |, with the word that holds the # in quotes"
        reporter.warn("cut-by-comment", where, problem, hint)
