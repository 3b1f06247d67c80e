"""Following globs down a path, one name at a time."""

import functools
import re
from typing import FrozenSet, Iterable, Iterator, Optional, Sequence, Set, Tuple

from verifygen.runtime.model import Glob
from verifygen.runtime.text import shown

# What is left of each route that has come this far, with the number of its glob.
Progress = FrozenSet[Tuple[int, Tuple[str, ...]]]


def set_out(globs: Sequence[Glob]) -> Progress:
    return _with_shortcuts((number, route) for number, glob in enumerate(globs) for route in glob.routes)


def _with_shortcuts(rests: Iterable[Tuple[int, Tuple[str, ...]]]) -> Progress:
    """`**` may stand for no folder at all."""
    listed = list(rests)
    return frozenset(listed + [(number, rest[1:]) for number, rest in listed if rest[:1] == ("**",)])


@functools.lru_cache(maxsize=None)
def _name_regex(step: str) -> "re.Pattern[str]":
    return re.compile(step[1:], re.DOTALL)


def advance(progress: Progress, name: bytes, *, recursive: bool = True, wild: bool = True) -> Progress:
    """Past one name, which `**` may pass only if `recursive`, and any wildcard only if `wild`."""
    # To a wildcard, a byte that is not UTF-8 is one character.
    text = (name if name.isascii() else shown(name).encode()).decode("latin-1")

    def moves() -> Iterator[Tuple[int, Tuple[str, ...]]]:
        for number, rest in progress:
            step = rest[0] if rest else "/"
            if step == "**":
                if recursive and wild:
                    yield number, rest
            elif step[1:] == text if step[0] == "=" else step != "/" and wild and _name_regex(step).fullmatch(text):
                yield number, rest[1:]

    return _with_shortcuts(moves())


def arrivals(progress: Progress, is_folder: bool) -> FrozenSet[int]:
    """The globs that match the path so far."""
    return frozenset(number for number, rest in progress if not rest or (is_folder and rest == ("/",)))


def goes_on(progress: Progress) -> bool:
    return any(rest and rest != ("/",) for _, rest in progress)


def only_names(progress: Progress) -> Optional[Set[bytes]]:
    """The names that can come next, unless a wildcard can."""
    steps = {rest[0] for _, rest in progress if rest} - {"/"}
    return {step[1:].encode("latin-1") for step in steps} if all(step[0] == "=" for step in steps) else None


def covers(globs: Sequence[Glob], path: bytes) -> bool:
    """Whether a glob matches the path or a folder above it; or, if it ends in a slash, may match below it."""
    progress = set_out(globs)
    for name in path.rstrip(b"/").split(b"/"):
        progress = advance(progress, name, wild=name != b"..")
        if arrivals(progress, is_folder=True):
            return True
    return path.endswith(b"/") and bool(progress)
