"""Finds a spec's file and reads it whole, gathering every diagnostic on the way."""

from __future__ import annotations

import gc
import os
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from verifygen.errors import CannotRun
from verifygen.spec import matchers
from verifygen.spec.checks import WrittenCheck, read_check
from verifygen.spec.ci_settings import CI_SETTINGS
from verifygen.spec.diagnostics import Reporter, SpecError
from verifygen.spec.document import FileReader, read_document, read_from_disk, too_many_checks, unshared
from verifygen.spec.fields import MAX_CHECKS
from verifygen.spec.ids import check_ids
from verifygen.spec.includes import Includer, added_up
from verifygen.spec.model import CHECK, TOP, CheckSpec, Spec
from verifygen.spec.sections import Section, read_section
from verifygen.spec.source import Span, span_of
from verifygen.spec.values import described, form_of, members

FILE_NAMES = ("acceptance.yaml", "acceptance.yml")

_CHECKS_EXAMPLE = "checks: [{id: tests, command: make test}]"


class Reading(NamedTuple):
    """A spec with the place of each field. If `top.reporter` has errors, it holds only what could be read."""

    spec: Spec
    tops: tuple[Section, ...]  # the top level of each of `spec.sources`
    checks: tuple[WrittenCheck, ...]
    unusable: tuple[Path, ...]  # included files that are missing, or are not YAML

    @property
    def top(self) -> Section:
        return self.tops[0]

    def valid_spec(self) -> Spec:
        """Raises SpecError with all that is wrong in it."""
        if self.top.reporter.failed:
            raise SpecError(self.top.reporter.diagnostics())
        return self.spec


def load_spec(path: Path) -> Spec:
    """The spec in a file, or in a folder's acceptance.yaml. Raises SpecError with all that is wrong in it."""
    return read_spec(path).valid_spec()


def read_spec(path: Path) -> Reading:
    """Read on past errors. Raises SpecError only if the file is not YAML, or the spec is over a limit."""
    return read_spec_file(find_spec_file(path), read_from_disk)


def read_spec_file(file: Path, read_file: FileReader) -> Reading:
    """As `read_spec`, but `read_file` gives the bytes of the file and of all that it includes."""
    # Nodes hold no cycles, and looking for some among so many new objects would double the time.
    collecting = gc.isenabled()
    gc.disable()
    try:
        return _read(file, read_file)
    finally:
        if collecting:
            gc.enable()


def _read(file: Path, read_file: FileReader) -> Reading:
    whole = Includer(read_file, _read_contents)
    whole.add(file, *read_document(file, read_file))
    top, checks = whole.tops[0], tuple(check for _, check in whole.checks)
    # An id that seems unknown may be in a file that could not be read.
    check_ids(checks, are_all_known=not whole.unusable)
    if with_examples := [check for check in checks if _can_try_examples(check.spec)]:
        from verifygen.spec.examples import check_examples

        check_examples(with_examples)
    given = top.attributes() | added_up(whole.tops)
    spec = Spec(
        name=given.pop("name", None) or _name_from_folder(file),
        path=file,
        sources=tuple(whole.files),
        checks=tuple(check.spec for check in checks),
        github=_read_settings(top, "github"),
        gitlab=_read_settings(top, "gitlab"),
        warnings=tuple(found for found in top.reporter.diagnostics() if found.severity == "warning"),
        **given,
    )
    return Reading(spec, tuple(whole.tops), checks, tuple(whole.unusable))


def _read_contents(root: Node | None, reporter: Reporter) -> tuple[Section, list[WrittenCheck]]:
    """One file's top level, and its own checks."""
    if not isinstance(root, MappingNode):
        hint = 'put "checks:" on a line above this list' if isinstance(root, SequenceNode) else None
        reporter.error(root or Span(0, 0), 'the spec has no "checks"', hint or f"write {_CHECKS_EXAMPLE}")
        return Section(MappingNode("", []), TOP, reporter), []
    top = read_section(root, TOP, reporter)
    matchers.check_lists(top)
    return top, [read_check(node, top.reporter) for node in _check_nodes(top)]


def _can_try_examples(check: CheckSpec) -> bool:
    if not (check.patterns and (check.examples.found or check.examples.not_found)):
        return False
    return all(map(matchers.is_valid_pattern, (*check.patterns, *check.allow)))


def find_spec_file(path: Path) -> Path:
    if not os.path.isdir(path):
        return path
    for name in FILE_NAMES:
        if os.path.lexists(path / name):
            return path / name
    nearby = (found for folder in ("", "*/", "specs/*/") for found in sorted(path.glob(f"{folder}[Aa]cceptance.*[Ll]")))
    hint = f"did you mean {other}?" if (other := next(nearby, None)) else "`verifygen init` writes one"
    raise CannotRun(f"there is no acceptance.yaml in {path}; {hint}")


def _name_from_folder(file: Path) -> str:
    folder = file.parent.resolve()
    if os.path.lexists(folder / ".git") or not folder.name:
        return "acceptance"  # a clone's folder can have any name
    return os.fsencode(folder.name).decode(errors="replace")


def _check_nodes(top: Section) -> list[MappingNode]:
    reporter, node = top.reporter, top.nodes.get("checks")
    if isinstance(node, MappingNode):
        is_one_check = any(isinstance(key, ScalarNode) and key.value in CHECK for key, _ in node.value)
        hint = "start each check with -" if is_one_check else 'start each check with "- id: NAME", not "NAME:"'
        reporter.error(top.keys["checks"], '"checks" must be a list, not a mapping', hint)
        return []
    items = list(islice(members(node, reporter), MAX_CHECKS + 1)) if node else []
    if not items and "include" not in top.keys and top.misspelt.isdisjoint(("checks", "include")):
        reporter.error(top.start, 'the spec has no "checks"', f"list them at the top level, as in {_CHECKS_EXAMPLE}")
    if len(items) > MAX_CHECKS:
        raise too_many_checks(items[-1], reporter)
    for item in items:
        if not isinstance(item, MappingNode):
            _report_stray_item(item, reporter)
    return [item for item in items if isinstance(item, MappingNode)]


def _report_stray_item(item: Node, reporter: Reporter) -> None:
    start, end = span_of(item)
    if start == end:
        reporter.error(Span(start - 1, end), "this check is empty", "fill it in, or remove the -")
    else:
        hint = "write its fields, with a space after each colon, as in - command: make test"
        reporter.error(item, f"a check must be a mapping, not {described(form_of(item))}", hint)


def _read_settings(top: Section, target: str) -> dict[str, Node]:
    settings = top.read_inner(target, CI_SETTINGS[target])
    if settings is None:
        return {}
    return {key: unshared(settings.nodes[key]) for key, value in settings.scalars.items() if value is not False}
