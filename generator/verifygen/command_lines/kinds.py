"""The kind of a command, from the programs that it runs."""

import re
from collections.abc import Sequence

from verifygen.command_lines.tokens import simple_commands
from verifygen.command_lines.uses import Use, use_of

# A command that does several things gets the first of these kinds. `test` leads, as only it notices that nothing ran.
_TASK_NAMES = {
    "test": r"(tests?|pytest|spec)([-_:].*)?|(unit|integration|e2e)[-_:]?[tT]ests?",
    "typecheck": r"(type[-_:]?check|check[-_:]?types|types|mypy|tsc)([-_:].*)?",
    "lint": r"(lint|eslint|ruff|flake8|shellcheck)([-_:].*)?",
    "build": r"(build|compile|all|assemble)([-_:].*)?",
}


def infer_kind(command: str) -> str:
    """`test`, `lint`, `typecheck` or `build` if the command runs a known tool of that kind, else `custom`."""
    return _foremost({_kind_of(simple.words) for simple in simple_commands(command)})


def _foremost(kinds: set[str]) -> str:
    return next((kind for kind in _TASK_NAMES if kind in kinds), "custom")


def _kind_of(words: Sequence[str]) -> str:
    use = use_of(words)
    if use is None:
        return "custom"
    if use.inline_script is not None:
        return infer_kind(use.arguments[use.inline_script])
    if use.is_idle or (use.tool.only_with and not use.has(use.tool.only_with)):
        return "custom"
    if use.tool.runs == "tasks":
        return _kind_of_tasks(use)
    if use.tool.runs == "scripts":
        return _kind_of_script(use)
    return _kind_of_tool(use)


def _kind_of_tool(use: Use) -> str:
    if (use.name == "cargo test" and use.has("--no-run")) or (use.name == "tsc" and use.has("-b --build --outDir")):
        return "build"
    if use.name == "cmake" and re.search(r"(--target|-t) test( |$)", " ".join(use.arguments)):
        return "test"
    return use.tool.kind


def _kind_of_tasks(use: Use) -> str:
    tasks = [task for task in use.operands if "=" not in task and not task.isdigit()]
    if use.name in ("make", "ninja") and not tasks:
        return "build"
    if use.name == "mvn":
        return _kind_of_maven_phases(tasks, use.arguments)
    if use.name == "gradle":
        tasks = [task.rpartition(":")[2] for task in tasks]
    if use.name in ("make", "gradle") and "check" in tasks:
        return "test"
    return _foremost({_kind_of_task(task) for task in tasks})


def _kind_of_maven_phases(phases: Sequence[str], arguments: Sequence[str]) -> str:
    if {"test", "integration-test", "verify"} & set(phases):
        skips_tests = any(re.fullmatch(r"-D(skipTests|maven\.test\.skip)(=true)?", word) for word in arguments)
        return "build" if skips_tests else "test"
    return "build" if {"compile", "test-compile", "package", "install"} & set(phases) else "custom"


def _kind_of_script(use: Use) -> str:
    """A package manager runs one script, or an installed program where there is no script of that name."""
    words = use.script_words
    if not words:
        return "custom"
    kind = "test" if (use.name, words[0]) == ("npm", "t") else _kind_of_task(words[0])
    return _kind_of(words) if kind == "custom" else kind


def _kind_of_task(task: str) -> str:
    return next((kind for kind, names in _TASK_NAMES.items() if re.fullmatch(names, task)), "custom")
