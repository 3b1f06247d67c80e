"""Python: tests as pytest and unittest find them, and module names resolved to files.

Nothing says what will be on `sys.path`, so any folder may be: `shop.cart` leads to every file that ends
in shop/cart.py. That covers src layouts, namespace packages and helpers beside the tests alike.
"""

from __future__ import annotations

import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cache, cached_property

from verifygen.changes.languages.base import UNPARSABLE, Language, Links, is_test_code
from verifygen.changes.languages.pytest_settings import PytestSettings, read_pytest_settings
from verifygen.changes.languages.python_source import read_source
from verifygen.changes.tree import Tree, folder_of, is_within, join, name_of, upwards

_USUAL_TEST_NAME = re.compile(r"(?:^|/)(?:test[^/]*|[^/]*_tests?)\.py$")
_IGNORES_TESTS = re.compile(r"collect_ignore|pytest_ignore_collect")
_TEST_DEFINITION = re.compile(r"^[ \t]*(?:async )?def test", re.MULTILINE)


class Python(Language):
    name = "Python"
    suffixes = (".py",)

    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self._settings: dict[str, PytestSettings] = {}
        # Thousands of files ask the same.
        self._above = cache(self._files_above)
        self._find = cache(self._files_of)
        self._family = cache(self._files_in)

    @cached_property
    def tests(self) -> frozenset[str]:
        return frozenset(filter(self._is_test, self.tree.files))

    def is_named_as_test(self, path: str) -> bool:
        name = name_of(path)
        return any(
            fnmatchcase(f"/{path}", f"*/{pattern}") if "/" in pattern else fnmatchcase(name, pattern)
            for pattern in self.settings(folder_of(path)).file_patterns
        )

    def _is_test(self, path: str) -> bool:
        if not path.endswith((".py", ".md", ".rst", ".txt")):
            return False
        settings = self.settings(folder_of(path))
        is_test = (
            self.is_named_as_test(path)
            or (_USUAL_TEST_NAME.search(path) and _TEST_DEFINITION.search(self.tree.text(path)))
            or (settings.doctest_modules and path.endswith(".py") and ">>>" in self.tree.text(path))
        )
        return bool(is_test) and not _is_ignored_by_pytest(path, settings)

    def settings(self, folder: str) -> PytestSettings:
        """Those of the nearest folder that has any."""
        if folder not in self._settings:
            own = read_pytest_settings(self.tree, folder)
            self._settings[folder] = own if own.source or folder == "." else self.settings(folder_of(folder))
        return self._settings[folder]

    def preloaded(self) -> Mapping[str, str]:
        used = {self.settings(folder_of(test)) for test in self.tests}
        return {
            path: settings.source or "pyproject.toml"
            for settings in used
            for plugin in settings.plugins
            for path in self._resolve(plugin.partition(":")[0], ".")
        }

    def runnable_from(self, folder: str, runner: str | None) -> frozenset[str]:
        testpaths = [path for path in self.settings(folder).testpaths if is_within(path, folder)]
        if not testpaths or runner != "pytest":
            return self.tests
        return frozenset(
            test
            for test in self.tests
            if any(fnmatchcase(f"{test}/", f"{path}/*") or path == "." for path in testpaths)
        )

    def argument(self, test: str, relative: str) -> str | None:
        # pytest reads these as the start of a test's name.
        if "[" in relative or "::" in relative or self._may_be_left_out_by_conftest(test):
            return None
        return super().argument(test, relative)

    def _may_be_left_out_by_conftest(self, test: str) -> bool:
        """pytest runs a file that it is given, even one that a conftest.py has it pass over."""
        for conftest in self._above(folder_of(test), "conftest.py"):
            text = self.tree.text(conftest)
            if _IGNORES_TESTS.search(text):
                names = re.findall(r"""["']([\w*?./-]+?)/?["']""", text)
                if any(fnmatchcase(f"/{test}/", f"*/{name}/*") for name in names):
                    return True
        return False

    def links(self, path: str) -> Links:
        if not path.endswith(".py"):
            return Links(doubt="is a document with doctests")
        try:
            code = self.tree.data(path)
        except OSError:
            return Links(doubt=UNPARSABLE)
        folder, name = folder_of(path), name_of(path)
        source = read_source(code, is_test_code=path in self.tests or name == "conftest.py" or is_test_code(path))
        links = Links(doubt=source.doubt)
        for module in source.imported:
            links.add(self._resolve(module, folder))
        for module in source.named:
            links.add(self._resolve(module, folder), "names")
        for package in source.families:
            links.add(self._family(package), "may import")
        if name == "__init__.py":
            # `from package import *` imports the submodules that __all__ lists.
            links.add((file for item in source.exported for file in self._resolve(f".{item}", folder)), "exports")
        links.add(self._above(folder, "__init__.py"), "is in the package of")
        if path in self.tests:
            links.add(self._above(folder, "conftest.py"), "takes fixtures from")
        for text in source.texts:
            links.mention(text)
        return links

    def _files_above(self, folder: str, name: str) -> list[str]:
        return [path for above in upwards(folder) if (path := join(above, name)) in self.tree.known]

    def _resolve(self, module: str, folder: str) -> Iterator[str]:
        """The files that importing `a.b.c` from this folder runs: those of a, a.b and a.b.c."""
        name = module.lstrip(".")
        parts = name.split(".")
        if level := len(module) - len(name):
            package = join(folder, *[".."] * (level - 1))
            for count in range(len(parts) + 1):
                stem = join(package, *parts[:count])
                yield from self.tree.known.intersection([join(stem, "__init__.py"), f"{stem}.py"])
            return
        for count in range(1, len(parts) + 1):
            yield from self._find(".".join(parts[:count]))

    def _files_of(self, module: str) -> list[str]:
        """A package's own folder is rarely on the path, so it counts last, and never against the standard library."""
        found = self._modules.get(module, ())
        likely = [path for root, path in found if root == "." or f"{root}/__init__.py" not in self.tree.known]
        if likely or module.partition(".")[0] in sys.stdlib_module_names:
            return likely
        return [path for _, path in found]

    def _files_in(self, package: str) -> list[str]:
        return [path for name in self._modules if f"{name}.".startswith(f"{package}.") for path in self._find(name)]

    @cached_property
    def _modules(self) -> dict[str, list[tuple[str, str]]]:
        """Module name -> each folder on the path that would give it, with the file."""
        modules = defaultdict(list)
        for path in self.tree.known:
            if path.endswith(".py"):
                parts = path.removesuffix(".py").removesuffix("/__init__").split("/")
                for start in range(len(parts)):
                    modules[".".join(parts[start:])].append(("/".join(parts[:start]) or ".", path))
        return modules


def _is_ignored_by_pytest(path: str, settings: PytestSettings) -> bool:
    if any(is_within(path, ignored) for ignored in settings.ignored):
        return True
    return _is_skipped(folder_of(path), settings.skipped_folders)


@cache
def _is_skipped(folder: str, patterns: tuple[str, ...]) -> bool:
    folders = upwards(folder)[:-1]
    return any(fnmatchcase(f"/{above}", f"*/{pattern.strip('/')}") for above in folders for pattern in patterns)
