"""Links to folders, on each system. It is no part of `HOST`, which every verify.py carries."""

import os
import sys


def link_folder(source: str, target: str) -> None:
    if sys.platform == "win32":
        import _winapi

        _winapi.CreateJunction(source, target)  # A symbolic link needs a privilege there.
    else:
        os.symlink(source, target)
