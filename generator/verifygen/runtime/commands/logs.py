"""--log-dir: one file for each command, with its whole output."""

import contextlib
import os
import re
import shutil
from typing import Iterator, List, Optional

from verifygen.runtime.commands.sentences import SAY_CANNOT_LOG, SAY_STDERR
from verifygen.runtime.host import with_slashes
from verifygen.runtime.model import CannotRun, Options, Plan

_LONGEST_LOG_ID = 60


def log_file(plan: Plan, options: Options, index: int) -> Optional[str]:
    """The number in front makes the name unique even where case is ignored, and never a special one such as NUL."""
    if options.log_dir is None:
        return None
    safe_id = re.sub("[^A-Za-z0-9_.-]+", "_", plan.checks[index].id)[:_LONGEST_LOG_ID]
    return f"{with_slashes(options.log_dir).rstrip('/')}/{index + 1}-{safe_id}.log"


def log_files(plan: Plan, options: Options) -> List[str]:
    """Every log that a run may write."""
    paths = (log_file(plan, options, index) for index, check in enumerate(plan.checks) if check.type == "command")
    return [path for path in paths if path]


@contextlib.contextmanager
def _writing_logs(folder: str) -> Iterator[None]:
    try:
        os.makedirs(folder, exist_ok=True)  # A command may have cleaned it away.
        yield
    except OSError:
        raise CannotRun(SAY_CANNOT_LOG.format(folder=folder)) from None


def make_log_folder(folder: str) -> None:
    """Learn before any check runs whether logs can be written."""
    with _writing_logs(folder):
        if not os.access(folder, os.W_OK | os.X_OK):
            raise PermissionError


def write_log(path: str, out_file: str, err_file: str) -> None:
    with _writing_logs(os.path.dirname(path) or "/"), open(path, "wb") as log:
        with open(out_file, "rb") as out:
            shutil.copyfileobj(out, log)
            out.seek(max(out.tell() - 1, 0))
            last_byte = out.read(1)
        if last_byte and os.path.getsize(err_file):
            log.write((b"" if last_byte == b"\n" else b"\n") + SAY_STDERR.encode() + b"\n")
        with open(err_file, "rb") as err:
            shutil.copyfileobj(err, log)
