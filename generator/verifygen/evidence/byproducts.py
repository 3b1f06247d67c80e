"""Telling what a run leaves behind (logs, reports, build output) from edits made while it ran.

A file system does not say who wrote a file, so this goes by what the file is and by what earlier runs did.
"""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Collection, Mapping
from typing import NamedTuple

from verifygen.project.snapshot import EXECUTABLE, SECOND, Digests, Snapshot, stream_statuses

SCRATCH_FILE = (
    r"\.(log(\.\d+)?|tmp|pid|py[co]|prof|profraw|gc(da|no|ov)|tsbuildinfo|cache)$|(^|/)(\.coverage\.|nohup\.out$)"
)
REPORT_FILE = (
    r"(?i)(^|[/._-])(reports?|results?|junit|coverage|cover|lcov|logs?|out|output|cache)([._-][^/]*)?"
    r"\.(xml|json|jsonl|html|txt|md|out|info|csv)$|(^|/)TEST-[^/]*\.xml$|\.(sarif|tap|lcov|trx|o|class)$"
)
BUILD_FOLDER = r"(^|/)(_?build|dist|target|out|obj|htmlcov|coverage|[^/]*\.egg-info)/"
OUTPUT_FOLDER = r"(^|/)\.?(logs?|tmp|([^/]*[_-])?(cache|reports?|results))/"
SOURCE_FILE = (
    r"\.(pyi?|[cm]?[jt]sx?|vue|svelte|go|rs|java|kts?|scala|groovy|gradle|rb|php|[ch](pp|xx)?|cc|cs|fs|swift|mm?|dart"
    r"|exs?|erl|hs|ml|clj|lua|p[lm]|[rR]|jl|zig|(ba|z)?sh|bats|ps1|sql|proto|tf|s?css|mk|cmake|toml|ya?ml|ini|cfg)$"
    r"|(^|/)(Makefile|Dockerfile|Gemfile|CMakeLists\.txt|package\.json|tsconfig\.json|pom\.xml|\.gitignore|\.env)$"
)
LOCK_FILE = r"(\.lock|-lock\.(json|yaml)|(^|/)go\.(sum|mod))$"


class Byproduct(NamedTuple):
    """A file that a run wrote."""

    digest: str | None  # as the run left it; None if it removed the file
    scratch: bool  # a log or one of our reports: whatever is written to it later does not count either


Byproducts = Mapping[str, Byproduct]


class Aftermath(NamedTuple):
    listing: Digests  # the contents that the run's evidence is about
    byproducts: dict[str, Byproduct]  # all that are known after the run
    edited: list[str]  # changed during the run, and not by it as far as can be told
    rewritten: list[str]  # written to, with no proof that the bytes were different at any time


def is_byproduct(path: str, now: Snapshot, known: Byproducts) -> bool:
    """Whether a file stays out of the contents. Build output counts again once somebody else changes it."""
    byproduct = known.get(path)
    if byproduct is None:
        return False
    return byproduct.digest == now.digests.get(path) or (byproduct.scratch and path not in now.tracked)


def counted(now: Snapshot, known: Byproducts) -> dict[str, str]:
    return {path: digest for path, digest in now.digests.items() if not is_byproduct(path, now, known)}


def changes_since(then: Digests, now: Snapshot, known: Byproducts) -> list[str]:
    differing = {path for path, _ in then.items() ^ now.digests.items()}
    return sorted(path for path in differing if not is_byproduct(path, now, known))


def sort_changes(
    before: Snapshot,
    after: Snapshot,
    known: Byproducts,
    *,
    reports: Collection[str],
    ran_commands: bool,
    rewritten_last_time: Collection[str],
) -> Aftermath:
    """Put down each change between two looks either to the run or to an edit."""
    byproducts = {path: item for path, item in known.items() if path in before.digests or path in after.digests}
    ours = {*reports, *_captures(before)}
    byproducts.update((path, Byproduct(after.digests.get(path), scratch=True)) for path in ours)
    listing, edited, rewritten = dict(before.digests), [], []
    for path in sorted(_written_between(before, after) - ours):
        old, new = before.digests.get(path), after.digests.get(path)
        if is_byproduct(path, after, known) or (
            ran_commands and _is_output(path, before, after, known, path in rewritten_last_time)
        ):
            scratch = known[path].scratch if path in known else bool(re.search(SCRATCH_FILE, path))
            byproducts[path] = Byproduct(new, scratch)
        elif ran_commands and old and new == old + EXECUTABLE:  # as in `chmod +x test.sh && ./test.sh`
            listing[path] = new
            rewritten.append(path)
        elif old != new:
            edited.append(path)
            if old is None or _is_named_as_output(path):
                rewritten.append(path)
        elif not (_was_only_touched(before.statuses[path], after.statuses[path]) or re.search(LOCK_FILE, path)):
            # An edit that was undone looks just like a generator that wrote the same bytes. The generator repeats.
            rewritten.append(path)
            if path not in rewritten_last_time:
                edited.append(path)
    listing = {path: digest for path, digest in listing.items() if not is_byproduct(path, after, byproducts)}
    return Aftermath(listing, byproducts, edited, rewritten)


def _written_between(before: Snapshot, after: Snapshot) -> set[str]:
    written = {path for path, _ in before.digests.items() ^ after.digests.items()}
    for path, old in before.statuses.items():
        new = after.statuses.get(path)
        if new and new.st_ctime_ns != old.st_ctime_ns:
            written.add(path)
    return written


def _captures(before: Snapshot) -> set[str]:
    """Logs that were emptied just as the run began, which `| tee run.log` does. It writes after we end."""
    if not any(stat.S_ISFIFO(stream.st_mode) for stream in stream_statuses()):
        return set()
    recently = before.started - 5 * SECOND
    emptied = {path for path, status in before.statuses.items() if not status.st_size and status.st_mtime_ns > recently}
    return {path for path in emptied - before.tracked if _is_named_as_output(path)}


def _is_named_as_output(path: str) -> bool:
    return bool(re.search(SCRATCH_FILE, path) or re.search(REPORT_FILE, path))


def _is_output(path: str, before: Snapshot, after: Snapshot, known: Byproducts, written_last_time: bool) -> bool:
    """Whether to put a change down to the run's commands."""
    tracked = path in after.tracked
    if path in known and (not tracked or is_byproduct(path, before, known)):
        return True
    if _is_named_as_output(path):
        return not tracked or written_last_time  # a tracked expected_output.txt is more likely a fixture
    if tracked:
        return False
    if re.search(BUILD_FOLDER, path):
        return True
    if re.search(SOURCE_FILE, path):
        return False
    return path not in before.digests or bool(re.search(OUTPUT_FOLDER, path))


def _was_only_touched(old: os.stat_result, new: os.stat_result) -> bool:
    """`touch` sets the access time along with the other two. A write does not."""
    return os.path.samestat(old, new) and new.st_atime_ns == new.st_mtime_ns == new.st_ctime_ns
