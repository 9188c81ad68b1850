"""Striking secrets out of what the journal takes, and out of what it already holds.

A text is named by its hash, so a scrubbed one gets a new name, and whatever refers to it follows.
Ids are left as they are: a password that equals a server's name must not cut a session from its tools.
"""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

from iris_core.base.scrub import Scrubber
from iris_core.catalog import texts
from iris_core.journal.database import Database, explained, transaction
from iris_core.journal.reader import event_adapter
from iris_core.protocol.events import AnyEvent, CatalogChanged

_ID = re.compile(r"(tool|skill|mcp|pack|provider):[\w./*-]+")
_PROSE = ("description", "keywords", "parameters")
_ROWS = 500
"""How many are scrubbed in one pass."""


def scrub_texts(stored: Mapping[str, str], scrubber: Scrubber) -> tuple[dict[str, str], dict[str, str]]:
    """The texts by their hashes, and the new hash for each old one that changed."""
    changed = _scrubbed_capabilities(stored, scrubber)
    changed |= _relisted(stored, _new_names(changed))
    names = _new_names(changed)
    return {names.get(name, name): changed.get(name, text) for name, text in stored.items()}, names


def scrub_events(events: Sequence[AnyEvent], names: Mapping[str, str], scrubber: Scrubber) -> list[AnyEvent]:
    """`names` is from `scrub_texts`. An event that does not change is the same object."""
    said = [_free_text(event) for event in events]
    return [
        _renamed(event if before == after else event.model_copy(update=after), names)
        for event, before, after in zip(events, said, scrubber.data(said), strict=True)
    ]


def scrub_journal(path: Path, scrubber: Scrubber, *, mark: Path, stop: Callable[[], bool]) -> None:
    """Old values linger in the file's free space until it is rebuilt. While that is due, `mark` is absent."""
    adapter = event_adapter()
    with closing(Database(path).connection) as database, explained(path):
        # The search takes no lock, so a bridge goes on writing.
        bodies: dict[str, str] = {}
        found = database.execute("SELECT hash, body FROM texts")
        while not stop() and (rows := found.fetchmany(_ROWS)):
            bodies |= _scrubbed_capabilities(dict(rows), scrubber)
        struck: list[tuple[str, int]] = []
        found = database.execute("SELECT body, number FROM events")
        while not stop() and (rows := found.fetchmany(_ROWS)):
            if scrubber.finds("\0".join(body for body, _ in rows)):
                events = [adapter.validate_json(body) for body, _ in rows]
                struck += _changes(rows, events, scrub_events(events, {}, scrubber))
        if stop():
            return
        titles = [title for (title,) in database.execute("SELECT DISTINCT title FROM sessions")]
        retitled = [pair for pair in zip(scrubber.data(titles), titles, strict=True) if pair[0] != pair[1]]

        if bodies or struck or retitled:
            mark.unlink(missing_ok=True)
            with transaction(database, path):
                listings = dict(database.execute("SELECT hash, body FROM texts WHERE body LIKE '[%'"))
                bodies |= _relisted(listings, _new_names(bodies))
                names = _new_names(bodies)
                rows = database.execute("SELECT body, number FROM events WHERE kind = 'catalog'").fetchall()
                events = [adapter.validate_json(body) for body, _ in rows]
                struck += _changes(rows, events, [_renamed(event, names) for event in events])
                database.executemany("DELETE FROM texts WHERE hash = ?", ((name,) for name in names))
                database.executemany(
                    "REPLACE INTO texts VALUES (?, ?)", ((names[old], body) for old, body in bodies.items())
                )
                database.executemany("UPDATE events SET body = ? WHERE number = ?", struck)
                database.executemany("UPDATE sessions SET title = ? WHERE title = ?", retitled)
        elif mark.exists():
            return
        database.execute("VACUUM")
        if database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            raise OSError("another program is reading it")
        mark.touch(0o600)


def _scrubbed_capabilities(stored: Mapping[str, str], scrubber: Scrubber) -> dict[str, str]:
    """The new text of each that holds a secret, by its old hash."""
    changed = {}
    if scrubber.finds("\0".join(stored.values())):
        for name, text in stored.items():
            if text.startswith("{") and scrubber.finds(text):
                values = json.loads(text)
                prose = {key: values[key] for key in _PROSE}
                if (clean := scrubber.definition(prose)) is not prose:
                    changed[name] = texts.encode(texts.decode(json.dumps(values | clean)))
    return changed


def _relisted(stored: Mapping[str, str], names: Mapping[str, str]) -> dict[str, str]:
    """The new text of each list of hashes in which one has changed, by its old hash."""
    listings = ((name, json.loads(text)) for name, text in stored.items() if names and text.startswith("["))
    return {
        name: json.dumps([names.get(each, each) for each in listed])
        for name, listed in listings
        if not names.keys().isdisjoint(listed)
    }


def _new_names(changed: Mapping[str, str]) -> dict[str, str]:
    return {name: texts.hash_of(text) for name, text in changed.items()}


def _renamed(event: AnyEvent, names: Mapping[str, str]) -> AnyEvent:
    if not isinstance(event, CatalogChanged) or names.keys().isdisjoint([event.base, *event.added]):
        return event
    added = tuple(names.get(name, name) for name in event.added)
    return event.model_copy(update={"base": names.get(event.base or "", event.base), "added": added})


def _free_text(event: AnyEvent) -> dict[str, str]:
    values = ((name, getattr(event, name)) for name in _text_fields(type(event)))
    return {name: value for name, value in values if value and not _ID.fullmatch(value)}


@cache
def _text_fields(kind: type[AnyEvent]) -> list[str]:
    fields = () if kind is CatalogChanged else kind.model_fields.items()
    return [name for name, field in fields if field.annotation in (str, str | None)]


def _changes(rows: list[Any], before: list[AnyEvent], after: list[AnyEvent]) -> list[tuple[str, int]]:
    changed = zip(rows, before, after, strict=True)
    return [(new.model_dump_json(), number) for (_, number), old, new in changed if new is not old]
