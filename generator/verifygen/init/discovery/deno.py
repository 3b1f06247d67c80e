"""deno.json's tasks, or else Deno's own test runner, linter and type checker."""

from __future__ import annotations

import re
from collections.abc import Iterator

from verifygen.changes.selection import Suite
from verifygen.changes.tree import is_within, join, strings, table
from verifygen.init.discovery.tool import LeftOut, ProjectTool
from verifygen.init.discovery.unsuitable import why_unsuitable

MANIFESTS = ("deno.json", "deno.jsonc")

_TASKS = {"test": "test", "lint": "lint", "typecheck": "check", "build": "build"}
_BUILT_IN = {"test": "deno test", "lint": "deno lint", "typecheck": "deno check ."}
_TEST_FILE = re.compile(r"(?:(?:^|[/._])test|(?:^|/)__tests__/.*)\.m?[jt]sx?$")


def find(suite: Suite, folder: str) -> Iterator[ProjectTool | LeftOut]:
    tree = suite.tree
    source = tree.first(folder, *MANIFESTS)
    # A Node project may keep a deno.json only to publish to JSR.
    if source is None or table(tree.json(join(folder, "package.json")), "scripts"):
        return
    tasks = table(tree.json(source), "tasks")
    has_tests = any(is_within(path, folder) and _TEST_FILE.search(path) for path in tree.files)
    for kind, name in _TASKS.items():
        if script := "".join(strings(table(tasks, name).get("command", tasks.get(name)))[:1]):
            command = f"deno task {name}"
            if not (fault := why_unsuitable(tree, script, folder, kind)):
                yield ProjectTool(kind, command, command, source, folder=folder, recipe=script)
                continue
            yield LeftOut(f"`{command}` in {source}", fault)
        if kind in _BUILT_IN and (has_tests or kind != "test"):
            yield ProjectTool(kind, _BUILT_IN[kind].removesuffix(" ."), _BUILT_IN[kind], source, folder=folder)
