"""The scripts of package.json that a command starts by a pattern, or in a workspace's other packages."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase

from verifygen.changes.commands import Call, calls
from verifygen.changes.tree import Tree, folder_of, is_within, table
from verifygen.command_lines.uses import program_name

_RUNS_OWN_SCRIPTS = frozenset({"run-s", "run-p", "npm-run-all", "concurrently", "npm", "pnpm", "yarn", "bun"})
_RUNS_OTHER_PACKAGES = re.compile(
    r"(?<!\S)(?:turbo|lerna|nx|(?:p?npm|yarn|bun)(?: .*)? (?:-[rFw]|-ws|--recursive|--filter|-*workspaces?))(?![\w-])"
)


def with_indirect_calls(tree: Tree, direct: Iterable[Call], folder: str) -> list[Call]:
    """Adds what `run-s 'lint:*'` or `turbo run lint` may run. Filters are not read, so that may be too much."""
    found, seen = [call._replace(folder=call.folder or folder) for call in direct], set()
    for call in found:
        for package, script in _scripts_named(tree, call):
            if (package, script) not in seen:
                seen.add((package, script))
                inner = calls(tree, script, package)
                found += (each._replace(folder=each.folder or package, in_script=True) for each in inner)
    return found


def _scripts_named(tree: Tree, call: Call) -> Iterator[tuple[str, str]]:
    """Each script's folder and text."""
    folder, manifests = call.folder or ".", tree.named("package.json")
    if _RUNS_OTHER_PACKAGES.search(" ".join(call.words)):
        manifests = [path for path in manifests if folder_of(path) != folder and is_within(path, folder)]
    elif not call.use and _RUNS_OWN_SCRIPTS.intersection(map(program_name, call.words)):
        manifests = [path for path in manifests if folder_of(path) == folder]
    else:
        return
    for path in manifests:
        for name, script in table(tree.json(path), "scripts").items():
            if isinstance(script, str) and any(_selects(word, name) for word in call.words):
                yield folder_of(path), script


def _selects(word: str, name: str) -> bool:
    """As a name, as a glob, as concurrently's `npm:lint:*`, or as pnpm's `/^lint:/`."""
    if start := re.fullmatch(r"/\^([\w:-]+).*/", word):
        return name.startswith(start[1])
    return fnmatchcase(name, re.sub(r"^(?:p?npm|yarn|bun):", "", word))
