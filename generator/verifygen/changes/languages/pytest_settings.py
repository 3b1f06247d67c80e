"""The settings that decide which Python files are tests."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from verifygen.changes.tree import Tree, join, strings, table

_DEFAULT_FILES = ("test_*.py", "*_test.py")
_DEFAULT_SKIPPED = ("*.egg", "_darcs", "build", "CVS", "dist", "venv")


@dataclass(frozen=True)
class PytestSettings:
    """pytest's settings in one folder. Paths are relative to the project."""

    source: str | None  # the file that holds them; None for pytest's defaults
    testpaths: tuple[str, ...]
    file_patterns: tuple[str, ...]
    skipped_folders: tuple[str, ...]
    ignored: tuple[str, ...]
    doctest_modules: bool
    measures_coverage: bool
    plugins: tuple[str, ...]
    options: str  # addopts


def read_pytest_settings(tree: Tree, folder: str) -> PytestSettings:
    source, section = _find_section(tree, folder)

    def words(key: str) -> tuple[str, ...]:
        return tuple(word for text in strings(section.get(key)) for word in text.split())

    options = " ".join(words("addopts"))

    def values(option: str) -> list[str]:
        return re.findall(rf"""(?:^| ){option}[= ]["']?([^\s"']+)""", options)

    entry_points = table(tree.toml(join(folder, "pyproject.toml")), "project", "entry-points", "pytest11")
    return PytestSettings(
        source=source,
        testpaths=tuple(join(folder, path) for path in words("testpaths")),
        file_patterns=(*(words("python_files") or _DEFAULT_FILES), *values("--doctest-glob")),
        skipped_folders=words("norecursedirs") or _DEFAULT_SKIPPED,
        ignored=tuple(join(folder, path) for path in values("--ignore")),
        doctest_modules="--doctest-modules" in options,
        measures_coverage="--cov" in options,
        plugins=(*values("-p"), *strings(entry_points)),
        options=options,
    )


def _find_section(tree: Tree, folder: str) -> tuple[str | None, dict[str, Any]]:
    """The first of the places that pytest looks in, in its order."""
    for name, keys in (
        ("pytest.toml", ("pytest",)),
        ("pytest.ini", ("pytest",)),
        (".pytest.ini", ("pytest",)),
        ("pyproject.toml", ("tool", "pytest", "ini_options")),
        ("pyproject.toml", ("tool", "pytest")),
        ("tox.ini", ("pytest",)),
        ("setup.cfg", ("tool:pytest",)),
    ):
        path = join(folder, name)
        data = tree.toml(path) if name.endswith(".toml") else tree.ini(path)
        if keys[-1] in table(data, *keys[:-1]) or (name == "pytest.ini" and path in tree.files):
            return path, table(data, *keys)
    return None, {}
