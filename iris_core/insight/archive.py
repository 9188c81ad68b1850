"""A session and its subagents as one JSON file that opens in another Iris."""

import hashlib
from collections.abc import Iterable
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from iris_core.base.errors import InputError
from iris_core.base.files import read_file
from iris_core.base.model import Model, compact
from iris_core.base.text import tr
from iris_core.catalog import texts
from iris_core.insight.sessions import with_subagents
from iris_core.journal.queries import snapshot
from iris_core.journal.reader import JournalReader
from iris_core.journal.rows import MAX_NUMBER, CallRow, Name, SessionRow, StepRow, Time
from iris_core.journal.scrubbing import scrub_events, scrub_texts
from iris_core.journal.writer import Batch, JournalWriter
from iris_core.protocol import events
from iris_core.protocol.capability import Capability
from iris_core.protocol.events import Event

SUFFIX = ".iris.json"
FORMAT, VERSION = "iris-session", 2
MAX_BYTES = 256 * 2**20
MAX_SESSIONS = 10_000
MAX_STATE_CHANGES = 20_000_000
"""A short file can restate a long catalog many times, and so be slow to open."""


class _Header(Model):
    format: Literal["iris-session"]
    version: int


class _Session(Model):
    """A field that version 1 lacks needs a default."""

    model_config = ConfigDict(extra="forbid")

    id: Name
    harness: Name
    parent: Name | None
    origin: Name | None
    mode: Name | None
    workspace: Name
    title: Name
    scripted: bool
    started: Time
    updated: Time
    generation: Name
    steps: Annotated[list[StepRow], Field(fail_fast=True)]
    calls: Annotated[list[CallRow], Field(fail_fast=True)]
    events: Annotated[list[Event], Field(fail_fast=True)]


class _Archive(_Header):
    model_config = ConfigDict(extra="forbid")

    sessions: Annotated[list[_Session], Field(min_length=1, max_length=MAX_SESSIONS, fail_fast=True)]
    texts: dict[str, str]


_ROW_FIELDS = [name for name in SessionRow._fields if name in _Session.model_fields and name != "steps"]


