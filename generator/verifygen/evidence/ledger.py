"""The SQLite file that holds a project's evidence. Each use of it is one transaction."""

from __future__ import annotations

import contextlib
import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from verifygen.errors import CannotRun
from verifygen.evidence.model import CheckKey, Record, Run
from verifygen.project.files import STATE_FOLDER
from verifygen.project.outputs import Written
from verifygen.project.snapshot import Digests

FORMAT = 2
LEDGER_FILE = "evidence.db"
RECORDS_KEPT = 50  # of each check, in each scope
RUNS_KEPT = 5000  # so that the records of renamed checks and specs go too
LISTINGS_KEPT = 10
LOCK_WAIT_SECONDS = 60

# Names and paths are stored as JSON, which can spell those that are not valid UTF-8.
_RUNS_TABLE = "CREATE TABLE runs (id INTEGER PRIMARY KEY, details TEXT NOT NULL)"
SCHEMA = (
    _RUNS_TABLE,
    """CREATE TABLE records (
        run INTEGER NOT NULL REFERENCES runs, spec TEXT NOT NULL, check_key TEXT NOT NULL, scope TEXT NOT NULL,
        definition TEXT NOT NULL, status TEXT NOT NULL, reason TEXT NOT NULL, result TEXT NOT NULL)""",
    "CREATE INDEX records_by_check ON records (spec, check_key, scope, run)",
    "CREATE INDEX records_by_run ON records (run)",
    "CREATE TABLE listings (contents TEXT PRIMARY KEY, last_run INTEGER NOT NULL, digests BLOB NOT NULL)",
    "CREATE TABLE byproducts (path TEXT PRIMARY KEY, details TEXT NOT NULL)",
    f"PRAGMA user_version = {FORMAT}",
)


class Ledger:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def records(self, spec: str) -> list[Record]:
        """A spec's records, the newest run's first."""
        from verifygen.reports.reading import complete_result  # slow to import, and recording does without it

        rows = self._db.execute(
            "SELECT run, details, check_key, definition, status, reason, result FROM records"
            " JOIN runs ON runs.id = run WHERE spec = ? ORDER BY run DESC, records.rowid",
            [json.dumps(spec)],
        )
        runs: dict[int, Run] = {}
        records = []
        for number, details, key, definition, status, reason, stored in rows:
            if number not in runs:
                runs[number] = Run(**json.loads(details))
            check_id, repeat = json.loads(key)
            result = complete_result(json.loads(stored))
            records.append(Record(runs[number], (check_id, repeat), definition, status, json.loads(reason), result))
        return records

    def rewritten_last_time(self, spec: str, keys: Iterable[CheckKey]) -> set[str]:
        """The files that were rewritten when any of these checks last ran."""
        wanted = {json.dumps(key) for key in keys}
        latest = self._db.execute(
            "SELECT check_key, max(run) FROM records WHERE spec = ? GROUP BY check_key", [json.dumps(spec)]
        )
        paths: set[str] = set()
        for number in {number for key, number in latest if key in wanted}:
            (details,) = self._db.execute("SELECT details FROM runs WHERE id = ?", [number]).fetchone()
            paths.update(json.loads(details)["rewritten"])
        return paths

    def listings(self) -> dict[str, Digests]:
        """For the most recent digests of the project's contents, the digest of each file."""
        rows = self._db.execute("SELECT contents, digests FROM listings")
        return {contents: json.loads(zlib.decompress(digests)) for contents, digests in rows}

    def written(self) -> dict[str, Written]:
        """The outputs that runs have written."""
        rows = self._db.execute("SELECT path, details FROM byproducts")
        return {json.loads(path): Written(*json.loads(details)) for path, details in rows}

    def update_written(self, new: Mapping[str, Written]) -> None:
        old = self.written()
        self._db.executemany("DELETE FROM byproducts WHERE path = ?", [[json.dumps(path)] for path in old.keys() - new])
        self._db.executemany(
            "REPLACE INTO byproducts VALUES (?, ?)",
            [(json.dumps(path), json.dumps(item)) for path, item in new.items() - old.items()],
        )

    def add(self, records: Sequence[Record], listing: Digests) -> None:
        """The records of one run, and the digest of each file that it saw."""
        run = records[0].run
        number = self._db.execute("INSERT INTO runs (details) VALUES (?)", [json.dumps(run._asdict())]).lastrowid
        for record in records:
            series = (json.dumps(run.spec), json.dumps(record.key), run.scope)
            outcome = (record.definition, record.status, json.dumps(record.reason), json.dumps(record.result))
            self._db.execute("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (number, *series, *outcome))
            self._db.execute(
                "DELETE FROM records WHERE rowid IN (SELECT rowid FROM records"
                " WHERE spec = ? AND check_key = ? AND scope = ? ORDER BY run DESC LIMIT -1 OFFSET ?)",
                (*series, RECORDS_KEPT),
            )
        self._db.execute("DELETE FROM records WHERE run <= ? - ?", (number, RUNS_KEPT))
        self._db.execute("DELETE FROM runs WHERE NOT EXISTS (SELECT 1 FROM records WHERE run = runs.id)")
        if not self._db.execute("UPDATE listings SET last_run = ? WHERE contents = ?", (number, run.contents)).rowcount:
            packed = zlib.compress(json.dumps(listing).encode(), level=1)
            self._db.execute("INSERT INTO listings VALUES (?, ?, ?)", (run.contents, number, packed))
            self._db.execute(
                "DELETE FROM listings WHERE rowid IN"
                " (SELECT rowid FROM listings ORDER BY last_run DESC LIMIT -1 OFFSET ?)",
                [LISTINGS_KEPT],
            )


@contextlib.contextmanager
def reading(project: Path) -> Iterator[Ledger]:
    """The project's ledger, or an empty one. Nothing is written: an older format is migrated in memory."""
    path = project / STATE_FOLDER / LEDGER_FILE
    with _explaining_faults("read", path), _connect(":memory:") as in_memory:
        if path.exists():
            with _connect(path) as on_disk:
                on_disk.execute("BEGIN")
                if _format_of(on_disk, path) == FORMAT:
                    yield Ledger(on_disk)
                    return
                on_disk.backup(in_memory)
        _bring_up_to_date(in_memory, path)
        yield Ledger(in_memory)


@contextlib.contextmanager
def writing(project: Path) -> Iterator[Ledger]:
    """The project's ledger, locked against other writers. Either all of the changes are kept, or none."""
    path = project / STATE_FOLDER / LEDGER_FILE
    with _explaining_faults("write", path):
        make_state_folder(project)
        with _connect(path) as connection:
            connection.execute("BEGIN IMMEDIATE")
            _bring_up_to_date(connection, path)
            yield Ledger(connection)
            connection.execute("COMMIT")


def make_state_folder(project: Path) -> Path:
    """With a .gitignore of its own, so that git never lists it."""
    folder = project / STATE_FOLDER
    folder.mkdir(exist_ok=True)
    ignore_file = folder / ".gitignore"
    if not ignore_file.exists() or ignore_file.stat().st_size == 0:
        ignore_file.write_bytes(b"*\n")
    return folder


def _connect(path: Path | str) -> contextlib.closing[sqlite3.Connection]:
    return contextlib.closing(sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS, isolation_level=None))


