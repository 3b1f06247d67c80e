"""Links the sh runtime: picks the parts that a set of features needs, as the manifest lists them."""

from __future__ import annotations

from collections.abc import Mapping, Set
from functools import cache
from typing import NamedTuple

from verifygen.runtime.flags import FLAGS
from verifygen.targets.base import TEMPLATES, shell_source
from verifygen.targets.sh import check_types, matching, sentences
from verifygen.targets.sh.comments import with_first_sentence_only, without_comments
from verifygen.targets.sh.functions import Piece, called_functions, pieces_of, stub
from verifygen.targets.sh.manifest import manifest

# In the order in which a run meets them.
_FOLDERS = ("core", "commands", "files", "matching", "testing", "reports")
_FIRST_PART = "core/main.sh"
_SENTENCES = "sentences.awk"

# What verify.sh itself and the two templates of the runtime call.
_ENTRY_POINTS = "vg_main vg_not_linked vg_unpack_files with check compiled from"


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
    """`tables` are the generated parts that depend on the spec. With `keeps_comments`, every part stays whole."""
    available = source_parts() | check_types.tables() | matching.tables() | dict(tables)
    parts = available if keeps_comments else _needed_parts(available, features)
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


_shortened = cache(with_first_sentence_only)


def _needed_parts(available: Mapping[str, str], features: Set[str]) -> dict[str, str]:
    parts = {path: _linked_pieces(path, text, features) for path, text in available.items()}
    called = called_functions(parts, _ENTRY_POINTS)
    kept = {path: [each for each in pieces if not each.name or each.name in called] for path, pieces in parts.items()}
    return {
        path: "".join(piece.text for piece in pieces).strip("\n")
        for path, pieces in kept.items()
        if any(piece.name or without_comments(path, piece.text).strip() for piece in pieces)
    }


def _linked_pieces(path: str, text: str, features: Set[str]) -> list[Piece]:
    """With a stub for each function that these features can do without."""
    name, pieces = file_name(path), pieces_of(_shortened(path, text))
    if not manifest().is_in_a_program(name, features):
        return []
    if not manifest().is_needed(name, features):
        return [stub(path, piece) for piece in pieces if piece.name]
    return [
        stub(path, piece) if piece.name and not manifest().is_needed(f"{piece.name}()", features) else piece
        for piece in pieces
    ]
