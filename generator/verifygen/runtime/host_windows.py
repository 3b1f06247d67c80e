"""Windows: job objects for process trees, a pool of Python processes for workers, and polling in place of select."""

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
    Host,
    Interrupts,
    Launch,
    ProcessTree,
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
_WORKER_FLAG = "--internal-worker"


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


def _uint32_array(count: int) -> Any:
    """A zeroed buffer for a Win32 structure."""
    return (_windows_module("ctypes").c_uint32 * count)()


def _require_success(succeeded: object) -> None:
    if not succeeded:
        ctypes = _windows_module("ctypes")
        raise ctypes.WinError(ctypes.get_last_error())


def _with_callers_spelling(environment: Environment) -> Environment:
    """os.environ has names in upper case, but to sh, http_proxy is not HTTP_PROXY."""
    spellings = {name.upper(): name for name in _windows_module("nt").environ}
    return {spellings.get(name, name): value for name, value in environment.items()}


class WindowsHost(Host):
    longest_script = 7000  # A batch file, such as npx, takes 8,191 characters.

    def __init__(self) -> None:
        self._idle_workers: List[_WorkerProcess] = []

    def prepare_process(self) -> None:
        if sys.argv[1:] == [_WORKER_FLAG]:
            _serve_tasks()
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors=stream.errors, newline="\n")

    def callers_environment(self) -> Environment:
        return dict(os.environ)

    def variable_name(self, name: str) -> str:
        """sh is case-sensitive, so a new variable keeps its case. One that is inherited is in upper case here."""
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
        # isatty is also true for NUL. A real console handles colour codes only after SetConsoleMode.
        console, mode, kernel = _handle(_handle_of(descriptor)), _uint32_array(1), _library("kernel32")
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
        sh_environment = {**environment, "PATH": ";".join([*utilities, environment.get("PATH", "")])}
        return find_windows_program(name, folder, sh_environment) or find_sh_script(name, folder, sh_environment)

    def shell_launch(self, command: str, folder: str, environment: Environment) -> Launch:
        sh = find_sh(folder, self.callers_environment())  # A check's own PATH does not choose the shell.
        # A Python command would write to its pipe in the local code page, and crash on a character outside it.
        environment = {"PYTHONIOENCODING": "utf-8", **environment}
        environment.pop("PWD", None)
        return launch_under_sh(sh, command, environment) if sh else launch_directly(command, folder, environment)

    def interrupt_signals(self) -> Tuple[int, ...]:
        return signal.SIGINT, signal.SIGTERM, _SIGBREAK

    def interrupts(self) -> Interrupts:
        return _WindowsInterrupts(self.interrupt_signals())

    def new_process_tree(self) -> ProcessTree:
        return _JobObjectTree()

    def start_worker(self, function: Callable[..., Any], arguments: Sequence[Any], scratch_file: str) -> Worker:
        process = self._idle_workers.pop() if self._idle_workers else _WorkerProcess(self)
        process.submit(function, arguments, scratch_file)
        return _PooledWorker(process, scratch_file, self._idle_workers)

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


