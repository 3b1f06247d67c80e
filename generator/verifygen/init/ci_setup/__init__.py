"""The workflow steps that install what a project's checks need, in the versions that its own files name."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verifygen.changes.commands import Call
from verifygen.changes.tree import Tree, join, upwards
from verifygen.command_lines.tokens import is_assignment
from verifygen.command_lines.uses import program_name
from verifygen.init.ci_setup import compiled, javascript, python
from verifygen.init.discovery import ProjectTool, node
from verifygen.init.discovery.python import declared_in
from verifygen.init.discovery.scripts import with_indirect_calls

# The shell's own commands, and programs that GitHub's Ubuntu runners have.
_ON_THE_RUNNER = frozenset(
    ": . [ [[ ! } break case continue done echo esac eval exec exit export false fi for printf pwd read set source "
    "test trap true type unset wait command which sh bash env make git curl wget tar gzip zip unzip jq docker sudo "
    "awk sed grep egrep find xargs cat cp mv rm rmdir mkdir touch ln ls chmod head tail sort uniq wc tr cut tee diff "
    "cmp date sleep basename dirname mktemp install time timeout perl cc gcc g++ clang clang++ ar cmake pkg-config "
    "cargo rustc rustup rustfmt shellcheck yamllint".split()
)
_INSTALLED_BY_STEPS = frozenset([*python.PROGRAMS, *javascript.PROGRAMS, *compiled.PROGRAMS])
_CARGO_COMMANDS = frozenset("b bench build c check clean clippy doc fetch fmt metadata r run t test tree".split())
# npm's programs whose name is no part of their package's.
_PACKAGE_OF = {
    "tsc": "typescript",
    "tsgo": "typescript",
    "_mocha": "mocha",
    "ng": "angular",
    "svelte-kit": "sveltejs",
    "run-s": "npm-run-all",
    "run-p": "npm-run-all",
}


class Setup(NamedTuple):
    steps: tuple[str, ...]
    unknown: tuple[str, ...]  # what the checks need, and no step installs


def plan_setup(tree: Tree, tools: Sequence[ProjectTool]) -> Setup:
    calls = [call for tool in tools for call in with_indirect_calls(tree, tool.calls(tree), tool.folder)]
    commands = defaultdict(list)
    for tool in tools:
        commands[tool.folder].append(tool.command)
    for call in calls:
        commands[call.folder or "."].append(" ".join(call.words))
    steps: dict[str, str] = {}
    for folder, script in ((folder, "\n".join(lines)) for folder, lines in sorted(commands.items())):
        for language in (compiled, javascript, python):
            for step in language.steps(tree, folder, script):
                if isinstance(step, str):
                    steps[step] = step
                elif step.uses not in steps:  # A second setup-node would only replace the first.
                    steps[step.uses] = step.as_yaml(tree)
    return Setup(tuple(steps.values()), tuple(dict.fromkeys(_unknown_programs(tree, calls))))


def _unknown_programs(tree: Tree, calls: Sequence[Call]) -> Iterator[str]:
    installing = " ".join(" ".join(call.words) for call in calls if "install" in call.words)
    for call in calls:
        folder = call.folder or "."
        words = [word for word in call.words if not is_assignment(word)]
        if words[:1] in (["sh"], ["bash"]):
            words = words[1:]
        if not words or not re.fullmatch(r"[\w.][\w./+-]*", words[0]):
            continue
        name = program_name(words[0])
        if name == "cargo" and (command := next(filter(re.compile(r"\w").match, words[1:]), None)):
            name = name if command in _CARGO_COMMANDS else f"cargo-{command}"
        if name in _ON_THE_RUNNER or name in _INSTALLED_BY_STEPS or re.search(rf"\b{re.escape(name)}\b", installing):
            continue
        if (script := join(folder, words[0])) in tree.files:
            yield f"what {script} runs"
        elif "/" not in words[0] and not _is_dependency(tree, call, name):
            yield name


def _is_dependency(tree: Tree, call: Call, name: str) -> bool:
    folders = upwards(call.folder or ".")
    if not call.in_script:
        return declared_in(tree, folders[0], name) is not None
    if bins := [path for folder in folders if tree.is_folder(path := join(folder, "node_modules/.bin"))]:
        return any(tree.exists(join(path, name)) for path in bins)
    # Nothing is installed yet, so go by the names of the packages.
    package = _PACKAGE_OF.get(name, name)
    return any(package in dependency for folder in folders for dependency in node.dependencies(tree, folder))
