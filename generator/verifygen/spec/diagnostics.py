"""Errors and warnings about a spec: collected as it is read, and shown as a compiler shows them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from yaml import Node

from verifygen.errors import CannotRun
from verifygen.runtime.text import counted
from verifygen.spec.source import Source, Span, printable, span_of

MAX_ALIKE = 1000  # errors, or warnings of one name


@dataclass(frozen=True)
class Diagnostic:
    source: Source
    span: Span
    message: str
    hint: str = ""
    rule: str | None = None  # a warning's stable name; errors have none
    check: str | None = None  # the id of the check that it is about

    @property
    def severity(self) -> str:
        return "warning" if self.rule else "error"

    def __str__(self) -> str:
        line, column = self.source.position(self.span.start)
        about = f"check {quoted(self.check)}: " if self.check else ""
        rule = f" [{self.rule}]" if self.rule else ""
        lines = [printable(f"{self.source.name}:{line}:{column}: {self.severity}: {about}{self.message}{rule}")]
        text, carets = self.source.excerpt(self.span)
        if text:
            lines += [f"{line:>5} | {text}", f"{' ' * len(f'{line:>5}')} | {carets}"]
        if self.hint:
            lines.append(printable(f"  hint: {self.hint}"))
        return "\n".join(lines)


class SpecError(CannotRun):
    """A file that cannot be used. Its text is a headline, then every diagnostic, warnings included."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        errors = sum(diagnostic.severity == "error" for diagnostic in self.diagnostics)
        first, *others = dict.fromkeys(found.source.name for found in self.diagnostics if found.severity == "error")
        rest = f"and {counted(len(others), 'more file')} have" if others else "has"
        headline = f"{printable(first)} {rest} {counted(errors, 'error')}"
        return "\n".join([headline, *map(str, self.diagnostics)])


@dataclass
class Reporter:
    """Collects a spec's diagnostics. `about` and `for_file` give views, which add to the same collection."""

    source: Source
    # A fault in an anchor is told once, however many checks use it.
    found: dict[tuple[Source, Span, str], Diagnostic] = field(default_factory=dict)
    counts: Counter[str | None] = field(default_factory=Counter)  # by rule
    check: str | None = None
    silenced: frozenset[str] = frozenset()

    def about(self, check: str | None, silenced: Iterable[str] = ()) -> Reporter:
        return Reporter(self.source, self.found, self.counts, check, self.silenced.union(map(str.lower, silenced)))

    def for_file(self, other: Reporter) -> Reporter:
        """A view for an included file. `other` has what was found while it was parsed."""
        self.adopt(other.diagnostics())
        return Reporter(other.source, self.found, self.counts, silenced=self.silenced)

    def adopt(self, diagnostics: Iterable[Diagnostic]) -> None:
        for found in diagnostics:
            self.found[found.source, found.span, found.message] = found
            self.counts[found.rule] += 1

    def error(self, where: Node | Span, message: str, hint: str = "") -> None:
        self._add(None, where, message, hint)
        if self.counts[None] >= MAX_ALIKE:
            raise SpecError(self.diagnostics())

    def warn(self, rule: str, where: Node | Span, message: str, hint: str = "") -> None:
        if rule.lower() not in self.silenced and self.counts[rule] < MAX_ALIKE:
            self._add(rule, where, message, hint)

    def fatal(self, where: Node | Span, message: str, hint: str = "") -> SpecError:
        """The exception for an error past which the file cannot be read."""
        self.error(where, message, hint)
        return SpecError(self.diagnostics())

    @property
    def failed(self) -> bool:
        return self.counts[None] > 0

    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """File by file, and in the order of each."""
        return tuple(sorted(self.found.values(), key=lambda found: (found.source.name, found.span.start)))

    def _add(self, rule: str | None, where: Node | Span, message: str, hint: str) -> None:
        span = where if isinstance(where, Span) else span_of(where)
        if (self.source, span, message) in self.found:
            return
        self.counts[rule] += 1
        if self.counts[rule] == MAX_ALIKE:
            hint += f" (at most {MAX_ALIKE:,} such {'warnings' if rule else 'errors'} are listed)"
        self.found[self.source, span, message] = Diagnostic(self.source, span, message, hint, rule, self.check)


def shortened(text: str) -> str:
    return text if len(text) <= 80 else text[:77] + "..."


def quoted(text: str) -> str:
    """A user's text inside a message."""
    return f'"{shortened(text)}"'


def single_quoted(text: str) -> str:
    """Text as a YAML scalar in which nothing is special, for a hint to offer."""
    return "'" + shortened(text).replace("'", "''") + "'"


def alternatives(words: Iterable[str]) -> str:
    """As in: a, b or c."""
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last
