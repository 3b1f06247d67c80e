"""Reads templates/sh/manifest.toml, which names the awk programs and the feature that each optional part needs."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from functools import cache

from verifygen.targets.base import source


@dataclass(frozen=True)
class Program:
    feature: str | None  # None: every verifier has it
    parts: tuple[str, ...]  # file names without their folder, in the order of running


@dataclass(frozen=True)
class Manifest:
    programs: Mapping[str, Program]
    features_needing: Mapping[str, frozenset[str]]  # for each optional part and function

    def linked_programs(self, features: Set[str]) -> dict[str, Program]:
        return {name: each for name, each in self.programs.items() if each.feature is None or each.feature in features}

    def is_needed(self, name: str, features: Set[str]) -> bool:
        """Whether these features need a part, or a function, whose name is given with `()`."""
        return name not in self.features_needing or bool(self.features_needing[name] & features)

    def is_in_a_program(self, part: str, features: Set[str]) -> bool:
        """Any program may call a shell function."""
        return part.endswith(".sh") or any(part in each.parts for each in self.linked_programs(features).values())


@cache
def manifest() -> Manifest:
    table = tomllib.loads(source("sh/manifest.toml"))

    def parts_in(names: str) -> Iterator[str]:
        for name in names.split():
            if name.startswith("@"):
                yield from parts_in(table["groups"][name[1:]])
            else:
                yield name if "." in name or name.endswith("()") else f"{name}.awk"

    programs = {
        name: Program(entry.get("feature"), tuple(dict.fromkeys(parts_in(f"@common {entry['parts']}"))))
        for name, entry in table["programs"].items()
    }
    features_needing: dict[str, frozenset[str]] = {}
    for feature, names in table["features"].items():
        for part in parts_in(names):
            features_needing[part] = features_needing.get(part, frozenset()) | {feature}
    return Manifest(programs, features_needing)
