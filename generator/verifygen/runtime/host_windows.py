"""Windows: job objects for process trees, further Pythons for workers, and polling where others have select."""

import contextlib
import functools
import importlib
import io
import os
import pickle
import signal
import subprocess
import sys
import time
from typing import Any, AnyStr, Callable, List, NoReturn, Optional, Sequence, Tuple

from verifygen.runtime.commands.sentences import SAY_WORKER_LOST
from verifygen.runtime.host_interface import (
    Environment,
    Family,
    Host,
    Interrupts,
    Launch,
    Worker,
    save_result,
    saved_result,
)
from verifygen.runtime.host_windows_commands import (
    find_sh,
    find_sh_script,
    find_windows_program,
    launch_directly,
    launch_under_sh,
)
from verifygen.runtime.model import CannotRun

_SIGBREAK = 21
_CTRL_BREAK_EVENT = 1
_CREATE_SUSPENDED = 0x4
_DETACHED_PROCESS = 0x8
_CREATE_NEW_PROCESS_GROUP = 0x200
_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 0x4
_JOB_ACCOUNTING = 1
_JOB_EXTENDED_LIMITS = 9
_KILL_ON_JOB_CLOSE = 0x2000
_KILLED_STATUS = 137

_EXACT = "\\\\?\\"
_DEVICES = "\\\\.\\"
_POLL_SECONDS = 0.005
_POLLED_PIPE_BYTES = 1 << 20  # enough for a command not to wait between two polls
_WORKER_FLAG = "--be-a-worker"


def _windows_module(name: str) -> Any:
    """Imported late, since other systems lack it or have no use for it."""
    return importlib.import_module(name)


@functools.lru_cache(maxsize=None)
def _library(name: str) -> Any:
    return _windows_module("ctypes").WinDLL(name, use_last_error=True)


def _handle(number: int) -> Any:
    return _windows_module("ctypes").c_void_p(number)


def _handle_of(descriptor: int) -> int:
    return int(_windows_module("msvcrt").get_osfhandle(descriptor))


def _numbers(count: int) -> Any:
    """Room for a structure, as 32-bit numbers."""
    return (_windows_module("ctypes").c_uint32 * count)()


def _must(succeeded: object) -> None:
    if not succeeded:
        ctypes = _windows_module("ctypes")
        raise ctypes.WinError(ctypes.get_last_error())


def _with_callers_spelling(environment: Environment) -> Environment:
    """os.environ has names in upper case, but to sh, http_proxy is not HTTP_PROXY."""
    spellings = {name.upper(): name for name in _windows_module("nt").environ}
    return {spellings.get(name, name): value for name, value in environment.items()}


