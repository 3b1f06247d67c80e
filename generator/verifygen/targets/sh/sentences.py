"""The messages of the Python runtime, as the sh runtime is handed them."""

from __future__ import annotations

import importlib
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from verifygen import runtime


@cache
def all_sentences() -> dict[str, str]:
    """The SAY_ constants of every sentences.py."""
    root = Path(runtime.__file__).parent
    modules = (".".join(path.relative_to(root).with_suffix("").parts) for path in sorted(root.rglob("sentences.py")))
    members = (vars(importlib.import_module(f"{runtime.__name__}.{module}")) for module in modules)
    return {name: text for each in members for name, text in each.items() if name.startswith("SAY_")}


def sentences_in(sources: Iterable[str]) -> dict[str, str]:
    used = set(re.findall(r"\bSAY_\w+", "\n".join(sources)))
    if unknown := used - all_sentences().keys():
        raise LookupError(f"no sentences.py has {', '.join(sorted(unknown))}")
    return {name: text for name, text in all_sentences().items() if name in used}


def as_awk(sentences: Mapping[str, str]) -> str:
    lines = "".join(f"\t{name} = {awk_string(text)}\n" for name, text in sentences.items())
    return f"# The messages of the awk programs. fill() puts values in place of the {{names}}.\n\nBEGIN {{\n{lines}}}"


def awk_string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'
