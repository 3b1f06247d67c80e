"""The steps that install a project's dependencies in CI. GitHub's runners already have Go, Rust, Java and make."""

from __future__ import annotations

import posixpath
import re
import shlex
from collections.abc import Iterator, Sequence

from verifygen.changes.tree import Tree, join, table
from verifygen.init.discovery import ProjectTool, node, python
from verifygen.init.yaml_text import RawYaml

_PYTHON_PROGRAMS = re.compile(r"\b(?:pytest|ruff|flake8|pylint|black|mypy|pyright|tox|nox)\b(?![./-])|(?<=-m )build\b")
_FOR_DEVELOPERS = ("dev", "test", "tests", "testing", "lint", "typing")
_INSTALLS_LOCKED = {
    "uv": "uv sync --locked",
    "poetry": "poetry install",
    "pdm": "pdm sync",
    "pipenv": "pipenv sync --dev",
}


def setup_steps(tree: Tree, tools: Sequence[ProjectTool]) -> tuple[str, ...]:
    steps: list[str] = []
    for folder in sorted({tool.folder for tool in tools}):
        if tree.first(folder, "package.json"):
            steps += _node_steps(tree, folder)
        scripts = "\n".join(tool.recipe or tool.command for tool in tools if tool.folder == folder)
        programs = sorted(set(_PYTHON_PROGRAMS.findall(scripts)))
        if programs or re.search(r"\bpython3?\b", scripts):
            steps += _python_steps(tree, folder, programs)
    return tuple(dict.fromkeys(steps))


def _node_steps(tree: Tree, folder: str) -> Iterator[str]:
    manager, home = node.manager_of(tree, folder)
    version_file = tree.first(".", ".nvmrc", ".node-version")
    version = f"node-version-file: {version_file}" if version_file else "node-version: 'lts/*'"
    yield RawYaml(f"{{uses: actions/setup-node@v6, with: {{{version}}}}}")
    if manager != "npm":
        # Only through Corepack does Yarn follow the version that package.json names.
        yield "npm install -g --force corepack" if manager == "yarn" else f"npm install -g {manager}"
    is_locked_by_npm = manager == "npm" and tree.first(home, "package-lock.json", "npm-shrinkwrap.json")
    yield _in_folder(home, "npm ci" if is_locked_by_npm else f"{manager} install")


def _python_steps(tree: Tree, folder: str, programs: list[str]) -> Iterator[str]:
    version = "python-version-file: .python-version" if tree.first(".", ".python-version") else "python-version: 3.x"
    yield RawYaml(f"{{uses: actions/setup-python@v6, with: {{{version}}}}}")
    if manager := python.manager_of(tree, folder):
        yield f"pip install {manager}"
        yield _in_folder(folder, _INSTALLS_LOCKED[manager])
    elif arguments := [*_requirements(tree, folder), *programs]:
        yield _in_folder(folder, shlex.join(["pip", "install", *arguments]))


def _requirements(tree: Tree, folder: str) -> Iterator[str]:
    """As pip's arguments."""
    manifest = tree.toml(join(folder, "pyproject.toml"))
    if "build-system" in manifest or "project" in manifest or tree.first(folder, "setup.py"):
        extras = [name for name in _FOR_DEVELOPERS if name in table(manifest, "project", "optional-dependencies")]
        yield from ("-e", f".[{','.join(extras)}]" if extras else ".")
    yield from (f"--group={name}" for name in _FOR_DEVELOPERS if name in table(manifest, "dependency-groups"))
    for path in python.requirement_files(tree, folder):
        file = posixpath.relpath(path, folder)
        if set(re.findall("[a-z]+", file)) <= {"requirements", "base", "txt", *_FOR_DEVELOPERS}:
            yield from ("-r", file)


def _in_folder(folder: str, command: str) -> str:
    return command if folder == "." else f"cd {shlex.quote(f'./{folder}')} && {command}"
