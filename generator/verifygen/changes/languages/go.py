"""Go, where a test is a package, written as `go test` takes it: ./internal/cart."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from verifygen.changes.languages.base import STARTS_PROGRAMS, UNPARSABLE, Language, Links
from verifygen.changes.tree import folder_of, is_within, join

_IGNORED = re.compile(r"(?:^|/)(?:(?:vendor|testdata)/|[_.])")
_MODULE = re.compile(r"""^\s*module\s+"?([^\s"]+)""", re.MULTILINE)
_FIRST_DECLARATION = re.compile(r"^(?:func|type|var|const)\b", re.MULTILINE)
_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
_STRING = re.compile(r"""["`]([^"`\n]+)["`]""")
_EMBED = re.compile(r"^//go:embed\s", re.MULTILINE)
_CONSTRAINT = re.compile(r"^//(?:go:build| \+build)\s", re.MULTILINE)


class Go(Language):
    name = "Go"
    suffixes = (".go",)

    @cached_property
    def tests(self) -> frozenset[str]:
        folders = {folder_of(path) for path in self.tree.files if self.is_named_as_test(path)}
        return frozenset(_as_package(folder) for folder in folders if folder in self._packages)

    def is_named_as_test(self, path: str) -> bool:
        return path.endswith("_test.go") and not _IGNORED.search(path)

    def runnable_from(self, folder: str, runner: str | None) -> frozenset[str]:
        """A module inside another is no part of it, unless a workspace joins them."""
        if self.tree.nearest(folder, "go.work"):
            return self.tests
        module = self.tree.nearest(folder, "go.mod")
        return frozenset(test for test in self.tests if self.tree.nearest(join(test), "go.mod") == module)

    def argument(self, test: str, relative: str) -> str | None:
        package = _as_package(relative)
        # Naming a package whose files are all excluded by build tags is an error; a wildcard passes over it.
        files = self.tree.files.intersection(self._packages[join(test)])
        return f"{package}/..." if all(_CONSTRAINT.search(self.tree.text(path)) for path in files) else package

    def links(self, path: str) -> Links:
        links = Links()
        if path in self.tests:
            links.add(self._packages[join(path)], "holds")
            return links
        text = self.tree.text(path)
        if path in self.tree.unreadable:
            return Links(doubt=UNPARSABLE)
        imports = _STRING.findall(_FIRST_DECLARATION.split(_COMMENT.sub("", text), maxsplit=1)[0])
        for folder in (folder for name in imports for folder in self._folders(name)):
            links.add(file for file in self._packages.get(folder, ()) if not file.endswith("_test.go"))
        if _EMBED.search(text):
            links.add((file for file in self._others if is_within(file, folder_of(path))), "may embed")
        for string in _STRING.findall(text):
            links.mention(string)
        if any(name == "os/exec" or name.endswith("/testscript") for name in imports) and "test" in path:
            links.doubt = STARTS_PROGRAMS
        return links

    def _folders(self, name: str) -> Iterator[str]:
        for module, folder in self._modules:
            if is_within(name, module):
                yield join(folder, name.removeprefix(module).lstrip("/"))

    @cached_property
    def _modules(self) -> list[tuple[str, str]]:
        manifests = self.tree.named("go.mod")
        return [(name, folder_of(path)) for path in manifests for name in _MODULE.findall(self.tree.text(path))]

    @cached_property
    def _sources(self) -> frozenset[str]:
        return frozenset(path for path in self.tree.known if path.endswith(".go"))

    @cached_property
    def _others(self) -> frozenset[str]:
        return self.tree.known - self._sources

    @cached_property
    def _packages(self) -> dict[str, list[str]]:
        packages = defaultdict(list)
        for path in self._sources:
            if not _IGNORED.search(path):
                packages[folder_of(path)].append(path)
        return dict(packages)


def _as_package(folder: str) -> str:
    return folder if folder == "." else f"./{folder}"
