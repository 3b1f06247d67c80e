"""A Makefile's targets, which carry the flags that a project runs its tools with."""

from __future__ import annotations

import re
from collections.abc import Sequence

from verifygen.changes.selection import Suite
from verifygen.changes.tree import join
from verifygen.command_lines.tokens import simple_commands
from verifygen.command_lines.uses import use_of
from verifygen.init.discovery.tool import LeftOut, ProjectTool, recipe_calls, targeted_command
from verifygen.init.discovery.unsuitable import why_unsuitable

_TARGETS = {
    "test": ("test", "tests", "check"),
    "lint": ("lint",),
    "typecheck": ("typecheck", "type-check", "types", "mypy"),
    "build": ("build", "all"),
}
_RULE = re.compile(
    r"^([^\s:=#][^:=#\n]*)::?(?![:=])([^=#;\n]*)(?:;(.*)|#.*)?$((?:\n(?:\t.*|#.*|(?:ifn?(?:eq|def)|else|endif)\b.*|$))*)",
    re.MULTILINE,
)
_VARIABLE = re.compile(r"^(?:export +)?(\w+)[ \t]*[:?]*=[ \t]*([^#\n]*)", re.MULTILINE)
_TARGET_VARIABLE = re.compile(r"^([^\s:=#][^:=#\n]*):[ \t]*(\w+)[ \t]*[:?+]?=[ \t]*([^#\n]*)", re.MULTILINE)
# `$(MODULES:%=test/%)` and `$(addprefix test/,$(MODULES))` stand for the targets of the pattern rule `test/%`.
_MAPPED_LIST = re.compile(r"\$\(\w+:%=([^()\s]*%[^()\s]*)\)|\$\(addprefix ([^,()]+),\s*\$\(\w+\)\)")
_INCLUDE = re.compile(r"^-?include +(\S+)", re.MULTILINE)
_INNER_MAKE = re.compile(r"(?:\$[({]MAKE[)}]|(?<!\S)make) (?![^;&|]*-[Cf])([^;&|]*)")
_MAX_VARIABLE_DEPTH = 3
_MAX_SCRIPT_LENGTH = 20_000


class _Makefile:
    """Reads rules without running make, which would run the Makefile's $(shell ...) calls."""

    def __init__(self, text: str) -> None:
        text = _MAPPED_LIST.sub(lambda use: use[1] or f"{use[2]}%", text.replace("\\\n", " "))
        self._variables = dict(_VARIABLE.findall(text))
        self._target_variables = _TARGET_VARIABLE.findall(text)
        self.prerequisites: dict[str, list[str]] = {}
        self.recipes: dict[str, list[str]] = {}
        # An export reaches a recipe, but not the same command outside make.
        self.exports = re.search(r"^(?:export|\.EXPORT_ALL_VARIABLES|-?include)\b|: *export ", text, re.MULTILINE)
        for targets, prerequisites, inline, below in _RULE.findall(text):
            lines = (line.strip().lstrip("@+-") for line in [inline, *re.findall(r"\n\t(.*)", below)])
            recipe = [line for line in lines if line and not line.startswith("#")]
            inner_targets = [name for line in recipe for names in _INNER_MAKE.findall(line) for name in names.split()]
            for target in targets.split():
                self.prerequisites.setdefault(target, []).extend([*prerequisites.split(), *inner_targets])
                self.recipes.setdefault(target, []).extend(recipe)

    def script(self, target: str) -> str:
        """All that making the target runs, with simple variables spelled out."""
        targets = [target]
        for name in targets:
            written = self.prerequisites.get(name, [])
            names = [*written, *_expand(" ".join(written), self._variables).split()]
            targets += (other for other in dict.fromkeys(names) if other not in targets)
        own = {name: value for owners, name, value in self._target_variables if set(owners.split()) & set(targets)}
        text = "\n".join(line for name in reversed(targets) for line in self.recipes.get(name, ()))
        return _expand(text, self._variables | own)


def _expand(text: str, variables: dict[str, str]) -> str:
    for _ in range(_MAX_VARIABLE_DEPTH):
        text = re.sub(r"\$[({](\w+)[)}]", lambda use: variables.get(use[1], use[0]), text[:_MAX_SCRIPT_LENGTH])
    return text


def merged_with(tools: Sequence[ProjectTool], suite: Suite) -> tuple[list[ProjectTool], list[LeftOut]]:
    """The Makefile's targets, and those of the tools that they do not already run."""
    tree = suite.tree
    source = tree.first(".", "GNUmakefile", "makefile", "Makefile")
    if source is None:
        return list(tools), []
    makefile = _Makefile("\n".join(map(tree.text, [source, *map(join, _INCLUDE.findall(tree.text(source)))])))
    kept, made, left_out = list(tools), [], []
    for kind, targets in _TARGETS.items():
        for target in (target for target in targets if target in makefile.recipes):
            script = makefile.script(target)
            # A build may run `go test` only to compile the tests.
            candidates = (tool for tool in kept if tool.kind != "test" or kind == "test" or target == "all")
            replaced = [tool for tool in candidates if _is_run_by(script, tool, suite)]
            # `check` and `all` mean many things, so they are used only if nothing else of that kind was found.
            is_vague_name = target in ("check", "all")
            is_vague = is_vague_name and (replaced or any(tool.kind == kind for tool in tools))
            if is_vague or (target == "check" and not re.search("test|check", script)):
                continue
            if fault := why_unsuitable(tree, script, ".", kind):
                left_out.append(LeftOut(f"`make {target}`", fault))
                continue
            if not is_vague_name and not any(tool.kind == kind for tool in replaced) and not _runs_kind(script, kind):
                # It runs no known tool, so assume that it wraps the ones that were found.
                replaced += (tool for tool in kept if tool.kind == kind and tool.folder == ".")
            is_plain = kind == "test" and not makefile.exports and not makefile.prerequisites[target]
            targeted = targeted_command(tree, script, ".", frozenset(suite.tests)) if is_plain else None
            made.append(ProjectTool(kind, f"make {target}", f"make {target}", source, targeted, recipe=script))
            kept = [tool for tool in kept if tool not in replaced]
            if kind == "test" and any(call.runner and call.folder is None for call in recipe_calls(tree, script)):
                why = f"`make {target}` loops over folders and is assumed to test these; check that it does"
                left_out += (
                    LeftOut(f"{tool.folder}/", why) for tool in replaced if tool.kind == kind and tool.folder != "."
                )
            break
    return made + kept, left_out


def _runs_kind(script: str, kind: str) -> bool:
    """Whether it runs a known tool of this kind."""
    uses = (use_of(command.words) for command in simple_commands(script))
    return any(use and use.tool.kind == kind for use in uses)


def _is_run_by(script: str, tool: ProjectTool, suite: Suite) -> bool:
    # An unknown folder, as in `cd $$dir`, most often comes from a loop over all modules.
    made_here = [call for call in recipe_calls(suite.tree, script) if call.folder in (tool.folder, None)]
    if tool.kind == "test" and (runners := {call.runner for call in tool.calls(suite.tree)} - {None}):
        runners |= {"go test", "gotestsum"} if "go test" in runners else set()
        return any(call.runner in runners for call in made_here)
    if tool.folder != "." and not re.search(rf"(?<![\w-]){re.escape(tool.folder)}(?![\w-])", script):
        script = "\n".join(" ".join(call.words) for call in made_here)
    name = "-m build" if tool.name == "build" else tool.name
    return re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", script) is not None
