"""One session as arrays. A timeline never changes: a refresh gives a new one, so any thread may read it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter
from typing import Literal

import numpy as np

from iris_core.base.errors import InputError
from iris_core.base.text import tr
from iris_core.catalog import texts
from iris_core.insight.columns import Calls, Ints, Steps
from iris_core.insight.states import NO_FORM, STATE_EVENTS, State, StateLog, Timed
from iris_core.journal.queries import snapshot, subagents_of
from iris_core.journal.reader import JournalReader
from iris_core.journal.rows import SessionRow
from iris_core.protocol import events
from iris_core.protocol.capability import Capability
from iris_core.protocol.events import AnyEvent, Availability, Happening
from iris_core.protocol.ids import Id

Mark = Literal["search", "activation", "recovery", "compaction", "cacheBreak", "operator", "refusal", "gap"]
_MARKS: dict[str, Mark] = {
    "searched": "search",
    "compacted": "compaction",
    "cacheBreak": "cacheBreak",
    "operated": "operator",
    "refused": "refusal",
    "gap": "gap",
}
_ACTIVATION_MARKS: dict[str, Mark] = {
    "model": "activation",
    "cue": "activation",
    "recovery": "recovery",
    "operator": "operator",
}


def mark_of(event: AnyEvent) -> Mark | None:
    if isinstance(event, events.Activated):
        return _ACTIVATION_MARKS.get(event.cause)
    return _MARKS.get(event.kind)


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Every capability at one step, as arrays in the order of `Timeline.ids`."""

    step: int
    state: Ints
    form: Ints
    """Places in `Timeline.forms`; meaningless where the state is `ABSENT`."""
    size: Ints
    group: Ints
    """Places in `Timeline.groups`."""
    uses: Ints
    """Calls up to and including this step."""


@dataclass(frozen=True, eq=False)
class Spans:
    """Stretches of one state, from `start` up to but not including `end`, by row and then by step."""

    row: Ints
    start: Ints
    end: Ints
    state: Ints


@dataclass(frozen=True, eq=False)
class Timeline:
    session: SessionRow
    subagents: tuple[SessionRow, ...]
    steps: Steps
    calls: Calls
    events: tuple[AnyEvent, ...]
    """In the order in which they were recorded."""
    event_steps: Ints
    marks: dict[Mark, Ints]
    """The steps at which each kind of mark stands."""
    state_log: StateLog = field(repr=False)
    _by_kind: dict[type, tuple[AnyEvent, ...]] = field(repr=False)
    _cursor: int
    _settled: StateLog = field(repr=False)
    """The state log up to the last step, whose events, unlike earlier ones, may be incomplete."""
    _pending: list[Timed] = field(repr=False)
    _stored: dict[str, Capability] = field(repr=False)

    @classmethod
    def load(cls, journal: JournalReader, session: str, *, like: Timeline | None = None) -> Timeline:
        """`like` is another session, whose capabilities are shared instead of read again."""
        return _read(journal, session, None, like._stored if like else {})

    def refreshed(self, journal: JournalReader) -> Timeline:
        """Reads only what is new. It raises `InputError` once the session is deleted."""
        return _read(journal, self.session.id, self, self._stored)

    @property
    def last(self) -> int:
        """The number of the newest step, or 0."""
        return int(self.steps.step[-1]) if len(self.steps) else 0

    @cached_property
    def ids(self) -> tuple[str, ...]:
        """By row. A capability keeps its row through every refresh."""
        return tuple(self.state_log.rows)

    @property
    def rows(self) -> dict[str, int]:
        return self.state_log.rows

    @property
    def forms(self) -> Sequence[Capability]:
        return self.state_log.forms

    @cached_property
    def groups(self) -> tuple[str, ...]:
        return tuple(self.state_log.groups)

    @cached_property
    def call_rows(self) -> Ints:
        """The row of each call; -1 for a control, or for a tool that was never in the catalog."""
        return np.array([self.rows.get(name, -1) for name in self.calls.names], np.int64)[self.calls.name]

    def at(self, step: int) -> Snapshot:
        """`last + 1` gives what is known of the coming request."""
        state, form = np.zeros(len(self.rows), np.int64), np.full(len(self.rows), NO_FORM)
        log = self.state_log.changes
        _, rows, states, forms = log[:, : np.searchsorted(log[0], step, "right")]
        # Of several values for one row, numpy keeps the last.
        state[rows], form[rows] = states, forms
        called = self.call_rows[self.calls.span(step, step)]
        called = called[called >= 0]
        state[called[state[called] == State.VISIBLE]] = State.CALLED
        so_far = self.call_rows[self.calls.span(0, step)]
        uses = np.bincount(so_far + 1, minlength=len(state) + 1)[1:]
        size, group = self.state_log.measures[:, form]
        return Snapshot(step, state, form, size, group, uses)

    def failures(self, step: int) -> Ints:
        """By row: the calls that failed, up to and including this step."""
        span = self.calls.span(0, step)
        return np.bincount(self.call_rows[span][self.calls.failed[span]] + 1, minlength=len(self.rows) + 1)[
            1:
        ]

    def capability(self, capability_id: str, step: int) -> Capability | None:
        """As it was defined at that step; failing that, as it was last or first known."""
        if capability_id not in self.rows:
            return self.state_log.families.get(capability_id)
        log = self.state_log.changes
        steps, _, _, forms = log[:, (log[1] == self.rows[capability_id]) & (log[3] != NO_FORM)]
        return self.forms[forms[max(np.searchsorted(steps, step, "right") - 1, 0)]] if len(forms) else None

    def catalog(self, step: int) -> list[Capability]:
        """The single capabilities at a step, and the servers that offered none."""
        found = [self.forms[form] for form in self.at(step).form.tolist() if form != NO_FORM]
        down = self.standing(step).down
        # A server that never had a tool is declared, and connects when it is activated.
        empty = [i for i in self.state_log.families if i in down or i not in self.state_log.groups]
        return [*found, *(self.state_log.families[i] for i in empty if Id(i).is_server)]

    @cached_property
    def spans(self) -> Spans:
        log = self.state_log.changes
        start, row, state, _ = log[:, np.argsort(log[1], kind="stable")]
        differs = np.append(True, (np.diff(row) != 0) | (np.diff(state) != 0))[: len(row)]
        start, row, state = start[differs], row[differs], state[differs]
        continued = np.append(np.diff(row) == 0, False)[: len(row)]
        end = np.where(continued, np.roll(start, -1), self.last + 1)
        drawn = (state != State.ABSENT) & (start < end)
        return Spans(row[drawn], start[drawn], end[drawn], state[drawn])

    @cached_property
    def lanes(self) -> Ints:
        """The rows that were ever carded, staged, visible or called, earliest first."""
        spans, never = self.spans, np.iinfo(np.int64).max
        first = np.full(len(self.rows), never)
        lit, known = spans.state >= State.CARDED, self.call_rows >= 0
        np.minimum.at(first, spans.row[lit], spans.start[lit])
        np.minimum.at(first, self.call_rows[known], self.calls.step[known])
        return np.argsort(first, kind="stable")[: np.count_nonzero(first < never)]

    def events_at(self, step: int) -> list[AnyEvent]:
        return [self.events[place] for place in np.flatnonzero(self.event_steps == step)]

    def of_kind[Kind: Happening](self, kind: type[Kind]) -> tuple[Kind, ...]:
        return self._by_kind.get(kind, ())  # type: ignore[return-value]

    def latest[Kind: Happening](self, kind: type[Kind], step: int) -> Kind | None:
        return next((event for event in reversed(self.of_kind(kind)) if event.step <= step), None)

    def standing(self, step: int) -> Availability:
        """What was denied, lazy, off or down when the step's request was made."""
        facts = reversed(self.of_kind(Availability))
        in_force = (e for e in facts if e.step <= step and _bearing(e, self.steps) <= step)
        return next(in_force, Availability())


