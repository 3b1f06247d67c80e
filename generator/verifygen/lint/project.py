"""Warnings that need the project's files: a glob that finds none, and a pattern that finds the spec itself."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from verifygen.globs import compile_glob
from verifygen.lint.own_files import literal_glob, role_of
from verifygen.plan.lower import lower
from verifygen.runtime.files.choosing import list_files
from verifygen.runtime.files.project import Project
from verifygen.runtime.files.repository import prefix_for_listing
from verifygen.runtime.files.walk import Listing, Walker
from verifygen.runtime.matching.decoding import file_text
from verifygen.runtime.matching.patterns import compile_pattern, matching_lines
from verifygen.runtime.model import Check, Glob
from verifygen.runtime.text import shown
from verifygen.spec import bounded
from verifygen.spec.checks import glob_keys
from verifygen.spec.diagnostics import quoted, single_quoted
from verifygen.spec.loader import Reading
from verifygen.spec.matchers import glob_error
from verifygen.spec.model import Spec
from verifygen.spec.sections import Item, Section


def lint_in_project(reading: Reading, project: Path) -> None:
    walker = Walker(str(project))
    checks = lower(reading.spec).checks
    listings = _listings(checks, str(project))
    listed = [(check, reading.checks[index].section, listings[index]) for index, check in enumerate(checks)]
    for top in reading.tops:
        _lint_triggers(top, "shared", walker)
    for check, section, listing in listed:
        _lint_triggers(section, "when", walker)
        _lint_files(check, section, listing, walker)
    _lint_self_matches([each for each in listed if each[0].type == "pattern_absent"], reading.spec, project)


def _listings(checks: Sequence[Check], folder: str) -> dict[int, Listing]:
    """What each check would look at in a run."""
    prefix = prefix_for_listing(folder, []) if any(check.files == "git" for check in checks) else None
    project = Project(folder, git_may_list=prefix is not None, prefix=prefix or b"")
    return list_files(dict(enumerate(checks)), project)[1]


def _lint_triggers(section: Section, key: str, walker: Walker) -> None:
    for text, node in section.items(key):
        listing = walker.listing((compile_glob(text, "subtrees"),))
        if not (listing.files or listing.folders):
            problem = f"{quoted(text)} matches nothing in the project"
            section.reporter.warn("empty-glob", node, problem, _better_glob(text, (), walker) or "correct or remove it")


def _lint_files(check: Check, section: Section, listing: Listing, walker: Walker) -> None:
    matched = {check.globs[number].text for number in listing.globs_with_files}
    for text, node in section.items(*glob_keys(check.type)):
        if text in matched or (check.type == "files_absent" and listing.folders):
            continue
        glob = (compile_glob(text, "files"),)
        is_ignored = check.files == "git" and bool(walker.listing(glob, check.exclude).files)
        better = None if is_ignored else _better_glob(text, check.exclude, walker)
        # Where no match is a pass, only a near miss is suspect.
        if better or not (check.allow_empty or check.type == "files_absent"):
            may_be_empty = (check.reads_contents or check.for_each) and not matched
            hint = "correct it" + (", or write allow_empty: true" if may_be_empty else "")
            if is_ignored:
                hint = "git ignores every file that it matches; write files: all on this check"
            elif not better and walker.listing(glob).files:
                hint = 'every file that it matches is left out by "exclude"'
            section.reporter.warn("empty-glob", node, f"{quoted(text)} matches no file in the project", better or hint)


def _better_glob(text: str, exclude: tuple[Glob, ...], walker: Walker) -> str | None:
    guesses = {text.rstrip("/") + "/**": "to reach the files in this folder"}
    if not text.startswith("**"):
        guesses[f"**/{text}"] = "to look in every folder"
    for guess, reason in guesses.items():
        if not glob_error(guess) and (files := walker.listing((compile_glob(guess, "files"),), exclude).files):
            return f"write {single_quoted(guess)} {reason}, and find {shown(files[0])}"
    return None


def _lint_self_matches(checks: Sequence[tuple[Check, Section, Listing]], spec: Spec, project: Path) -> None:
    @cache
    def role(path: bytes) -> str | None:
        return role_of(project, os.fsdecode(path), spec)

    for check, section, listing in checks:
        own = list(filter(role, listing.files))
        try:
            hits = bounded.run(_hits, check, project, own) if own else []
        except TimeoutError:
            problem = f"these patterns took over {bounded.SECONDS} s on {shown(own[0])}, so the search was given up"
            section.reporter.warn("self-match", section.keys["patterns"], problem, "avoid a repeat within a repeat")
            return
        if hits:
            first, line, pattern = hits[0]
            problem = f"this pattern finds {role(first)} itself, at {shown(first)}:{line}"
            globs = ", ".join(single_quoted(literal_glob(shown(path))) for path in own)
            hint = f'add {globs} to "exclude"' if "exclude" in section.keys else f"add exclude: [{globs}]"
            section.reporter.warn("self-match", _item(section, pattern).node, problem, hint)


def _hits(check: Check, project: Path, paths: Sequence[bytes]) -> list[tuple[bytes, int, int]]:
    """For each file that a pattern is in: its path, a line, and the pattern's number."""
    return [hit for path in paths for hit in _first_hits(check, path, (project / os.fsdecode(path)).read_bytes())]


def _first_hits(check: Check, path: bytes, data: bytes) -> Iterator[tuple[bytes, int, int]]:
    text = file_text(data, check.raw)
    allow = [compile_pattern(pattern, check.case_sensitive) for pattern in check.allow]
    for number, pattern in enumerate(check.patterns):
        if line := next(matching_lines(compile_pattern(pattern, check.case_sensitive), text, allow), None):
            yield path, line, number


def _item(section: Section, number: int) -> Item:
    """The plan keeps each pattern once, in the order in which they were first written."""
    return list({item.text: item for item in section.items("patterns")}.values())[number]
