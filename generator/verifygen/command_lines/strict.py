"""Rewrites a command so that neither an earlier line nor a `| tee` hides a failure.

Text is only put in between tokens, and never a line break, so quoted text and the shell's line numbers stay as typed.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from verifygen.command_lines.outline import Command, Pipeline, Statement, outline
from verifygen.command_lines.tokens import tokens
from verifygen.command_lines.uses import use_of
from verifygen.span import Span

_LINE_GOES_ON_AFTER = ("&&", "||", "|", "|&")
_TESTS = {"[", "[[", "test", "grep", "command", "type", "hash", "which"}
_JUMPS = {"exit", "return", "break", "continue", "false"}

# The functions that the edits call. To `set -e`, vg_status is a simple command that fails.
_FUNCTIONS = {
    "vg_status": 'return "$1"',
    "vg_suspend": "vg_one=$? vg_options=$-; set +e",
    "vg_resume": 'case $vg_options in *e*) set -e ;; esac; return "$vg_one"',
    "vg_first_failure": 'read -r vg_one && read -r vg_two && return "$((vg_one ? vg_one : vg_two))"',
}


class _Edit(NamedTuple):
    span: Span  # the text to replace; empty for an insertion
    text: str


def strict_script(command: str, *, cat_is_tee: bool = False) -> str:
    """What the shell is given for a command. `a | tee log` and `a\\nb` change; `a; b` and `a | tail` do not.

    `cat_is_tee` is for a check with `results`. Those files stand in for its output, and do not show every failure.
    """
    whole = Span(0, len(command))
    statements = outline(command, whole)
    stops = has_several_lines(command)
    edits = list(_tee_edits(command, whole, _free_descriptors(command), cat_is_tee))
    if stops:
        unnoticed = (each for each in _unnoticed(statements, cat_is_tee) if each is not statements[-1])
        edits += (_insert(each.span.end, "; vg_status $?") for each in unnoticed)
    opening = ["set -e"] if stops and not _sets_errexit(statements) else []
    opening += (f"{name}() {{ {body}; }}" for name, body in _FUNCTIONS.items() if any(name in e.text for e in edits))
    return "".join(f"{part}; " for part in opening) + _apply(command, edits)


def has_several_lines(command: str) -> bool:
    """Lines as the shell sees them: not comments, here-documents, or what follows a backslash, && or |."""
    line_has_ended, previous = False, ""
    for token in tokens(command):
        if token.text == "\n":
            line_has_ended |= previous not in ("", *_LINE_GOES_ON_AFTER)
        elif token.role != "comment":
            if line_has_ended:
                return True
            previous = token.text
    return False


def is_short_if(statement: Statement) -> bool:
    """Whether its && stands for an `if`, as in `[ -f .env ] && . ./.env` or `./find-leaks && exit 1`."""
    if not statement.operators or statement.operators[-1].text != "&&":
        return False
    last = Statement(statement.pipelines[-1:], [], None)
    jumps = any(command.program in _JUMPS for command in last.commands())
    return jumps or (statement.pipelines[0].commands[-1].program in _TESTS and statement.last.program not in _TESTS)


def tee_stages(pipeline: Pipeline, cat_is_tee: bool) -> int:
    """How many of its last commands are tee, and have a command before them."""
    count = 0
    while count < len(pipeline.pipes) and _is_tee(pipeline.commands[-1 - count], cat_is_tee):
        count += 1
    return count


def _is_tee(command: Command, cat_is_tee: bool) -> bool:
    if command.program == "cat":
        return cat_is_tee and not command.arguments
    use = use_of([word.value for word in command.words])
    return use is not None and use.name == "tee"


def _sets_errexit(statements: Sequence[Statement]) -> bool:
    """Whether the script itself starts with `set -e` or `set +e`."""
    first = statements[0].pipelines[0].commands[0] if statements else None
    if first is None or first.program != "set" or statements[0].last is not first or statements[0].ampersand:
        return False
    return any(re.fullmatch(r"[-+][a-z]*e[a-z]*|errexit", word) for word in first.arguments)


def _unnoticed(statements: Sequence[Statement], cat_is_tee: bool) -> Iterator[Statement]:
    """The statements, at any depth, that can fail without `set -e` stopping the script."""
    for statement in statements:
        for pipeline in statement.pipelines:
            for body in (body for command in pipeline.commands for body in command.bodies):
                yield from _unnoticed(body, cat_is_tee)
        last = statement.pipelines[-1]
        is_chain = bool(statement.operators) and statement.operators[-1].text == "&&"
        # The /bin/sh of macOS is bash 3.2, which also goes on after a subshell that fails.
        is_subshell = statement.last.keyword == "(" or tee_stages(last, cat_is_tee)
        if (is_chain or last.is_negated or is_subshell) and not statement.ampersand and not is_short_if(statement):
            yield statement


def _tee_edits(command: str, span: Span, descriptors: tuple[int, int], cat_is_tee: bool) -> Iterator[_Edit]:
    for pipeline in _pipelines(outline(command, span)):
        yield from _carry_status_past_tee(pipeline, tee_stages(pipeline, cat_is_tee), *descriptors)
    for token in tokens(command, span):
        for script in token.substitutions:
            yield from _tee_edits(command, script, descriptors, cat_is_tee)


def _pipelines(statements: Sequence[Statement]) -> Iterator[Pipeline]:
    for pipeline in (pipeline for statement in statements for pipeline in statement.pipelines):
        yield pipeline
        for command in pipeline.commands:
            for block in (*command.conditions, *command.bodies):
                yield from _pipelines(block)


def _carry_status_past_tee(pipeline: Pipeline, count: int, status: int, out: int) -> Iterator[_Edit]:
    """dash has no pipefail. So both sides of `a | tee` write their status to a second pipe, whose reader gives one.

    `set -e` is suspended around `a`, so that its status can be written. `a` itself gets back that option and $?.
    The outermost parentheses are for dash, which loses the inner redirection in `{ ( a ) 8>&1; } >file`.
    """
    opening = " ( ( ( ( vg_suspend; ( vg_resume && :; "
    yield from [_insert(pipeline.commands[0].span.start, opening)] * count
    stages = zip(pairwise(pipeline.commands), pipeline.pipes, strict=True)
    for (before, tee), pipe in list(stages)[len(pipeline.pipes) - count :]:
        yield _insert(before.span.end, f"{' 2>&1' * (pipe.text == '|&')} ) {status}>&- {out}>&-")
        yield _insert(before.span.end, f"; echo $? >&{status} )")
        yield _Edit(pipe.span, "|")
        yield _insert(tee.span.start, "{ { ")
        yield _insert(tee.span.end, f"; }} >&{out} && echo 0 || echo $?; }}")
        yield _insert(tee.span.end, f" ) {status}>&1 | vg_first_failure ) {out}>&1 )")


def _free_descriptors(command: str) -> tuple[int, int]:
    """Two of the file descriptors 3 to 9, if possible ones that the command does not use."""
    first, second, *_ = sorted(range(9, 2, -1), key=lambda n: bool(re.search(rf"{n}[<>]|[<>]&{n}|/fd/{n}", command)))
    return first, second


def _insert(position: int, text: str) -> _Edit:
    return _Edit(Span(position, position), text)


def _apply(command: str, edits: Sequence[_Edit]) -> str:
    """Edits at one position keep their order."""
    pieces, position = [], 0
    for edit in sorted(edits, key=lambda edit: edit.span):
        pieces += [command[position : edit.span.start], edit.text]
        position = edit.span.end
    return "".join([*pieces, command[position:]])