def _read(
    journal: JournalReader, session: str, known: Timeline | None, stored: dict[str, Capability]
) -> Timeline:
    with snapshot(journal):
        row = journal.session(session)
        if not row:
            raise InputError(tr("The journal has no session {session}.").format(session=session))
        if known and known.session.started != row.started:
            known = None
        subagents = tuple(filter(None, map(journal.session, subagents_of(journal, session))))
        steps = Steps.read(journal, session, known.steps if known else None)
        calls = Calls.read(journal, session, known.calls if known else None)
        numbered = journal.events(session, known._cursor if known else 0)
        news = [event for _, event in numbered]
        hashes = {id(e): journal.hashes(e) for e in news if isinstance(e, events.CatalogChanged)}
        if missing := {name for names in hashes.values() for name in names if name not in stored}:
            stored = stored | {name: texts.decode(text) for name, text in journal.texts(missing).items()}

    timed: list[Timed] = [
        (_bearing(event, steps), event, [stored[name] for name in hashes.get(id(event), ())])
        for event in news
        if isinstance(event, STATE_EVENTS)
    ]
    timed = sorted([*(known._pending if known else ()), *timed], key=itemgetter(0))
    last = int(steps.step[-1]) if len(steps) else 0
    pending = [entry for entry in timed if entry[0] >= last]
    settled = (known._settled if known else StateLog()).advanced(timed[: len(timed) - len(pending)])

    marks: dict[Mark, list[int]] = defaultdict(list)
    by_kind: dict[type, list[AnyEvent]] = defaultdict(list)
    for event in news:
        by_kind[type(event)].append(event)
        if mark := mark_of(event):
            marks[mark].append(event.step)
    old_marks, old_kinds = (known.marks, known._by_kind) if known else ({}, {})
    none = np.empty(0, np.int64)
    timeline = Timeline(
        session=row,
        subagents=subagents,
        steps=steps,
        calls=calls,
        events=(*(known.events if known else ()), *news),
        event_steps=np.append(known.event_steps if known else none, np.array([e.step for e in news], int)),
        marks=old_marks | {m: np.union1d(old_marks.get(m, none), at) for m, at in marks.items()},
        state_log=settled.advanced(pending),
        _by_kind=old_kinds | {kind: (*old_kinds.get(kind, ()), *new) for kind, new in by_kind.items()},
        _cursor=numbered[-1][0] if numbered else known._cursor if known else 0,
        _settled=settled,
        _pending=pending,
        _stored=stored,
    )
    # Computed by the thread that loads, so that the first frame need not.
    timeline.at(last)
    return timeline


def _bearing(event: AnyEvent, steps: Steps) -> int:
    """A change of catalog while a step is under way came too late for that step's request."""
    if isinstance(event, events.CatalogChanged | Availability):
        place = steps.place(event.step)
        # The harness's clock counts whole milliseconds.
        if place >= 0 and steps.step[place] == event.step and event.time > steps.time[place] + 0.001:
            return event.step + 1
    return event.step
