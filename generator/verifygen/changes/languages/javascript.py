"""JavaScript and TypeScript, read with regexes that may see an import too many."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cached_property

from verifygen.changes.languages.base import (
    COMPUTED_IMPORT,
    STARTS_PROGRAMS,
    TEST_FOLDERS,
    UNPARSABLE,
    Language,
    Links,
    is_test_code,
)
from verifygen.changes.languages.javascript_modules import SUFFIXES, Resolver, is_relative
from verifygen.changes.tree import Tree, folder_of, join

_TEST_NAME = re.compile(r"(?:(?:^|/)test(?:-[^/]*)?|[-_.](?:test|spec))\.[cm]?[jt]sx?$")
_MAY_BE_TEST = re.compile("test|spec|e2e")
_TEST_SUFFIX = re.compile(r"\.(?:test|spec)\.\w+$")
_TYPES_ONLY = re.compile(r"\.(?:d|tst|test-d)\.[cm]?[jt]s$")
_SUPPORT_FOLDER = re.compile(r"(?:^|/)_*(?:fixtures?|mocks|helpers?|support|snapshots)_*/")
_TEST_CALL = re.compile(r"""(?<![\w.$])(?:test|it|describe|suite)(?:\.\w+)*\s*[(`]|['"](?:node:test|tape?|ava)['"]""")
_ASSERTION = re.compile(r"^(?:assert|expect)\b", re.MULTILINE)

# Only comments that start a line: elsewhere, `//` and `/*` may be inside a string or a regex.
_COMMENT = re.compile(r"^[ \t]*(?://[^\n]*|/\*.*?\*/)", re.MULTILINE | re.DOTALL)
_GAP = r"\s*(?:/\*[^*]*\*/\s*)?"
# Each look-ahead for the first letter lets re pass over most of a file.
_STATIC_IMPORT = re.compile(
    rf"""(?=[}}*iat])(?:(?:[}}*]|\b(?:import|as|type)\s+[\w$]+){_GAP}from|(?<![\w.$'"`-])import){_GAP}['"]([^'"\n]+)['"]"""
)
_IMPORT_CALL = re.compile(
    rf"""(?=[rijv])(?<![\w.$])(?:require|import|jest\.requireActual|vi\.importActual)\s*\({_GAP}"""
    r"""(?:['"`](?P<start>(?:(?!\$\{)[^'"`\n])*)(?P<whole>['"`]\s*[,)])?)?"""
)
# A look-ahead, so that an apostrophe earlier in the line cannot hide a string.
_STRING = re.compile(r"""(?=(['"`])([^'"`\n]{1,200})\1)""")
_LOADER = re.compile(r"import\.meta\.glob|require\.context|new(?<!\wnew)\s+Worker\s*\(|@fastify/autoload")
_RUNS_NODE = re.compile(r"process\.execPath|fork(?<![\w$]fork)\s*\(")
_DRIVERS = re.compile(
    r"(?:node:)?child_process|execa|cross-spawn|shelljs|zx|tinyexec|nano-spawn"
    r"|@playwright/test|playwright|puppeteer|cypress|selenium-webdriver"
)

_RUNNER_SETTINGS = re.compile(
    r"(?:^|/)(?:(?:jest|vitest|vite|ava|playwright)\.(?:config|workspace)\.\w+|\.mocharc\.\w+)$"
)
_SETUP_SETTING = re.compile(
    r"""\b(?:setupFiles\w*|global(?:Setup|Teardown)|testEnvironment|require|file)['"]?\s*:\s*"""
    r"""(\[[^\]]*\]|(?:-\s.*\s*)+|.*)|(?:--require|--import|--file|\s-r)[= ](\S+)"""
)
_SETUP_BY_NAME = re.compile(r"(?:^|/)(?:setupTests\.\w+$|__mocks__/)")


class JavaScript(Language):
    name = "JavaScript"
    suffixes = SUFFIXES

    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self._resolver = Resolver(tree)

    @cached_property
    def tests(self) -> frozenset[str]:
        return frozenset(filter(self._is_test, self.tree.files))

    def is_named_as_test(self, path: str) -> bool:
        return _TEST_NAME.search(path) is not None

    def possible_tests(self) -> frozenset[str]:
        others = filter(_MAY_BE_TEST.search, self.tree.files - self.tests)
        placed = filter(self._is_placed_as_test, filter(self._is_source, others))
        if not all(map(_TEST_SUFFIX.search, self.tests)):
            return frozenset(placed)
        # Where every test has the suffix, a subfolder with no such file holds examples or data.
        folders = {folder_of(test) for test in self.tests}
        return frozenset(
            path
            for path in placed
            if self.is_named_as_test(path) or folder_of(path) in folders or path.split("/")[-2] in TEST_FOLDERS
        )

    def argument(self, test: str, relative: str) -> str | None:
        # Runners read their arguments as regexes or globs, and pass over one that matches nothing.
        return None if re.search(r"[][(){}*?+|^$!\\]", relative) else super().argument(test, relative)

    def _is_source(self, path: str) -> bool:
        return path.endswith(SUFFIXES) and not _TYPES_ONLY.search(path) and not self._resolver.is_built(path)

    def _is_placed_as_test(self, path: str) -> bool:
        return (self.is_named_as_test(path) or is_test_code(path)) and not _SUPPORT_FOLDER.search(path)

    def _is_test(self, path: str) -> bool:
        if not (_MAY_BE_TEST.search(path) and self._is_source(path)):
            return False
        if _TEST_SUFFIX.search(path):
            return "fixtures" not in path.split("/")
        if not self._is_placed_as_test(path):
            return False
        text = self.tree.text(path)
        return bool(_TEST_CALL.search(text) or _ASSERTION.search(text))

    def preloaded(self) -> Mapping[str, str]:
        files = {path: "the test runner" for path in self.tree.known if _SETUP_BY_NAME.search(path)}
        for path in sorted(self.tree.files):
            if _RUNNER_SETTINGS.search(path):
                files[path] = "the test runner"
            elif not path.endswith("package.json"):
                continue
            for setting in _SETUP_SETTING.finditer(self._setup_text(path)):
                for name in re.findall(r"[\w@./-]*\w", (setting[1] or setting[2] or "").replace("<rootDir>", ".")):
                    files.update(dict.fromkeys(self._resolver.files_at(join(folder_of(path), name)), path))
        return {path: source for path, source in files.items() if path.endswith(SUFFIXES)}

    def _setup_text(self, path: str) -> str:
        if not path.endswith("package.json"):
            return self.tree.text(path)
        # Not `exports`, which has a "require" of its own.
        return repr([self.tree.json(path).get(key) for key in ("jest", "mocha", "ava", "scripts")])

    def links(self, path: str) -> Links:
        text = _COMMENT.sub("", self.tree.text(path))
        if path in self.tree.unreadable:
            return Links(doubt=UNPARSABLE)
        folder = folder_of(path)
        links = Links()
        specifiers = set(_STATIC_IMPORT.findall(text))
        for call in _IMPORT_CALL.finditer(text):
            start = call["start"] or ""
            if call["whole"]:
                specifiers.add(start)
            elif is_relative(start) and "/" in start:
                links.add(self._resolver.sources_under(join(folder, start.rpartition("/")[0])), "may import")
            else:
                links.doubt = COMPUTED_IMPORT
        for specifier in sorted(specifiers):
            found = self._resolver.resolve(specifier, folder)
            if found is None:
                links.doubt = f"imports '{specifier}', which leads to no source file"
            links.add(found or ())
        # Paths given to jest.mock(), require.resolve(), new URL() and the like.
        for string in {string for _, string in _STRING.findall(text)} - specifiers:
            links.mention(string)
            if is_relative(string) and string.strip("./"):
                links.add(self._resolver.resolve(string, folder) or (), "names")
        if _LOADER.search(text):
            links.doubt = COMPUTED_IMPORT
        in_tests = path in self.tests or is_test_code(path)
        if _RUNS_NODE.search(text) or (in_tests and any(map(_DRIVERS.fullmatch, specifiers))):
            links.doubt = STARTS_PROGRAMS
        return links
