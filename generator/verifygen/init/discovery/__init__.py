"""The test, lint, typecheck and build commands that a project already uses. Reads files, and runs nothing."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from verifygen.changes.selection import Suite
from verifygen.changes.tree import folder_of, is_within
from verifygen.init.discovery import compiled, deno, makefile, node, python
from verifygen.init.discovery.checks import tool_checks
from verifygen.init.discovery.tool import KINDS, LeftOut, ProjectTool

__all__ = ["KINDS", "LeftOut", "ProjectTool", "discover", "tool_checks"]

Finder = Callable[[Suite, str], Iterable[ProjectTool | LeftOut]]

_FINDERS: dict[tuple[str, ...], Finder] = {
    python.MANIFESTS: python.find,
    ("package.json",): node.find,
    deno.MANIFESTS: deno.find,
    ("go.mod",): compiled.go,
    ("Cargo.toml",): compiled.cargo,
    ("pom.xml",): compiled.maven,
    compiled.GRADLE_MANIFESTS: compiled.gradle,
}
_NOT_OWN_CODE = re.compile(
    r"(?:^|/)_*(?:docs?|examples?|samples?|demos?|testdata|fixtures?|templates?|bench(?:es|marks?)?|vendor"
    r"|third[-_]party|external|deps|build|dist|target|out)_*(?:/|$)",
    re.IGNORECASE,
)
_IN_TESTS = re.compile(r"(?:^|/)_*tests?_*(?:/|$)", re.IGNORECASE)


class Discovery(NamedTuple):
    tools: list[ProjectTool]
    left_out: list[LeftOut]


def discover(suite: Suite) -> Discovery:
    found = [each for manifests, find in _FINDERS.items() for each in _in_subprojects(suite, manifests, find)]
    tools = [each for each in found if isinstance(each, ProjectTool)]
    if not any(tool.kind == "test" and tool.name in python.RUNNERS for tool in tools):
        tools += python.find_tests(suite, ".")  # Python needs no manifest
    tools, targets_left_out = makefile.merged_with(tools, suite)
    # A workspace's packages load each other's build output, which a fresh checkout lacks.
    order = ("build", *KINDS) if node.is_workspace(suite.tree) else KINDS
    left_out = [*(each for each in found if isinstance(each, LeftOut)), *targets_left_out]
    return Discovery(sorted(tools, key=lambda tool: order.index(tool.kind)), left_out)


def _in_subprojects(suite: Suite, manifests: tuple[str, ...], find: Finder) -> Iterator[ProjectTool | LeftOut]:
    """The tools of the top folder, and for each kind that it lacks, those of folders such as backend/."""
    folders = {folder_of(path) for path in suite.tree.named(*manifests)}
    is_go = find is compiled.go  # `go test ./...` never enters another module, so each one needs its own checks.
    tools: list[ProjectTool] = []
    for folder in sorted(folders, key=lambda folder: (folder != ".", folder.split("/"))):
        covered = set() if is_go else {tool.kind for tool in tools if is_within(folder, tool.folder)}
        if _NOT_OWN_CODE.search(folder) or (_IN_TESTS.search(folder) and not is_go):
            if not covered and manifests != python.MANIFESTS:  # docs/requirements.txt is no project
                yield LeftOut(f"{folder}/", "such a name suggests examples, test data or other people's code")
            continue
        for found in find(suite, folder):
            if isinstance(found, LeftOut):
                yield found
            elif found.kind not in covered:
                tools.append(found)
                yield found
