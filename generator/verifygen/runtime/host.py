"""The system that this runs on. No other module asks which it is."""

import os

from verifygen.runtime.host_interface import Host
from verifygen.runtime.host_posix import PosixHost
from verifygen.runtime.host_windows import WindowsHost

HOST: Host = WindowsHost() if os.name == "nt" else PosixHost()


def with_slashes(path: str) -> str:
    """As paths are shown and stored on every system."""
    return path.replace(os.sep, "/")


def relative_path(path: str, start: str = ".") -> str:
    """With slashes. No relative path leads to another drive, so that gives the absolute one."""
    try:
        return with_slashes(os.path.relpath(path, start))
    except ValueError:
        return with_slashes(os.path.abspath(path))
