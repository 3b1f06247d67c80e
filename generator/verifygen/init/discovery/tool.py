"""One command by which a project checks itself."""

from __future__ import annotations

import re
import shlex
from dataclasses import dataclass
from typing import NamedTuple

from verifygen.changes.commands import PLACEHOLDER, Call, calls
from verifygen.changes.tree import Tree

KINDS = ("test", "lint", "typecheck", "build")

# Some of the tests cannot reach a coverage threshold, and tox, nox and `unittest discover` take no files.
_NEEDS_WHOLE_SUITE = re.compile(r"--cov(?!\S)|(?<!\S)(?:discover|-args|tox|nox)(?!\S)|fail-under|--100|check-coverage")


@dataclass(frozen=True)
class ProjectTool:
    """A test runner, linter, type checker or build, as this project runs it."""

    kind: str
    name: str  # of the program or the script, as in "pytest"
    command: str
    source: str  # the file that shows the project uses it
    targeted: str | None = None
    folder: str = "."  # where both commands start
    recipe: str | None = None  # what a make target or a Deno task runs

    @property
    def is_make(self) -> bool:
        return self.name.startswith("make ")

    def calls(self, tree: Tree) -> list[Call]:
        """The simple commands that it runs, through make and package.json's scripts."""
        return recipe_calls(tree, self.recipe or self.command, self.folder)


class LeftOut(NamedTuple):
    """A folder, script or file that might have given a check."""

    what: str
    why: str


def recipe_calls(tree: Tree, recipe: str, folder: str = ".") -> list[Call]:
    """Each line of a recipe starts afresh in the Makefile's folder."""
    return [call for line in recipe.split("\n") for call in calls(tree, line, folder)]


def targeted_command(tree: Tree, script: str, folder: str, tests: frozenset[str]) -> str | None:
    """A script that only runs tests, with {tests} for its paths: `mocha -b test/` gives `mocha -b {tests}`."""
    found = list(calls(tree, script, folder))
    if _NEEDS_WHOLE_SUITE.search(script) or re.search(r"[$`<>#]", script) or len(found) != 1:
        return None
    call = found[0]
    selectors = call.selectors(tests)
    if not call.runner or selectors is None or call.words != shlex.split(script):
        return None
    program = call.words[: len(call.words) - len(call.arguments)]
    if any(shlex.quote(word) != word for word in program):  # a quoted NAME=value is no assignment
        return None
    kept = shlex.join([*program, *(word for word in call.arguments if word not in selectors)])
    return with_tests(tree, kept, folder)


def with_tests(tree: Tree, command: str, folder: str) -> str | None:
    """The command with {tests} at its end, if its runner is certain to take them as files."""
    # Jest's lists, such as --testPathIgnorePatterns=e2e, would swallow the files. A flag ends them.
    for ending in (PLACEHOLDER, f"--runTestsByPath {PLACEHOLDER}"):
        *_, last = calls(tree, f"{command} {ending}", folder)
        if last.use and last.takes_files() and PLACEHOLDER in last.arguments:
            return f"{command} {ending}"
    return None
