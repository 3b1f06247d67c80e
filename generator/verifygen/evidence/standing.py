"""Where each check stands: which of its records are still current, and which one decides."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from verifygen.evidence import ledger
from verifygen.evidence.byproducts import Byproducts, changes_since, counted
from verifygen.evidence.model import CheckKey, Record, check_keys, spec_key
from verifygen.evidence.recording import Evidence
from verifygen.plan.digest import check_digest
from verifygen.project.snapshot import Digests, Snapshot, digest_of
from verifygen.reports.rows import reason_of, some_of, state_of
from verifygen.runtime.model import Check, Plan
from verifygen.runtime.text import one_line


class Standing(NamedTuple):
    check: Check
    status: str  # that of the deciding record, else stale or missing
    reason: str  # why it is not a pass
    record: Record | None  # the deciding record, else the latest

    @property
    def is_current(self) -> bool:
        return self.status not in ("stale", "missing")

    @property
    def is_proof(self) -> bool:
        return state_of(self.status, self.record and self.record.result) == "pass"


class Assessment:
    """A spec's records, held against the project as it is now."""

    def __init__(
        self, plan: Plan, project: Path, records: Iterable[Record], listings: Mapping[str, Digests], known: Byproducts
    ) -> None:
        self.plan = plan
        self.checks = dict(zip(check_keys(plan.checks), plan.checks, strict=True))
        self.records = list(records)
        self._project = project
        self._listings = listings
        self._byproducts = known
        self._now = Snapshot(project)
        self._streams = self._now.own_streams() - self._now.tracked
        self._contents = digest_of(counted(self._now, known))
        self._changes: dict[str, str] = {self._contents: ""}
        self._definitions = {key: check_digest(check) for key, check in self.checks.items()}
        self._histories: dict[CheckKey, list[Record]] = {}
        for record in self.records:
            self._histories.setdefault(record.key, []).append(record)

    @classmethod
    def from_ledger(cls, plan: Plan, spec_path: Path, project: Path) -> Assessment:
        with ledger.reading(project) as book:
            stored = book.records(spec_key(spec_path, project)), book.listings(), book.byproducts()
        return cls(plan, project, *stored)

    def after(self, rerun: Evidence) -> Assessment:
        """The assessment from one fresh run, and from nothing older but confirmations."""
        confirmations = [
            record for record in self.records if record.result["type"] == "manual" and record.status == "pass"
        ]
        listings = {**self._listings, rerun.run.contents: rerun.listing}
        return Assessment(self.plan, self._project, [*rerun.records, *confirmations], listings, rerun.byproducts)

    def standings(self) -> list[Standing]:
        return [self._standing(check, self.history(key)) for key, check in self.checks.items()]

    def history(self, key: CheckKey) -> list[Record]:
        """A check's records, the newest first."""
        return self._histories.get(key, [])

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
        return self._changes_since(record.run.contents)

    def _standing(self, check: Check, history: list[Record]) -> Standing:
        current = [record for record in history if _speaks_for_the_project(record) and not self.staleness(record)]
        if current:
            record = current[0]
            if record.status == "pass":  # only `confirm` leaves a note, and a later bare --confirm adds nothing to it
                record = next((earlier for earlier in current if earlier.run.note), record)
            return Standing(check, record.status, reason_of(record.reason, record.result), record)
        if not history:
            return Standing(check, "missing", "not confirmed yet" if check.type == "manual" else "not run yet", None)
        latest = history[0]
        if staleness := self.staleness(latest):
            return Standing(check, "stale", staleness, latest)
        return Standing(check, "missing", f"run only under --{latest.run.scope}", latest)

    def _changes_since(self, contents: str) -> str:
        if contents not in self._changes:
            if contents in self._listings:
                paths = changes_since(self._listings[contents], self._now, self._byproducts)
                paths = [path for path in paths if path not in self._streams]
                self._changes[contents] = one_line(f"{some_of(paths)} changed") if paths else ""
            else:
                self._changes[contents] = "the project's files changed"
        return self._changes[contents]


def confirmed_ids(standings: Iterable[Standing]) -> tuple[str, ...]:
    manual = [standing for standing in standings if standing.check.type == "manual"]
    unconfirmed = {standing.check.id for standing in manual if not standing.is_proof}
    return tuple(sorted({standing.check.id for standing in manual} - unconfirmed))


def _speaks_for_the_project(record: Record) -> bool:
    """A part that passes proves nothing of the whole, but a part that fails does."""
    contradiction = record.result["contradiction"]
    failed = contradiction == "failure_in_output" or (record.status == "fail" and contradiction is None)
    return record.run.scope == "project" or failed
