"""package.json's scripts, run by the package manager that the lock file names."""

from __future__ import annotations

import re
from collections.abc import Iterator

from verifygen.changes.commands import calls
from verifygen.changes.selection import Suite
from verifygen.changes.tree import Tree, folder_of, join, strings, table, upwards
from verifygen.init.discovery.tool import LeftOut, ProjectTool, targeted_command, with_tests
from verifygen.init.discovery.unsuitable import why_unsuitable

_LOCK_FILES = {
    "pnpm-lock.yaml": "pnpm",
    "yarn.lock": "yarn",
    "bun.lock": "bun",
    "bun.lockb": "bun",
    "package-lock.json": "npm",
    "npm-shrinkwrap.json": "npm",
}
# How each runs an installed program, without fetching one that is missing.
EXECUTE = {"npm": "npx --no-install", "pnpm": "pnpm exec", "yarn": "yarn run", "bun": "bun run"}
# For each kind, the first of these that can be a check.
_SCRIPTS = {
    "test": ("test", "test:ci", "test:run", "test:unit", "tests", "unit"),
    "lint": ("lint", "lint:check", "lint:ci", "check:lint", "test:lint", "eslint"),
    "typecheck": (
        "typecheck",
        "type-check",
        "check-types",
        "check:types",
        "check:type",
        "types:check",
        "test:types",
        "tsc",
    ),
    "build": ("build", "build:all", "compile"),
}
_PLACEHOLDER = re.compile(r"\s*(?:echo [^;&]*)?[\s;&]*(?:exit \d|true)?")
_COVERAGE_SETTINGS = re.compile(r"(?:jest|vite|vitest)\.config\.\w+$|\.(?:nyc|c8)rc")


def find(suite: Suite, folder: str) -> Iterator[ProjectTool | LeftOut]:
    tree, source = suite.tree, join(folder, "package.json")
    manager, _ = manager_of(tree, folder)
    scripts = {name: text for name, text in table(tree.json(source), "scripts").items() if isinstance(text, str)}
    for kind, names in _SCRIPTS.items():
        real = (name for name in names if not _PLACEHOLDER.fullmatch(scripts.get(name, "")))
        faults = {name: why_unsuitable(tree, _with_pre_and_post(scripts, name), folder, kind) for name in real}
        name = next((name for name, fault in faults.items() if not fault), None)
        if name is None:
            yield from (LeftOut(f"the script `{name}` of {source}", fault) for name, fault in faults.items() if fault)
            if kind == "typecheck" and (settings := _typescript_settings(tree, folder)):
                yield ProjectTool(kind, "tsc", f"{EXECUTE[manager]} tsc --noEmit", settings, folder=folder)
            continue
        # `bun test` is Bun's own runner, and pnpm 8 passes no options on from `pnpm test`.
        label = f"{manager} test" if name == "test" and manager in ("npm", "yarn") else f"{manager} run {name}"
        # Create React App watches for ever, unless it takes itself to be in CI.
        command = f"CI=true {label}" if re.search(r"(?:react-scripts|craco) test", scripts[name]) else label
        targeted = _targeted(suite, folder, name, manager, command) if kind == "test" else None
        yield ProjectTool(kind, label, command, source, targeted, folder)


def _with_pre_and_post(scripts: dict[str, str], name: str) -> str:
    return "\n".join(scripts.get(prefix + name, "") for prefix in ("pre", "", "post"))


def manager_of(tree: Tree, folder: str) -> tuple[str, str]:
    """The package manager, and the folder in which it installs."""
    for above in upwards(folder):
        declared = "".join(strings(tree.json(join(above, "package.json")).get("packageManager"))).partition("@")[0]
        if declared in EXECUTE:
            return declared, above
        for name, manager in _LOCK_FILES.items():
            if join(above, name) in tree.files:
                return manager, above
    return "npm", folder


def dependencies(tree: Tree, folder: str) -> set[str]:
    manifest = tree.json(join(folder, "package.json"))
    return {*table(manifest, "devDependencies"), *table(manifest, "dependencies")}


def is_workspace(tree: Tree) -> bool:
    return "workspaces" in tree.json("package.json") or "pnpm-workspace.yaml" in tree.files


def _typescript_settings(tree: Tree, folder: str) -> str | None:
    settings = tree.first(folder, "tsconfig.json")
    uses_it = "typescript" in dependencies(tree, folder)
    # Without --build, tsc passes a tsconfig.json that only refers to others, and checks nothing.
    return settings if settings and uses_it and tree.json(settings).get("files") != [] else None


def _has_coverage_floor(tree: Tree, folder: str) -> bool:
    manifest = tree.json(join(folder, "package.json"))
    files = (path for path in tree.files if folder_of(path) == folder and _COVERAGE_SETTINGS.search(path))
    texts = [repr([manifest.get(key) for key in ("jest", "c8", "nyc")]), *map(tree.text, files)]
    return any(re.search(r"[tT]hreshold|check-?[cC]overage", text) for text in texts)


def _targeted(suite: Suite, folder: str, name: str, manager: str, command: str) -> str | None:
    """The script followed by {tests}. If the script names its own test files, the runner is called directly."""
    tree, tests = suite.tree, frozenset(suite.tests)
    scripts = table(tree.json(join(folder, "package.json")), "scripts")
    steps = list(calls(tree, scripts[name], folder))
    # Arguments reach only the script's last command, and npm does not pass them on to a further script.
    last = re.split(r"&&|;", scripts[name])[-1].strip()
    narrowed = targeted_command(tree, last, folder, tests)
    if narrowed is None or not steps or steps[-1].folder != folder:
        return None
    if steps[-1].runner == "tap" or _has_coverage_floor(tree, folder):  # tap has one by default
        return None
    if not steps[-1].selectors(tests):
        return with_tests(tree, f"{command} --" if manager == "npm" else command, folder)
    if len(steps) > 1 or f"pre{name}" in scripts:
        return None
    variables, program = re.findall(r"((?:\w+=\S* )*)(.*)", narrowed)[0]
    is_installed = not program.startswith(("node ", "bun ", "deno ", "npx ", "./", "node_modules/"))
    return f"{variables}{EXECUTE[manager]} {program}" if is_installed else narrowed
