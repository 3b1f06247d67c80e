"""Linux, macOS and the BSDs: signals, fork, and process trees found through /proc or ps."""

import contextlib
import itertools
import os
import selectors
import signal
import subprocess
import sys
import warnings
from typing import Any, AnyStr, Callable, Iterator, Optional, Sequence, Set, Tuple

from verifygen.runtime.commands.sentences import SAY_WORKER_LOST
from verifygen.runtime.host_interface import (
    Environment,
    Host,
    Interrupts,
    Launch,
    ProcessTree,
    Worker,
    save_result,
    saved_result,
)
from verifygen.runtime.model import CannotRun

_MARKERS = "VERIFYGEN_JOBS"
_PIPE_BYTES = 1 << 16


class PosixHost(Host):
    def prepare_process(self) -> None:
        # Occupy closed standard streams, or the next file opened would take their place. Output is opened read-only,
        # so that writing to it still fails.
        for descriptor, access in enumerate((os.O_RDONLY, os.O_RDONLY, os.O_WRONLY)):
            try:
                os.fstat(descriptor)
            except OSError:
                os.open(os.devnull, access)
        sys.stderr = sys.stderr or os.fdopen(2, "w", closefd=False)
        if signal.getsignal(signal.SIGCHLD) == signal.SIG_IGN:  # If it is ignored, every child seems to exit 0.
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)

    def callers_environment(self) -> Environment:
        environment = dict(os.environ)
        # In the C locale, Python sets LC_CTYPE for itself. Commands should get the caller's value.
        if environment.get("LC_CTYPE") and (original := _proc_file("self", "environ")):
            del environment["LC_CTYPE"]
            for setting in original.split(b"\0"):
                if setting.startswith(b"LC_CTYPE="):
                    environment["LC_CTYPE"] = os.fsdecode(setting.partition(b"=")[2])
        return environment

    def variable_name(self, name: str) -> str:
        return name

    def temporary_folder(self) -> str:
        return os.path.abspath(os.environ.get("TMPDIR") or "/tmp")

    def exact_path(self, path: AnyStr) -> AnyStr:
        return path

    def is_terminal(self, descriptor: int) -> bool:
        return os.isatty(descriptor)

    def find_program(self, name: str, folder: str, environment: Environment) -> Optional[str]:
        entries = [""] if "/" in name else environment.get("PATH", "").split(":")
        places = (os.path.join(folder, entry, name) for entry in entries)
        return next((place for place in places if os.path.isfile(place) and os.access(place, os.X_OK)), None)

    def shell_launch(self, command: str, folder: str, environment: Environment) -> Launch:
        # The space keeps a command that starts with a dash from being read as an option.
        return Launch(["/bin/sh", "-c", " " + command], {**environment, "PWD": folder})

    def interrupt_signals(self) -> Tuple[int, ...]:
        under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        return (signal.SIGINT, signal.SIGTERM) if under_nohup else (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)

    def interrupts(self) -> Interrupts:
        return _PosixInterrupts(self.interrupt_signals())

    def new_process_tree(self) -> ProcessTree:
        return _MarkedTree(f"verifygen.{os.urandom(8).hex()}/")

    def start_worker(self, function: Callable[..., Any], arguments: Sequence[Any], scratch_file: str) -> Worker:
        return _ForkedWorker(function, arguments, scratch_file)

    def open_pipe(self) -> Tuple[int, int]:
        reader, writer = os.pipe()
        os.set_blocking(reader, False)
        return reader, writer

    def read_pipe(self, reader: int) -> Optional[bytes]:
        try:
            return os.read(reader, _PIPE_BYTES)
        except BlockingIOError:
            return None

    def drain_pipe(self, reader: int) -> None:
        os.set_blocking(reader, True)
        # The shell ends at once, so nobody has to wait for cat. Without <&3, a background job reads /dev/null.
        script = 'exec 3<&0; PATH="$PATH:/usr/bin:/bin"; cat <&3 &'
        nowhere = subprocess.DEVNULL
        subprocess.run(
            ["/bin/sh", "-c", script], stdin=reader, stdout=nowhere, stderr=nowhere, cwd="/", start_new_session=True
        )


class _PosixInterrupts(Interrupts):
    def __init__(self, signals: Sequence[int]) -> None:
        self._signals = signals

    def __enter__(self) -> Interrupts:
        self._reader, self._writer = os.pipe()
        os.set_blocking(self._writer, False)
        self._old_descriptor = signal.set_wakeup_fd(self._writer, warn_on_full_buffer=False)
        # Handled, not ignored: commands would inherit an ignored signal, but a handler is reset to the default.
        handled = (*self._signals, signal.SIGQUIT, signal.SIGCHLD)
        self._old_handlers = {number: signal.signal(number, self._note) for number in handled}
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._old_handlers.items():
            signal.signal(number, handler)
        signal.set_wakeup_fd(self._old_descriptor)
        os.close(self._reader)
        os.close(self._writer)

    def _note(self, number: int, _: object) -> None:
        if number != signal.SIGCHLD:
            self.number = self.number or number

    def pause(self, seconds: float, pipes: Sequence[int] = ()) -> None:
        # select() takes no descriptor above 1023, and some of Apple's Pythons have no poll().
        with getattr(selectors, "PollSelector", selectors.SelectSelector)() as selector:
            for descriptor in (self._reader, *pipes):
                selector.register(descriptor, selectors.EVENT_READ)
            if any(key.fd == self._reader for key, _ in selector.select(max(seconds, 0))):
                os.read(self._reader, 4096)


