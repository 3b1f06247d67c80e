"""Reads one check, and holds its fields against its type."""

from __future__ import annotations

import re
from typing import NamedTuple

from yaml import MappingNode, ScalarNode

from verifygen.command_lines.placeholders import FILES, file_placeholders, misplaced_placeholders
from verifygen.spec import file_rules, folding, matchers
from verifygen.spec.diagnostics import Reporter, alternatives, quoted
from verifygen.spec.fields import DEFAULT_ID, DEFAULT_TYPE, FILE_TYPES, PATTERN_TYPES, VARIABLE, Shape, required_keys
from verifygen.spec.model import CHECK, EXAMPLES, CheckSpec, Examples
from verifygen.spec.sections import Item, Section, read_section
from verifygen.spec.values import is_blank

REQUIREMENT = rf"[^$][\s\S]*|\${VARIABLE}"

_NEEDED_ON_FILE_TYPES = {"allow_empty": "for_each", "case_sensitive": "path_patterns"}
_WRITTEN_AS = {
    "command": "command: make test",
    "paths": "paths: [README.md]",
    "glob": "glob: 'src/**/*.py'",
    "patterns": "patterns: ['TODO']",
}


class WrittenCheck(NamedTuple):
    """A check, and where each of its fields was written."""

    spec: CheckSpec
    section: Section


def read_check(node: MappingNode, reporter: Reporter) -> WrittenCheck:
    section = read_section(node, CHECK, reporter.about(_id_for_messages(node)))
    check_type = _type_of(section)
    if check_type is not None:
        _check_fields_fit(section, check_type)
        file_rules.check_file_rules(section, check_type)
    _check_matchers(section, check_type)
    _check_requires(section)
    _check_commands(section)
    if check_type == "command":
        _check_file_placeholders(section)
    examples = section.read_inner("examples", EXAMPLES)
    return WrittenCheck(_build(section, check_type or DEFAULT_TYPE, examples), section)


def glob_keys(check_type: str | None) -> tuple[str, ...]:
    """The keys that choose a check's files by glob."""
    return ("glob", "paths") if check_type in PATTERN_TYPES else ("glob", "for_each")


def needed_keys(check_type: str, key: str) -> tuple[str, ...]:
    """The key means nothing unless its check has one of these too."""
    needed = _NEEDED_ON_FILE_TYPES.get(key) if check_type in FILE_TYPES else None
    needed = needed or CHECK[key].needs
    return glob_keys(check_type) if needed == "glob" else (needed,) if needed else ()


def forbidden_patterns(section: Section, check_type: str | None) -> list[Item]:
    """The patterns with which a slip gives a pass."""
    return section.items("patterns" if check_type == "pattern_absent" else "output_absent")


def _id_for_messages(node: MappingNode) -> str | None:
    for key, value in node.value:
        if key.value == "id" and isinstance(value, ScalarNode) and not is_blank(value, Shape.LABEL):
            return str(value.value).strip()
    return None


def _type_of(section: Section) -> str | None:
    """None if the type is in doubt, which has been reported, and would only lead to false complaints."""
    if "type" in section.keys or "type" in section.misspelt:
        return section.scalars.get("type")
    if "command" in section.keys or "command" in section.misspelt:
        return DEFAULT_TYPE
    if section.scalars.get("kind") == "manual":
        return "manual"
    for key in ("patterns", "paths", "glob", "for_each"):
        if key in section.keys:
            types = alternatives(PATTERN_TYPES if key == "patterns" else FILE_TYPES)
            problem = f'this check has {quoted(key)}, but neither a "type" nor a "command"'
            section.reporter.error(section.keys[key], problem, f"add type: {types}")
            return None
    return DEFAULT_TYPE


