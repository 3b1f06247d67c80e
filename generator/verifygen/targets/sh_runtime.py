"""The third section of verify.sh, which is the same for every spec."""

from __future__ import annotations

import importlib
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from verifygen import runtime
from verifygen.runtime.flags import FLAGS
from verifygen.targets import sh_matching, sh_testing
from verifygen.targets.base import TEMPLATES, shell_source

# In the order in which a run meets them.
_FOLDERS = ("core", "commands", "files", "matching", "testing", "reports")
_FIRST_PART = "core/main.sh"


class Runtime(NamedTuple):
    guide: str
    usage: str
    sentences: dict[str, str]  # those that the shell parts use
    shell_parts: dict[str, str]
    carried_files: dict[str, str]  # what the verifier writes into its scratch folder


@cache
def sh_runtime() -> Runtime:
    names = [f"{folder}/{path.name}" for folder in _FOLDERS for path in sorted((TEMPLATES / "sh" / folder).iterdir())]
    sources = {name: shell_source(f"sh/{name}") for name in sorted(names, key=lambda name: name != _FIRST_PART)}
    shell_parts = {name: text for name, text in sources.items() if re.search(r"(?<!\.tools)\.sh$", name)}
    carried = {name: text for name, text in sources.items() if name not in shell_parts}
    carried["sentences.awk"] = _awk_sentences(_sentences_in(carried))
    carried |= sh_matching.tables() | sh_testing.tables()
    return Runtime(_guide(), _usage(), _sentences_in(shell_parts), shell_parts, carried)


@cache
def all_sentences() -> dict[str, str]:
    """The SAY_ constants of the Python runtime."""
    root = Path(runtime.__file__).parent
    modules = (".".join(path.relative_to(root).with_suffix("").parts) for path in sorted(root.rglob("sentences.py")))
    members = (vars(importlib.import_module(f"{runtime.__name__}.{module}")) for module in modules)
    return {name: text for each in members for name, text in each.items() if name.startswith("SAY_")}


def _sentences_in(sources: dict[str, str]) -> dict[str, str]:
    used = set(re.findall(r"\bSAY_\w+", "\n".join(sources.values())))
    if unknown := used - all_sentences().keys():
        raise LookupError(f"no sentences.py has {', '.join(sorted(unknown))}")
    return {name: text for name, text in all_sentences().items() if name in used}


def _awk_sentences(sentences: dict[str, str]) -> str:
    def awk_string(text: str) -> str:
        return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'

    lines = "".join(f"\t{name} = {awk_string(text)}\n" for name, text in sentences.items())
    return f"# What the awk programs say. fill() puts values in place of the {{names}}.\n\nBEGIN {{\n{lines}}}"


def _guide() -> str:
    return shell_source("sh/guide.txt")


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