class _MarkedTree(ProcessTree):
    """Finds its processes by a marker in their environment. A subtree's marker starts with its parent's."""

    def __init__(self, marker: str) -> None:
        self._marker = marker
        self._numbers = itertools.count(1)
        self._root: Optional[subprocess.Popen[bytes]] = None

    def subtree(self) -> ProcessTree:
        return _MarkedTree(f"{self._marker}{next(self._numbers)};")

    def start(self, launch: Launch, **popen_options: Any) -> "subprocess.Popen[bytes]":
        environment = {**launch.environment, _MARKERS: launch.environment.get(_MARKERS, "") + self._marker}
        self._root = subprocess.Popen(
            launch.words, env=environment, stdin=subprocess.DEVNULL, start_new_session=True, **popen_options
        )
        return self._root

    def ask_to_stop(self) -> None:
        if self._root:
            self._root.terminate()

    def is_alive(self) -> bool:
        return any(self._marker.encode() in environment for _, _, environment in _processes())

    def kill(self) -> None:
        _kill_trees(self._roots(), self._marker.encode())
        if self._root:
            self._root.wait()

    def _roots(self) -> Set[int]:
        if self._root is None:
            return set()
        pid = self._root.pid
        if self._root.returncode is None:
            return {pid, -pid}
        # The root has exited. Its pid is reused only once its group is empty, so if it is in use, kill nothing.
        return set() if _exists(pid) else {-pid}

    def release(self) -> None:
        self._root = None


class _ForkedWorker(Worker):
    def __init__(self, function: Callable[..., Any], arguments: Sequence[Any], result_file: str) -> None:
        self._result_file = result_file
        self._status: Optional[int] = None
        with warnings.catch_warnings():
            # The only other thread writes live output, and holds no lock that a worker needs.
            warnings.simplefilter("ignore", DeprecationWarning)
            self._pid = os.fork()
        if self._pid:
            return
        status = 1
        try:
            signal.set_wakeup_fd(-1)
            save_result(function, arguments, result_file)
            status = 0
        finally:
            os._exit(status)

    def is_done(self) -> bool:
        if self._status is None:
            pid, status = os.waitpid(self._pid, os.WNOHANG)
            self._status = status if pid else None
        return self._status is not None

    def result(self) -> Any:
        if self._status:
            raise CannotRun(SAY_WORKER_LOST.format(folder=os.path.dirname(self._result_file)))
        return saved_result(self._result_file)

    def kill(self) -> None:
        if self._status is None:
            _kill_trees({self._pid}, None)
            self._status = os.waitpid(self._pid, 0)[1]


def _kill_trees(roots: Set[int], marker: Optional[bytes]) -> None:
    """Kill processes (or groups, if negative), those with the marker in their environment, and all that they started.

    Each is stopped first, so that it cannot start another or lose its children while the rest are found.
    """
    stopped: Set[int] = set()
    fresh = roots
    while True:
        _signal_all(fresh, signal.SIGSTOP)
        stopped |= fresh
        fresh = {pid for pid, parent, environ in _processes() if parent in stopped or (marker and marker in environ)}
        fresh -= stopped
        # A process list that names init or this process is corrupt, and kill() takes 0 and -1 for many processes.
        if not fresh or min(fresh) <= 1 or os.getpid() in fresh:
            break
    _signal_all(stopped, signal.SIGKILL)


def _signal_all(pids: Set[int], number: int) -> None:
    for pid in pids:
        with contextlib.suppress(OSError):
            os.kill(pid, number)


def _exists(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except OSError as error:
        return isinstance(error, PermissionError)
    return True


def _proc_file(pid: object, name: str) -> bytes:
    try:
        with open(f"/proc/{pid}/{name}", "rb") as file:
            return file.read()
    except OSError:
        return b""


def _processes() -> Iterator[Tuple[int, int, bytes]]:
    """Every process, as its pid, its parent's pid, and its environment if the system shows it."""
    if own := _proc_file("self", "stat"):
        if int(own.split()[0]) != os.getpid():  # /proc belongs to another pid namespace.
            return
        for name in filter(str.isdigit, os.listdir("/proc")):
            if status := _proc_file(name, "stat"):
                yield int(name), int(status.rpartition(b")")[2].split()[1]), _proc_file(name, "environ")
        return
    with contextlib.suppress(OSError, ValueError):
        for row in subprocess.run(["ps", "-A", "-o", "pid=", "-o", "ppid="], capture_output=True).stdout.splitlines():
            pid, parent = row.split()
            yield int(pid), int(parent), b""
