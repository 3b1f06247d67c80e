"""The system that this runs on. No other module asks which it is."""

import os

from verifygen.runtime.host_interface import Host
from verifygen.runtime.host_posix import PosixHost
from verifygen.runtime.host_windows import WindowsHost

HOST: Host = WindowsHost() if os.name == "nt" else PosixHost()


def with_slashes(path: str) -> str:
    """Paths are shown and stored with forward slashes on every system."""
    return path.replace(os.sep, "/")


def relative_path(path: str, start: str = ".") -> str:
    """The relative path, with forward slashes. For a path on another drive, it is the absolute one."""
    try:
        return with_slashes(os.path.relpath(path, start))
    except ValueError:
        return with_slashes(os.path.abspath(path))
