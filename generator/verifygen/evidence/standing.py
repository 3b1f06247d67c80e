"""Where each check stands: which of its records are still current, and which one decides."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from verifygen.evidence import ledger
from verifygen.evidence.model import ANOTHER_BASELINE, CheckKey, Record, baseline_digest, check_keys, spec_key
from verifygen.evidence.recheck import after_last_command, argument_digests, lapsed_passes, reads_files
from verifygen.evidence.recording import Evidence
from verifygen.plan.digest import check_digest
from verifygen.project.outputs import Outputs
from verifygen.project.snapshot import Digests, Snapshot, digest_of
from verifygen.reports.rows import reason_of, some_of, state_of
from verifygen.runtime.check_types import CHECK_TYPES
from verifygen.runtime.model import Check, Plan
from verifygen.runtime.text import one_line
from verifygen.spec.model import Spec

_WITHOUT_BASELINE = [name for name, check_type in CHECK_TYPES.items() if not check_type.uses_baseline]


class Standing(NamedTuple):
    check: Check
    status: str  # that of the deciding record, else stale or missing
    reason: str  # why it is not a pass
    record: Record | None  # the deciding record, else the latest
    task: str | None = None  # the one in tasks.md that brings the check

    @property
    def is_current(self) -> bool:
        return self.status not in ("stale", "missing")

    @property
    def is_pass(self) -> bool:
        return state_of(self.status, self.record and self.record.result) == "pass"


class Stored(NamedTuple):
    """What the ledger has on a spec."""

    records: list[Record]  # the newest first
    listings: Mapping[str, Digests]
    outputs: Outputs

    def after(self, rerun: Evidence) -> Stored:
        """One fresh run, and nothing older but what it cannot repeat: confirmations, and the checks of tasks."""
        repeated = {record.key for record in rerun.records}
        kept = [
            record
            for record in self.records
            if _is_confirmation(record) or (record.run.scope == "task" and record.key not in repeated)
        ]
        return Stored([*rerun.records, *kept], {**self.listings, rerun.run.contents: rerun.listing}, rerun.outputs)


def read_stored(spec: Spec, project: Path) -> Stored:
    with ledger.reading(project) as stored:
        records = stored.records(spec_key(spec.path, project))
        return Stored(records, stored.listings(), Outputs(spec.outputs, stored.written()))


class Assessment:
    """A spec's records, held against the project as it is now. Needs the main thread."""

    def __init__(self, plan: Plan, project: Path, stored: Stored) -> None:
        self.plan = plan
        self.checks = dict(zip(check_keys(plan.checks), plan.checks, strict=True))
        self.records = stored.records
        self._project = project
        self._stored = stored
        self._now = Snapshot(project)
        self._streams = self._now.own_streams() - self._now.tracked
        self._baseline = baseline_digest(plan, project)
        self._changes = {digest_of(stored.outputs.leave_out(self._now.digests, self._now)): ""}
        self._definitions = {key: check_digest(check) for key, check in self.checks.items()}
        self._arguments = argument_digests(plan.checks, project, self._now.digests)
        self._lapsed: dict[CheckKey, str] = {}
        self._histories: dict[CheckKey, list[Record]] = {}
        for record in self.records:
            self._histories.setdefault(record.key, []).append(record)

    def recheck_files(self, *, just_ran: bool = False, only: Collection[str] = ()) -> Assessment:
        """Take back the pass of each file or pattern check that would not pass now."""
        settled = after_last_command(self.plan) if just_ran else set()
        passes = {
            record.key: (check, record)
            for index, (check, status, _, record, _) in enumerate(self.standings())
            if record and status == "pass" and reads_files(check) and index not in settled
            if not only or check.id in only
        }
        self._lapsed = lapsed_passes(self.plan, self._project, passes)
        return self

    def standings(self) -> list[Standing]:
        return [self.standing(check, key) for key, check in self.checks.items()]

    def standing(self, check: Check, key: CheckKey) -> Standing:
        history = self.history(key)
        current = [record for record in history if _counts_for_the_project(record) and not self.staleness(record)]
        if current and not (current[0].status != "pass" and key in self._lapsed):
            record = current[0]
            if record.status == "pass":  # only `confirm` leaves a note, and a later bare --confirm adds nothing to it
                record = next((earlier for earlier in current if earlier.run.note), record)
            return Standing(check, record.status, reason_of(record.reason, record.result), record)
        if not history:
            return Standing(check, "missing", "not confirmed yet" if check.type == "manual" else "not run yet", None)
        latest = history[0]
        if staleness := self.staleness(latest) or self._lapsed.get(key):
            return Standing(check, "stale", staleness, latest)
        return Standing(check, "missing", f"run only under --{latest.run.scope}", latest)

    def history(self, key: CheckKey) -> list[Record]:
        """A check's records, the newest first."""
        return self._histories.get(key, [])

    def latest(self, key: CheckKey) -> Record | None:
        """An older record comes first if the project is back as it was then."""
        records = self.history(key)
        current = (record for record in records if not self.staleness(record) and key not in self._lapsed)
        return next(current, records[0] if records else None)

    def staleness(self, record: Record) -> str:
        """Why a record says nothing of the project as it is now. Empty if it is current."""
        if record.key not in self._definitions:
            if record.run.scope != "task":  # a task brings commands of its own
                return "the check is no longer in the spec"
        # Under --changed, one spec gives other definitions: `targeted` takes the command's place.
        elif record.definition != self._definitions[record.key] and record.run.spec_digest != self.plan.digest:
            return "the check's definition changed"
        if record.run.edited and record.status == "pass":
            return one_line(f"{some_of(record.run.edited)} changed during the run")
        lapse = self._lapsed.get(record.key, "") if record.status == "pass" else ""
        return (
            self._changes_since(record.run.contents)
            or self._other_baseline(record)
            or self._other_files(record)
            or lapse
        )

    def _other_files(self, record: Record) -> str:
        now = self._arguments.get(record.definition)
        is_same = now is None or now == record.run.inputs.get(record.definition)
        return "" if is_same else "some of its {files} changed"

    def _other_baseline(self, record: Record) -> str:
        used = record.run.baseline
        # Under `for_each`, the baseline can know the findings of such a type.
        has_findings = record.result["findings"] or record.result["known_findings"]
        if used == self._baseline or (record.result["type"] in _WITHOUT_BASELINE and not has_findings):
            return ""
        return "it ran under --baseline, with another file" if used == ANOTHER_BASELINE else "the baseline changed"

    def _changes_since(self, contents: str) -> str:
        if contents not in self._changes:
            if contents in self._stored.listings:
                edits = self._stored.outputs.edits(self._stored.listings[contents], self._now)
                paths = [path for path in edits if path not in self._streams]
                self._changes[contents] = one_line(f"{some_of(paths)} changed") if paths else ""
            else:
                self._changes[contents] = "the project's files changed"
        return self._changes[contents]


def confirmed_ids(standings: Iterable[Standing]) -> tuple[str, ...]:
    manual = [standing for standing in standings if standing.check.type == "manual"]
    unconfirmed = {standing.check.id for standing in manual if not standing.is_pass}
    return tuple(sorted({standing.check.id for standing in manual} - unconfirmed))


def has_failed(record: Record) -> bool:
    """A run of a part of the project may well find no test, so that does not count as a failure here."""
    contradiction = record.result["contradiction"]
    return contradiction == "failure_in_output" or (record.status == "fail" and contradiction is None)


def _is_confirmation(record: Record) -> bool:
    return record.result["type"] == "manual" and record.status == "pass"


def _counts_for_the_project(record: Record) -> bool:
    """A part that passes proves nothing of the whole, but a part that fails does."""
    if record.run.scope == "staged" and record.result["type"] != "command":
        return False  # It read what is staged, and the gate is about the working tree.
    return record.run.scope == "project" or has_failed(record)
