"""Several reports of one spec as one. The order in which they are given does not change the verdict."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterator, Mapping

from verifygen.errors import CannotRun
from verifygen.reports.reading import parse_shards
from verifygen.reports.rows import Row, rows_of, some_of
from verifygen.runtime.model import Report
from verifygen.runtime.reports.verdict import build_report
from verifygen.runtime.sentences import SAY_BY_SKIP_TAGS, SAY_NOT_BY_ONLY, SAY_NOT_BY_TAGS, SAY_OTHER_SHARD

NOT_SELECTED = (SAY_NOT_BY_TAGS, SAY_NOT_BY_ONLY, SAY_BY_SKIP_TAGS)
STATUSES = ("skip", "pass", "blocked", "fail")  # in a merge, the later one wins
CONTRADICTIONS = (None, "nothing_ran", "failure_in_output")
MOST_MISSING_SHARDS_NAMED = 10


def merge(reports: Mapping[str, Report], gate: bool = False) -> Report:
    """The report that one run of all their checks would give. `reports` is keyed by file name, for errors."""
    _refuse_mismatches(reports)
    given = list(reports.values())
    scope = given[0]["scope"]
    rows = [
        max(same_check, key=lambda row: _precedence(row, scope))
        for same_check in zip(*map(rows_of, given), strict=True)
    ]
    shards = [parse_shards(report["shard"]) for report in given if report["shard"]]
    present, total = {part for parts, _ in shards for part in parts}, shards[0][1] if shards else 0
    commits = {report["commit"] for report in given}
    merged = build_report(
        given[0]["spec_name"],
        max(report["spec_digest"] for report in given),
        [row.entry for row in rows],
        [row.result for row in rows if row.result],
        scope=scope,
        shard=f"{','.join(map(str, sorted(present)))}/{total}" if len(present) < total else None,
        gate=gate or any(report["gate"] for report in given),
        signal_number=max(report["exit_code"] - 128 if report["interrupted"] else 0 for report in given),
        warnings=list(dict.fromkeys(warning for report in given for warning in report["warnings"])),
        stale=any(report["stale"] for report in given),
        commit=commits.pop() if len(commits) == 1 else None,
    )
    if gaps := list(_missing_shards(present, total)) or list(_lost_checks(rows)):
        _withhold_pass(merged, gaps)
    return merged


def _refuse_mismatches(reports: Mapping[str, Report]) -> None:
    def identity(report: Report) -> dict[str, str]:
        """The values that reports must agree on, by the error for a mismatch. An empty one matches any."""
        return {
            "are of different specs": report["spec_name"],
            "are of different specs, or versions of one": report["spec_digest"],
            "have different scopes": report["scope"],
            "list different checks": repr([entry["id"] for entry in report["checks"]]),
            "are split into different numbers of shards": (report["shard"] or "").partition("/")[2],
        }

    first_seen: dict[str, tuple[str, str]] = {}
    for source, report in reports.items():
        for complaint, value in identity(report).items():
            if not value:
                continue
            other, expected = first_seen.setdefault(complaint, (source, value))
            if value != expected:
                values = f" ({expected} and {value})" if len(expected + value) < 80 else ""
                raise CannotRun(f"cannot merge {other} and {source}: they {complaint}{values}")


def _precedence(row: Row, scope: str) -> tuple[int, int, bool, bool, bool, bool]:
    """The row with the highest key is kept: the worst outcome, or among skips the one with the best reason."""
    entry = row.entry
    return (
        STATUSES.index(entry["status"]),
        CONTRADICTIONS.index(row.result["contradiction"] if row.result else None),
        bool(row.result and row.result["gaps"]),
        # Under --changed, only the shard that takes a check knows it is out of scope. Tasks' scopes add up.
        entry["in_scope"] == (scope == "task"),
        entry["error"] not in NOT_SELECTED,
        entry["error"] != SAY_OTHER_SHARD,
    )


def _missing_shards(present: Collection[int], total: int) -> Iterator[str]:
    missing = (part for part in range(1, total + 1) if part not in present)
    for part in itertools.islice(missing, MOST_MISSING_SHARDS_NAMED):
        yield f"shard {part}/{total} is missing"
    if next(missing, None):
        yield f"{total - len(present) - MOST_MISSING_SHARDS_NAMED} more shards are missing"


def _lost_checks(rows: list[Row]) -> Iterator[str]:
    if lost := [row.entry["id"] for row in rows if row.state == "skip" and row.reason == SAY_OTHER_SHARD]:
        yield f"no shard took {some_of(lost)}: run every shard with the same flags"


def _withhold_pass(report: Report, gaps: list[str]) -> None:
    """A merge with a missing part never passes, since that part may have held a required check."""
    if report["completion"] == "DONE":
        report["completion"], report["reasons"] = "PARTIAL", []
    report["reasons"] = [*gaps, *report["reasons"]]
    report["all_required_passed"] = False
    report["exit_code"] = report["exit_code"] or 1
