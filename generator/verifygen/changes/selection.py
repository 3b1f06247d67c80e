"""From changed files to the tests that they can affect, or to the reasons for running them all."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from verifygen.changes.graph import Graph, Routes, describe
from verifygen.changes.languages.base import UNPARSABLE, Language, is_test_code, subject
from verifygen.changes.languages.go import Go
from verifygen.changes.languages.javascript import JavaScript
from verifygen.changes.languages.python import Python
from verifygen.changes.tree import Tree, folder_of
from verifygen.runtime.files.changed import Changes

# Markdown anywhere else may be a template or a prompt that the program reads.
_DOCUMENT = re.compile(
    r"[^/]*\.(?:md|rst|adoc)|docs?/.*\.(?:md|rst|adoc|txt|png|jpe?g|gif|svg)"
    r"|(?:.*/)?(?:README|CHANGE(?:LOG|S)|LICEN[CS]E|COPYING|NOTICE|AUTHORS|CONTRIBUTING)(?:\.(?:md|rst|txt))?"
)
_CACHE = re.compile(r"(?:^|/)__pycache__/[^/]*\.pyc$")


@dataclass(frozen=True)
class Explained:
    """A path, and a reason that completes a sentence about it."""

    path: str
    reason: str


@dataclass(frozen=True)
class Selection:
    widened: tuple[Explained, ...] = ()  # with any of these, the whole suite runs and no test is listed
    targeted: tuple[Explained, ...] = ()
    nearby: tuple[Explained, ...] = ()
    harmless: tuple[Explained, ...] = ()  # changed files that call for no test


class Suite:
    """A project's tests, in the languages whose imports can be followed."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.languages: tuple[Language, ...] = (Python(tree), JavaScript(tree), Go(tree))

    @cached_property
    def tests(self) -> dict[str, Language]:
        return {test: language for language in self.languages for test in language.tests}

    def select(self, changes: Changes) -> Selection:
        if changes.everything_by:
            return Selection(widened=(Explained(changes.everything_by, "holds the checks themselves"),))
        if changes.widened_by:
            return Selection(widened=(Explained(changes.widened_by, "is a shared or configuration file"),))
        widened, harmless, affecting = [], [], []
        for path in changes.paths:
            if _CACHE.search(path):
                harmless.append(Explained(path, "is a cache, which git could ignore"))
            elif self._affects_no_test(path):
                reason = "is documentation that no test names" if _is_document(path) else "is a deleted test"
                harmless.append(Explained(path, reason))
            elif doubt := self._reason_to_widen(path):
                widened.append(Explained(path, doubt))
            else:
                affecting.append(path)
        if widened or not affecting:
            return Selection(widened=tuple(widened), harmless=tuple(harmless))
        routes = self._graph.routes_to(affecting, by_mention=True)
        if unloaded := sorted(routes.keys() & self._unloaded_test_code):
            widened = [Explained(path, f"may be a test, and {describe(routes, path)[0]}") for path in unloaded]
            return Selection(widened=tuple(widened), harmless=tuple(harmless))
        reasons: dict[str, str] = {}
        for test, reason in self._targeted(affecting, routes):
            reasons.setdefault(test, reason)
        return Selection(
            targeted=tuple(Explained(*item) for item in reasons.items()),
            nearby=tuple(test for test in self._nearby(affecting, routes) if test.path not in reasons),
            harmless=tuple(harmless),
        )

    def unmapped(self, changed: Iterable[str], tests: Collection[str], language: Language) -> list[str]:
        """The changed source files in this language that none of these tests is known to use."""
        reached = self._graph.reached_from(tests)
        return [
            path
            for path in changed
            if path.endswith(language.suffixes)
            and not (path in reached or path in self.tests or language.is_named_as_test(path))
            and not any(test in tests for test in self._tests_named_after(path))
        ]

    def _affects_no_test(self, path: str) -> bool:
        language = self._language_of(path)
        is_deleted_test = language and language.is_named_as_test(path) and not self.tree.exists(path)
        if path in self.tests or not (is_deleted_test or _is_document(path)):
            return False
        return len(self._graph.routes_to([path], by_mention=True)) == 1

    def _reason_to_widen(self, path: str) -> str | None:
        if path.startswith("../"):
            return "is outside the project, where imports are not followed"
        if not (self._language_of(path) or path in self.tests or _is_document(path)):
            return "is not Python, JavaScript, TypeScript or Go, so any test may use it"
        if self._graph.doubts.get(path) == UNPARSABLE:
            return UNPARSABLE
        if path in self._loaded_first:
            return f"is loaded before every test, by {self._loaded_first[path]}"
        if path in self._used_by_tests or _is_document(path) or self._tests_named_after(path):
            return None
        return "maps to no test"

    def _targeted(self, changed: list[str], routes: Routes) -> Iterator[tuple[str, str]]:
        """Tests with their reasons, the most direct reason first."""
        yield from ((path, "changed") for path in changed if path in self.tests)
        reached = [(hop.distance, path) for path, hop in routes.items() if hop and path in self.tests]
        yield from ((test, describe(routes, test)[0]) for distance, test in sorted(reached) if distance == 1)
        yield from ((test, f"is named after {path}") for path in changed for test in self._tests_named_after(path))
        yield from ((test, describe(routes, test)[0]) for distance, test in sorted(reached) if distance > 1)
        if all(path in self.tests and self.tests[path].is_named_as_test(path) for path in changed):
            return  # Only tests changed, so a test that starts the program or loads code by name is not affected.
        doubtful = self._graph.routes_to(self._graph.doubts)
        for test in sorted(doubtful.keys() & self.tests.keys()):
            route, end = describe(doubtful, test)
            yield test, ", which ".join(filter(None, [route, self._graph.doubts[end]]))

    def _nearby(self, changed: list[str], routes: Routes) -> Iterator[Explained]:
        """Tests in the folder of a changed file, or of a test that is directly about one."""
        direct = [path for path, hop in routes.items() if hop and hop.distance == 1 and path in self.tests]
        anchors = [*changed, *(test for path in changed for test in self._tests_named_after(path)), *direct]
        beside = {folder_of(path): path for path in reversed(anchors)}
        for test in sorted(self.tests):
            if anchor := beside.get(folder_of(test)):
                yield Explained(test, f"is beside {anchor}")

    def _language_of(self, path: str) -> Language | None:
        return next((language for language in self.languages if path.endswith(language.suffixes)), None)

    def _tests_named_after(self, path: str) -> list[str]:
        language = self._language_of(path)
        if language is None or language.is_named_as_test(path):
            return []
        return [test for test in self._by_subject.get(subject(path), ()) if self.tests[test] is language]

    @cached_property
    def _by_subject(self) -> dict[str, list[str]]:
        by_subject = defaultdict(list)
        for test, language in sorted(self.tests.items()):
            if test.endswith(language.suffixes):
                by_subject[subject(test)].append(test)
        return by_subject

    @cached_property
    def _preloaded(self) -> dict[str, tuple[Language, str]]:
        used = [language for language in self.languages if language.tests]
        return {path: (language, source) for language in used for path, source in language.preloaded().items()}

    @cached_property
    def _loaded_first(self) -> dict[str, str]:
        """The preloaded files and all that they load, each with what starts it."""
        through = {file: path for path in sorted(self._preloaded) for file in self._graph.reached_from([path])}
        return through | {path: source for path, (_, source) in self._preloaded.items()}

    @cached_property
    def _used_by_tests(self) -> set[str]:
        return self._graph.reached_from(self.tests)

    @cached_property
    def _possible_tests(self) -> dict[str, Language]:
        return {path: language for language in self.languages for path in language.possible_tests()}

    @cached_property
    def _unloaded_test_code(self) -> set[str]:
        """Files beside the tests that no test imports. The runner may collect them as tests."""
        return self._possible_tests.keys() - self._used_by_tests - self._loaded_first.keys()

    @cached_property
    def _graph(self) -> Graph:
        preloaded = {path: language for path, (language, _) in self._preloaded.items() if path in self.tree.files}
        return Graph(self.tree, self.languages, self.tests | self._possible_tests | preloaded)


def _is_document(path: str) -> bool:
    return _DOCUMENT.fullmatch(path) is not None and not is_test_code(path)
