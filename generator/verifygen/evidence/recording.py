"""Turning a run into evidence: one look at the project before it, one after, and one write."""

from __future__ import annotations

import getpass
import os
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from verifygen.errors import CannotRun
from verifygen.evidence import ledger
from verifygen.evidence.byproducts import Byproducts, sort_changes
from verifygen.evidence.model import CheckKey, Record, Run, check_keys, spec_key
from verifygen.plan.digest import check_digest
from verifygen.project.snapshot import Digests, Snapshot, digest_of
from verifygen.reports.rows import some_of
from verifygen.runtime.model import Check, Entry, Plan, Report, Result
from verifygen.runtime.reports.verdict import with_results
from verifygen.runtime.text import one_line


class CheckRun(NamedTuple):
    key: CheckKey
    check: Check
    entry: Entry
    result: Result


class Evidence(NamedTuple):
    """What a run adds to the ledger."""

    run: Run
    records: list[Record]
    listing: Digests
    byproducts: Byproducts


class Recording:
    """Make one just before a run, and call `finish` once its reports are written."""

    def __init__(self, plan: Plan, spec_path: Path, project: Path, report_files: Sequence[str]) -> None:
        self._plan = plan
        self._project = project.resolve()
        self._spec = spec_key(spec_path, project)
        written = (Path(name).resolve() for name in report_files)
        self._reports = {
            path.relative_to(self._project).as_posix() for path in written if path.is_relative_to(self._project)
        }
        self._before = Snapshot(self._project)

    def finish(self, report: Report) -> None:
        """Record the run. Its verdict stands even if that fails, so trouble is only a warning."""
        try:
            edited = self.save(report).run.edited
        except CannotRun as error:
            warn_unrecorded(error)
            return
        if edited:
            _warn(f"this evidence is stale: {some_of(edited)} changed during the run")

    def save(self, report: Report, *, who: str | None = None, note: str = "") -> Evidence:
        """Record the checks that were not skipped, or raise CannotRun."""
        after = Snapshot(self._project, self._before)
        with ledger.writing(self._project) as book:
            evidence = self._weigh(report, after, book, who, note)
            book.update_byproducts(evidence.byproducts)
            if evidence.records:
                book.add(evidence.run, evidence.records, evidence.listing)
        after.save_cache()
        return evidence

    def unsaved(self, report: Report) -> Evidence:
        """What `save` would record."""
        after = Snapshot(self._project, self._before)
        with ledger.reading(self._project) as book:
            return self._weigh(report, after, book, None, "")

    def _weigh(self, report: Report, after: Snapshot, book: ledger.Ledger, who: str | None, note: str) -> Evidence:
        outcomes = _outcomes(self._plan, report)
        aftermath = sort_changes(
            self._before,
            after,
            book.byproducts(),
            reports=self._reports | after.own_streams(),
            ran_commands=report["interrupted"] or any(outcome.check.command for outcome in outcomes),
            rewritten_last_time=book.rewritten_last_time(self._spec, (outcome.key for outcome in outcomes)),
        )
        run = Run(
            spec=self._spec,
            spec_digest=self._plan.digest,
            scope=report["scope"],
            time=time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
            who=(who or "").strip() or _user_name(),
            note=note,
            contents=digest_of(aftermath.listing),
            edited=aftermath.edited,
            rewritten=aftermath.rewritten,
        )
        records = [
            Record(run, key, check_digest(check), entry["status"], entry["error"], result)
            for key, check, entry, result in outcomes
        ]
        return Evidence(run, records, aftermath.listing, aftermath.byproducts)


def _outcomes(plan: Plan, report: Report) -> list[CheckRun]:
    rows = zip(check_keys(plan.checks), plan.checks, with_results(report["checks"], report["results"]), strict=True)
    return [CheckRun(key, check, entry, result) for key, check, (entry, result) in rows if result]


def warn_unrecorded(error: CannotRun) -> None:
    _warn(f"no evidence was recorded: {error}")


def _warn(message: str) -> None:
    print(f"verifygen: warning: {one_line(message)}", file=sys.stderr)


def _user_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user often has no name
        return f"user {os.getuid()}"
