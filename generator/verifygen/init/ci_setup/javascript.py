"""Node with a project's package manager and dependencies, Playwright's browsers, and Deno."""

from __future__ import annotations

import re
from collections.abc import Iterator

from verifygen.changes.tree import Tree, join, strings, table
from verifygen.init.ci_setup.steps import Action, SetupStep, in_folder, runs, tool_version
from verifygen.init.discovery import node

PROGRAMS = ("node", "npx", "bunx", "deno", *node.EXECUTE)

# A newer pnpm refuses an older lock file.
_PNPM_FOR_LOCK = {"5.3": 6, "5.4": 7, "6.0": 8, "6.1": 8, "9.0": 9}


def steps(tree: Tree, folder: str, script: str) -> Iterator[SetupStep]:
    if runs(script, "deno"):
        yield Action("denoland/setup-deno@v2", _deno_version(tree, folder))
    is_node_project = tree.first(folder, "package.json") and not tree.first(folder, "deno.lock")
    if not (is_node_project or runs(script, "node|npm|npx|pnpm|yarn|bun")):
        return
    manager, home = node.manager_of(tree, folder)
    inputs = _node_version(tree, folder)
    is_locked_by_npm = manager == "npm" and tree.first(home, "package-lock.json", "npm-shrinkwrap.json")
    if manager == "npm" and not is_locked_by_npm and "packageManager" in tree.text("package.json"):
        inputs["package-manager-cache"] = False  # That field turns on a cache, which fails without a lock file.
    yield Action("actions/setup-node@v6", inputs)
    if manager == "yarn":
        yield "npm install -g --force corepack"  # Only through it does Yarn follow the version that package.json names.
    elif manager != "npm":
        version = _manager_version(tree, home, manager)
        yield in_folder(".", "npm", "install", "-g", f"{manager}@{version}" if version else manager)
    if tree.first(home, "package.json") or tree.first(folder, "package.json"):
        yield in_folder(home, manager, "ci" if is_locked_by_npm else "install")
    if runs(script, "playwright test") or "@vitest/browser-playwright" in node.dependencies(tree, folder):
        yield in_folder(folder, *node.EXECUTE[manager].split(), "playwright", "install", "--with-deps")


def _deno_version(tree: Tree, folder: str) -> dict[str, str | bool]:
    if file := tree.nearest(folder, ".dvmrc"):
        return {"deno-version-file": file}
    return {"deno-version": tool_version(tree, folder, "deno") or "2.x"}


def _node_version(tree: Tree, folder: str) -> dict[str, str | bool]:
    if file := tree.nearest(folder, ".nvmrc", ".node-version"):
        return {"node-version-file": file}
    manifest = tree.json(tree.nearest(folder, "package.json") or "")
    # A range without an upper end allows the current LTS release, and setup-node would take a newer one.
    bounded = [text for text in strings(table(manifest, "engines").get("node")) if not re.search(r">[^<]*$|^\*$", text)]
    pins = strings([tool_version(tree, folder, "node|nodejs"), table(manifest, "volta").get("node"), bounded])
    return {"node-version": next(iter(pins), "lts/*")}


def _manager_version(tree: Tree, home: str, manager: str) -> str | None:
    manifest = tree.json(join(home, "package.json"))
    declared = re.findall(rf"^{manager}@([^+]+)", "".join(strings(manifest.get("packageManager"))))
    engine = table(manifest, "devEngines", "packageManager")
    pins = [
        declared,
        engine.get("version") if engine.get("name") == manager else None,
        tool_version(tree, home, manager),
        _pnpm_for_lock(tree, home) if manager == "pnpm" else None,
    ]
    return next(iter(strings(pins)), None)


def _pnpm_for_lock(tree: Tree, home: str) -> str | None:
    lock = re.search(r"""lockfileVersion: ['"]?([\d.]+)""", tree.text(join(home, "pnpm-lock.yaml")))
    if not lock or lock[1] not in _PNPM_FOR_LOCK:
        return None
    major, manifest = _PNPM_FOR_LOCK[lock[1]], join(home, "package.json")
    # pnpm 10 keeps the lock format of 9. It reads settings from the workspace file, and runs only approved builds.
    if major == 9 and (tree.first(home, "pnpm-workspace.yaml") or "BuiltDependencies" in tree.text(manifest)):
        major = 10
    required = re.findall(r"^[>=^~ v]*(\d+)", "".join(strings(table(tree.json(manifest), "engines").get("pnpm"))))
    return str(max([major, *map(int, required)]))
