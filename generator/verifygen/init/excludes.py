"""What a first spec leaves out of every glob."""

from __future__ import annotations

import os
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from verifygen.changes.tree import Tree
from verifygen.init.yaml_text import Commented
from verifygen.lint.own_files import literal_glob
from verifygen.runtime.files.git import SUBMODULE_MODE, call_git
from verifygen.spec.loader import FILE_NAMES

# What a manifest's tools download and write beside it.
_BUILD_OUTPUT = {
    ("package.json",): ("dist", "coverage"),
    ("pyproject.toml", "setup.py"): ("build", "dist"),
    ("go.mod",): ("vendor",),
    ("Cargo.toml", "pom.xml"): ("target",),
    ("build.gradle", "build.gradle.kts"): ("build", ".gradle"),
}
_PYTHON_CACHES = (".venv", "venv", ".tox", "__pycache__", ".*_cache")


def within(project: Path, file: Path) -> str | None:
    """The file's path from the project, if it lies inside."""
    path, root = file.resolve(), project.resolve()
    return path.relative_to(root).as_posix() if path.is_relative_to(root) else None


def specs(tree: Tree, spec_file: Path) -> Iterator[str]:
    """A spec holds the text of its patterns, which would match there."""
    yield "**/acceptance.{yaml,yml}"
    if spec_file.name not in FILE_NAMES and (inside := within(tree.root, spec_file)):
        yield literal_glob(inside)


def submodules(tree: Tree) -> Iterator[str]:
    """CI checks none out by default, and a check that reaches a missing one is blocked."""
    for entry in call_git(tree.root, "ls-files", "-z", "--stage").output.split(b"\0"):
        path = os.fsdecode(entry.partition(b"\t")[2])
        if entry.startswith(SUBMODULE_MODE) and path.isprintable():
            yield Commented(literal_glob(path), "a submodule, which CI does not check out")


def installed(tree: Tree, is_in_git: bool) -> Iterator[str]:
    """Dependencies and build output that git does not ignore. Without git, that is all of them."""
    anywhere = ["node_modules"] if tree.named("package.json") else []
    here = set(tree.environments)
    if is_in_git:
        anywhere = [name for name in anywhere if call_git(tree.root, "check-ignore", "-q", f"{name}/a").status]
        here.update(name for name in (".venv", ".tox") if _is_untracked_and_listed(tree, name))
        note = "better in .gitignore"
    else:
        anywhere += _PYTHON_CACHES if any(path.endswith(".py") for path in tree.files) else ()
        built = (name for manifests, names in _BUILD_OUTPUT.items() if tree.first(".", *manifests) for name in names)
        here.update(name for name in built if not tree.first(name, "__init__.py"))
        here.update(_named_in_gitignore(tree))
        note = "remove this once the project is in git"
    yield from (Commented(f"**/{name}", note) for name in anywhere)
    for path in sorted(here):
        if path.isprintable() and not any(fnmatchcase(path.rpartition("/")[2], name) for name in anywhere):
            yield Commented(literal_glob(path), note)


def _is_untracked_and_listed(tree: Tree, folder: str) -> bool:
    return tree.is_folder(folder) and bool(call_git(tree.root, "ls-files", "-o", "--exclude-standard", folder).output)


def _named_in_gitignore(tree: Tree) -> Iterator[str]:
    """The entries of the top folder that .gitignore names. .env counts even if it is not there yet."""
    rules = [line.strip() for line in tree.text(".gitignore").splitlines()]
    for name in {".env", *os.listdir(tree.root)} - {".git", ".verifygen"}:
        deciding = [rule for rule in rules if _ignores(rule.removeprefix("!"), name, tree)]
        if deciding and not deciding[-1].startswith("!"):
            yield name


def _ignores(rule: str, name: str, tree: Tree) -> bool:
    if rule.endswith("/") and not tree.is_folder(name):
        return False
    return not rule.startswith("#") and fnmatchcase(name, rule.removeprefix("**/").strip("/"))
