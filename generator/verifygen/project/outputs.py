"""The one rule for what a run wrote. Every change to a project's files is an edit, unless the file is an output.

A file system does not say who wrote a file, so an output is known by what it is:

- whatever the spec's `outputs` match;
- once a run has written it: one of the verifier's own reports and logs, or a file that a check's `results` match;
- once a run has written it, and if git does not track it: a log, a report or build output by the usual names, and
  any binary file.

Later writes to an untracked log or report are no edits either. Any other output is one only as the run left it.
"""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from verifygen.project.matching import is_covered, subtrees
from verifygen.project.snapshot import Digests, Snapshot
from verifygen.runtime.host import HOST
from verifygen.runtime.matching.decoding import BINARY_TEST_BYTES, is_binary
from verifygen.runtime.model import Glob

LOG_FILE = r"\.(log(\.\d+)?|tmp|pid|prof|profraw|gc(da|no|ov)|tsbuildinfo|cache)$|(^|/)(\.coverage\.|nohup\.out$)"
REPORT_FILE = (
    r"(?i:(^|[/._-])(reports?|results?|junit|coverage|cover|lcov|logs?|out|output)([._-][^/]*)?"
    r"\.(xml|json|jsonl|html|txt|md|out|info|csv))$|(^|/)TEST-[^/]*\.xml$|\.(sarif|tap|lcov|trx)$"
)
# Folders count only at the top: further down, build/ and reports/ are as often packages.
BUILD_OUTPUT = (
    r"^(_?build|dist|target|out|obj|htmlcov|coverage|logs?|tmp|([^/]*[_-])?(reports?|results))/"
    r"|\.egg-info/"
)
# Package managers write these again with the same bytes.
LOCK_FILE = r"(\.lock|-lock\.(json|yaml)|(^|/)go\.(sum|mod))$"


class Written(NamedTuple):
    """A file that a run wrote."""

    digest: str | None  # as the run left it; None if it removed the file
    is_log: bool  # or a report


class RunWrites(NamedTuple):
    """What was written while a run was going on."""

    outputs: Outputs  # with what the run has added
    edited: list[str]  # changed during the run, and no outputs
    written: list[str]  # those, and the files that got the same bytes again


def is_log_or_report(path: str) -> bool:
    return bool(re.search(LOG_FILE, path) or re.search(REPORT_FILE, path))


def has_output_name(path: str) -> bool:
    return is_log_or_report(path) or bool(re.search(BUILD_OUTPUT, path))


class Outputs:
    """`declared` is the spec's `outputs`, and `written` what earlier runs wrote."""

    def __init__(self, declared: Iterable[str], written: Mapping[str, Written]) -> None:
        self._declared = tuple(declared)
        self._globs = subtrees(self._declared)
        self.written = written

    def is_declared(self, path: str) -> bool:
        return is_covered(path, self._globs)

    def holds(self, path: str, now: Snapshot) -> bool:
        left = self.written.get(path)
        is_as_left = left is not None and left.digest == now.digests.get(path)
        is_loose_log = left is not None and left.is_log and path not in now.tracked
        return is_as_left or is_loose_log or self.is_declared(path)

    def leave_out(self, digests: Digests, now: Snapshot) -> dict[str, str]:
        return {path: digest for path, digest in digests.items() if not self.holds(path, now)}

    def edits(self, then: Digests, now: Snapshot) -> list[str]:
        return sorted(path for path in now.differences(then) if not self.holds(path, now))

    def after_run(
        self,
        before: Snapshot,
        after: Snapshot,
        *,
        own_files: Collection[str],
        results: Sequence[Glob],
        ran_commands: bool,
        written_last_time: Collection[str],
    ) -> RunWrites:
        """Classifies each write between two snapshots as an output of the run or as an edit."""
        touched = after.writes_since(before)
        # As in `chmod +x test.sh && ./test.sh`.
        made_executable = {path for path in touched if ran_commands and after.is_made_executable(path, before)}
        before.adopt(made_executable, after)
        touched -= made_executable
        known = {path: left for path, left in self.written.items() if path in before.digests or path in after.digests}
        known.update((path, Written(after.digests.get(path), is_log=True)) for path in own_files)
        for path in touched.difference(own_files) if ran_commands else ():
            is_result = is_covered(path, results)
            if is_result or (path not in after.tracked and (has_output_name(path) or _is_binary(path, after))):
                known[path] = Written(after.digests.get(path), is_result or is_log_or_report(path))
        outputs = Outputs(self._declared, known)

        changed = set(outputs.edits(before.digests, after))
        rewritten = {
            path for path in touched - changed if not outputs.holds(path, after) and _may_be_undone(path, before, after)
        }
        # A file with its old bytes was edited and restored, or regenerated.
        # If the last run wrote it too, it was regenerated.
        undone = rewritten.difference(written_last_time)
        return RunWrites(outputs, sorted(changed | undone), sorted(changed | rewritten))


def _is_binary(path: str, now: Snapshot) -> bool:
    if path not in now.statuses or not stat.S_ISREG(now.statuses[path].st_mode):
        return False
    try:
        with open(HOST.exact_path(f"{now.project}/{path}"), "rb") as file:
            return is_binary(file.read(BINARY_TEST_BYTES))
    except OSError:
        return False


def _may_be_undone(path: str, before: Snapshot, after: Snapshot) -> bool:
    old, new = before.statuses.get(path), after.statuses.get(path)
    if old is None or new is None or re.search(LOCK_FILE, path):
        return False
    # `touch` sets the access time along with the other two. A write does not.
    return not (os.path.samestat(old, new) and new.st_atime_ns == new.st_mtime_ns == new.st_ctime_ns)
