"""What `for_each`, `larger_than` and `path_patterns` ask of the other fields of their check."""

from __future__ import annotations

import re

from verifygen.spec.diagnostics import quoted
from verifygen.spec.fields import ABSOLUTE, FILE_TYPES
from verifygen.spec.sections import Section

_PLACEHOLDERS = ("{dir}", "{name}", "{stem}")
_ONLY_GLOB = ("paths", 'move them to "glob", or to a check of their own')
# For each key, one that the same check must not have, and what to do about it.
RIVAL_KEYS = {
    "larger_than": _ONLY_GLOB,
    "path_patterns": _ONLY_GLOB,
    "for_each": ("glob", 'write what each file needs under "paths", or move "glob" to a check of its own'),
}


def check_file_rules(section: Section, check_type: str) -> None:
    if check_type not in FILE_TYPES:
        return
    taken = {key for key in section.keys if check_type in section.table[key].types}
    present = taken | section.misspelt
    for key, (rival, hint) in RIVAL_KEYS.items():
        if {key, rival, "glob"} <= taken:
            section.reporter.error(
                section.keys[rival], f"a check cannot have both {quoted(key)} and {quoted(rival)}", hint
            )
    if "for_each" in taken:
        _check_for_each(section, present)
    elif "for_each" not in present:
        _warn_of_placeholders(section)


def _check_for_each(section: Section, present: set[str]) -> None:
    reporter = section.reporter
    if "paths" not in present and "glob" not in present:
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
        single = re.sub(r"\{\{.*?\}\}", "", text)  # Project templates have folders such as {{name}}.
        if used := next((placeholder for placeholder in _PLACEHOLDERS if placeholder in single), None):
            problem = f'without "for_each", this looks for a file with {used} in its name'
            section.reporter.warn("wildcard-in-path", node, problem, 'add "for_each" to a files_exist check')
