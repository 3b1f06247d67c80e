"""Every Python that starts in the gate's copy imports this file, because its folder is first on PYTHONPATH.

An editable install would lead imports back to the project. Tools do that in many ways: with a .pth file, an import
hook or a link. So this looks at where an import ends up, and sends it to the same file in the copy.

It runs in the project's own Python, which may be as old as 3.7.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False  # Importing `typing` would slow down every start.
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType

HOOKS = os.path.dirname(os.path.abspath(__file__))
# The gate writes both paths into this file.
with open(os.path.join(HOOKS, "places"), "rb") as places:
    PROJECT, COPY = os.fsdecode(places.read()).split("\0")


def in_copy(path: str) -> str:
    """The copy's counterpart of a path in the project. Any other path, and a linked dependency, stays as it is."""
    real = os.path.join(os.path.realpath(path), "")
    if not real.startswith(PROJECT + os.sep) or real.startswith(os.path.dirname(HOOKS) + os.sep):
        return path
    counterpart = os.path.normpath(COPY + real[len(PROJECT) :])
    return path if os.path.realpath(counterpart) == os.path.realpath(path) else counterpart


def installs_into_shared_environment() -> bool:
    """Whether this `pip install` would change an environment that is older than the copy."""
    if any(word.partition("=")[0] in ("-t", "--target", "--prefix", "--root") for word in sys.argv):
        return False
    settings = os.path.join(sys.prefix, "pyvenv.cfg")
    return not os.path.exists(settings) or os.path.getmtime(settings) < os.path.getmtime(HOOKS)


class CopyFinder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name == "pip._internal.commands.install" and installs_into_shared_environment():
            # `pip install -e .` would point the user's environment at the copy, which is about to be removed.
            print("verifygen: pip install is skipped in the copy, which uses the project's packages")
            sys.exit(0)
        others = (finder for finder in sys.meta_path[sys.meta_path.index(self) + 1 :] if hasattr(finder, "find_spec"))
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if spec is None or not (spec.origin and spec.has_location) or in_copy(spec.origin) == spec.origin:
            return spec
        if not os.path.exists(in_copy(spec.origin)):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        from importlib.util import spec_from_file_location

        return spec_from_file_location(name, in_copy(spec.origin))


def import_the_hidden_sitecustomize() -> None:
    """The environment may have a sitecustomize of its own, which this one hides."""
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ModuleNotFoundError as error:
        if error.name != __name__:
            raise
    finally:
        sys.modules.setdefault(__name__, this)


sys.path[:] = [entry and in_copy(entry) for entry in sys.path if os.path.abspath(entry) != HOOKS]
sys.meta_path.insert(0, CopyFinder())
import_the_hidden_sitecustomize()
