"""Work that can be stopped: functions in a forked copy of this process, and whole trees of processes."""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
from typing import Any, Callable, Dict, Iterator, Optional, Set, Tuple

from verifygen.runtime.model import CannotRun

INTERRUPTS = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)


class Worker:
    """A function at work in a child process, since nothing else can stop `re` at every point."""

    def __init__(self, function: Callable[[], Any], result_path: str) -> None:
        self._path = result_path
        self._status: Optional[int] = None
        self.pid = os.fork()
        if self.pid:
            return
        status = 1
        try:
            signal.set_wakeup_fd(-1)
            try:
                result = function()
            except Exception as error:
                result = CannotRun(f"a check broke down: {error!r}")
            with open(result_path, "wb") as file:
                pickle.dump(result, file)
            status = 0
        finally:
            os._exit(status)

    def poll(self, flags: int = os.WNOHANG) -> Optional[int]:
        if self._status is None:
            pid, status = os.waitpid(self.pid, flags)
            self._status = status if pid else None
        return self._status

    def wait(self) -> None:
        self.poll(0)

    def result(self) -> Any:
        if self._status:
            raise CannotRun(f"a check was killed, or could not write to {os.path.dirname(self._path)}")
        with open(self._path, "rb") as file:
            result = pickle.load(file)
        if isinstance(result, CannotRun):
            raise result
        return result


def kill_tree(root: Optional[int], marker: bytes) -> None:
    """Kill a process, its group, those with the marker in their environment, and all that they started.

    Each is stopped first, so that it cannot start another or lose its children while the rest are found.
    """
    doomed: Set[int] = set()
    fresh = {root, -root} if root else set()
    while True:
        _signal_all(fresh, signal.SIGSTOP)
        doomed |= fresh
        fresh = {pid for pid, parent, environ in _processes() if parent in doomed or marker in environ} - doomed
        # A list that names init or this process is garbled, and to kill, 0 and -1 mean many.
        if not fresh or min(fresh) <= 1 or os.getpid() in fresh:
            break
    _signal_all(doomed, signal.SIGKILL)


def _signal_all(pids: Set[int], number: int) -> None:
    for pid in pids:
        with contextlib.suppress(OSError):
            os.kill(pid, number)


def _proc_file(pid: object, name: str) -> bytes:
    try:
        with open(f"/proc/{pid}/{name}", "rb") as file:
            return file.read()
    except OSError:
        return b""


def _processes() -> Iterator[Tuple[int, int, bytes]]:
    """Each one's id, its parent's, and its environment where the system shows it."""
    if own := _proc_file("self", "stat"):
        if int(own.split()[0]) != os.getpid():  # The ids of another namespace.
            return
        for name in filter(str.isdigit, os.listdir("/proc")):
            if status := _proc_file(name, "stat"):
                yield int(name), int(status.rpartition(b")")[2].split()[1]), _proc_file(name, "environ")
        return
    with contextlib.suppress(OSError, ValueError):
        for row in subprocess.run(["ps", "-A", "-o", "pid=", "-o", "ppid="], capture_output=True).stdout.splitlines():
            pid, parent = row.split()
            yield int(pid), int(parent), b""


def prepare_process() -> None:
    """Undo what a caller may have left behind that would hide a failure."""
    # A closed stream's number would go to the next file opened. Writing to standard output still has to fail.
    for descriptor, access in enumerate((os.O_RDONLY, os.O_RDONLY, os.O_WRONLY)):
        try:
            os.fstat(descriptor)
        except OSError:
            os.open(os.devnull, access)
    sys.stderr = sys.stderr or os.fdopen(2, "w", closefd=False)
    if signal.getsignal(signal.SIGCHLD) == signal.SIG_IGN:  # Then every child seems to exit 0.
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)


def callers_environment() -> Dict[bytes, bytes]:
    environment = dict(os.environb)
    # In the C locale, Python sets LC_CTYPE for itself.
    if environment.get(b"LC_CTYPE") and (original := _proc_file("self", "environ")):
        del environment[b"LC_CTYPE"]
        for setting in original.split(b"\0"):
            if setting.startswith(b"LC_CTYPE="):
                environment[b"LC_CTYPE"] = setting.partition(b"=")[2]
    for name in (b"MAKEFLAGS", b"MFLAGS", b"MAKELEVEL"):
        environment.pop(name, None)
    return environment
