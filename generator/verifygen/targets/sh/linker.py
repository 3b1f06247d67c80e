"""Links the sh runtime: picks the parts that a set of features needs, as the manifest lists them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Set
from functools import cache
from typing import NamedTuple

from verifygen.runtime.flags import FLAGS
from verifygen.targets.base import TEMPLATES, shell_source
from verifygen.targets.sh import check_types, matching, sentences
from verifygen.targets.sh.comments import with_opening_comment_only, without_comments
from verifygen.targets.sh.manifest import manifest

# In the order in which a run meets them.
_FOLDERS = ("core", "commands", "files", "matching", "testing", "reports")
_FIRST_PART = "core/main.sh"
_SENTENCES = "sentences.awk"

_AWK_FUNCTION = re.compile(r"(?m)^function (\w+)\((.*?)(?:,? {4}[^)]*)?\)")  # Locals follow a wide gap.
_SH_FUNCTION = re.compile(r"(?m)^(\w+)\(\)")
_STUB_HEADING = "# This spec does not need this part. A call of one of these stubs makes the run exit 2."


class Runtime(NamedTuple):
    """Parts go by their paths, such as core/main.sh."""

    usage: str
    sentences: dict[str, str]  # those that the shell parts use
    programs: dict[str, list[str]]  # the awk files of each, without ".awk"
    shell_parts: dict[str, str]
    carried_files: dict[str, str]  # what the verifier writes into its scratch folder


@cache
def source_parts() -> dict[str, str]:
    paths = [f"{folder}/{path.name}" for folder in _FOLDERS for path in sorted((TEMPLATES / "sh" / folder).iterdir())]
    return {path: shell_source(f"sh/{path}") for path in sorted(paths, key=lambda path: path != _FIRST_PART)}


def link(features: Set[str], tables: Mapping[str, str], keeps_comments: bool = False) -> Runtime:
    """`tables` are the generated parts that depend on the spec."""
    available = source_parts() | check_types.tables() | matching.tables() | dict(tables)
    linked = {path: text for path, text in available.items() if manifest().is_linked(file_name(path), features)}
    parts = {}
    for path, text in available.items():
        if path in linked:
            parts[path] = text if keeps_comments else _shortened(path, text)
        elif stubs := _stubs(path, text, _possible_callers(path, linked, features)):
            parts[path] = "\n".join([_STUB_HEADING, *stubs])

    shell_parts = {path: text for path, text in parts.items() if _is_shell_part(path)}
    carried = {path: text for path, text in parts.items() if path not in shell_parts}
    carried[_SENTENCES] = sentences.as_awk(sentences.sentences_in(carried.values()))
    awk_files = {file_name(path) for path in carried if path.endswith(".awk")}
    programs = {
        name: [part.removesuffix(".awk") for part in program.parts if part in awk_files]
        for name, program in manifest().linked_programs(features).items()
    }
    return Runtime(_usage(), sentences.sentences_in(shell_parts.values()), programs, shell_parts, carried)


def _usage() -> str:
    lines = [
        "Usage: verify.sh [FLAG]... [PROJECT_DIR]",
        "Run the acceptance checks. Exit 0: they hold. 1: a required one does not. 2: could not run.",
        "",
        *(f"  {', '.join(flag.names) + ' ' + flag.value:24}{flag.help}" for flag in FLAGS),
        "",
        "Example: ./verify.sh --tags ci --junit report.xml",
    ]
    return "\n".join(lines)


def file_name(path: str) -> str:
    return path.rpartition("/")[2]


def _is_shell_part(path: str) -> bool:
    """A *.tools.sh part is for awk to call, so it is carried like an awk part."""
    return path.endswith(".sh") and not path.endswith(".tools.sh")


_shortened = cache(with_opening_comment_only)


@cache
def _words(path: str, text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", without_comments(path, text)))


def _possible_callers(path: str, linked: Mapping[str, str], features: Set[str]) -> dict[str, str]:
    """The linked parts that could call a function of the part at `path`."""
    if not path.endswith(".awk"):
        return {other: text for other, text in linked.items() if _is_shell_part(other) == _is_shell_part(path)}
    programs = manifest().linked_programs(features).values()
    neighbours = {part for program in programs if file_name(path) in program.parts for part in program.parts}
    return {other: text for other, text in linked.items() if file_name(other) in neighbours}


def _stubs(path: str, text: str, callers: Mapping[str, str]) -> list[str]:
    """mawk refuses a program that names a missing function, and a shell takes one for a command that fails."""
    named = frozenset().union(*(_words(*caller) for caller in callers.items()))
    stubs: Iterable[tuple[str, str]]
    if path.endswith(".awk"):
        functions = _AWK_FUNCTION.findall(text)
        stubs = ((name, f'function {name}({parameters}) {{ not_linked("{name}") }}') for name, parameters in functions)
    else:
        handler = "vg_not_linked" if _is_shell_part(path) else "not_linked"
        stubs = ((name, f"{name}() {{ {handler} {name}; }}") for name in _SH_FUNCTION.findall(text))
    return [stub for name, stub in stubs if name in named]
