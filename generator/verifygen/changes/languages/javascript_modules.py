"""From the string in an import to files, by the rules of Node.js, TypeScript and the bundlers together."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from typing import Any

from verifygen.changes.tree import Tree, folder_of, is_within, join, name_of, strings, table, upwards

SUFFIXES = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte")
_IMPLIED_SUFFIXES = (*SUFFIXES, ".d.ts", ".json")
_BUILT_FOLDERS = frozenset({"dist", "build", "out", "coverage"})
_DEPENDENCY_TABLES = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
_PACKAGE = re.compile(r"((?:@[^/]+/)?[^/]*)(.*)", re.DOTALL)
_BUILT_IN = re.compile(
    r"(?:node|bun|npm|jsr|https?):.*|assert|async_hooks|buffer|child_process|cluster|console|constants|crypto|dgram"
    r"|diagnostics_channel|dns|domain|events|fs|http[2s]?|inspector|module|net|os|path|perf_hooks|process|punycode"
    r"|querystring|readline|repl|stream|string_decoder|timers|tls|tty|url|util|v8|vm|wasi|worker_threads|zlib"
)


def is_relative(specifier: str) -> bool:
    return specifier.partition("/")[0] in (".", "..")


class Resolver:
    """Where the rules differ or a condition decides, every candidate counts."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        # Thousands of files ask the same.
        self.sources_under = cache(self._sources_under)
        self._holds_built = cache(self._is_built_folder)
        self._in_workspace = cache(self._workspace_files)
        self._resolved: dict[tuple[str, str], list[str] | None] = {}

    def resolve(self, specifier: str, folder: str) -> list[str] | None:
        """The project's files behind an import: none for an installed package, and None if there is no telling."""
        key = (specifier.partition("?")[0], folder)
        if key not in self._resolved:
            self._resolved[key] = self._relative(*key) if is_relative(key[0]) else self._bare(*key)
        return self._resolved[key]

    def _sources_under(self, folder: str) -> list[str]:
        return [path for path in self._tree.known if path.endswith(SUFFIXES) and is_within(path, folder)]

    def is_built(self, path: str) -> bool:
        """Whether it lies in an output folder beside a package.json."""
        return self._holds_built(folder_of(path))

    def _is_built_folder(self, folder: str) -> bool:
        outputs = (above for above in upwards(folder) if name_of(above) in _BUILT_FOLDERS)
        return any(join(output, "../package.json") in self._tree.files for output in outputs)

    def _relative(self, specifier: str, folder: str) -> list[str] | None:
        target = join(folder, specifier)
        found = self.files_at(target)
        if manifest := self._tree.json("package.json" if target == "." else f"{target}/package.json"):
            found += self._entry_files(target, manifest, "")
        # Output says nothing of the sources that it was made from.
        return found if found and not any(map(self.is_built, found)) else None

    def _bare(self, specifier: str, folder: str) -> list[str] | None:
        found = [path for target in self._aliased(specifier, folder) for path in self.files_at(target)]
        name, subpath = _PACKAGE.findall(specifier)[0]
        found += self._in_workspace(name, subpath)
        return found if found or _BUILT_IN.fullmatch(name) or self._is_dependency(name, folder) else None

    def _workspace_files(self, name: str, subpath: str) -> list[str]:
        manifests = ((folder, self._tree.json(join(folder, "package.json"))) for folder in self._packages.get(name, ()))
        return [path for folder, manifest in manifests for path in self._entry_files(folder, manifest, subpath)]

    def files_at(self, target: str) -> list[str]:
        # TypeScript is imported under the name that it compiles to.
        stem = re.sub(r"\.[cm]?jsx?$", "", target)
        names = [start + suffix for start in {target, stem, join(target, "index")} for suffix in _IMPLIED_SUFFIXES]
        return sorted(self._tree.known.intersection([target, *names]))

    def _entry_files(self, package: str, manifest: Mapping[str, Any], subpath: str) -> list[str]:
        """What a package of this project gives for a subpath; all its sources, if that has to be built first."""
        exports = manifest.get("exports")
        by_subpath = exports if any(key.startswith(".") for key in table(exports)) else {".": exports}
        targets = list(_substitute(table(by_subpath), f".{subpath}"))
        if not subpath:
            targets += strings([manifest.get(key) for key in ("main", "module", "source")])
        found = [self.files_at(join(package, target)) for target in targets or [f".{subpath}"]]
        if all(files and not any(map(self.is_built, files)) for files in found):
            return [path for files in found for path in files]
        return [path for path in self.sources_under(package) if not re.search(r"\.(test|spec)\.\w+$", path)]

    def _aliased(self, specifier: str, folder: str) -> Iterator[str]:
        for above in upwards(folder):
            imports = table(self._tree.json(join(above, "package.json")), "imports")
            yield from (join(above, target) for target in _substitute(imports, specifier))
            for bases, paths in self._compiler_paths.get(above, ()):
                yield from (join(base, target) for base in bases for target in _substitute(paths, specifier))

    def _is_dependency(self, name: str, folder: str) -> bool:
        for above in upwards(folder):
            manifest = self._tree.json(join(above, "package.json"))
            if any(name in table(manifest, key) for key in _DEPENDENCY_TABLES):
                return True
            if self._tree.is_folder(join(above, "node_modules", name)) and name[:1] not in ("", "/"):
                return True
        return False

    @cached_property
    def _packages(self) -> dict[str, list[str]]:
        """Name -> folders, for the project itself and its workspaces."""
        packages: dict[str, list[str]] = {}
        for path in self._tree.named("package.json"):
            for name in strings(self._tree.json(path).get("name")):
                packages.setdefault(name, []).append(folder_of(path))
        return packages

    @cached_property
    def _compiler_paths(self) -> dict[str, list[tuple[list[str], dict[str, Any]]]]:
        """Folder -> the `paths` of each tsconfig there, with the folders that they are relative to."""
        by_folder: dict[str, list[tuple[list[str], dict[str, Any]]]] = {}
        for path in self._tree.files:
            if not re.search(r"(?:^|/)[tj]sconfig[^/]*\.json$", path):
                continue
            chain = [(folder_of(file), table(self._tree.json(file), "compilerOptions")) for file in self._chain(path)]
            bases = [join(folder, base) for folder, options in chain for base in strings(options.get("baseUrl"))]
            rules = by_folder.setdefault(folder_of(path), [])
            rules += [(bases or [folder], table(options, "paths")) for folder, options in chain]
            rules.append((bases, {"*": "*"}))
        return by_folder

    def _chain(self, path: str) -> list[str]:
        """A tsconfig and those of the project that it extends."""
        chain = [path]
        for file in chain:
            for parent in strings(self._tree.json(file).get("extends")):
                parent = join(folder_of(file), parent.removesuffix(".json") + ".json")
                if parent not in chain:
                    chain.append(parent)
        return chain


def _substitute(rules: Mapping[str, object], specifier: str) -> Iterable[str]:
    """The targets of every rule that fits: {"@/*": ["src/*"]} takes @/cart to src/cart."""
    for key, targets in rules.items():
        start, star, end = key.partition("*")
        if specifier == key or (star and specifier.startswith(start) and specifier.endswith(end)):
            middle = specifier.removeprefix(start).removesuffix(end)
            yield from (target.replace("*", middle) for target in strings(targets))
