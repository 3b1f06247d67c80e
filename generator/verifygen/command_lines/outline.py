"""The outline of a shell script: as much of its grammar as decides whose exit status counts."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from verifygen.command_lines.tokens import Token, is_assignment, tokens
from verifygen.span import Span

_MAX_DEPTH = 40
_CLOSERS = {"then", "elif", "else", "fi", "do", "done", "esac", "}", ")", ";;", ""}


class Command(NamedTuple):
    span: Span
    words: tuple[Token, ...] = ()  # from the program on, without assignments and redirections
    keyword: str = ""  # of a compound command: { ( if case loop function
    bodies: tuple[list[Statement], ...] = ()
    conditions: tuple[list[Statement], ...] = ()  # of an if, a while or an until

    @property
    def program(self) -> str:
        return self.words[0].text.rpartition("/")[2] if self.words else ""

    @property
    def arguments(self) -> list[str]:
        return [word.text for word in self.words[1:]]


class Pipeline(NamedTuple):
    commands: list[Command]
    pipes: list[Token]
    is_negated: bool


class Statement(NamedTuple):
    """Pipelines joined by && and ||."""

    pipelines: list[Pipeline]
    operators: list[Token]
    ampersand: Token | None  # which sends it to the background

    @property
    def span(self) -> Span:
        return Span(self.pipelines[0].commands[0].span.start, self.last.span.end)

    @property
    def last(self) -> Command:
        return self.pipelines[-1].commands[-1]

    def commands(self) -> Iterator[Command]:
        """At any depth."""
        for command in (command for pipeline in self.pipelines for command in pipeline.commands):
            yield command
            yield from (inner for body in command.bodies for each in body for inner in each.commands())


def outline(text: str, span: Span) -> list[Statement]:
    """The statements in a span of the text. There are none if it is not sh, which is for ShellCheck to say."""
    meaningful = [token for token in tokens(text, span) if token.role not in ("comment", "stray")]
    try:
        return _Parser([*meaningful, Token("operator", "", Span(span.end, span.end))]).block("")
    except _NotShell:
        return []


class _NotShell(Exception):
    pass


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.index = 0
        self.depth = 0

    @property
    def next(self) -> Token:
        return self.tokens[self.index]

    @property
    def previous(self) -> Token:
        return self.tokens[self.index - 1]

    def take(self, *texts: str) -> Token | None:
        token = self.next
        if token.text not in texts:
            return None
        self.index += bool(token.text)
        return token

    def skip(self, *texts: str) -> None:
        while self.take(*texts):
            pass

    def skip_past(self, text: str) -> None:
        while not self.take(text):
            if not self.next.text:
                raise _NotShell
            self.index += 1

    def block(self, *closers: str) -> list[Statement]:
        """Statements up to one of the closers, which becomes `previous`."""
        statements = []
        self.skip("\n")
        while self.next.text not in _CLOSERS:
            statements.append(self.statement())
            self.skip(";", "\n")
        if not self.take(*closers):
            raise _NotShell
        return statements

    def statement(self) -> Statement:
        pipelines, operators = [self.pipeline()], []
        while operator := self.take("&&", "||"):
            operators.append(operator)
            pipelines.append(self.pipeline())
        return Statement(pipelines, operators, self.take("&"))

    def pipeline(self) -> Pipeline:
        self.skip("\n")
        is_negated = bool(self.take("!"))
        commands, pipes = [self.command()], []
        while pipe := self.take("|", "|&"):
            pipes.append(pipe)
            commands.append(self.command())
        return Pipeline(commands, pipes, is_negated)

    def command(self) -> Command:
        self.skip("\n")
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise _NotShell
        first = self.index
        conditions: list[list[Statement]] = []
        keyword, bodies = self.compound(conditions)
        words = [] if keyword else self.double_brackets()
        while self.next.role == "redirect" or (self.next.role == "word" and not keyword):
            if self.next.role == "word" and (words or not is_assignment(self.next.text)):
                words.append(self.next)
            self.index += 1
        if self.index == first:
            raise _NotShell
        if self.take("("):
            if len(words) != 1 or not self.take(")"):
                raise _NotShell
            keyword, bodies, words = "function", self.function_body(), []
        self.depth -= 1
        span = Span(self.tokens[first].span.start, self.previous.span.end)
        return Command(span, tuple(words), keyword, bodies, tuple(conditions))

    def function_body(self) -> tuple[list[Statement], ...]:
        return ([Statement([Pipeline([self.command()], [], is_negated=False)], [], None)],)

    def double_brackets(self) -> list[Token]:
        """/bin/sh may be bash, where && and ( between [[ and ]] are no operators."""
        first = self.index
        if self.take("[["):
            self.skip_past("]]")
        return self.tokens[first : self.index]

    def compound(self, conditions: list[list[Statement]]) -> tuple[str, tuple[list[Statement], ...]]:
        """The keyword and the bodies. The conditions are added to the list."""
        if opener := self.take("{", "("):
            return opener.text, (self.block("}" if opener.text == "{" else ")"),)
        if self.take("function"):
            self.skip_past(self.next.text)  # its name
            self.skip("(", ")")
            return "function", self.function_body()
        if self.take("for"):
            self.skip_past("do")
            return "loop", (self.block("done"),)
        if self.take("while", "until"):
            conditions.append(self.block("do"))
            return "loop", (self.block("done"),)
        bodies = []
        if self.take("if"):
            while self.previous.text != "fi":
                if self.previous.text != "else":
                    conditions.append(self.block("then"))
                bodies.append(self.block("elif", "else", "fi"))
            return "if", tuple(bodies)
        if self.take("case"):
            self.skip_past("in")
            while self.previous.text != "esac":
                self.skip("\n")
                if not self.take("esac"):
                    self.skip_past(")")
                    bodies.append(self.block(";;", "esac"))
            return "case", tuple(bodies)
        return "", ()
