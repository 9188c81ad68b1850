"""Reading the journal. It needs no bridge, and is safe while one writes."""

import json
import time
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from iris_core.base.scrub import Scrubber
from iris_core.catalog import texts
from iris_core.journal.database import Database
from iris_core.journal.rows import CallRow, SessionRow, StepRow
from iris_core.protocol.capability import Capability
from iris_core.protocol.events import AnyEvent, CatalogChanged, Event, Happening

_KEY = "(SELECT key FROM sessions WHERE id = ?)"

_TOLERATED_SECONDS = 60
_NEXT_TRUE_TIME = f"""
    SELECT json_extract(body, '$.time') AS time FROM events JOIN sessions ON key = session
    WHERE number >= (SELECT max(number) FROM events WHERE session = {_KEY}) AND NOT imported AND time <= ?
    ORDER BY number LIMIT 1
"""


@cache
def event_adapter() -> TypeAdapter[AnyEvent]:
    return TypeAdapter(Event)


class JournalReader(Database):
    def __init__(self, path: Path, scrubber: Scrubber | None = None) -> None:
        """`scrubber` is for what is written or exported."""
        super().__init__(path)
        self.scrubber = scrubber or Scrubber()

    def sessions(self, limit: int = -1) -> list[SessionRow]:
        """The most recently active first."""
        return sorted(self._sessions("ORDER BY updated DESC LIMIT ?", limit), key=lambda row: -row.updated)

    def session(self, session: str) -> SessionRow | None:
        return next(iter(self._sessions("WHERE id = ?", session)), None)

    def _sessions(self, clause: str, *values: object) -> list[SessionRow]:
        rows = self.query(f"SELECT {', '.join(SessionRow._fields)} FROM sessions {clause}", *values)
        stored, now = map(SessionRow._make, rows), time.time()
        found = (self._redated(row, now) if row.updated > now + _TOLERATED_SECONDS else row for row in stored)
        return [row._replace(scripted=bool(row.scripted), imported=bool(row.imported)) for row in found]

    def _redated(self, row: SessionRow, now: float) -> SessionRow:
        """It was recorded while the clock ran ahead, and so before whatever was recorded next."""
        [(updated,)] = self.query(_NEXT_TRUE_TIME, row.id, now) or [(now,)]
        return row._replace(started=min(row.started, updated), updated=updated)

    def steps(self, session: str, start: int = 1) -> list[StepRow]:
        """From step `start` on. The newest gains its usage and calls when it finishes."""
        sql = f"SELECT {', '.join(StepRow._fields)} FROM steps WHERE session = {_KEY} AND step >= ?"
        return list(map(StepRow._make, self.query(f"{sql} ORDER BY step", session, start)))

    def step(self, session: str, step: int) -> StepRow | None:
        sql = f"SELECT {', '.join(StepRow._fields)} FROM steps WHERE session = {_KEY} AND step = ?"
        return next(map(StepRow._make, self.query(sql, session, step)), None)

    def calls(self, session: str, start: int = 1) -> list[CallRow]:
        sql = f"SELECT {', '.join(CallRow._fields)} FROM calls WHERE session = {_KEY} AND step >= ?"
        return list(map(CallRow._make, self.query(f"{sql} ORDER BY step, rowid", session, start)))

    def events(self, session: str, after: int = 0, kind: str | None = None) -> list[tuple[int, AnyEvent]]:
        """(number, event) in order. Pass the last number as `after` to get only what is new."""
        sql = f"SELECT number, body FROM events WHERE session = {_KEY} AND number > ?"
        clause, values = (" AND kind = ?", [kind]) if kind else ("", [])
        rows = self.query(f"{sql}{clause} ORDER BY number", session, after, *values)
        return [(number, event_adapter().validate_json(body)) for number, body in rows]

    def events_of[Kind: Happening](self, session: str, kind: type[Kind]) -> list[Kind]:
        found = self.events(session, kind=kind.model_fields["kind"].default)
        return [event for _, event in found if isinstance(event, kind)]

    def texts(self, hashes: Iterable[str]) -> dict[str, str]:
        sql = "SELECT hash, body FROM texts WHERE hash IN (SELECT value FROM json_each(?))"
        return dict(self.query(sql, json.dumps(list(hashes))))

    def hashes(self, event: CatalogChanged) -> list[str]:
        base = json.loads(self.texts([event.base])[event.base]) if event.base else []
        return [*base, *event.added]

    def capabilities(self, event: CatalogChanged) -> list[Capability]:
        """What the event adds: with a `base`, the whole catalog."""
        hashes = self.hashes(event)
        stored = self.texts(hashes)
        return [texts.decode(stored[name]) for name in hashes]

    def catalog(self, session: str, step: int | None = None) -> dict[str, Capability]:
        """The session's catalog by id, at a step or at its end."""
        changes: list[CatalogChanged] = []
        for event in self.events_of(session, CatalogChanged):
            if step is None or event.step <= step:
                changes = [event] if event.base else [*changes, event]
        catalog: dict[str, Capability] = {}
        for event in changes:
            for removed in event.removed:
                catalog.pop(removed, None)
            catalog.update((capability.id, capability) for capability in self.capabilities(event))
        return catalog
