"""What standard error shows while checks run: live output, or else one line of progress on a terminal."""

import contextlib
import os
import queue
import threading
from typing import Callable, List, Optional, Sequence

from verifygen.runtime.commands.excerpt import shown_line
from verifygen.runtime.commands.sentences import SAY_LIVE_END, SAY_LIVE_ENOUGH, SAY_LIVE_START
from verifygen.runtime.host import HOST
from verifygen.runtime.model import Check, Options, Outcome
from verifygen.runtime.reports.details import title_of
from verifygen.runtime.text import one_line, write_all

LIVE_BYTES = 1_000_000  # for each check

Listener = Callable[[List[bytes]], None]


class _Sender:
    """Writes to standard error from a thread. A scheduler that waited for the reader would miss its time limits."""

    def __init__(self) -> None:
        self._texts: queue.SimpleQueue[Optional[str]] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._write, daemon=True)
        self._thread.start()

    def send(self, text: str) -> None:
        self._texts.put(text)

    def close(self) -> None:
        self._texts.put(None)
        self._thread.join()

    def _write(self) -> None:
        with contextlib.suppress(OSError):  # The reader has left, or the terminal has hung up.
            while (text := self._texts.get()) is not None:
                write_all(2, text.encode("utf-8", "surrogateescape"))


class Display:
    """Shows nothing."""

    def check_starts(self, check: Check) -> None:
        pass

    def check_ends(self, check: Check, outcome: Outcome) -> None:
        pass

    def listener(self, check: Check) -> Listener:
        """A function that takes a command's lines as they come, once they are masked."""
        return lambda lines: None

    def waiting_for(self, running: Sequence[Check], done: int, total: int) -> None:
        pass

    def close(self) -> None:
        pass


class _ProgressLine(Display):
    def __init__(self) -> None:
        self._shown = ""
        self._sender = _Sender()

    def waiting_for(self, running: Sequence[Check], done: int, total: int) -> None:
        progress = f"[{done + 1}/{total}] " + one_line(", ".join(check.id for check in running))
        if progress != self._shown:
            self._shown = progress
            # Line wrapping is off meanwhile, so that the next one overwrites it all.
            self._sender.send(f"\r\033[?7l{progress}\033[K\033[?7h")

    def close(self) -> None:
        self._sender.send("\r\033[K")
        self._sender.close()


class _LiveLog(Display):
    """In GitHub Actions, a line that starts with :: or holds ##[ would be a command, so output gets a prefix.

    stop-commands would not do: the runner reads standard output and standard error in no fixed order.
    """

    def __init__(self, side_by_side: bool) -> None:
        self._side_by_side = side_by_side
        self._in_actions = os.environ.get("GITHUB_ACTIONS") == "true"
        self._group_is_open = False
        self._sender = _Sender()

    def check_starts(self, check: Check) -> None:
        # Groups cannot overlap, and only a command has output to fold.
        self._group_is_open = self._in_actions and not self._side_by_side and check.type == "command"
        if self._group_is_open:
            title = title_of(check.id, check.name)
            self._sender.send(self._as_line("::group::" + title.replace("%", "%25")))
        else:
            self._sender.send(self._as_line(SAY_LIVE_START.format(id=one_line(check.id))))

    def check_ends(self, check: Check, outcome: Outcome) -> None:
        self._close_group()
        seconds = f"{outcome.duration_ms / 1000:.2f}"
        self._sender.send(
            self._as_line(SAY_LIVE_END.format(status=outcome.status.upper(), id=one_line(check.id), seconds=seconds))
        )

    def listener(self, check: Check) -> Listener:
        prefix = f"[{one_line(check.id)}] " if self._side_by_side else "| " if self._in_actions else ""
        room, has_said_so = LIVE_BYTES, False

        def show_lines(lines: List[bytes]) -> None:
            nonlocal room, has_said_so
            texts = []
            for line in () if has_said_so else lines:
                if room <= 0:
                    texts.append(self._as_line(SAY_LIVE_ENOUGH.format(id=one_line(check.id))))
                    has_said_so = True
                    break
                texts.append(self._as_line(prefix + shown_line(line)))
                room -= len(texts[-1].encode())
            if texts:
                self._sender.send("".join(texts))

        return show_lines

    def close(self) -> None:
        self._close_group()
        self._sender.close()

    def _close_group(self) -> None:
        if self._group_is_open:
            self._group_is_open = False
            self._sender.send("::endgroup::\n")

    def _as_line(self, text: str) -> str:
        return (text.replace("##[", "## [") if self._in_actions else text) + "\n"


def choose_display(options: Options) -> Display:
    if options.is_live():
        return _LiveLog(side_by_side=options.jobs > 1)
    return _ProgressLine() if HOST.is_terminal(2) and os.environ.get("TERM") != "dumb" else Display()
