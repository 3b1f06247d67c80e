"""Following globs down a path, one name at a time."""

import functools
import re
from typing import Callable, FrozenSet, Iterable, Iterator, List, Optional, Sequence, Set, Tuple

from verifygen.runtime.model import Glob
from verifygen.runtime.text import shown

# What is left of each route that has come this far, with the number of its glob.
Progress = FrozenSet[Tuple[int, Tuple[str, ...]]]


def start_progress(globs: Sequence[Glob]) -> Progress:
    return _with_shortcuts((number, route) for number, glob in enumerate(globs) for route in glob.routes)


def _with_shortcuts(rests: Iterable[Tuple[int, Tuple[str, ...]]]) -> Progress:
    """`**` may stand for no folder at all."""
    listed = list(rests)
    return frozenset(listed + [(number, rest[1:]) for number, rest in listed if rest[:1] == ("**",)])


@functools.lru_cache(maxsize=None)
def _name_test(step: str) -> Callable[[bytes], object]:
    """For a step that is =name or ~regex."""
    text = step[1:].encode("latin-1")
    return text.__eq__ if step[0] == "=" else re.compile(text, re.DOTALL).fullmatch


def as_matched(name: bytes) -> bytes:
    """To a wildcard, a byte that is not UTF-8 is one character."""
    return name if name.isascii() else shown(name).encode()


def advance(progress: Progress, name: bytes, *, recursive: bool = True, wild: bool = True) -> Progress:
    """Past one name, which `**` may pass only if `recursive`, and any wildcard only if `wild`."""
    name = as_matched(name)

    def moves() -> Iterator[Tuple[int, Tuple[str, ...]]]:
        for number, rest in progress:
            step = rest[0] if rest else "/"
            if step == "**":
                if recursive and wild:
                    yield number, rest
            elif step != "/" and (wild or step[0] == "=") and _name_test(step)(name):
                yield number, rest[1:]

    return _with_shortcuts(moves())


@functools.lru_cache(maxsize=None)
def last_steps(progress: Progress) -> List[Tuple[int, Callable[[bytes], object]]]:
    """The globs that a file in this folder can match, each with the test for its name. Quicker than `advance`."""
    return [(number, _name_test(rest[0])) for number, rest in progress if len(rest) == 1 and rest != ("/",)]


def matching_globs(progress: Progress, is_folder: bool) -> FrozenSet[int]:
    """The globs that match the path so far."""
    return frozenset(number for number, rest in progress if not rest or (is_folder and rest == ("/",)))


def goes_on(progress: Progress) -> bool:
    return any(rest and rest != ("/",) for _, rest in progress)


def goes_up(globs: Iterable[Glob]) -> bool:
    return any("=.." in route for glob in globs for route in glob.routes)


def only_names(progress: Progress) -> Optional[Set[bytes]]:
    """The names that can come next, unless a wildcard can."""
    steps = {rest[0] for _, rest in progress if rest} - {"/"}
    return {step[1:].encode("latin-1") for step in steps} if all(step[0] == "=" for step in steps) else None


def covers(globs: Sequence[Glob], path: bytes) -> bool:
    """Whether a glob matches the path or a folder above it; or, if it ends in a slash, may match below it."""
    progress = start_progress(globs)
    for name in path.rstrip(b"/").split(b"/"):
        progress = advance(progress, name, wild=name != b"..")
        if matching_globs(progress, is_folder=True):
            return True
    return path.endswith(b"/") and bool(progress)


def names_folder(globs: Sequence[Glob], path: bytes) -> bool:
    """Whether a glob would enter a folder at this path by another step than `**`."""
    progress = start_progress(globs)
    *above, last = path.rstrip(b"/").split(b"/")
    for name in above:
        progress = advance(progress, name, wild=name != b"..")
    return goes_on(advance(progress, last, recursive=False, wild=last != b".."))
