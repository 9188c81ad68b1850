"""Opening the journal. A file that is damaged, or of a later format, is left exactly as it is."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from iris_core.base.errors import JournalError
from iris_core.base.files import private_folder
from iris_core.base.text import tr

# Entry N takes a journal from version N to N + 1. Released entries never change.
MIGRATIONS = (
    """
    CREATE TABLE sessions (
        id TEXT PRIMARY KEY, harness TEXT NOT NULL, parent TEXT, origin TEXT, mode TEXT,
        workspace TEXT NOT NULL, title TEXT NOT NULL, scripted INTEGER NOT NULL,
        started REAL NOT NULL, updated REAL NOT NULL, steps INTEGER NOT NULL,
        generation TEXT NOT NULL, imported INTEGER NOT NULL,
        key INTEGER NOT NULL UNIQUE, aperture TEXT, progress TEXT
    );
    CREATE TABLE steps (
        session INTEGER NOT NULL REFERENCES sessions (key) ON DELETE CASCADE,
        step INTEGER NOT NULL, time REAL NOT NULL, turn INTEGER NOT NULL, model TEXT NOT NULL,
        engaged INTEGER NOT NULL, visible INTEGER NOT NULL, available INTEGER NOT NULL,
        system INTEGER NOT NULL, sdk INTEGER NOT NULL, schemas INTEGER NOT NULL, context INTEGER NOT NULL,
        notes INTEGER NOT NULL, history INTEGER NOT NULL, native INTEGER NOT NULL,
        seconds REAL, extra INTEGER NOT NULL,
        input_tokens INTEGER, cache_read_tokens INTEGER, cache_write_tokens INTEGER, output_tokens INTEGER,
        PRIMARY KEY (session, step)
    ) WITHOUT ROWID;
    CREATE TABLE calls (
        session INTEGER NOT NULL REFERENCES sessions (key) ON DELETE CASCADE,
        step INTEGER NOT NULL, capability TEXT NOT NULL, failed INTEGER NOT NULL
    );
    CREATE INDEX calls_by_session ON calls (session, step);
    CREATE TABLE events (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        session INTEGER NOT NULL REFERENCES sessions (key) ON DELETE CASCADE,
        kind TEXT NOT NULL, body TEXT NOT NULL
    );
    CREATE INDEX events_by_session ON events (session);
    CREATE INDEX events_by_kind ON events (kind, session);
    CREATE TABLE texts (hash TEXT PRIMARY KEY, body TEXT NOT NULL)
    """,
    """
    ALTER TABLE sessions ADD project TEXT NOT NULL DEFAULT '';
    UPDATE sessions SET project = workspace;
    ALTER TABLE sessions ADD failures INTEGER NOT NULL DEFAULT 0;
    UPDATE sessions SET failures = (
        SELECT count(*) FROM calls WHERE session = key AND failed AND capability NOT GLOB 'skill:*'
    );
    ALTER TABLE steps ADD provider TEXT;
    ALTER TABLE steps ADD context_window INTEGER;
    ALTER TABLE steps ADD results INTEGER;
    ALTER TABLE steps ADD reply_seconds REAL;
    ALTER TABLE steps ADD withheld INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE calls ADD started REAL;
    ALTER TABLE calls ADD seconds REAL;
    ALTER TABLE calls ADD waited REAL;
    ALTER TABLE calls ADD arguments_size INTEGER;
    ALTER TABLE calls ADD result_size INTEGER;
    ALTER TABLE calls ADD failure TEXT;
    ALTER TABLE calls ADD exit_code INTEGER;
    ALTER TABLE calls ADD nested INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE calls ADD call_id TEXT
    """,
)
_BUSY_SECONDS = 5


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        message = tr("The journal {path} cannot be used: {reason}")
        raise JournalError(message.format(path=path, reason=error)) from error


@contextmanager
def transaction(connection: sqlite3.Connection, path: Path) -> Iterator[None]:
    with explained(path), connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


class Database:
    """One thread at a time may use it."""

    def __init__(self, path: Path, migrations: Sequence[str] = MIGRATIONS) -> None:
        self.path, self.connection = path, _connect(path, migrations)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.connection.close()

    def query(self, sql: str, *values: object) -> list[Any]:
        with explained(self.path):
            return self.connection.execute(sql, values).fetchall()


def _connect(path: Path, migrations: Sequence[str]) -> sqlite3.Connection:
    with explained(path):
        if not path.exists():
            (private_folder(path.parent) / path.name).touch(0o600)
        connection = sqlite3.connect(
            path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            _migrate(connection, path, migrations)
            # A deleted row may hold what is found to be a secret only later.
            connection.executescript(
                "PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON"
            )
        except BaseException:
            connection.close()
            raise
    return connection


def _migrate(connection: sqlite3.Connection, path: Path, migrations: Sequence[str]) -> None:
    def version() -> int:
        return int(connection.execute("PRAGMA user_version").fetchone()[0])

    if version() > len(migrations):
        message = tr("The journal {path} has format version {version}, which needs a newer Iris.")
        raise JournalError(message.format(path=path, version=version()))
    if version() == len(migrations):
        return
    from filelock import FileLock

    # SQLite does not wait for its lock when it changes the journal mode.
    with FileLock(path.with_suffix(".lock"), _BUSY_SECONDS):
        connection.execute("PRAGMA journal_mode = WAL")
        with transaction(connection, path):
            for migration in migrations[version() :]:
                for statement in migration.split(";"):
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(migrations)}")
