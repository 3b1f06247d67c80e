"""Turning a run into evidence: a snapshot of the project before it, one after it, and one write to the ledger."""

from __future__ import annotations

import os
import stat
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from verifygen.errors import CannotRun
from verifygen.evidence import ledger
from verifygen.evidence.model import (
    ANOTHER_BASELINE,
    CheckKey,
    Record,
    Run,
    baseline_digest,
    check_keys,
    spec_key,
)
from verifygen.evidence.recheck import argument_digests, input_digests, stamp_of
from verifygen.plan.digest import check_digest
from verifygen.project.outputs import Outputs, is_log_or_report
from verifygen.project.snapshot import SECOND, Digests, Snapshot, digest_of, stream_statuses
from verifygen.reports.rows import some_of
from verifygen.runtime.commands.secrets import secrets_of
from verifygen.runtime.host import HOST
from verifygen.runtime.model import Check, Entry, Glob, Options, Plan, Report, Result
from verifygen.runtime.reports.actions import as_plain_log, in_actions
from verifygen.runtime.reports.results import with_results
from verifygen.runtime.text import one_line
from verifygen.spec.model import Spec

OUTPUTS_HINT = "if a check writes it, list it under `outputs` or have git ignore it"


class _Ran(NamedTuple):
    key: CheckKey
    check: Check
    entry: Entry
    result: Result


class Evidence(NamedTuple):
    """What a run adds to the ledger."""

    run: Run
    records: list[Record]
    listing: Digests
    outputs: Outputs


class Recording:
    """Make one just before a run, and call `finish` once its reports are written."""

    def __init__(self, plan: Plan, spec: Spec, options: Options, further_results: Sequence[Glob] = ()) -> None:
        self._plan = plan
        self._spec = spec
        self._options = options
        self._project = Path(options.project).resolve()
        self._results = [*further_results, *(glob for check in plan.checks for glob in check.results)]
        self._baseline = baseline_digest(plan, self._project)
        self._inputs = input_digests(plan, self._project)
        self._expected_rewrites: set[str] = set()
        self.before = Snapshot(self._project)

    def expect_rewrites(self, paths: Iterable[str]) -> None:
        """If the run rewrites these files with the same bytes, that is no edit, even in the first run."""
        self._expected_rewrites.update(paths)

    def finish(self, report: Report) -> None:
        """Record the run. Its verdict stands even if that fails, so trouble is only a warning."""
        if report["interrupted"] and self._options.update_baseline:
            return  # Its checks were excused from the old baseline, and no new one was written.
        try:
            warning = stale_warning(self.save(report).run)
        except CannotRun as error:
            warning = unrecorded_warning(error)
        if warning:
            warn(secrets_of(self._plan).masked(warning))

    def save(self, report: Report, *, who: str | None = None, note: str = "") -> Evidence:
        """Record the checks that were not skipped, or raise CannotRun."""
        after = Snapshot(self._project, self.before)
        with ledger.writing(self._project) as stored:
            evidence = self._evidence_of(report, after, stored, who, note)
            stored.update_written(evidence.outputs.written)
            if evidence.records:
                stored.add(evidence.records, evidence.listing)
        after.save_cache()
        return evidence

    def unsaved(self, report: Report) -> Evidence:
        """What `save` would record."""
        after = Snapshot(self._project, self.before)
        with ledger.reading(self._project) as stored:
            return self._evidence_of(report, after, stored, None, "")

    def _evidence_of(
        self, report: Report, after: Snapshot, stored: ledger.Ledger, who: str | None, note: str
    ) -> Evidence:
        outcomes = _outcomes(self._plan, report)
        spec = spec_key(self._spec.path, self._project)
        logs = (result["log"] for result in report["results"] if result["log"])
        own_files = self._inside([*self._options.report_files(), *logs])
        if self._options.update_baseline:  # The evidence is about the baseline that the run wrote.
            self.before.adopt(self._inside([self._options.baseline or self._project / self._plan.baseline]), after)
        rewritten = stored.rewritten_last_time(spec, (outcome.key for outcome in outcomes))
        outputs, edited, written = Outputs(self._spec.outputs, stored.written()).after_run(
            self.before,
            after,
            own_files=own_files | after.own_streams() | _piped_logs(self.before),
            results=self._results,
            ran_commands=report["interrupted"] or any(outcome.check.command for outcome in outcomes),
            written_last_time=rewritten | self._expected_rewrites,
        )
        listing = outputs.leave_out(self.before.digests, after)
        login = _login_name()
        run = Run(
            spec=spec,
            spec_digest=self._plan.digest,
            scope="staged" if self._options.staged else report["scope"],
            time=time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
            who=(who or "").strip() or _user_name(login),
            note=secrets_of(self._plan).masked(note),
            contents=digest_of(listing),
            edited=edited,
            rewritten=written,
            login=login,
            terminal=_is_typed_at_a_terminal(),
            baseline=self._baseline_used(),
            own_files={path: stamp_of(self._project / path) for path in own_files},
            inputs=self._inputs | argument_digests(self._plan.checks, self._project, after.digests),
        )
        records = [
            Record(run, key, check_digest(check), entry["status"], entry["error"], result)
            for key, check, entry, result in outcomes
        ]
        return Evidence(run, records, listing, outputs)

    def _inside(self, places: Iterable[str | Path]) -> set[str]:
        """Those that are in the project, by their paths from its folder."""
        paths = (Path(os.path.realpath(place)) for place in places)
        return {path.relative_to(self._project).as_posix() for path in paths if path.is_relative_to(self._project)}

    def _baseline_used(self) -> str:
        given = self._options.baseline
        if given and os.path.realpath(given) != os.path.realpath(self._project / self._plan.baseline):
            return ANOTHER_BASELINE
        return baseline_digest(self._plan, self._project) if self._options.update_baseline else self._baseline


def _outcomes(plan: Plan, report: Report) -> list[_Ran]:
    rows = zip(check_keys(plan.checks), plan.checks, with_results(report["checks"], report["results"]), strict=True)
    return [_Ran(key, check, entry, result) for key, check, (entry, result) in rows if result]


def _piped_logs(before: Snapshot) -> set[str]:
    """Logs that were emptied just as the run began, which `| tee run.log` does. It writes after we end."""
    if not any(stat.S_ISFIFO(stream.st_mode) for stream in stream_statuses()):
        return set()
    recently = before.started - 5 * SECOND
    emptied = {path for path, status in before.statuses.items() if not status.st_size and status.st_mtime_ns > recently}
    return {path for path in emptied - before.tracked if is_log_or_report(path)}


def stale_warning(run: Run) -> str:
    return f"this evidence is stale: {some_of(run.edited)} changed during the run; {OUTPUTS_HINT}" if run.edited else ""


def unrecorded_warning(error: CannotRun) -> str:
    return f"no evidence was recorded: {error}"


def warn(message: str) -> None:
    line = f"verifygen: warning: {one_line(message)}\n"
    sys.stderr.write(as_plain_log(line) if in_actions() else line)


def _is_typed_at_a_terminal() -> bool:
    return os.isatty(0) and (HOST.is_terminal(1) or HOST.is_terminal(2))


def _user_name(login: str) -> str:
    return next(filter(None, map(os.environ.get, ("LOGNAME", "USER", "LNAME", "USERNAME"))), login)


def _login_name() -> str:
    """From the user database where there is one, since anyone can set $USER."""
    try:
        import pwd

        return pwd.getpwuid(os.getuid()).pw_name
    except ImportError:
        return os.environ.get("USERNAME") or "unknown"
    except KeyError:  # a container's user often has no name
        return f"user {os.getuid()}"
