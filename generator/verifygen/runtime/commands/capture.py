"""Taking in a command's output as it comes. It goes through pipes, since `> /dev/stderr` would empty a file."""

import os
import time
from typing import List, Optional

from verifygen.runtime.commands.excerpt import Transcript, excerpt_of, output_of
from verifygen.runtime.commands.live import Listener
from verifygen.runtime.commands.logs import write_log
from verifygen.runtime.commands.secrets import Secrets, StreamMask
from verifygen.runtime.host import HOST
from verifygen.runtime.model import Outcome

_BYTES_IN_ONE_TURN = 1 << 20  # A loud command must not hold up the others, or the time limits.


class _Stream:
    """One pipe. Its bytes go to `real_file` as they are, and masked to the transcript, listener and `masked_file`."""

    def __init__(self, secrets: Secrets, listener: Listener, real_file: str, masked_file: str) -> None:
        """Give "" for a file that is not needed."""
        self.transcript = Transcript()
        self.size = 0
        self.real_file, self.masked_file = real_file, masked_file
        self.reader: Optional[int] = None
        self._mask = StreamMask(secrets)
        self._listener = listener
        for path in (real_file, masked_file):
            _append_to(path, b"")

    def read(self) -> None:
        enough = self.size + _BYTES_IN_ONE_TURN
        while self.reader is not None and self.size < enough:
            data = HOST.read_pipe(self.reader)
            if data is None:
                return
            if data:
                self.size += len(data)
                _append_to(self.real_file, data)
                self._pass_on(data, is_last=False)
            else:
                self._close_pipe(self.reader)

    def stop_reading(self) -> None:
        self.read()
        if self.reader is not None:
            HOST.drain_pipe(self.reader)
            self._close_pipe(self.reader)

    def _close_pipe(self, reader: int) -> None:
        os.close(reader)
        self.reader = None
        if self.size:
            self._pass_on(b"", is_last=True)

    def _pass_on(self, data: bytes, is_last: bool) -> None:
        masked = self._mask.feed(data, is_last)
        _append_to(self.masked_file, masked)
        self._listener(self.transcript.add(masked, is_last))


def _append_to(path: str, data: bytes) -> None:
    """No file stays open, since macOS allows a process only 256."""
    if path:
        with open(path, "ab") as file:
            file.write(data)


class Capture:
    """Standard output and standard error of one command."""

    def __init__(self, stem: str, secrets: Secrets, listener: Listener, log: Optional[str], keeps_real: bool) -> None:
        self.last_heard = 0.0
        self._log = log
        self._writers: List[int] = []
        self._streams = [
            _Stream(secrets, listener, f"{stem}.{name}" if keeps_real else "", f"{stem}.masked-{name}" if log else "")
            for name in ("out", "err")
        ]

    def open_pipes(self) -> List[int]:
        """Returns the ends to write to."""
        for stream in self._streams:
            stream.reader, writer = HOST.open_pipe()
            self._writers.append(writer)
        return self._writers

    def close_writers(self) -> None:
        while self._writers:
            os.close(self._writers.pop())

    def pipes(self) -> List[int]:
        """The pipes that are still open."""
        return [stream.reader for stream in self._streams if stream.reader is not None]

    def real_files(self) -> List[str]:
        return [stream.real_file for stream in self._streams]

    def size(self) -> int:
        return sum(stream.size for stream in self._streams)

    def read(self) -> None:
        before = self.size()
        for stream in self._streams:
            stream.read()
        if self.size() > before:
            self.last_heard = time.monotonic()

    def stop_reading(self) -> None:
        self.close_writers()
        for stream in self._streams:
            stream.stop_reading()

    def close(self, outcome: Outcome) -> Outcome:
        """Writes the log, removes the files, and adds the output and the excerpt to the outcome."""
        self.stop_reading()
        out, err = self._streams
        if self._log:
            write_log(self._log, out.masked_file, err.masked_file)
        for path in filter(None, (out.real_file, err.real_file, out.masked_file, err.masked_file)):
            os.unlink(path)
        transcripts = out.transcript, err.transcript
        return outcome._replace(output=output_of(*transcripts), excerpt=excerpt_of(*transcripts), log=self._log)
