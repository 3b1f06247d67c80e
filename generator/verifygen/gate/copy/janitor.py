"""A process that removes a folder once its standard input closes, which happens however the gate ends.

It is run as a script, with the folder as its argument, and needs only the standard library.
"""

import contextlib
import os
import shutil
import signal
import stat
import sys
import time
from pathlib import Path

MARKER = "VERIFYGEN_COPY"  # a variable that every command in a copy has, with the folder as its value
_ATTEMPTS = 20


def remove_tree(folder: str) -> None:
    """Also where a command has made folders read-only. No link is followed."""
    shutil.rmtree(folder, ignore_errors=True)
    for parent, folders, files in os.walk(folder):
        for name in folders + files:
            path = os.path.join(parent, name)
            if os.path.realpath(path) == path:
                with contextlib.suppress(OSError):
                    os.chmod(path, stat.S_IRWXU)
    shutil.rmtree(folder, ignore_errors=True)


def _kill_commands(folder: str) -> None:
    """Commands that outlive a killed gate would write to the folder again. They are found only where /proc is."""
    setting = os.fsencode(f"{MARKER}={folder}")
    for file in Path("/proc").glob("[0-9]*/environ"):
        with contextlib.suppress(OSError):
            if setting in file.read_bytes().split(b"\0"):
                os.kill(int(file.parent.name), signal.SIGKILL)


def main(folder: str) -> None:
    sys.stdin.buffer.read()
    for _ in range(_ATTEMPTS):
        _kill_commands(folder)
        remove_tree(folder)
        if not os.path.lexists(folder):
            return
        time.sleep(0.1)


if __name__ == "__main__":
    main(sys.argv[1])
