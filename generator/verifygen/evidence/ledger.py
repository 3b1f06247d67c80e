"""The SQLite file that holds a project's evidence. Each use of it is one transaction."""

from __future__ import annotations

import contextlib
import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from verifygen.errors import CannotRun
from verifygen.evidence.byproducts import Byproduct, Byproducts
from verifygen.evidence.model import CheckKey, Record, Run
from verifygen.project.files import STATE_FOLDER
from verifygen.project.snapshot import Digests

FORMAT = 1
LEDGER_FILE = "evidence.db"
RECORDS_KEPT = 50  # of each check, in each scope
RUNS_KEPT = 5000  # so that the records of renamed checks and specs go too
LISTINGS_KEPT = 10
LOCK_WAIT_SECONDS = 60

# Names and paths are stored as JSON, which can spell those that are not valid UTF-8.
SCHEMA = (
    "CREATE TABLE runs (id INTEGER PRIMARY KEY, details TEXT NOT NULL)",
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
        rows = self._db.execute(
            "SELECT run, details, check_key, definition, status, reason, result FROM records"
            " JOIN runs ON runs.id = run WHERE spec = ? ORDER BY run DESC, records.rowid",
            [json.dumps(spec)],
        )
        runs: dict[int, Run] = {}
        records = []
        for number, details, key, definition, status, reason, result in rows:
            if number not in runs:
                runs[number] = Run(**json.loads(details))
            check_id, repeat = json.loads(key)
            records.append(
                Record(runs[number], (check_id, repeat), definition, status, json.loads(reason), json.loads(result))
            )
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
        """The files behind the most recent digests of the contents."""
        rows = self._db.execute("SELECT contents, digests FROM listings")
        return {contents: json.loads(zlib.decompress(digests)) for contents, digests in rows}

    def byproducts(self) -> dict[str, Byproduct]:
        rows = self._db.execute("SELECT path, details FROM byproducts")
        return {json.loads(path): Byproduct(*json.loads(details)) for path, details in rows}

    def update_byproducts(self, new: Byproducts) -> None:
        old = self.byproducts()
        self._db.executemany("DELETE FROM byproducts WHERE path = ?", [[json.dumps(path)] for path in old.keys() - new])
        self._db.executemany(
            "REPLACE INTO byproducts VALUES (?, ?)",
            [(json.dumps(path), json.dumps(item)) for path, item in new.items() - old.items()],
        )

    def add(self, run: Run, records: Sequence[Record], listing: Digests) -> None:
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
    """The project's ledger, or an empty one. Nothing is created."""
    path = project / STATE_FOLDER / LEDGER_FILE
    with _explaining_faults("read", path):
        if path.exists():
            with _connect(path) as connection:
                connection.execute("BEGIN")
                if _has_tables(connection, path):
                    yield Ledger(connection)
                    return
        with _connect(":memory:") as connection:
            _create_tables(connection)
            yield Ledger(connection)


@contextlib.contextmanager
def writing(project: Path) -> Iterator[Ledger]:
    """The project's ledger, locked against other writers. Either all of the changes are kept, or none."""
    path = project / STATE_FOLDER / LEDGER_FILE
    with _explaining_faults("write", path):
        path.parent.mkdir(exist_ok=True)
        ignore_file = path.with_name(".gitignore")
        if not ignore_file.exists() or ignore_file.stat().st_size == 0:
            ignore_file.write_text("*\n")
        with _connect(path) as connection:
            connection.execute("BEGIN IMMEDIATE")
            if not _has_tables(connection, path):
                _create_tables(connection)
            yield Ledger(connection)
            connection.execute("COMMIT")


def _connect(path: Path | str) -> contextlib.closing[sqlite3.Connection]:
    return contextlib.closing(sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS, isolation_level=None))


def _create_tables(connection: sqlite3.Connection) -> None:
    for statement in SCHEMA:
        connection.execute(statement)


def _has_tables(connection: sqlite3.Connection, path: Path) -> bool:
    """False for a blank database, True for a ledger in our format. Anything else is refused."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise CannotRun(
            f"{path} is from a newer verifygen (ledger format {version}; this one reads {FORMAT}): upgrade verifygen"
        )
    if version != FORMAT and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise sqlite3.DatabaseError("not an evidence ledger")
    return bool(version == FORMAT)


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
