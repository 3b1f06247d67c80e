"""What standard error shows while checks run: live output, or else one line of progress on a terminal."""

import contextlib
import os
from typing import Callable, List, Sequence

from verifygen.runtime.commands.excerpt import shown_line
from verifygen.runtime.commands.secrets import Secrets
from verifygen.runtime.commands.sentences import SAY_LIVE_END, SAY_LIVE_ENOUGH, SAY_LIVE_START
from verifygen.runtime.host import HOST
from verifygen.runtime.model import Check, Options, Outcome
from verifygen.runtime.reports.details import title_of
from verifygen.runtime.text import one_line, write_to

LIVE_BYTES = 1_000_000  # for each check

Listener = Callable[[List[bytes]], None]


def _show(text: str) -> None:
    with contextlib.suppress(OSError):  # A reader that has left, or a terminal that has hung up, changes no verdict.
        write_to(2, text)


class Display:
    """Shows nothing."""

    def check_starts(self, check: Check) -> None:
        pass

    def check_ends(self, check: Check, outcome: Outcome) -> None:
        pass

    def listener(self, check: Check) -> Listener:
        """What to give a command's masked lines to."""
        return lambda lines: None

    def waiting_for(self, running: Sequence[Check], done: int, total: int) -> None:
        pass

    def close(self) -> None:
        pass


class _ProgressLine(Display):
    def __init__(self, secrets: Secrets) -> None:
        self._secrets = secrets
        self._shown = ""

    def waiting_for(self, running: Sequence[Check], done: int, total: int) -> None:
        progress = f"[{done}/{total}] " + one_line(self._secrets.masked(", ".join(check.id for check in running)))
        if progress != self._shown:
            self._shown = progress
            # Line wrapping is off meanwhile, so that the next one overwrites it all.
            _show(f"\r\033[?7l{progress}\033[K\033[?7h")

    def close(self) -> None:
        _show("\r\033[K")


class _LiveLog(Display):
    """In GitHub Actions, a line that starts with :: or holds ##[ would be a command, so none of a check's does.

    stop-commands would not do: the runner reads standard output and standard error in no fixed order.
    """

    def __init__(self, secrets: Secrets, side_by_side: bool) -> None:
        self._secrets = secrets
        self._side_by_side = side_by_side
        self._in_actions = os.environ.get("GITHUB_ACTIONS") == "true"
        self._group_is_open = False

    def check_starts(self, check: Check) -> None:
        # Groups cannot overlap, and only a command has output to fold.
        self._group_is_open = self._in_actions and not self._side_by_side and check.type == "command"
        if self._group_is_open:
            title = self._secrets.masked(title_of(check.id, check.name))
            _show(self._as_line("::group::" + title.replace("%", "%25")))
        else:
            _show(self._as_line(SAY_LIVE_START.format(id=self._id_of(check))))

    def check_ends(self, check: Check, outcome: Outcome) -> None:
        self.close()
        seconds = f"{outcome.duration_ms / 1000:.2f}"
        _show(self._as_line(SAY_LIVE_END.format(status=outcome.status.upper(), id=self._id_of(check), seconds=seconds)))

    def listener(self, check: Check) -> Listener:
        prefix = f"[{self._id_of(check)}] " if self._side_by_side else "| " if self._in_actions else ""
        room, has_said_so = LIVE_BYTES, False

        def show_lines(lines: List[bytes]) -> None:
            nonlocal room, has_said_so
            texts = []
            for line in () if has_said_so else lines:
                if room <= 0:
                    texts.append(self._as_line(SAY_LIVE_ENOUGH.format(id=self._id_of(check))))
                    has_said_so = True
                    break
                texts.append(self._as_line(prefix + shown_line(line)))
                room -= len(texts[-1].encode())
            if texts:
                _show("".join(texts))

        return show_lines

    def close(self) -> None:
        if self._group_is_open:
            self._group_is_open = False
            _show("::endgroup::\n")

    def _id_of(self, check: Check) -> str:
        return one_line(self._secrets.masked(check.id))

    def _as_line(self, text: str) -> str:
        return (text.replace("##[", "## [") if self._in_actions else text) + "\n"


def choose_display(options: Options, secrets: Secrets) -> Display:
    if options.is_live():
        return _LiveLog(secrets, side_by_side=options.jobs > 1)
    return _ProgressLine(secrets) if HOST.is_terminal(2) and os.environ.get("TERM") != "dumb" else Display()
