"""Reads a mapping against a table of fields: the top level, a check, or a CI target's settings."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import starmap
from typing import Any, NamedTuple

from yaml import MappingNode, Node, ScalarNode

from verifygen.spec import values
from verifygen.spec.diagnostics import Reporter, quoted
from verifygen.spec.fields import Field, Shape, Table
from verifygen.spec.model import CHECK, HINTED, TOP
from verifygen.spec.rules import RULES, is_rule
from verifygen.spec.source import Span, span_of

_READERS: dict[Shape, Callable[[Node, Field, Reporter], object]] = {
    Shape.LABEL: values.read_text,
    Shape.TEXT: values.read_text,
    Shape.PATH: values.read_path,
    Shape.OUTPUT_FILE: values.read_output_file,
    Shape.COUNT: values.read_count,
    Shape.SIZE: values.read_size,
    Shape.ENVIRONMENT: values.read_environment,
    Shape.BOOLEAN: values.read_boolean,
    Shape.SECONDS: values.read_seconds,
    Shape.CHOICE: values.read_choice,
    Shape.VERBATIM: values.read_verbatim,
    Shape.SECTION: lambda node, _field, _reporter: node,
}


class Item(NamedTuple):
    text: str
    node: ScalarNode


@dataclass
class Section:
    """What a mapping holds, and where. All is by canonical key, and blank fields are left out."""

    node: MappingNode
    table: Table
    reporter: Reporter
    keys: dict[str, ScalarNode] = field(default_factory=dict)
    nodes: dict[str, Node] = field(default_factory=dict)
    scalars: dict[str, Any] = field(default_factory=dict)  # only those that are valid
    lists: dict[str, list[Item]] = field(default_factory=dict)
    hints: dict[str, str] = field(default_factory=dict)  # by pattern, each on one line
    inner: dict[str, Section] = field(default_factory=dict)
    misspelt: set[str] = field(default_factory=set)  # keys that an error has already asked for

    def items(self, *keys: str) -> list[Item]:
        return [item for key in keys for item in self.lists.get(key, ())]

    def texts(self, *keys: str) -> tuple[str, ...]:
        return tuple([item.text for key in keys for item in self.lists.get(key, ())])

    def attributes(self) -> dict[str, Any]:
        """The valid values, as arguments for the dataclass that declared the table. Inner sections are left out."""
        values = self.scalars | {key: self.texts(key) for key in self.lists}
        fields = (self.table[key] for key in values)
        return {field.attribute: values[field.key] for field in fields if field.shape is not Shape.SECTION}

    def read_inner(self, key: str, table: Table) -> Section | None:
        """The mapping under a key, if there is one."""
        node, reporter = self.nodes.get(key), self.reporter
        if isinstance(node, MappingNode):
            self.inner[key] = read_section(node, table, reporter)
        elif node is not None:
            problem = f"{quoted(key)} must be a mapping, not {values.described(values.form_of(node))}"
            reporter.error(node, problem, f"put settings such as {next(iter(table))} below it")
        return self.inner.get(key)

    @property
    def start(self) -> Span:
        """The place for a diagnostic about the section as a whole."""
        start, end = span_of(self.node)
        return Span(start, min(end, start + len(self.reporter.source.around(start)[1])))


def read_section(node: MappingNode, table: Table, reporter: Reporter) -> Section:
    section = Section(node, table, reporter)
    unknown = []
    # lint_ignore comes first, as it silences warnings about the others.
    for key, value in sorted(node.value, key=lambda pair: pair[0].value != "lint_ignore"):
        known = table.get(key.value) if isinstance(key, ScalarNode) else None
        if known is None:
            unknown.append((key, value))
        elif known.key in section.keys:
            problem = f"{quoted(key.value)} and {quoted(section.keys[known.key].value)} are the same key"
            reporter.error(key, problem, "keep one of them")
        elif not values.is_blank(value, known.shape):
            section.keys[known.key], section.nodes[known.key] = key, value
            _read_field(section, known, value)
    for key, value in unknown:
        _report_unknown_key(section, key, value)
    return section


def _read_field(section: Section, known: Field, node: Node) -> None:
    reporter = section.reporter
    if known.shape not in _READERS:
        section.lists[known.key] = list(_read_list(section, known, node))
    elif (value := _READERS[known.shape](node, known, reporter)) is not None:
        section.scalars[known.key] = value
    if known.key == "lint_ignore":
        _silence_warnings(section)


def _read_list(section: Section, known: Field, node: Node) -> Iterator[Item]:
    for member in values.members(node, section.reporter):
        if known.takes_hints and isinstance(member, MappingNode) and _is_hinted(member):
            yield from _read_hinted(section, member)
        else:
            yield from starmap(Item, values.read_items([member], known, section.reporter))


def _is_hinted(node: MappingNode) -> bool:
    """Any other mapping is a slip, such as a pattern that starts with { and lacks quotes."""
    return any(isinstance(key, ScalarNode) and key.value in HINTED for key, _ in node.value)


def _read_hinted(section: Section, node: MappingNode) -> list[Item]:
    hinted = read_section(node, HINTED, section.reporter)
    if "pattern" not in hinted.keys and "pattern" not in hinted.misspelt:
        hint = "write {pattern: 'e-mail', hint: Write email}, with the pattern in single quotes"
        section.reporter.error(hinted.start, 'this item has no "pattern"', hint)
    if advice := " ".join(hinted.scalars.get("hint", "").split()):
        for text in hinted.texts("pattern"):
            section.hints.setdefault(text, advice)
    return hinted.items("pattern")


def _silence_warnings(section: Section) -> None:
    for name, node in section.items("lint_ignore"):
        if not is_rule(name):
            from verifygen.spec.spelling import choice_hint

            section.reporter.error(node, f"no warning is named {quoted(name)}", choice_hint(name, RULES))
    section.reporter = section.reporter.about(section.reporter.check, section.texts("lint_ignore"))


def _report_unknown_key(section: Section, key: Node, value: Node) -> None:
    table, reporter = section.table, section.reporter
    if not isinstance(key, ScalarNode):
        reporter.error(key, "a key must be text", "a value that starts with { or [ needs single quotes")
        return
    word: str = key.value
    if word.lower().startswith("x-"):
        return
    from verifygen.spec import spelling

    glued, colon, _ = word.partition(":")
    if colon and glued in table:
        section.misspelt.add(table[glued].key)
        reporter.error(key, f"YAML reads {quoted(word)} as one key", "put a space after the colon")
    elif meant := spelling.near_miss(word, table):
        section.misspelt.add(table[meant].key)
        reporter.error(key, f"unknown key {quoted(word)}", f"did you mean {quoted(meant)}?")
    elif table is CHECK and word == "checks":
        reporter.error(key, "checks inside a check would never run", "move them to the top-level list, and tag them")
    else:
        reporter.warn("unknown-key", key, f"unknown key {quoted(word)} is ignored", _unknown_hint(section, word, value))


def _unknown_hint(section: Section, word: str, value: Node) -> str:
    from verifygen.spec import spelling

    table = section.table
    if section.node.flow_style and not section.reporter.source.typed(value):
        return "inside { }, a comma ends a value; put the value before it in quotes"
    if table is TOP and word in CHECK:
        return "this is a field of a check; indent it under one"
    if meant := spelling.synonym(word, table):
        return f"did you mean {quoted(meant)}?"
    if table is CHECK and word in TOP:
        return 'this is a field of the whole spec; move it up, beside "checks"'
    return (table is CHECK and spelling.advice(word)) or f"to keep it as a note, name it {quoted('x-' + word)}"
