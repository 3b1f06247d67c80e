"""The SQLite file that holds a project's evidence. Each use of it is one transaction."""

from __future__ import annotations

import contextlib
import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from verifygen.errors import CannotRun
from verifygen.evidence.model import CheckKey, Particulars, Record, Run
from verifygen.project.files import STATE_FOLDER
from verifygen.project.outputs import Written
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
# A column that version 0.1 passes over, so that both versions can use one ledger.
ADD_PARTICULARS = "ALTER TABLE runs ADD COLUMN particulars TEXT"


class Ledger:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def records(self, spec: str) -> list[Record]:
        """A spec's records, the newest run's first."""
        from verifygen.reports.reading import complete_result  # slow to import, and recording does without it

        rows = self._db.execute(
            f"SELECT run, details, {'particulars' if self._has_particulars() else 'NULL'},"
            " check_key, definition, status, reason, result FROM records"
            " JOIN runs ON runs.id = run WHERE spec = ? ORDER BY run DESC, records.rowid",
            [json.dumps(spec)],
        )
        runs: dict[int, tuple[Run, Particulars]] = {}
        records = []
        for number, details, more, key, definition, status, reason, stored in rows:
            if number not in runs:
                runs[number] = Run(**json.loads(details)), _particulars(more)
            run, particulars = runs[number]
            check_id, repeat = json.loads(key)
            result = complete_result(json.loads(stored))
            records.append(Record(run, (check_id, repeat), definition, status, json.loads(reason), result, particulars))
        return records

    def _has_particulars(self) -> bool:
        return any(column[1] == "particulars" for column in self._db.execute("PRAGMA table_info(runs)").fetchall())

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
        """The records of one run, and the files behind its digest of the contents."""
        if not self._has_particulars():
            self._db.execute(ADD_PARTICULARS)
        run, particulars = records[0].run, records[0].particulars
        number = self._db.execute(
            "INSERT INTO runs (details, particulars) VALUES (?, ?)",
            [json.dumps(run._asdict()), json.dumps(particulars._asdict())],
        ).lastrowid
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


def _particulars(stored: str | None) -> Particulars:
    given = json.loads(stored or "{}")
    return Particulars(**{name: given[name] for name in Particulars._fields if name in given})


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
            ignore_file.write_bytes(b"*\n")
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