class WindowsHost(Host):
    def __init__(self) -> None:
        self._idle_pythons: List[_WorkingPython] = []

    def prepare_process(self) -> None:
        if sys.argv[1:] == [_WORKER_FLAG]:
            _be_a_worker()
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors=stream.errors, newline="\n")

    def callers_environment(self) -> Environment:
        return dict(os.environ)

    def variable_name(self, name: str) -> str:
        """Its letter case is kept for sh, which minds it, unless the caller has the variable already."""
        return name.upper() if name in os.environ else name

    def temporary_folder(self) -> str:
        given = (os.environ.get(name) for name in ("TMPDIR", "TEMP", "TMP"))
        return os.path.abspath(next(filter(None, given), os.path.expanduser("~/AppData/Local/Temp")))

    def exact_path(self, path: AnyStr) -> AnyStr:
        """Without the prefix, nul.txt is a device that reads as empty, and a path may have only 260 characters."""
        given = os.fsdecode(path)
        drive, rest = os.path.splitdrive(os.path.normpath(given))
        if not drive or drive.startswith((_EXACT, _DEVICES)):
            return path
        exact = _EXACT + ("UNC" + drive[1:] if drive.startswith("\\\\") else drive) + rest
        exact = os.path.join(exact, "") if given.endswith("/") or not rest else exact
        return os.fsencode(exact) if isinstance(path, bytes) else exact

    def is_terminal(self, descriptor: int) -> bool:
        if not os.isatty(descriptor):
            return False
        # To isatty, NUL is a terminal too. A console takes colour codes only once it is told to.
        console, mode, kernel = _handle(_handle_of(descriptor)), _numbers(1), _library("kernel32")
        return bool(
            kernel.GetConsoleMode(console, mode)
            and kernel.SetConsoleMode(console, mode[0] | _ENABLE_VIRTUAL_TERMINAL_PROCESSING)
        )

    def find_program(self, name: str, folder: str, environment: Environment) -> Optional[str]:
        program = find_windows_program(name, folder, environment)
        sh = None if program else find_sh(folder, environment)
        if sh is None:
            return program
        utilities = [os.path.join(sh, "../..", each, "bin") for each in ("mingw64", "usr")]
        as_sh_has_it = {**environment, "PATH": ";".join([*utilities, environment.get("PATH", "")])}
        return find_windows_program(name, folder, as_sh_has_it) or find_sh_script(name, folder, as_sh_has_it)

    def shell_launch(self, command: str, folder: str, environment: Environment) -> Launch:
        sh = find_sh(folder, self.callers_environment())  # A check's own PATH does not choose the shell.
        # To a pipe, Python would write in the local code page, and die of a character that it lacks.
        environment = {"PYTHONIOENCODING": "utf-8", **environment}
        environment.pop("PWD", None)
        return launch_under_sh(sh, command, environment) if sh else launch_directly(command, folder, environment)

    def interrupt_signals(self) -> Tuple[int, ...]:
        return signal.SIGINT, signal.SIGTERM, _SIGBREAK

    def interrupts(self) -> Interrupts:
        return _WindowsInterrupts(self.interrupt_signals())

    def new_family(self) -> Family:
        return _JobFamily()

    def start_worker(self, function: Callable[..., Any], arguments: Sequence[Any], scratch_file: str) -> Worker:
        python = self._idle_pythons.pop() if self._idle_pythons else _WorkingPython(self)
        python.take_on(function, arguments, scratch_file)
        return _BorrowedWorker(python, scratch_file, self._idle_pythons)

    def open_pipe(self) -> Tuple[int, int]:
        reader, writer = _windows_module("_winapi").CreatePipe(None, _POLLED_PIPE_BYTES)
        descriptor_of = _windows_module("msvcrt").open_osfhandle
        return descriptor_of(reader, os.O_RDONLY), descriptor_of(writer, os.O_WRONLY)

    def read_pipe(self, reader: int) -> Optional[bytes]:
        try:
            waiting = _windows_module("_winapi").PeekNamedPipe(_handle_of(reader))[0]
        except BrokenPipeError:
            return b""
        return os.read(reader, waiting) if waiting else None

    def drain_pipe(self, reader: int) -> None:
        words = [sys.executable, "-I", "-S", "-c", "import os\nwhile os.read(0, 65536): pass"]
        nowhere, elsewhere = subprocess.DEVNULL, os.path.dirname(sys.executable)  # A current folder cannot be removed.
        flags = _DETACHED_PROCESS | _CREATE_NEW_PROCESS_GROUP
        subprocess.Popen(words, stdin=reader, stdout=nowhere, stderr=nowhere, cwd=elsewhere, creationflags=flags)


class _WindowsInterrupts(Interrupts):
    def __init__(self, signals: Sequence[int]) -> None:
        self._signals = signals

    def __enter__(self) -> Interrupts:
        self._old_handlers = {number: signal.signal(number, self._note) for number in self._signals}
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._old_handlers.items():
            signal.signal(number, handler)

    def _note(self, number: int, _: object) -> None:
        self.number = self.number or (signal.SIGTERM if number == _SIGBREAK else number)

    def pause(self, seconds: float, pipes: Sequence[int] = ()) -> None:
        time.sleep(min(max(seconds, 0), _POLL_SECONDS))