def _bring_up_to_date(connection: sqlite3.Connection, path: Path) -> None:
    version = _format_of(connection, path)
    if version == 0:
        for statement in SCHEMA:
            connection.execute(statement)
    elif version == 1:
        _migrate_from_format_1(connection)


def _migrate_from_format_1(connection: sqlite3.Connection) -> None:
    """Format 1 keeps five of a run's fields in a third column, or lacks them. Format 2 has them all in `details`."""
    not_recorded: dict[str, object] = {"login": None, "terminal": None, "baseline": "", "own_files": {}, "inputs": {}}
    runs = connection.execute("SELECT * FROM runs").fetchall()
    connection.execute("DROP TABLE runs")
    connection.execute(_RUNS_TABLE)
    for number, details, *third_column in runs:
        fields = {**not_recorded, **json.loads(details), **json.loads(next(filter(None, third_column), "{}"))}
        connection.execute("INSERT INTO runs VALUES (?, ?)", [number, json.dumps(fields)])
    connection.execute("PRAGMA user_version = 2")


def _format_of(connection: sqlite3.Connection, path: Path) -> int:
    """0 for a blank database. A newer ledger and any other database are refused."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise CannotRun(
            f"{path} is from a newer verifygen (ledger format {version}; this one reads {FORMAT}): upgrade verifygen"
        )
    if version < 1 and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise sqlite3.DatabaseError("not an evidence ledger")
    return max(int(version), 0)


@contextlib.contextmanager
def _explaining_faults(action: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotRun(f"cannot {action} {path}: {error.strerror}") from error
    except sqlite3.OperationalError as error:
        raise CannotRun(f"cannot {action} {path}: {error}") from error
    except (sqlite3.DatabaseError, json.JSONDecodeError, zlib.error) as error:
        raise CannotRun(f"{path} is damaged ({error}): move it away to start a new ledger") from error
