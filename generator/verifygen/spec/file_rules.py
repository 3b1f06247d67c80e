"""What `for_each`, `larger_than` and `path_patterns` ask of the other fields of their check."""

from __future__ import annotations

import re

from verifygen.spec.diagnostics import quoted
from verifygen.spec.fields import ABSOLUTE, FILE_TYPES
from verifygen.spec.sections import Section

_PLACEHOLDERS = ("{dir}", "{name}", "{stem}")
# On a check that only looks at names, each of these fields means nothing without another.
_NEEDED_KEYS = {"allow_empty": "for_each", "case_sensitive": "path_patterns"}


def check_file_rules(section: Section, check_type: str) -> None:
    if check_type not in FILE_TYPES:
        return
    taken = {key for key in section.keys if check_type in section.table[key].types}
    present = taken | section.misspelt
    for key, needed in _NEEDED_KEYS.items():
        # Without a glob, the loader has reported the field already.
        if key in taken and needed not in present and (not section.table[key].needs or "glob" in taken):
            problem = f"on a {check_type} check, {quoted(key)} means nothing without {quoted(needed)}"
            section.reporter.error(section.keys[key], problem, "remove it")
    for key in ("larger_than", "path_patterns"):
        if {key, "glob", "paths"} <= taken:
            problem = f'{quoted(key)} narrows only "glob", and this check also has "paths"'
            section.reporter.error(section.keys["paths"], problem, 'move them to "glob", or to a check of their own')
    if "for_each" in taken:
        _check_for_each(section, present)
    elif "for_each" not in present:
        _warn_of_placeholders(section)


def _check_for_each(section: Section, present: set[str]) -> None:
    reporter = section.reporter
    if "glob" in section.keys:
        hint = 'write what each file needs under "paths", or move "glob" to a check of its own'
        reporter.error(section.keys["glob"], 'a check cannot have both "for_each" and "glob"', hint)
    elif "paths" not in present:
        hint = "say what each file needs, as in paths: ['{dir}/README.md']"
        reporter.error(section.keys["for_each"], '"for_each" needs "paths"', hint)
    for text, node in section.items("paths"):
        if re.match(ABSOLUTE, text):
            reporter.error(node, 'under "for_each", a path cannot be absolute', "write it from the project's folder")
        for unknown in re.findall(r"(?<!\{)\{\w+\}", text):
            if unknown not in _PLACEHOLDERS:
                hint = "for src/cart.py, {dir} is src, {name} is cart.py and {stem} is cart"
                reporter.error(node, f"{unknown} is no placeholder", hint)


def _warn_of_placeholders(section: Section) -> None:
    for text, node in section.items("paths"):
        if used := next((placeholder for placeholder in _PLACEHOLDERS if placeholder in text), None):
            problem = f'without "for_each", this looks for a file with {used} in its name'
            section.reporter.warn("wildcard-in-path", node, problem, 'add "for_each" to a files_exist check')
