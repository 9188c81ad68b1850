"""What pricing reads, of many sessions at once. Sessions go by their keys.

Columns come as whole numbers between commas and names as JSON lists, like those of one session.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from iris_core.journal.queries import ROUTE, joined
from iris_core.journal.reader import JournalReader

_CHOSEN = "session IN (SELECT value FROM json_each(?))"


class SessionKey(NamedTuple):
    key: int
    id: str
    parent: str | None
    """Of a subagent. A fork is a task of its own."""
    project: str
    scripted: bool


def local_sessions(journal: JournalReader, since: float) -> list[SessionKey]:
    """Those active since then, and the sessions that they work for. An imported one was another's bill."""
    sql = """
        WITH RECURSIVE active (id) AS (
            SELECT id FROM sessions WHERE updated >= ? AND NOT imported
            UNION SELECT parent FROM active JOIN sessions USING (id) WHERE origin IS NOT NULL
        ) SELECT key, id, iif(origin IS NULL, NULL, parent), project, scripted
        FROM active JOIN sessions USING (id) ORDER BY key
    """
    return list(map(SessionKey._make, journal.query(sql, since)))


def joined_requests(journal: JournalReader, keys: Sequence[int], columns: Iterable[str], since: float) -> Any:
    """The routes, then each column."""
    sql = f"SELECT json_group_array({ROUTE}), {joined(columns)} FROM steps WHERE {_CHOSEN} AND time >= ?"
    return journal.query(sql, json.dumps(keys), since)[0]


def joined_requests_during(
    journal: JournalReader, spans: Sequence[Sequence[float]], columns: Iterable[str]
) -> Any:
    """The same, of every local session within spans of time that do not overlap."""
    sql = f"""
        WITH spans (a, b) AS (
            SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?)
        )
        SELECT json_group_array({ROUTE}), {joined(columns)}
        FROM spans CROSS JOIN sessions CROSS JOIN steps
        WHERE updated >= a AND started <= b AND NOT imported AND session = key AND time BETWEEN a AND b
    """
    return journal.query(sql, json.dumps(spans))[0]


def joined_results(journal: JournalReader, keys: Sequence[int]) -> Any:
    """Of each call: the capabilities, then the sessions, the steps and the characters that the model got."""
    columns = joined(("session", "step", "size"))
    sql = f"SELECT json_group_array(capability), {columns} FROM calls WHERE {_CHOSEN}"
    return journal.query(sql, json.dumps(keys))[0]


def event_fields(journal: JournalReader, keys: Sequence[int], kind: str, fields: Iterable[str]) -> list[Any]:
    """The session of each event of a kind, then its fields."""
    values = ", ".join(f"json_extract(body, '$.{name}')" for name in fields)
    sql = f"SELECT session, {values} FROM events WHERE kind = ? AND {_CHOSEN} ORDER BY number"
    return journal.query(sql, kind, json.dumps(keys))


def changed_catalogs(journal: JournalReader, keys: Sequence[int]) -> Mapping[int, str]:
    """The ids of the sessions whose catalog changed after their first step.

    A mount is no change, nor is a catalog that is stated again, as on resuming.
    """
    sql = f"""
        SELECT DISTINCT key, id FROM events AS change JOIN sessions ON key = session
        WHERE kind = 'catalog' AND {_CHOSEN} AND json_extract(body, '$.step') > 1 AND NOT EXISTS (
            SELECT 1 FROM events WHERE kind = 'mounted' AND session = change.session
            AND json_extract(change.body, '$.step') - json_extract(body, '$.step') IN (0, 1)
        ) AND NOT EXISTS (
            SELECT 1 FROM events WHERE kind = 'catalog' AND session = change.session
            AND number < change.number AND json_extract(body, '$.base') = json_extract(change.body, '$.base')
        )
    """
    return dict(journal.query(sql, json.dumps(keys)))
