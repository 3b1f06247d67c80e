"""The test, lint, typecheck and build commands that a project already uses. Reads files, and runs nothing."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from verifygen.changes.selection import Suite
from verifygen.changes.tree import folder_of, is_within
from verifygen.init.discovery import compiled, makefile, node, python
from verifygen.init.discovery.checks import tool_checks
from verifygen.init.discovery.tool import KINDS, ProjectTool

__all__ = ["KINDS", "ProjectTool", "discover", "tool_checks"]

Finder = Callable[[Suite, str], Iterable[ProjectTool]]

_FINDERS: dict[tuple[str, ...], Finder] = {
    python.MANIFESTS: python.find,
    ("package.json",): node.find,
    ("go.mod",): compiled.go,
    ("Cargo.toml",): compiled.cargo,
    ("pom.xml",): compiled.maven,
    compiled.GRADLE_MANIFESTS: compiled.gradle,
}
_MAX_DEPTH = 2
_NOT_A_SUBPROJECT = re.compile(
    r"(?:^|/)_*(?:docs?|examples?|samples?|demos?|tests?|testdata|fixtures?|templates?|bench(?:es|marks?)?|vendor"
    r"|third[-_]party|external|deps|build|dist|target|out)_*(?:/|$)",
    re.IGNORECASE,
)


def discover(suite: Suite) -> list[ProjectTool]:
    tools = [tool for manifests, find in _FINDERS.items() for tool in _in_subprojects(suite, manifests, find)]
    if not any(tool.kind == "test" and tool.name in python.RUNNERS for tool in tools):
        tools += python.find_tests(suite, ".")  # Python needs no manifest
    # A workspace's packages load each other's build output, which a fresh checkout lacks.
    order = ("build", *KINDS) if node.is_workspace(suite.tree) else KINDS
    return sorted(makefile.merged_with(tools, suite), key=lambda tool: order.index(tool.kind))


def _in_subprojects(suite: Suite, manifests: tuple[str, ...], find: Finder) -> list[ProjectTool]:
    """The tools of the top folder, and for each kind that it lacks, those of folders such as backend/."""
    folders = {folder_of(path) for path in suite.tree.named(*manifests)}
    found: list[ProjectTool] = []
    for folder in sorted(folders, key=lambda folder: (folder != ".", folder.split("/"))):
        if folder.count("/") >= _MAX_DEPTH or _NOT_A_SUBPROJECT.search(folder):
            continue
        # A Go module inside another is no part of it.
        covered = {tool.kind for tool in found if is_within(folder, tool.folder) and find is not compiled.go}
        found += (tool for tool in find(suite, folder) if tool.kind not in covered)
    return found