class _JobObjectTree(ProcessTree):
    """A job object, which no descendant can leave. Until it is released, it dies with this process."""

    def __init__(self) -> None:
        self._subtrees: List[_JobObjectTree] = []
        self._root: Optional[subprocess.Popen[bytes]] = None
        self._job: Any = None

    def subtree(self) -> ProcessTree:
        self._subtrees.append(_JobObjectTree())
        return self._subtrees[-1]

    def start(self, launch: Launch, **popen_options: Any) -> "subprocess.Popen[bytes]":
        kernel = _library("kernel32")
        self._job = _handle(kernel.CreateJobObjectW(None, None))
        _require_success(self._job)
        self._set_limits(_KILL_ON_JOB_CLOSE)
        popen_options.setdefault("stdin", subprocess.DEVNULL)
        # It starts suspended, so that it cannot start a child before it is in the job.
        flags = _CREATE_SUSPENDED | _CREATE_NEW_PROCESS_GROUP
        environment = _with_callers_spelling(launch.environment)
        self._root = subprocess.Popen(launch.words, env=environment, creationflags=flags, **popen_options)
        process = _handle(vars(self._root)["_handle"])
        try:
            _require_success(kernel.AssignProcessToJobObject(self._job, process))
        except OSError:
            self._root.kill()
            raise
        _library("ntdll").NtResumeProcess(process)
        return self._root

    def ask_to_stop(self) -> None:
        if self._root and self._root.poll() is None:
            # Only a process on the same console can be asked.
            asked = _library("kernel32").GenerateConsoleCtrlEvent(_CTRL_BREAK_EVENT, self._root.pid)
            if not asked:
                self._root.terminate()

    def is_alive(self) -> bool:
        accounting, active_processes = _uint32_array(12), 10
        if self._job:
            _library("kernel32").QueryInformationJobObject(self._job, _JOB_ACCOUNTING, accounting, 48, None)
        return bool(accounting[active_processes]) or any(subtree.is_alive() for subtree in self._subtrees)

    def kill(self) -> None:
        for subtree in self._subtrees:
            subtree.kill()
        if self._job:
            _library("kernel32").TerminateJobObject(self._job, _KILLED_STATUS)
        if self._root:
            self._root.wait()

    def release(self) -> None:
        self._root = None
        if self.is_alive():
            self._set_limits(0)
        elif self._job:
            _library("kernel32").CloseHandle(self._job)
            self._job = None

    def _set_limits(self, flags: int) -> None:
        size, limit_flags = 144 if sys.maxsize >> 32 else 112, 4
        limits = _uint32_array(size // 4)
        limits[limit_flags] = flags
        _require_success(_library("kernel32").SetInformationJobObject(self._job, _JOB_EXTENDED_LIMITS, limits, size))


class _WorkerProcess:
    """Another Python process with this runtime loaded. Starting one is slow, so it is reused for later tasks."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self.tree = _JobObjectTree()
        self._answers, answering = host.open_pipe()
        try:
            launch = Launch([sys.executable, "-I", *_worker_arguments(), _WORKER_FLAG], dict(os.environ))
            self._tasks = self.tree.start(launch, stdin=subprocess.PIPE, stdout=answering, bufsize=0).stdin
        finally:
            os.close(answering)

    def submit(self, function: Callable[..., Any], arguments: Sequence[Any], task_file: str) -> None:
        with open(task_file, "wb") as file:
            pickle.dump((os.getcwd(), dict(os.environ), pickle.dumps((function, arguments))), file)
        if self._tasks:
            with contextlib.suppress(OSError):  # It has died, which its answer will tell.
                self._tasks.write(os.fsencode(task_file) + b"\n")

    def answer(self) -> Optional[bytes]:
        """One byte when the task is done, None until then, and b"" if the process has died."""
        return self._host.read_pipe(self._answers)


class _PooledWorker(Worker):
    def __init__(self, process: _WorkerProcess, task_file: str, idle_workers: List[_WorkerProcess]) -> None:
        self._process = process
        self._task_file = task_file
        self._idle_workers = idle_workers
        self._answer: Optional[bytes] = None

    def is_done(self) -> bool:
        if self._answer is None:
            self._answer = self._process.answer()
            if self._answer:
                self._idle_workers.append(self._process)
        return self._answer is not None

    def result(self) -> Any:
        if not self._answer:
            raise CannotRun(SAY_WORKER_LOST.format(folder=os.path.dirname(self._task_file)))
        return saved_result(self._task_file)

    def kill(self) -> None:
        if self._answer is None:
            self._process.tree.kill()


def _worker_arguments() -> List[str]:
    """Python's arguments for a worker. verify.py runs itself again, and prepare_process sees the worker's flag."""
    if __name__ == "__main__":
        return [_THIS_FILE]
    folders = [folder for folder in sys.path if os.path.isabs(folder)]
    return ["-c", f"import sys; sys.path[:] = {folders!a}; from {__name__} import _serve_tasks; _serve_tasks()"]


_THIS_FILE = os.path.abspath(globals().get("__file__", ""))


def _serve_tasks() -> NoReturn:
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
