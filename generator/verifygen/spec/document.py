"""A YAML file -> nodes with positions, within the limits on size and nesting.

PyYAML's own composer recurses, expands nothing and keeps the last of two equal keys. This one builds the
same nodes from the parser's events with a stack, so that it can stop at a limit before harm is done.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from verifygen.errors import CannotRun
from verifygen.spec.diagnostics import Reporter, SpecError, quoted
from verifygen.spec.fields import MAX_CHECKS, MAX_DEPTH, TOO_DEEP
from verifygen.spec.source import Source, Span, span_of

MAX_BYTES = 5_000_000

YAML_TAG = "tag:yaml.org,2002:"
NULL_TAG = YAML_TAG + "null"
MERGE_TAG = YAML_TAG + "merge"
# Text stays as typed, so nothing is spent on asking whether it looks like a number or a date.
_UNRESOLVED_TAG = YAML_TAG + "unresolved"
_PLAIN_TAGS = dict.fromkeys(("", "~", "null", "Null", "NULL"), NULL_TAG) | {"<<": MERGE_TAG}
_RESOLVER = yaml.resolver.Resolver()

Pair = tuple[Node, Node]
# Gives an identity that every path to the file shares, and the file's bytes. Raises OSError.
FileReader = Callable[[Path], tuple[str, bytes]]


class Document(NamedTuple):
    root: Node | None
    reporter: Reporter
    size: int  # in bytes, with its aliases written out


def read_from_disk(path: Path) -> tuple[str, bytes]:
    with path.open("rb") as file:
        return os.path.realpath(path), file.read(MAX_BYTES + 1)


def read_document(path: Path, read_file: FileReader = read_from_disk) -> tuple[str, Document]:
    """The file's identity, and what it holds."""
    try:
        identity, data = read_file(path)
    except OSError as error:
        raise CannotRun(f"cannot read {path}: {error.strerror}") from error
    return identity, parse_document(str(path), data)


def parse_document(name: str, data: bytes) -> Document:
    """Raises SpecError if it is not YAML."""
    if len(data) > MAX_BYTES:
        raise Reporter(Source(name)).fatal(Span(0, 0), "the file is over the limit of 5 MB", "split it up")
    try:
        text = yaml.reader.Reader(data).buffer.removeprefix("\ufeff").removesuffix("\0")
    except yaml.reader.ReaderError as error:
        from verifygen.spec.syntax import unreadable

        raise unreadable(name, data, error) from None
    source = Source(name, _without_idle_tabs(text))
    try:
        return _compose(source, len(data))
    except yaml.MarkedYAMLError as error:
        from verifygen.spec.syntax import malformed

        raise malformed(source, error) from None


def _without_idle_tabs(text: str) -> str:
    """YAML allows tabs on a blank or comment line, and editors leave them there, but PyYAML does not."""
    if "\t" not in text:
        return text
    return re.sub(r"(?m)^\t[ \t]*+(?=#|\r?$)", lambda tabs: " " * len(tabs[0]), text)


def _compose(source: Source, size: int) -> Document:
    if yaml.__with_libyaml__:
        try:
            return _Composer(yaml.CSafeLoader(source.text), Reporter(source), size).run()
        except yaml.scanner.ScannerError as error:
            # JSON writes an emoji as two \u escapes, which only the slower parser takes.
            if "Unicode character escape" not in str(error.problem):
                raise
    try:
        return _Composer(yaml.SafeLoader(source.text), Reporter(source), size).run()
    except (ValueError, OverflowError):
        start = max(source.text.find("\\U"), 0)
        problem = "a \\U escape is beyond the last Unicode character"
        raise Reporter(source).fatal(Span(start, start + 2), problem, "use single quotes") from None


def too_many_checks(first_too_many: Node, reporter: Reporter) -> SpecError:
    return reporter.fatal(first_too_many, f"the spec is over the limit of {MAX_CHECKS:,} checks", "split it up")


def is_null(node: Node) -> bool:
    return node.tag == NULL_TAG


def unshared(node: Node) -> Node:
    """A copy for writing back: with the tags that PyYAML would give, and no node twice, so it needs no anchors."""
    if isinstance(node, ScalarNode):
        tag = node.tag
        if tag == _UNRESOLVED_TAG:
            tag = _RESOLVER.resolve(ScalarNode, node.value, (True, False))  # type: ignore[no-untyped-call]
        return ScalarNode(tag, node.value, node.start_mark, node.end_mark, node.style)
    if isinstance(node, SequenceNode):
        items = [unshared(item) for item in node.value]
        return SequenceNode(node.tag, items, node.start_mark, node.end_mark, node.flow_style)
    assert isinstance(node, MappingNode)
    pairs = [(unshared(key), unshared(value)) for key, value in node.value]
    return MappingNode(node.tag, pairs, node.start_mark, node.end_mark, node.flow_style)


class _Anchored(NamedTuple):
    node: Node
    size: int  # of its text, with its own aliases written out
    height: int


@dataclass
class _Open:
    """A list or mapping whose end has not been read. A mapping's keys and values alternate in `node.value`."""

    node: Node
    anchor: str | None
    size_before: int
    height: int = 1


