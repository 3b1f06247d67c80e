"""Warnings about globs and paths that are written for another tool."""

from __future__ import annotations

import re
from collections.abc import Iterable

from verifygen.spec.checks import glob_keys
from verifygen.spec.diagnostics import Reporter, single_quoted
from verifygen.spec.fields import FILE_TYPES, MAX_GLOB
from verifygen.spec.loader import Reading
from verifygen.spec.sections import Item

_Dialect = tuple[str, str, str]  # what it looks like, what is wrong, and the hint

_ANYWHERE: list[_Dialect] = [
    (r"\\", "a backslash is an ordinary character here", "write / between folders, and no regex escapes"),
    (r"^~/", "~ is not the home folder here", "write it relative to the project's folder"),
    (r"^\s|\s$", "the white space at its edge is part of the name", "remove it"),
    (r", ", "a comma does not separate items here, and the space is part of the name", "write a list: [a, b]"),
]
_IN_GLOBS: list[_Dialect] = [
    (r"^!", "a leading ! does not negate a glob", 'move it to "exclude", without the !'),
    (r"[!@?*+]\([^()]*\|[^()]*\)", "extended globs are not read", "write {a,b}"),
    (r"(?<![^/])\*\*(?=\.\w)", "** crosses folders only as a whole part of a path", "write **/*"),
    (r"^[^{]*\.\w+[, ][^\s*]*\*", "this is read as one glob", "write a list: [a, b]"),
]
_IN_PATHS: list[_Dialect] = [(r"\?|\{[^{}]*,[^{}]*\}", '"paths" are literal, so this is no wildcard', 'use "glob"')]


def lint_globs(reading: Reading) -> None:
    for top in reading.tops:
        _lint(top.items("exclude", "shared", "outputs", "harness", "protect"), _ANYWHERE + _IN_GLOBS, top.reporter)
    for check, section in reading.checks:
        globs = section.items(*glob_keys(check.type), "exclude", "when", "results")
        _lint(globs, _ANYWHERE + _IN_GLOBS, section.reporter)
        if check.type in FILE_TYPES:
            _lint(section.items("paths"), _ANYWHERE + _IN_PATHS, section.reporter)
        if check.type == "files_absent":
            _lint_whole_folders(section.items("glob"), section.reporter)


def _lint_whole_folders(items: Iterable[Item], reporter: Reporter) -> None:
    for text, node in items:
        if text.endswith("/**") and (folder := text.removesuffix("/**")).strip("*/.") and folder[0] != "!":
            problem = "this also matches the folder itself, so the check fails even when that is empty"
            hint = f"write {single_quoted(text + '/*')} for what is in it, or {single_quoted(folder)} for the folder"
            reporter.warn("folder-itself", node, problem, hint)


def _lint(items: Iterable[Item], dialects: list[_Dialect], reporter: Reporter) -> None:
    for text, node in items:
        for shape, problem, hint in dialects:
            if len(text) <= MAX_GLOB and re.search(shape, text):
                reporter.warn("glob-dialect", node, problem, hint)
                break
