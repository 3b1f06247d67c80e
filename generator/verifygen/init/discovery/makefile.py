"""A Makefile's targets, which carry the flags that a project runs its tools with."""

from __future__ import annotations

import re
from collections.abc import Sequence

from verifygen.changes.commands import calls
from verifygen.changes.selection import Suite
from verifygen.command_lines.tokens import simple_commands
from verifygen.command_lines.uses import use_of
from verifygen.init.discovery.tool import NOT_A_CHECK, ProjectTool, recipe_calls, targeted_command

_TARGETS = {
    "test": ("test", "tests", "check"),
    "lint": ("lint",),
    "typecheck": ("typecheck", "type-check", "types", "mypy"),
    "build": ("build", "all"),
}
_RULE = re.compile(r"^([^\s:=#][^:=#\n]*)::?(?![:=])([^=#;\n]*)(?:;(.*)|#.*)?$((?:\n(?:\t.*|#.*|$))*)", re.MULTILINE)
_VARIABLE = re.compile(r"^(\w+)[ \t]*[:?]*=[ \t]*([^#\n]*)", re.MULTILINE)
_MAX_VARIABLE_DEPTH = 3
_MAX_SCRIPT_LENGTH = 20_000


class _Makefile:
    def __init__(self, text: str) -> None:
        text = text.replace("\\\n", " ")
        self._variables = dict(_VARIABLE.findall(text))
        self.prerequisites: dict[str, list[str]] = {}
        self.recipes: dict[str, list[str]] = {}
        # An export reaches a recipe, but not the same command outside make.
        self.exports = re.search(r"^(?:export|\.EXPORT_ALL_VARIABLES|-?include)\b|: *export ", text, re.MULTILINE)
        for targets, prerequisites, inline, below in _RULE.findall(text):
            lines = (line.strip().lstrip("@+-") for line in [inline, *below.split("\n")])
            recipe = [line for line in lines if line and not line.startswith("#")]
            for target in targets.split():
                self.prerequisites.setdefault(target, []).extend(prerequisites.split())
                self.recipes.setdefault(target, []).extend(recipe)

    def script(self, target: str) -> str:
        """All that making the target runs, with simple variables spelled out."""
        targets = [target]
        for name in targets:
            targets += (other for other in dict.fromkeys(self.prerequisites.get(name, ())) if other not in targets)
        text = "\n".join(line for name in reversed(targets) for line in self.recipes.get(name, ()))
        for _ in range(_MAX_VARIABLE_DEPTH):
            text = re.sub(
                r"\$[({](\w+)[)}]", lambda use: self._variables.get(use[1], use[0]), text[:_MAX_SCRIPT_LENGTH]
            )
        return text


def merged_with(tools: Sequence[ProjectTool], suite: Suite) -> list[ProjectTool]:
    """The Makefile's targets, and those of the tools that they do not already run."""
    tree = suite.tree
    source = tree.first(".", "GNUmakefile", "makefile", "Makefile")
    if source is None:
        return list(tools)
    makefile = _Makefile(tree.text(source))
    kept, made = list(tools), []
    for kind, targets in _TARGETS.items():
        for target in (target for target in targets if target in makefile.recipes):
            script = makefile.script(target)
            replaced = [tool for tool in kept if _is_run_by(script, tool, suite)]
            # `check` and `all` mean many things, so they are used only if nothing else of that kind was found.
            is_vague_name = target in ("check", "all")
            is_vague = is_vague_name and (replaced or any(tool.kind == kind for tool in tools))
            if NOT_A_CHECK.search(script) or is_vague or (target == "check" and not re.search("test|check", script)):
                continue
            if not is_vague_name and not any(tool.kind == kind for tool in replaced) and not _runs_kind(script, kind):
                # It runs no known tool, so assume that it wraps the ones that were found.
                replaced += (tool for tool in kept if tool.kind == kind and tool.folder == ".")
            is_plain = kind == "test" and not makefile.exports and not makefile.prerequisites[target]
            targeted = targeted_command(tree, script, ".", frozenset(suite.tests)) if is_plain else None
            made.append(ProjectTool(kind, f"make {target}", f"make {target}", source, targeted, recipe=script))
            kept = [tool for tool in kept if tool not in replaced]
            break
    return made + kept


def _runs_kind(script: str, kind: str) -> bool:
    """Whether it runs a known tool of this kind."""
    uses = (use_of(command.words) for command in simple_commands(script))
    return any(use and use.tool.kind == kind for use in uses)


def _is_run_by(script: str, tool: ProjectTool, suite: Suite) -> bool:
    if tool.kind == "test" and (
        runners := {call.runner for call in calls(suite.tree, tool.command, tool.folder)} - {None}
    ):
        runners |= {"go test", "gotestsum"} if "go test" in runners else set()
        # An unknown folder, as in `cd $$dir`, most often comes from a loop over all modules.
        made = recipe_calls(suite.tree, script)
        return any(call.runner in runners and call.folder in (tool.folder, None) for call in made)
    is_here = tool.folder == "." or tool.folder in script
    name = "-m build" if tool.name == "build" else tool.name
    return is_here and re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", script) is not None