class _Composer:
    def __init__(self, parser: Any, reporter: Reporter, size: int) -> None:
        self.parser = parser
        self.reporter = reporter
        self.size = size  # of the file, with the aliases read so far written out
        self.anchors: dict[str, _Anchored] = {}
        self.stack: list[_Open] = []
        self.root: Node | None = None

    def run(self) -> Document:
        for event in iter(self.parser.get_event, None):
            if type(event) is yaml.ScalarEvent:
                self.scalar(event)
            elif isinstance(event, yaml.CollectionStartEvent):
                self.open(event)
            elif isinstance(event, yaml.CollectionEndEvent):
                self.close(event)
            elif isinstance(event, yaml.AliasEvent):
                self.alias(event)
        return Document(self.root, self.reporter, self.size)

    def scalar(self, event: Any) -> None:
        value = event.value
        if event.style == '"' and not value.isascii():
            value = value.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")  # joins pairs
        tag = event.tag or (_RESOLVER.DEFAULT_SCALAR_TAG if event.style else _PLAIN_TAGS.get(value, _UNRESOLVED_TAG))
        node = ScalarNode(tag, value, event.start_mark, event.end_mark, event.style or None)
        if self.stack and not event.anchor:
            self.stack[-1].node.value.append(node)
        else:
            self.finish(node, event.anchor, self.size, 0)

    def open(self, event: Any) -> None:
        kind = MappingNode if isinstance(event, yaml.MappingStartEvent) else SequenceNode
        tag = event.tag or YAML_TAG + ("map" if kind is MappingNode else "seq")
        node = kind(tag, [], event.start_mark, event.end_mark, event.flow_style)
        self.check_depth(1, event)
        if len(self.stack) == 2 and len(self.stack[1].node.value) == MAX_CHECKS and self.top_key() == "checks":
            raise too_many_checks(node, self.reporter)
        self.anchors.pop(event.anchor, None)
        self.stack.append(_Open(node, event.anchor, self.size))

    def top_key(self) -> object:
        """The top-level key whose value is being read."""
        return next((key.value for key in self.stack[0].node.value[-1:]), None)

    def close(self, event: Any) -> None:
        closed = self.stack.pop()
        node = closed.node
        node.end_mark = event.end_mark
        if isinstance(node, MappingNode):
            node.value = self.resolved(list(zip(node.value[::2], node.value[1::2], strict=True)))
        self.finish(node, closed.anchor, closed.size_before, closed.height)

    def alias(self, event: Any) -> None:
        span = span_of(event)
        anchored = self.anchors.get(event.anchor)
        if anchored is None:
            if any(outer.anchor == event.anchor for outer in self.stack):
                problem = f"the alias *{event.anchor} is inside the value that it names"
                raise self.reporter.fatal(span, problem, "move the shared part to an x- key, and alias that")
            hint = f"define &{event.anchor} above it; a glob or pattern that starts with * needs single quotes"
            raise self.reporter.fatal(span, f"the alias *{event.anchor} has no anchor", hint)
        self.size += anchored.size
        if self.size > MAX_BYTES:
            problem = "with its aliases written out, the file is over the limit of 5 MB"
            raise self.reporter.fatal(span, problem, "use fewer aliases, or split it up")
        self.check_depth(anchored.height, event)
        self.finish(anchored.node, None, self.size, anchored.height)

    def check_depth(self, height: int, event: Any) -> None:
        if len(self.stack) + height > MAX_DEPTH:
            raise self.reporter.fatal(event, *TOO_DEEP)

    def finish(self, node: Node, anchor: str | None, size_before: int, height: int) -> None:
        if anchor:
            start, end = span_of(node)
            size = len(self.reporter.source.text[start:end].encode()) + self.size - size_before
            self.anchors[anchor] = _Anchored(node, size, height)
        if self.stack:
            parent = self.stack[-1]
            parent.node.value.append(node)
            parent.height = max(parent.height, height + 1)
        elif is_null(node):
            pass  # an empty document, as after a closing ---
        elif self.root is None:
            self.root = node
        else:
            hint = "remove the --- above, and keep all checks in one list"
            raise self.reporter.fatal(node, "a second YAML document starts here", hint)

    def resolved(self, pairs: list[Pair]) -> list[Pair]:
        """A mapping's pairs with each key once: its own, over those that `<<` brings in."""
        merged: dict[object, Pair] = {}
        own: dict[object, Pair] = {}
        for key, value in pairs:
            if key.tag == MERGE_TAG:
                merged.update(self.merged(value))
            elif (first := own.setdefault(_identity(key), (key, value))[0]) is not key:
                line, _ = self.reporter.source.position(span_of(first).start)
                hint = f"keep this one or the one on line {line}; if a new check starts here, it needs a leading -"
                self.reporter.error(key, f"the key {quoted(key.value)} is given twice", hint)
        return list((merged | own).values())

    def merged(self, value: Node) -> dict[object, Pair]:
        pairs: dict[object, Pair] = {}
        for mapping in value.value if isinstance(value, SequenceNode) else [value]:
            if not isinstance(mapping, MappingNode):
                self.reporter.error(mapping, "<< can only merge mappings", "write <<: *name, or <<: [*one, *two]")
                continue
            for pair in mapping.value:
                pairs.setdefault(_identity(pair[0]), pair)
        return pairs


def _identity(key: Node) -> object:
    return key.value if isinstance(key, ScalarNode) else key