def archive_of(journal: JournalReader, session: str) -> bytes:
    sessions: list[dict[str, Any]] = []
    hashes = set[str]()
    with snapshot(journal):
        for row in with_subagents(journal, session):
            happened = [event for _, event in journal.events(row.id)]
            for event in happened:
                if isinstance(event, events.CatalogChanged):
                    hashes.update(journal.hashes(event), [event.base] if event.base else [])
            sessions.append(
                {name: getattr(row, name) for name in _ROW_FIELDS}
                | {
                    "steps": _listed(journal.steps(row.id), StepRow),
                    "calls": _listed(journal.calls(row.id), CallRow),
                    "events": happened,
                }
            )
        stored, names = scrub_texts(journal.texts(sorted(hashes)), journal.scrubber)
    for each in sessions:
        each["title"] = journal.scrubber.text(each["title"])
        each["events"] = [
            e.model_dump(mode="json") for e in scrub_events(each["events"], names, journal.scrubber)
        ]
    document = {"format": FORMAT, "version": VERSION, "sessions": sessions, "texts": stored}
    content = f"{compact(document)}\n".encode()
    if len(content) > MAX_BYTES:
        raise InputError(tr("A session file may hold at most {limit} MiB.").format(limit=MAX_BYTES // 2**20))
    return content


def _listed(rows: Iterable[tuple[Any, ...]], kind: type) -> list[list[Any]]:
    """SQLite gives a flag as a number."""
    flags = [annotation is bool for annotation in kind.__annotations__.values()]
    return [[bool(cell) if flag else cell for cell, flag in zip(row, flags, strict=True)] for row in rows]


def import_session(journal: JournalWriter, path: Path) -> str:
    """Gives the session's id here, which is never that of a local one. A second import changes nothing."""
    content = read_file(path, MAX_BYTES)
    try:
        if (version := _Header.model_validate_json(content, strict=True).version) > VERSION:
            message = tr("{path} has format version {version}, which needs a newer Iris.")
            raise InputError(message.format(path=path, version=version))
        archive = _Archive.model_validate_json(content, strict=True)
        used = _check(archive)
    except ValueError as error:
        message = tr("{path} is not a session that Iris exported: {reason}")
        raise InputError(message.format(path=path, reason=_reason(error))) from error

    digest = hashlib.sha256(content).hexdigest()
    ids = {s.id: f"{texts.hash_of(digest + s.id)}-imported" for s in archive.sessions}
    news = [_news(session, ids) for session in archive.sessions]
    news[0][1].texts = {name: partial(str, archive.texts[name]) for name in used}
    if not journal.session(news[0][0].id):
        journal.write_all(news)
    return news[0][0].id


def _news(session: _Session, ids: dict[str, str]) -> tuple[SessionRow, Batch]:
    parent = ids.get(session.parent or "")
    row = SessionRow(
        **{name: getattr(session, name) for name in _ROW_FIELDS},
        steps=session.steps[-1][0] if session.steps else 0,
        imported=True,
        failures=sum(call.counts_as_failure for call in session.calls),
        project=session.workspace,
    )
    row = row._replace(id=ids[session.id], parent=parent, origin=session.origin if parent else None)
    return row, Batch(list(session.events), session.steps, session.calls)


def _check(archive: _Archive) -> set[str]:
    """Gives the hashes that the sessions use."""
    _require(archive.version >= 1, tr("its version is unknown"))
    # Texts are shared by hash, so a false one would show in local sessions too.
    honest = all(texts.hash_of(text) == name for name, text in archive.texts.items())
    _require(honest, tr("a stored text does not match its hash"))
    root, *subagents = archive.sessions
    seen = {root.id}
    for session in subagents:
        linked = session.parent in seen and session.id not in seen and bool(session.origin)
        _require(linked and root.parent not in (root.id, session.id), tr("its sessions do not form a tree"))
        seen.add(session.id)
    _require(root.parent != root.id, tr("its sessions do not form a tree"))

    listings: dict[str, list[str]] = {}
    capabilities: set[str] = set()
    for session in archive.sessions:
        _require(all(a[0] < b[0] for a, b in pairwise(session.steps)), tr("its steps are out of order"))
        size = work = 0
        for event in session.events:
            _require(
                0 <= event.step < MAX_NUMBER and 0 <= event.time < MAX_NUMBER,
                tr("a number is out of range"),
            )
            if isinstance(event, events.CatalogChanged):
                if event.base and event.base not in listings:
                    [listing] = _texts(archive, [event.base])
                    listings[event.base] = TypeAdapter(list[str]).validate_json(listing, strict=True)
                    capabilities.update(listings[event.base])
                capabilities.update(event.added)
                size = len(event.added) + (len(listings[event.base]) if event.base else size)
            if getattr(event, "base", None) not in (None, "previous"):
                work += size
        _require(work <= MAX_STATE_CHANGES, tr("it restates its catalog too often"))
    adapter = TypeAdapter(Capability)
    for text in _texts(archive, capabilities):
        capability = adapter.validate_json(text, strict=True)
        _require(0 <= capability.size < MAX_NUMBER, tr("a number is out of range"))
        _require(texts.encode(capability) == text, tr("a capability is not in its stored form"))
    return capabilities.union(listings)


def _texts(archive: _Archive, hashes: Iterable[str]) -> list[str]:
    _require(archive.texts.keys() >= set(hashes), tr("a stored text is missing"))
    return [archive.texts[name] for name in hashes]


def _require(condition: bool, fault: str) -> None:
    if not condition:
        raise ValueError(fault)


def _reason(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors(include_input=False)[0]
    reason = ": ".join(filter(None, [".".join(map(str, first["loc"])), first["msg"]]))[:200]
    # It may quote the file, which must not drive a terminal.
    return "".join(filter(str.isprintable, reason))
