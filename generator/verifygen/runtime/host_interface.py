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
    """While entered, a request to stop is noted and not acted on."""

    number = 0  # of the first signal

    @abc.abstractmethod
    def __enter__(self) -> "Interrupts": ...

    @abc.abstractmethod
    def __exit__(self, *_: object) -> None: ...

    @abc.abstractmethod
    def pause(self, seconds: float, pipes: Sequence[int] = ()) -> None:
        """Wait at most so long. A signal, a child's end or news in a pipe cuts it short, and so may nothing."""


class Family(abc.ABC):
    """Processes and all that they start, even once their parents have gone. One is started in each family."""

    @abc.abstractmethod
    def branch(self) -> "Family":
        """A new family, whose members also belong to this one."""

    @abc.abstractmethod
    def start(self, launch: Launch, **popen_options: Any) -> "subprocess.Popen[bytes]":
        """With no standard input, and out of the reach of the terminal's Ctrl-C."""

    @abc.abstractmethod
    def ask_to_stop(self) -> None:
        """Give the started process the chance to tidy up."""

    @abc.abstractmethod
    def is_alive(self) -> bool:
        """Whether a member is known to be running."""

    @abc.abstractmethod
    def kill(self) -> None: ...

    @abc.abstractmethod
    def release(self) -> None:
        """Its members may outlive this process. They can still be killed."""


class Worker(abc.ABC):
    """A function at work in another process, since nothing else can stop `re` at every point."""

    @abc.abstractmethod
    def is_done(self) -> bool: ...

    @abc.abstractmethod
    def result(self) -> Any:
        """What the function returned. Raises CannotRun if it did not."""

    @abc.abstractmethod
    def kill(self) -> None: ...


def save_result(function: Callable[..., Any], arguments: Sequence[Any], path: str) -> None:
    """In the worker's process."""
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
    @abc.abstractmethod
    def prepare_process(self) -> None:
        """Call first: it readies the standard streams, and undoes what a caller left that would hide a failure."""

    @abc.abstractmethod
    def callers_environment(self) -> Environment: ...

    @abc.abstractmethod
    def variable_name(self, name: str) -> str:
        """The key under which an Environment holds this variable."""

    @abc.abstractmethod
    def temporary_folder(self) -> str:
        """Not by tempfile, which would quietly pass over one that cannot be used."""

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
        """Raises NeedsShell, or OSError if there is no such program."""

    @abc.abstractmethod
    def interrupt_signals(self) -> Tuple[int, ...]:
        """Those that ask this process to stop."""

    @abc.abstractmethod
    def interrupts(self) -> Interrupts: ...

    @abc.abstractmethod
    def new_family(self) -> Family: ...

    @abc.abstractmethod
    def start_worker(self, function: Callable[..., Any], arguments: Sequence[Any], scratch_file: str) -> Worker:
        """The function, its arguments and its result have to be picklable."""

    @abc.abstractmethod
    def open_pipe(self) -> Tuple[int, int]:
        """The end for `read_pipe`, and the end for a command."""

    @abc.abstractmethod
    def read_pipe(self, reader: int) -> Optional[bytes]:
        """Without waiting: None if there is nothing now, and no bytes once every writer has closed it."""

    @abc.abstractmethod
    def drain_pipe(self, reader: int) -> None:
        """Let whoever still writes to it go on, also after this process has ended."""
