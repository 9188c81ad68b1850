"""Questions to the journal that one view or another asks."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from iris_core.journal.database import explained
from iris_core.journal.reader import JournalReader

MISSING = -1
TIMES = ("time", "seconds")
ROUTE = "coalesce(provider, '') || char(10) || model"
_FORMULAS = {
    **{name: f"CAST({name} * 1000 + 0.5 AS INTEGER)" for name in TIMES},
    "prefix": "system + sdk + schemas",
    "conversation": "context + history",
    "ended": "seconds IS NOT NULL",
    "size": "iif(nested, 0, result_size)",
}
_FROM_STEP = "WHERE session = (SELECT key FROM sessions WHERE id = ?) AND step >= ?"


@contextmanager
def snapshot(journal: JournalReader) -> Iterator[None]:
    """One read transaction, so that a bridge's write shows whole or not at all. It may be nested."""
    if journal.connection.in_transaction:
        yield
        return
    with explained(journal.path), journal.connection:
        journal.query("BEGIN")
        yield


def first_damage(journal: JournalReader) -> str | None:
    [(verdict,)] = journal.query("PRAGMA quick_check(1)")
    return None if verdict == "ok" else str(verdict)


def copy_to(journal: JournalReader, path: Path) -> None:
    journal.query("VACUUM INTO ?", str(path))


def subagents_of(journal: JournalReader, session: str) -> list[str]:
    sql = "SELECT id FROM sessions WHERE parent = ? AND origin IS NOT NULL ORDER BY started"
    return [child for (child,) in journal.query(sql, session)]


def descendants(journal: JournalReader, session: str) -> dict[str, int]:
    """The keys of its subagents at any depth, by id. Each follows its parent, and else the older first."""
    sql = """
        WITH RECURSIVE family (id, key) AS (
            VALUES (?1, 0)
            UNION SELECT child.id, child.key FROM family JOIN sessions AS child
            ON child.parent = family.id AND child.origin IS NOT NULL AND child.id != ?1 ORDER BY 2
        ) SELECT id, key FROM family WHERE id != ?1
    """
    return dict(journal.query(sql, session))


def latest_by_mode(journal: JournalReader, project: str | None = None) -> dict[str | None, str]:
    """The session with each mode's newest catalog, so that two busy sessions do not take turns."""
    sql = """
        SELECT mode, id, MAX(number) FROM events JOIN sessions ON key = session
        WHERE kind = 'catalog' AND NOT imported AND origin IS NULL AND coalesce(project = ?, 1)
        GROUP BY mode
    """
    return {mode: session for mode, session, _ in journal.query(sql, project)}


def catalog_mark(journal: JournalReader) -> int:
    """Changes whenever a catalog or a mount is recorded or deleted."""
    return int(journal.query("SELECT TOTAL(number) FROM events WHERE kind IN ('catalog', 'mounted')")[0][0])


def joined(columns: Iterable[str]) -> str:
    """SQL for each column as whole numbers between commas, with times in milliseconds."""
    return ", ".join(f"group_concat(coalesce({_FORMULAS.get(name, name)}, {MISSING}))" for name in columns)


def joined_steps(journal: JournalReader, session: str, start: int, columns: Iterable[str]) -> Any:
    """The routes as a JSON list, then each column."""
    sql = f"SELECT json_group_array({ROUTE}), {joined(columns)} FROM steps {_FROM_STEP}"
    return journal.query(sql, session, start)[0]


def joined_calls(journal: JournalReader, session: str, start: int) -> Any:
    """The steps, failures and result sizes, then the capabilities as a JSON list."""
    sql = f"SELECT {joined(('step', 'failed', 'size'))}, json_group_array(capability) FROM calls {_FROM_STEP}"
    return journal.query(sql, session, start)[0]


def data_version(journal: JournalReader) -> int:
    """Changes whenever another connection writes."""
    return int(journal.query("PRAGMA data_version")[0][0])


def calls_by_capability(journal: JournalReader, session: str) -> list[tuple[str, int]]:
    """The most called first."""
    sql = f"SELECT capability, count(*) FROM calls {_FROM_STEP} GROUP BY 1 ORDER BY 2 DESC, 1"
    return journal.query(sql, session, 0)


def seen_ids(journal: JournalReader) -> list[str]:
    sql = """SELECT json_extract(body, '$.id') FROM texts WHERE body LIKE '{"id":%'"""
    return [name for (name,) in journal.query(sql)]


def seen_modes(journal: JournalReader) -> list[str]:
    return [mode for (mode,) in journal.query("SELECT DISTINCT mode FROM sessions WHERE mode IS NOT NULL")]
