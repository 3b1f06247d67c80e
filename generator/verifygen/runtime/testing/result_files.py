"""Which of the files that `results` matches a command wrote. results_before.awk and results.awk are its twins."""

import os
import time
from typing import Dict, List, NamedTuple, Optional

from verifygen.runtime.files.project import Project
from verifygen.runtime.files.walk import Walker
from verifygen.runtime.model import Check

_SECOND_NS = 10**9
_COARSEST_TICK_NS = 2 * _SECOND_NS  # of the dates on FAT; others keep whole seconds
_FINE_TICK_NS = _SECOND_NS // 50  # a system's clock for files moves in steps of up to 16 ms

Dates = Dict[bytes, Optional[int]]


class ResultFiles(NamedTuple):
    written: List[bytes]  # sorted
    old: List[bytes]
    unreadable: List[bytes]


def dates_before(check: Check, project: Project) -> Dates:
    """Returns once writing a file again is sure to change its date."""
    listing = Walker(project.folder, project.ignore).listing(check.results)
    dates = {path: _date_of(project, path) for path in listing.files}
    time.sleep(max(map(_rest_of_tick, filter(None, dates.values())), default=0) / _SECOND_NS)
    return dates


def result_files(check: Check, project: Project, before: Dates) -> ResultFiles:
    listing = Walker(project.folder, project.ignore).listing(check.results)
    old = {path for path in listing.files if path in before and before[path] == _date_of(project, path)}
    return ResultFiles([path for path in listing.files if path not in old], list(old), sorted(listing.unreadable))


def place_in(project: Project, path: bytes) -> bytes:
    return os.path.join(os.fsencode(project.folder), path)


def _date_of(project: Project, path: bytes) -> Optional[int]:
    try:
        return os.stat(place_in(project, path)).st_mtime_ns
    except OSError:
        return None


def _rest_of_tick(date: int) -> int:
    tick = _FINE_TICK_NS if date % _SECOND_NS else _COARSEST_TICK_NS + _FINE_TICK_NS
    age = time.time_ns() - date
    return tick - age if 0 <= age < tick else 0
