"""Times the gate's copy of the work: 20,000 files, beside a node_modules of several sizes."""

from __future__ import annotations

import os
import statistics
import subprocess
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.workloads import made_up_tree, under_git
from verifygen.gate.base.commit import BaseCommit
from verifygen.gate.copy.work_copy import work_copy

FILES = 20_000


def gate_copy(scratch: Path, rounds: int) -> Iterator[Iterable[str]]:
    root = made_up_tree(scratch / "copied", FILES, 50)
    (root / ".gitignore").write_text("node_modules\n")
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "gc.auto=0"]
    subprocess.run(["git", *identity, "commit", "-qm", "base"], cwd=under_git(root), check=True)
    yield "Files in node_modules", "Making the copy", "Its processor time", "Removing it"
    for dependencies in (0, 100_000):
        made_up_tree(root, dependencies, 0, folder="node_modules")
        columns = zip(*(_seconds(root) for _ in range(rounds)), strict=True)
        yield f"{dependencies:,}", *(f"{statistics.median(times):.2f} s" for times in columns)


def _seconds(root: Path) -> tuple[float, float, float]:
    start, used_before = time.perf_counter(), sum(os.times()[:4])
    with work_copy(BaseCommit(root, "HEAD")) as copy:
        copy.make({"src/0/0.py": None})
        made, used = time.perf_counter(), sum(os.times()[:4])
    return made - start, used - used_before, time.perf_counter() - made