class _JobFamily(Family):
    """A job object, which no descendant can leave. Until it is released, it dies with this process."""

    def __init__(self) -> None:
        self._branches: List[_JobFamily] = []
        self._first: Optional[subprocess.Popen[bytes]] = None
        self._job: Any = None

    def branch(self) -> Family:
        self._branches.append(_JobFamily())
        return self._branches[-1]

    def start(self, launch: Launch, **popen_options: Any) -> "subprocess.Popen[bytes]":
        kernel = _library("kernel32")
        self._job = _handle(kernel.CreateJobObjectW(None, None))
        _must(self._job)
        self._set_limits(_KILL_ON_JOB_CLOSE)
        popen_options.setdefault("stdin", subprocess.DEVNULL)
        # Suspended, it cannot start another process before it has joined.
        flags = _CREATE_SUSPENDED | _CREATE_NEW_PROCESS_GROUP
        environment = _with_callers_spelling(launch.environment)
        self._first = subprocess.Popen(launch.words, env=environment, creationflags=flags, **popen_options)
        process = _handle(vars(self._first)["_handle"])
        try:
            _must(kernel.AssignProcessToJobObject(self._job, process))
        except OSError:
            self._first.kill()
            raise
        _library("ntdll").NtResumeProcess(process)
        return self._first

    def ask_to_stop(self) -> None:
        if self._first and self._first.poll() is None:
            # Only a process on the same console can be asked.
            asked = _library("kernel32").GenerateConsoleCtrlEvent(_CTRL_BREAK_EVENT, self._first.pid)
            if not asked:
                self._first.terminate()

    def is_alive(self) -> bool:
        accounting, active_processes = _numbers(12), 10
        if self._job:
            _library("kernel32").QueryInformationJobObject(self._job, _JOB_ACCOUNTING, accounting, 48, None)
        return bool(accounting[active_processes]) or any(branch.is_alive() for branch in self._branches)

    def kill(self) -> None:
        for branch in self._branches:
            branch.kill()
        if self._job:
            _library("kernel32").TerminateJobObject(self._job, _KILLED_STATUS)
        if self._first:
            self._first.wait()

    def release(self) -> None:
        self._first = None
        if self.is_alive():
            self._set_limits(0)
        elif self._job:
            _library("kernel32").CloseHandle(self._job)
            self._job = None

    def _set_limits(self, flags: int) -> None:
        size, limit_flags = 144 if sys.maxsize >> 32 else 112, 4
        limits = _numbers(size // 4)
        limits[limit_flags] = flags
        _must(_library("kernel32").SetInformationJobObject(self._job, _JOB_EXTENDED_LIMITS, limits, size))


class _WorkingPython:
    """A further Python with this runtime. Starting one is slow, so it serves one task after another."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self.family = _JobFamily()
        self._answers, answering = host.open_pipe()
        try:
            launch = Launch([sys.executable, "-I", *_how_to_load_runtime(), _WORKER_FLAG], dict(os.environ))
            self._tasks = self.family.start(launch, stdin=subprocess.PIPE, stdout=answering, bufsize=0).stdin
        finally:
            os.close(answering)

    def take_on(self, function: Callable[..., Any], arguments: Sequence[Any], task_file: str) -> None:
        with open(task_file, "wb") as file:
            pickle.dump((os.getcwd(), dict(os.environ), pickle.dumps((function, arguments))), file)
        if self._tasks:
            with contextlib.suppress(OSError):  # It has died, which its answer will tell.
                self._tasks.write(os.fsencode(task_file) + b"\n")

    def answer(self) -> Optional[bytes]:
        """None while it works, and no bytes if it has died."""
        return self._host.read_pipe(self._answers)


class _BorrowedWorker(Worker):
    def __init__(self, python: _WorkingPython, task_file: str, idle_pythons: List[_WorkingPython]) -> None:
        self._python = python
        self._task_file = task_file
        self._idle_pythons = idle_pythons
        self._answer: Optional[bytes] = None

    def is_done(self) -> bool:
        if self._answer is None:
            self._answer = self._python.answer()
            if self._answer:
                self._idle_pythons.append(self._python)
        return self._answer is not None

    def result(self) -> Any:
        if not self._answer:
            raise CannotRun(SAY_WORKER_LOST.format(folder=os.path.dirname(self._task_file)))
        return saved_result(self._task_file)

    def kill(self) -> None:
        if self._answer is None:
            self._python.family.kill()


def _how_to_load_runtime() -> List[str]:
    """Python's arguments. As part of verify.py, this module is the main one, and its first step is prepare_process."""
    if __name__ == "__main__":
        return [_THIS_FILE]
    folders = [folder for folder in sys.path if os.path.isabs(folder)]
    return ["-c", f"import sys; sys.path[:] = {folders!a}; from {__name__} import _be_a_worker; _be_a_worker()"]


_THIS_FILE = os.path.abspath(globals().get("__file__", ""))


def _be_a_worker() -> NoReturn:
    """Each line of input names a file with a task. The result replaces the task, and one byte of output says so."""
    for line in sys.stdin.buffer:
        task_file = os.fsdecode(line.rstrip(b"\n"))
        with open(task_file, "rb") as file:
            folder, environment, task = pickle.load(file)
        os.chdir(folder)
        os.environ.clear()
        os.environ.update(environment)
        function, arguments = pickle.loads(task)
        save_result(function, arguments, task_file)
        os.chdir(os.path.dirname(sys.executable))
        os.write(1, b".")
    os._exit(0)
