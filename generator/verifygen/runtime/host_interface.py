"""What a run needs from the operating system. host_posix and host_windows each provide it."""

import abc
import pickle
import subprocess
from typing import Any, AnyStr, Callable, Dict, List, NamedTuple, Optional, Sequence, Tuple, Union

from verifygen.runtime.commands.sentences import SAY_BROKE_DOWN
from verifygen.runtime.model import CannotRun

Environment = Dict[str, str]


class NeedsShell(Exception):
    """This machine cannot run the command as it is written. The message says what would help."""


class Launch(NamedTuple):
    """How to start a program."""

    words: Union[List[str], str]  # or, on Windows, a finished command line
    environment: Environment


class Interrupts(abc.ABC):
    """A context manager. Inside it, a signal that asks the run to stop is only recorded, in `number`."""

    number = 0  # of the first signal

    @abc.abstractmethod
    def __enter__(self) -> "Interrupts": ...

    @abc.abstractmethod
    def __exit__(self, *_: object) -> None: ...

    @abc.abstractmethod
    def pause(self, seconds: float, pipes: Sequence[int] = ()) -> None:
        """Wait until a signal comes, a child exits, a pipe has data or the time is up. It may also return early."""


class ProcessTree(abc.ABC):
    """One started process and all its descendants, orphans included."""

    @abc.abstractmethod
    def subtree(self) -> "ProcessTree":
        """A new, empty tree, whose processes will also belong to this one."""

    @abc.abstractmethod
    def start(self, launch: Launch, **popen_options: Any) -> "subprocess.Popen[bytes]":
        """Start the tree's root. It gets no standard input, and no Ctrl-C from the terminal."""

    @abc.abstractmethod
    def ask_to_stop(self) -> None:
        """Ask the root to exit, so that it can clean up."""

    @abc.abstractmethod
    def is_alive(self) -> bool:
        """Whether any process of the tree is known to be running."""

    @abc.abstractmethod
    def kill(self) -> None: ...

    @abc.abstractmethod
    def release(self) -> None:
        """Let its processes outlive this one. `kill` still works until then."""


class Worker(abc.ABC):
    """A function call in another process. Killing a process is the only sure way to time out a regex."""

    @abc.abstractmethod
    def is_done(self) -> bool: ...

    @abc.abstractmethod
    def result(self) -> Any:
        """What the function returned. Raises CannotRun if it did not."""

    @abc.abstractmethod
    def kill(self) -> None: ...


def save_result(function: Callable[..., Any], arguments: Sequence[Any], path: str) -> None:
    """Call the function, and pickle its result or its error to `path`. This runs in the worker's process."""
    try:
        result = function(*arguments)
    except CannotRun as trouble:
        result = trouble
    except Exception as error:
        result = CannotRun(SAY_BROKE_DOWN.format(error=repr(error)))
    with open(path, "wb") as file:
        pickle.dump(result, file)


def saved_result(path: str) -> Any:
    with open(path, "rb") as file:
        result = pickle.load(file)
    if isinstance(result, CannotRun):
        raise result
    return result


class Host(abc.ABC):
    longest_script = 100_000  # bytes, for `shell_launch`. Linux takes 128 KiB in one argument.

    @abc.abstractmethod
    def prepare_process(self) -> None:
        """Call this first. It sets up the standard streams, and resets inherited state that could hide a failure."""

    @abc.abstractmethod
    def callers_environment(self) -> Environment: ...

    @abc.abstractmethod
    def variable_name(self, name: str) -> str:
        """The key under which an Environment holds this variable."""

    @abc.abstractmethod
    def temporary_folder(self) -> str:
        """The folder that the environment names. tempfile would silently pick another if that one is unusable."""

    @abc.abstractmethod
    def exact_path(self, path: AnyStr) -> AnyStr:
        """How to spell an absolute path so that it reaches the file of that name, whatever the name."""

    @abc.abstractmethod
    def is_terminal(self, descriptor: int) -> bool:
        """Whether it is a screen that has a size and takes colour codes."""

    @abc.abstractmethod
    def find_program(self, name: str, folder: str, environment: Environment) -> Optional[str]:
        """The file that a command in `folder` would run by this name."""

    @abc.abstractmethod
    def shell_launch(self, command: str, folder: str, environment: Environment) -> Launch:
        """How to start a shell command. Raises NeedsShell, or OSError if there is no such program."""

    @abc.abstractmethod
    def interrupt_signals(self) -> Tuple[int, ...]:
        """The signals that ask this process to stop."""

    @abc.abstractmethod
    def interrupts(self) -> Interrupts: ...

    @abc.abstractmethod
    def new_process_tree(self) -> ProcessTree: ...

    @abc.abstractmethod
    def start_worker(self, function: Callable[..., Any], arguments: Sequence[Any], scratch_file: str) -> Worker:
        """The function, its arguments and its result have to be picklable."""

    @abc.abstractmethod
    def open_pipe(self) -> Tuple[int, int]:
        """A pipe's read end, for `read_pipe`, and its write end, for a command."""

    @abc.abstractmethod
    def read_pipe(self, reader: int) -> Optional[bytes]:
        """Read without blocking. Returns None if there is no data yet, and b"" at the end of the stream."""

    @abc.abstractmethod
    def drain_pipe(self, reader: int) -> None:
        """Discard what is still written to the pipe, even after this process exits, so that no writer gets SIGPIPE."""
