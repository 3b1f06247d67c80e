"""The layout of `intake export -f generic`: verify.sh, SPEC.md, and a copy of the spec's folder in spec/."""

from __future__ import annotations

import html
import os
import re
import shlex
from collections.abc import Iterable, Mapping
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes

from verifygen.reports.markdown import MARKUP
from verifygen.runtime.model import Origin
from verifygen.runtime.stale import spec_checksum
from verifygen.targets import sh
from verifygen.targets.base import (
    DEFAULT_STEM,
    Export,
    OutputFile,
    header,
    origin,
    path_argument,
    path_text,
    signed_header,
)
from verifygen.targets.ownership import is_generated, written_by_intake, written_by_verifygen
from verifygen.targets.quoting import comment_text
from verifygen.targets.sh.checksum import sealed
from verifygen.targets.spec_copies import spec_copies

_SUMMARY = "SPEC.md"
_COPIES = "spec"
_SECTIONS = {
    "context.md": "Project Context",
    "requirements.md": "Requirements",
    "design.md": "Design",
    "tasks.md": "Tasks",
    "sources.md": "Sources",
}
# A copy can hold no signature, so SPEC.md lists the copies on a line that starts with this.
_LIST = "# Copied to spec/:"


def files(export: Export) -> list[OutputFile]:
    path, spec_file = f"{export.stem}.sh", export.spec.path
    spec_files, opening = spec_copies(export.spec), header(export, "generic", _SUMMARY)
    summary, *copies = _documents(spec_file.parent, spec_files, export.plan.name, opening, export.folder, path)
    original = origin(export, "generic", path)
    own, *included = ((f"{_COPIES}/{path_text(name)}", spec_checksum(data)) for name, data in spec_files.items())
    copy = (
        Origin(*own, original.regenerate, tuple(included))
        if original and not _is_in_place(spec_file.parent, export.folder)
        else None
    )
    script = sealed(sh.script(export.plan, header(export, "generic", path), path, original, copy))
    return [summary, OutputFile(path, script.encode(), executable=True), *copies]


def files_without_verifier(spec_folder: Path, folder: Path) -> list[OutputFile]:
    """For a spec that has no checks. The verifier of an earlier export goes, since it could pass."""
    path, spec_name = f"{DEFAULT_STEM}.sh", os.fsencode(spec_folder.resolve().name).decode(errors="replace")
    command = shlex.join(["intake", "export", path_argument(spec_folder, folder), "-f", "generic", "-o", "."])
    documents = _documents(spec_folder, {}, spec_name, signed_header(spec_name, command), folder, path)
    earlier_verifier = OutputFile(path, b"", obsolete=True)
    return [*documents, earlier_verifier] if is_generated(folder / path) else documents


def _documents(
    spec_folder: Path, spec_files: Mapping[str, bytes], spec_name: str, opening: str, folder: Path, script_name: str
) -> list[OutputFile]:
    """SPEC.md, and then the copies."""
    is_in_place = _is_in_place(spec_folder, folder)
    outputs = {os.path.realpath(folder / name) for name in (_SUMMARY, script_name)}
    copies = {} if is_in_place else {**_files_beside(spec_folder, outputs), **spec_files}
    names = sorted(copies)
    earlier = set() if is_in_place else _earlier_copies(folder, names)
    return [
        OutputFile(_SUMMARY, _summary(spec_folder, spec_name, opening, names).encode()),
        *(OutputFile(f"{_COPIES}/{name}", copies[name], claimed=name in earlier) for name in names),
        *(OutputFile(f"{_COPIES}/{name}", b"", claimed=True, obsolete=True) for name in sorted(earlier - set(names))),
    ]


def _is_in_place(spec_folder: Path, folder: Path) -> bool:
    return os.path.realpath(folder / _COPIES) == os.path.realpath(spec_folder)


def _files_beside(spec_folder: Path, outputs: set[str]) -> dict[str, bytes]:
    """The files to copy. Dot files may be local or secret, and most files at a repository's root are not the spec's."""
    is_root = os.path.lexists(spec_folder / ".git")

    def belongs(path: Path) -> bool:
        is_wanted = path.name in _SECTIONS if is_root else not path.name.startswith(".")
        return is_wanted and path.is_file() and os.path.realpath(path) not in outputs and not written_by_verifygen(path)

    return {path.name: path.read_bytes() for path in spec_folder.iterdir() if belongs(path)}


def _earlier_copies(folder: Path, names: Iterable[str]) -> set[str]:
    summary = folder / _SUMMARY
    if written_by_intake(summary):
        return set(names)
    if not (written_by_verifygen(summary) and (folder / _COPIES).is_dir()):
        return set()
    opening = summary.read_text("utf-8", "replace").partition("\n-->")[0]
    words = " ".join(re.findall(f"(?m)^{_LIST}(.*)", opening)).split()  # A merge conflict leaves two lists.
    # Only what a walk finds can be removed, so no edit to the list reaches a file outside the folder.
    present = (Path(place, name) for place, _, names in os.walk(folder / _COPIES) for name in names)
    listed = {os.fsdecode(unquote_to_bytes(word)) for word in words}
    return listed & {path.relative_to(folder / _COPIES).as_posix() for path in present}


def _summary(spec_folder: Path, spec_name: str, opening: str, copies: Iterable[str]) -> str:
    listed = " ".join([_LIST, *(quote(os.fsencode(name)) for name in copies)])
    comment = re.sub("(--!?)>", r"\1 >", opening)
    heading = html.escape(MARKUP.sub(r"\\\g<0>", comment_text(spec_name)), quote=False)
    blocks = [f"# Spec: {heading}", f"<!--\n{comment}\n{listed}\n-->"]
    for name, title in _SECTIONS.items():
        if (path := spec_folder / name).is_file():
            blocks += ["---", f"## {title}", path.read_text("utf-8-sig", "replace").strip()]
    return "\n\n".join(blocks) + "\n"
