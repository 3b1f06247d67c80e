"""What the hook has already judged and refused. It is a cache: deleting the file only costs another run."""

from __future__ import annotations

import contextlib
import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from verifygen.errors import CannotRun
from verifygen.evidence.ledger import make_state_folder

CACHE_FILE = "hook-1.db"
_ROWS_KEPT = 200
_LOCK_WAIT_SECONDS = 24 * 3600  # The agent's own timeout ends the wait.


class Verdicts:
    """Texts by key."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def get(self, key: str) -> str | None:
        row = self._db.execute("SELECT text FROM verdicts WHERE key = ?", [json.dumps(key)]).fetchone()
        return None if row is None else str(json.loads(row[0]))

    def put(self, key: str, text: str) -> None:
        # As JSON, which can spell a path that is not valid UTF-8.
        self._db.execute("REPLACE INTO verdicts VALUES (?, ?)", [json.dumps(key), json.dumps(text)])
        self._db.execute("DELETE FROM verdicts WHERE rowid <= last_insert_rowid() - ?", [_ROWS_KEPT])


@contextlib.contextmanager
def locked_verdicts(top: Path) -> Iterator[Verdicts]:
    """One hook at a time: an agent may start two for one stop, and their runs would write the same files."""
    try:
        file = make_state_folder(top) / CACHE_FILE
    except OSError as error:
        raise CannotRun(f"cannot write {error.filename}: {error.strerror}") from None
    try:
        with contextlib.closing(sqlite3.connect(file, timeout=_LOCK_WAIT_SECONDS, isolation_level=None)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            connection.execute("CREATE TABLE IF NOT EXISTS verdicts (key TEXT PRIMARY KEY, text TEXT NOT NULL)")
            yield Verdicts(connection)
            connection.execute("COMMIT")
    except sqlite3.Error as error:
        raise CannotRun(f"cannot use {file}: {error}; it is only a cache, and can be deleted") from None
