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
from verifygen.init.ci_setup.steps import Action
from verifygen.init.discovery import ProjectTool
from verifygen.init.discovery.python import declared_in

# The shell's own commands, and programs that GitHub's Ubuntu runners have.
_ON_THE_RUNNER = frozenset(
    ": . [ [[ ! } break case continue done echo esac eval exec exit export false fi for printf pwd read set source "
    "test trap true type unset wait command which sh bash env make git curl wget tar gzip zip unzip jq docker sudo "
    "awk sed grep egrep find xargs cat cp mv rm rmdir mkdir touch ln ls chmod head tail sort uniq wc tr cut tee diff "
    "cmp date sleep basename dirname mktemp install time timeout perl cc gcc g++ clang clang++ ar cmake pkg-config "
    "cargo rustc rustup rustfmt shellcheck yamllint".split()
)
_INSTALLED_BY_STEPS = frozenset([*python.PROGRAMS, *javascript.PROGRAMS, *compiled.PROGRAMS])


class Setup(NamedTuple):
    steps: tuple[str, ...]
    unknown: tuple[str, ...]  # what the checks need, and no step installs


def plan_setup(tree: Tree, tools: Sequence[ProjectTool]) -> Setup:
    calls = [call._replace(folder=call.folder or tool.folder) for tool in tools for call in tool.calls(tree)]
    commands = defaultdict(list)
    for tool in tools:
        commands[tool.folder].append(tool.command)
    for call in calls:
        commands[call.folder or "."].append(" ".join(call.words))
    steps: dict[str, str] = {}
    for folder, script in ((folder, "\n".join(lines)) for folder, lines in sorted(commands.items())):
        for language in (compiled, javascript, python):
            for step in language.steps(tree, folder, script):
                # A second setup-node would only replace the first.
                steps.setdefault(step.name if isinstance(step, Action) else step, step)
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
        if name in _ON_THE_RUNNER or name in _INSTALLED_BY_STEPS or re.search(rf"\b{re.escape(name)}\b", installing):
            continue
        if (script := join(folder, words[0])) in tree.files:
            yield f"what {script} runs"
        elif "/" not in words[0] and not _is_dependency(tree, call, name):
            yield name


def _is_dependency(tree: Tree, call: Call, name: str) -> bool:
    folder = call.folder or "."
    if not call.in_script:
        return declared_in(tree, folder, name) is not None
    # Only the installed packages tell which programs they bring.
    bins = [path for above in upwards(folder) if tree.is_folder(path := join(above, "node_modules/.bin"))]
    return not bins or any(tree.exists(join(path, name)) for path in bins)