def _check_fields_fit(section: Section, check_type: str) -> None:
    reporter = section.reporter
    for key, written in section.keys.items():
        needed = needed_keys(check_type, key)
        if check_type not in CHECK[key].types:
            hint = f"remove it, or move it to a check of type {alternatives(CHECK[key].types)}"
            if check_type == "command" and key == "patterns":
                hint += "; to search a command's output, use output_present or output_absent"
            reporter.error(written, f"a {check_type} check does not use {quoted(key)}", hint)
        elif needed and section.keys.keys().isdisjoint(needed):
            problem = f"{quoted(key)} means nothing without {quoted(needed[0])}"
            reporter.error(written, problem, f"remove it, or add {quoted(needed[0])}")
    present = section.keys.keys() | section.misspelt
    for group in required_keys(check_type):
        if present.isdisjoint(group) and "for_each" not in present:
            wanted = alternatives(map(quoted, group if check_type in FILE_TYPES else group[:1]))
            reporter.error(section.start, f"a {check_type} check needs {wanted}", _missing_hint(section, group[0]))
    if "exclude" in section.keys and present.isdisjoint(("glob", "for_each")):
        problem = '"exclude" narrows "glob", which this check does not have'
        if check_type in FILE_TYPES and "paths" in present:
            reporter.error(section.keys["exclude"], problem, 'remove it, or turn "paths" into "glob"')
        elif check_type == "command":
            reporter.error(section.keys["exclude"], problem, f'remove it, or add "glob" and {FILES}')
    if section.scalars.get("kind") == "manual" and check_type != "manual":
        problem = f"kind: manual does not make a {check_type} check wait for confirmation"
        reporter.warn("manual-kind", section.nodes["kind"], problem, "write type: manual, or choose another kind")


def _missing_hint(section: Section, key: str) -> str:
    if any(written.value == key for written, _ in section.node.value):
        return f"{quoted(key)} is blank; a value that starts with # or & needs single quotes"
    return f"add it, as in {_WRITTEN_AS[key]}"


def _check_matchers(section: Section, check_type: str | None) -> None:
    reporter = section.reporter
    matchers.check_lists(section)
    matchers.check_anchors(forbidden_patterns(section, check_type), reporter)
    if check_type in PATTERN_TYPES:
        for item in section.items("paths"):
            matchers.check_glob(item, reporter)
        matchers.check_visibility(section.items("patterns", "allow"), section.scalars.get("raw", False), reporter)
    if check_type in FILE_TYPES:
        matchers.check_literal_paths(section.items("paths"), reporter)


def _check_requires(section: Section) -> None:
    for text, node in section.items("requires"):
        if not re.fullmatch(REQUIREMENT, text):
            braced = re.fullmatch(r"\$\{+ *(?:\w+\.)?(\w+) *\}+", text, re.ASCII)
            hint = f"write ${braced[1]}" if braced else "write $ and then letters, digits and _, one variable an item"
            section.reporter.error(node, f"{quoted(text)} is not the name of a variable", hint)


def _check_commands(section: Section) -> None:
    for key in ("command", "targeted"):
        if key in section.scalars and isinstance(node := section.nodes[key], ScalarNode):
            folding.check_command(node, section.reporter)
    if "{tests}" not in section.scalars.get("targeted", "{tests}"):
        hint = "put it where the tests to run belong, as in: pytest {tests}"
        section.reporter.error(section.nodes["targeted"], '"targeted" must hold {tests}', hint)


def _check_file_placeholders(section: Section) -> None:
    reporter, node = section.reporter, section.nodes.get("command")
    if "command" not in section.scalars or not isinstance(node, ScalarNode) or "glob" in section.misspelt:
        return
    placeholders = file_placeholders(node.value) if FILES in node.value else []
    if "glob" not in section.keys:
        for span in placeholders[:1]:
            hint = f"choose the files, as in {_WRITTEN_AS['glob']}; for the word itself, write \\{FILES}"
            reporter.error(reporter.source.inside(node, *span), f'{FILES} needs a "glob"', hint)
    elif misplaced := misplaced_placeholders(node.value):
        problem = f"{FILES} must be a word of its own, outside longer quotes, backquotes and here-documents"
        hint = f"""write: for file in {FILES}; do ...; done, or: bash -c '... "$@"' bash {FILES}"""
        reporter.error(reporter.source.inside(node, *misplaced[0]), problem, hint)
    elif not placeholders:
        hint = f'put it where the files belong, as in: ruff check {FILES}; to run only when they change, use "when"'
        reporter.error(section.keys["glob"], f'a command with a "glob" must hold {FILES}', hint)
    elif "targeted" in section.keys:
        hint = f'remove "targeted": under --changed, {FILES} holds only the changed files'
        reporter.error(section.keys["targeted"], f'"targeted" and {FILES} both narrow the command', hint)


def _build(section: Section, check_type: str, examples: Section | None) -> CheckSpec:
    given = {"id": DEFAULT_ID, **section.attributes(), "type": check_type, "hints": tuple(section.hints.items())}
    given.setdefault("name", given["id"])
    given["match_any"] = given.get("match_any") == "any"
    if check_type in PATTERN_TYPES:
        given.update(glob=section.texts(*glob_keys(check_type)), paths=())
    if given.get("for_each"):
        given["glob"] = given["for_each"]
    if examples:
        given["examples"] = Examples(**examples.attributes())
    return CheckSpec(**given)
