"""Finds failures that never reach a command check's exit status.

A script may ignore a status on purpose, as in `rm -f log || true`. So a command is only reported if it is a
known tool (a test runner, a linter, a build), or if nothing else could have failed the check in its place.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from verifygen.command_lines.kinds import infer_kind
from verifygen.command_lines.outline import Command, Pipeline, Statement, outline
from verifygen.command_lines.strict import has_several_lines, is_short_if, tee_stages
from verifygen.command_lines.tokens import Token
from verifygen.command_lines.uses import inner_script
from verifygen.span import Span

_NEVER_FAIL = {"", "true", ":", "echo", "printf", "yes"}
_PRINTING = {"echo", "printf"}
# Steps that set the stage or tidy up. A failed cd is ShellCheck's to report.
_HOUSEKEEPING = _NEVER_FAIL | {
    *("cd", "pushd", "popd", "export", "unset", "set", "readonly", "local", "shift", "read", ".", "source"),
    *("trap", "umask", "ulimit", "sleep", "wait", "kill", "exit", "return", "break", "continue", "exec"),
    *("rm", "mkdir", "touch", "pwd", "date", "ls", "cat", "head", "tail"),
}
# Filters that exit 0 whatever they are fed.
_PASSIVE = {"tee", "cat", "head", "tail", "sort", "uniq", "wc", "sed", "cut", "tr", "less", "more", "column", "ts"}


class Hidden(NamedTuple):
    rule: str
    span: Span
    message: str
    hint: str


def hidden_failures(script: str, judged_by_output: bool, *, cat_is_tee: bool = False) -> Iterator[Hidden]:
    """With `judged_by_output`, the check has patterns for its output, and may not need a status."""
    whole = outline(script, Span(0, len(script)))
    stops = has_several_lines(script)
    tools_only = judged_by_output or "$?" in script
    shell = _Shell(script, tools_only, errexit=stops, stops_in_chains=stops, sees_past_tee=True, cat_is_tee=cat_is_tee)
    return shell.block(whole, counts=True)


@dataclass
class _Shell:
    """A shell's state on the way through a script."""

    script: str
    tools_only: bool
    errexit: bool = False
    pipefail: bool = False
    # What command_lines/strict.py adds to a command. The script of an inner `sh -c` has neither.
    stops_in_chains: bool = False
    sees_past_tee: bool = False
    cat_is_tee: bool = False
    could_have_failed: bool = False

    def block(self, statements: Sequence[Statement], counts: bool) -> Iterator[Hidden]:
        """`counts` tells whether the last statement's status is looked at."""
        if statements and re.fullmatch(r"exit +[1-9]\d*", self.typed(statements[-1].span)):
            return
        for index, statement in enumerate(statements):
            following = self.typed(statements[index + 1].span) if index + 1 < len(statements) else None
            watched = counts if following is None else "$?" in following or following == "exit"
            yield from self.statement(statement, watched)
            if statement.last.program == "set":
                self.set_options(statement.last.arguments)
            self.could_have_failed |= _exits(statement) or (self.errexit and _can_fail(statement))

    def statement(self, statement: Statement, watched: bool) -> Iterator[Hidden]:
        decides = watched and not (self.could_have_failed or self.tools_only)
        if statement.ampersand:
            if decides:
                problem = "& does not wait for the command, so its status is always 0"
                yield Hidden("lost-status", statement.ampersand.span, problem, "remove the &, or add: wait $!")
            return
        yield from self.unobserved(statement, watched)
        if _has_fallback(statement) and _succeeds(statement.last) and not _exits(statement):
            # `|| failed=1` keeps the failure for later.
            remembers = not watched and any(not (c.words or c.keyword) for c in statement.commands())
            span = Span(statement.operators[-1].span.start, statement.last.span.end)
            if not remembers and (decides or self.is_tool(Span(statement.span.start, span.start))):
                hint = "remove it; for a check that may fail, write required: false"
                yield Hidden("or-true", span, "this turns a failure into a pass", hint)
        for pipeline in statement.pipelines:
            counts = watched or pipeline is not statement.pipelines[-1]
            yield from self.pipeline(pipeline, decides)
            yield from self.command(
                pipeline.commands[len(self.deciding_pipes(pipeline))], counts, decides and not statement.operators
            )

    def unobserved(self, statement: Statement, watched: bool) -> Iterator[Hidden]:
        if watched or not _can_fail(statement):
            return
        if not self.errexit:
            if not self.tools_only or self.is_tool(statement.span):
                problem = "if this fails the script goes on, and only the last command's status counts"
                yield Hidden(
                    "missing-set-e", statement.span, problem, "join the commands with &&, or start with set -e"
                )
        elif statement.operators and (is_short_if(statement) or not self.stops_in_chains):
            operator = statement.operators[-1].span
            only_prints = statement.last.program in _PRINTING and not self.tools_only
            if only_prints or self.is_tool(Span(statement.span.start, operator.start)):
                problem = "the script goes on after a failure on the left of this &&"
                yield Hidden("lost-status", operator, problem, "put each command on a line of its own, or write an if")

    def pipeline(self, pipeline: Pipeline, decides: bool) -> Iterator[Hidden]:
        pipes = self.deciding_pipes(pipeline)
        passive = decides and pipeline.commands[len(pipes)].program in _PASSIVE
        for command, pipe in zip(pipeline.commands, () if self.pipefail else pipes, strict=False):
            if self.is_tool(command.span) or (passive and not _succeeds(command)):
                problem = "a pipeline has the status of its last command, so a failure before this | is lost"
                hint = "drop the pipe and use output_present or output_absent, or write: bash -o pipefail -c '...'"
                yield Hidden("pipe-status", pipe.span, problem, hint)
                return

    def deciding_pipes(self, pipeline: Pipeline) -> list[Token]:
        """Those before the command that gives the pipeline its status."""
        tees = tee_stages(pipeline, self.cat_is_tee) if self.sees_past_tee else 0
        return pipeline.pipes[: len(pipeline.pipes) - tees]

    def command(self, command: Command, counts: bool, decides: bool) -> Iterator[Hidden]:
        if command.keyword == "if" and decides and _succeeds(command):
            span = Span(command.span.start, command.span.start + len("if"))
            yield Hidden("lost-status", span, "every branch of this if ends in success", "add exit 1 to one of them")
        elif command.keyword not in ("", "function"):
            shell = replace(self) if command.keyword == "(" else self
            for body in command.bodies:
                yield from shell.block(body, counts and command.keyword != "loop")
        elif command.program == "find" and decides:
            for word in command.words:
                if word.value == ";":
                    problem = "find ignores the status of a command that ends in ;"
                    yield Hidden("lost-status", word.span, problem, "end it with {} + instead")
        elif inner := inner_script(command.words):
            shell = _Shell(self.script, self.tools_only)
            shell.set_options(inner.options)
            yield from shell.block(outline(self.script, inner.span), counts)

    def set_options(self, words: Sequence[str]) -> None:
        for before, word in zip(["", *words], words, strict=False):
            if re.fullmatch(r"[-+][a-zA-Z]*e[a-zA-Z]*", word):
                self.errexit = word[0] == "-"
            elif word == "errexit":
                self.errexit = before.startswith("-")
            elif word == "pipefail":
                self.pipefail = before.startswith("-")

    def typed(self, span: Span) -> str:
        return self.script[span.start : span.end]

    def is_tool(self, span: Span) -> bool:
        return infer_kind(self.typed(span)) != "custom"


def _has_fallback(statement: Statement) -> bool:
    return bool(statement.operators) and statement.operators[-1].text == "||"


def _exits(statement: Statement) -> bool:
    """Whether it can end the script in failure by itself."""
    return any(command.program == "exit" and command.arguments != ["0"] for command in statement.commands())


def _succeeds(command: Command) -> bool:
    if command.keyword:
        statements = [statement for body in command.bodies for statement in body]
        return all(inner.keyword or _succeeds(inner) for statement in statements for inner in statement.commands())
    return command.program in _NEVER_FAIL or (command.program, command.arguments) == ("exit", ["0"])


def _can_fail(statement: Statement) -> bool:
    """Whether it runs a command that matters, and does nothing about that command's failure."""
    if statement.ampersand or _has_fallback(statement) or _exits(statement):
        return False
    if statement.operators and statement.last.program in _HOUSEKEEPING - _PRINTING and _is_test(statement):
        return False  # a short if, as in: [ -f .env ] && . ./.env
    return any(command.program not in _HOUSEKEEPING for line in statement.pipelines for command in line.commands)


def _is_test(statement: Statement) -> bool:
    return statement.pipelines[0].commands[0].program in ("[", "[[", "test", "command", "grep")
