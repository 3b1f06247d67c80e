"""The import graph of the part of a project that its tests can reach."""

from __future__ import annotations

import os
import posixpath
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from verifygen.changes.languages.base import Language, is_test_code
from verifygen.changes.tree import Tree

_HOPS_SHOWN = 3


class Hop(NamedTuple):
    """A file's first hop towards a changed one."""

    verb: str
    to: str
    distance: int


# File -> its hop, which is None for the files that the search started from.
Routes = Mapping[str, Hop | None]


class Graph:
    def __init__(self, tree: Tree, languages: Iterable[Language], starts: Mapping[str, Language]) -> None:
        """Read the files in `starts`, and every file that they lead to."""
        self.doubts: dict[str, str] = {}  # file -> why it may depend on any other
        self._loads: dict[str, Iterable[str]] = {}
        self._users: dict[str, dict[str, str]] = defaultdict(dict)  # file -> those that load it -> how
        self._mentions: dict[str, list[tuple[str, str]]] = defaultdict(list)  # name -> (file, string in it)
        by_suffix = {suffix: language for language in languages for suffix in language.suffixes}
        seen = set(starts)
        waiting = list(starts.items())
        while waiting:
            path, language = waiting.pop()
            links = language.links(path)
            if path in tree.links:
                target = os.path.relpath(os.path.realpath(tree.root / path), os.path.realpath(tree.root))
                links.add([target], "is a link to")
            if links.doubt:
                self.doubts[path] = links.doubt
            for text in links.mentions:
                # A wildcard such as *.py counts only in test code. In a program, it is for its user's files.
                if not text.startswith("*") or path in starts or is_test_code(path):
                    self._mentions[posixpath.basename(text)].append((path, text))
            self._loads[path] = links.loads
            for loaded, verb in links.loads.items():
                self._users[loaded][path] = verb
                reader = loaded not in seen and by_suffix.get(loaded[loaded.rfind(".") :])
                if reader and loaded in tree.files:
                    seen.add(loaded)
                    waiting.append((loaded, reader))

    def reached_from(self, starts: Iterable[str]) -> set[str]:
        """These files, and all that they load."""
        reached = set(starts)
        waiting = list(reached)
        while waiting:
            fresh = [path for path in self._loads.get(waiting.pop(), ()) if path not in reached]
            reached.update(fresh)
            waiting += fresh
        return reached

    def routes_to(self, targets: Iterable[str], *, by_mention: bool = False) -> Routes:
        """Every file that depends on one of these, by its shortest route; `by_mention` adds those that name one."""
        routes: dict[str, Hop | None] = dict.fromkeys(sorted(targets))
        waiting = deque((path, 1) for path in routes)
        while waiting:
            path, distance = waiting.popleft()
            users = self._users.get(path, {})
            if by_mention and distance == 1:
                users = self._mentioning(path) | users
            for user in sorted(user for user in users if user not in routes):
                routes[user] = Hop(users[user], path, distance)
                waiting.append((user, distance + 1))
        return routes

    def _mentioning(self, path: str) -> dict[str, str]:
        by_wildcard = self._mentions.get("*" + posixpath.splitext(path)[1], ())
        by_name = self._mentions.get(posixpath.basename(path), ())
        return {user: "has a wildcard for" for user, _ in by_wildcard} | {
            user: "names" for user, text in by_name if f"/{path}".endswith(f"/{text}")
        }


def describe(routes: Routes, path: str) -> tuple[str, str]:
    """The route from a file in words, as in "imports api.py, which imports cart.py", and the file at its end."""
    clauses = []
    while hop := routes[path]:
        clauses.append(f"{hop.verb} {hop.to}")
        path = hop.to
    if len(clauses) > _HOPS_SHOWN:
        return f"{clauses[0]}, which leads to {path} in {len(clauses) - 1} steps", path
    return ", which ".join(clauses), path
