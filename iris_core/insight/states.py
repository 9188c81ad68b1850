"""A log of each capability's changes of state, built from a session's events."""

import copy
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import groupby
from operator import itemgetter

import numpy as np

from iris_core.insight.columns import Ints
from iris_core.protocol import events
from iris_core.protocol.capability import Capability
from iris_core.protocol.events import AnyEvent


class State(IntEnum):
    ABSENT = 0
    """Not in the catalog at this step."""
    DENIED = 1
    OFF = 2
    HIDDEN = 3
    CARDED = 4
    STAGED = 5
    """Activated; the model has it from the next request."""
    VISIBLE = 6
    CALLED = 7
    """Visible, and called in this step. The log never holds it."""


STATE_EVENTS = (
    events.CatalogChanged,
    events.Availability,
    events.StanceTaken,
    events.Shown,
    events.Signed,
    events.Carded,
    events.Activated,
    events.Folded,
)
NO_FORM = -1
IN_NOTES = -1
"""In place of a group: the characters of tools that reached the model in Iris's notes."""
_UNKNOWN = State.ABSENT, NO_FORM, False, False

Timed = tuple[int, AnyEvent, Sequence[Capability]]
"""The first step that an event affects, the event, and the capabilities that it adds."""


@dataclass
class StateLog:
    """Adding events makes a copy, so a timeline's own log never changes."""

    rows: dict[str, int] = field(default_factory=dict)
    """Every single capability that was ever in the catalog, numbered in order of arrival."""
    forms: list[Capability] = field(default_factory=list)
    measures: Ints = field(default_factory=lambda: np.zeros((2, 1), np.int64))
    """Size and group of each version of a capability, with a last column of zeros for `NO_FORM`."""
    groups: dict[str, int] = field(default_factory=dict)
    families: dict[str, Capability] = field(default_factory=dict)
    changes: Ints = field(default_factory=lambda: np.empty((4, 0), np.int64))
    """Step, row, state and form of each change, in order of step."""
    weights: Ints = field(default_factory=lambda: np.empty((3, 0), np.int64))
    """Step, group and characters gained, for each change in what the request holds."""
    churn: list[tuple[int, str, bool]] = field(default_factory=list)
    """Step, name and whether it is new, for each tool that came, went or was redefined after step 1."""

    _form: dict[str, int] = field(default_factory=dict)
    _barred: dict[str, State] = field(default_factory=dict)
    _lazy: frozenset[str] = frozenset()
    _everything: bool = False
    _shown: set[str] = field(default_factory=set)
    _carded: set[str] = field(default_factory=set)
    _active: set[str] = field(default_factory=set)
    _late: set[str] = field(default_factory=set)
    """Revealed since the prefix was last written."""
    _signed: frozenset[str] = frozenset()
    _by_note: bool = False
    _logged: dict[str, tuple[State, int, bool, bool]] = field(default_factory=dict)

    def advanced(self, timed: Sequence[Timed]) -> StateLog:
        if not timed:
            return self
        log = StateLog(
            **{k: v if isinstance(v, np.ndarray) else copy.copy(v) for k, v in vars(self).items()}  # type: ignore[arg-type]
        )
        changes: list[int] = []
        weights: list[int] = []
        for step, happened in groupby(timed, itemgetter(0)):
            log._log(step, log._take(list(happened)), changes, weights)
        log.changes = _extended(self.changes, changes)
        log.weights = _extended(self.weights, weights)
        new = [n for c in log.forms[len(self.forms) :] for n in (c.size, log.groups[c.group])]
        log.measures = _extended(self.measures[:, :-1], [*new, 0, 0])
        return log

    def _take(self, happened: Sequence[Timed]) -> set[str]:
        """Applies one step's events, and gives the ids whose state may have changed."""
        touched: set[str] = set()
        folded = False
        for _, event, added in happened:
            match event:
                case events.Carded():
                    self._carded.update(event.ids)
                    touched.update(event.ids)
                case events.Activated():
                    self._active.update(event.ids)
                    touched.update(event.ids)
                case events.Shown():
                    touched.update(self._show(event))
                case events.Signed():
                    touched.update(self._signed.symmetric_difference(event.ids))
                    self._late.update(() if self._everything else self._signed.difference(event.ids))
                    self._signed = frozenset(event.ids)
                case events.CatalogChanged():
                    touched.update(self._restock(event, added))
                case events.Availability():
                    barred = dict.fromkeys(event.off, State.OFF) | dict.fromkeys(event.denied, State.DENIED)
                    touched.update(barred, self._barred, self._lazy.symmetric_difference(event.lazy))
                    self._barred, self._lazy = barred, frozenset(event.lazy)
                case events.StanceTaken():
                    self._by_note = event.delivery in ("conversation", "sdk")
                case events.Folded():
                    folded = True
        if folded or not self._by_note:
            touched.update(self._late)
            self._late = set()
        return touched

    def _show(self, event: events.Shown) -> Iterable[str]:
        touched = {*event.added, *event.removed}
        if event.base == "previous":
            self._late.update(event.added)
        else:
            everything = event.base == "everything"
            touched.update(self._form if everything != self._everything else self._shown)
            # A new bridge restates what is shown, which moves nothing into the prefix.
            self._late = set() if everything else self._late
            self._everything, self._shown = everything, set()
        self._shown.update(event.added)
        self._shown.difference_update(event.removed)
        return touched

    def _restock(self, event: events.CatalogChanged, added: Sequence[Capability]) -> Iterable[str]:
        gone = set(self._form if event.base else event.removed).difference(c.id for c in added)
        for capability_id in gone:
            self._form.pop(capability_id, None)
        for capability in added:
            if capability.is_family:
                self.families[capability.id] = capability
            elif capability.id not in self._form or self.forms[self._form[capability.id]] is not capability:
                self.rows.setdefault(capability.id, len(self.rows))
                self.groups.setdefault(capability.group, len(self.groups))
                self._form[capability.id] = len(self.forms)
                self.forms.append(capability)
        return gone.union(c.id for c in added)

    def _state(self, capability_id: str) -> State:
        if capability_id not in self._form:
            return State.ABSENT
        if capability_id in self._barred:
            return self._barred[capability_id]
        if self._everything:
            return State.HIDDEN if capability_id in self._lazy else State.VISIBLE
        if capability_id in self._shown:
            return State.VISIBLE
        if capability_id in self._active:
            return State.STAGED
        return State.CARDED if capability_id in self._carded else State.HIDDEN

    def _log(self, step: int, touched: set[str], changes: list[int], weights: list[int]) -> None:
        for capability_id in sorted(touched):
            if (row := self.rows.get(capability_id)) is None:
                continue
            before = self._logged.get(capability_id, _UNKNOWN)
            form = self._form.get(capability_id, NO_FORM)
            late, signed = capability_id in self._late, capability_id in self._signed
            now = self._logged[capability_id] = self._state(capability_id), form, late, signed
            if now[:2] != before[:2]:
                changes += (step, row, now[0], form)
            if step > 1 and form != before[1] and self._sent(form) != self._sent(before[1]):
                self.churn.append((step, self.forms[max(form, before[1])].name, before[1] == NO_FORM))
            if now != before:
                weights += (*self._weigh(step, *before, -1), *self._weigh(step, *now, 1))

    def _sent(self, form: int) -> tuple[object, ...]:
        """What a native tool list would hold of it."""
        if form == NO_FORM or (tool := self.forms[form]).kind == "skill":
            return ()
        return tool.name, tool.description, tool.parameters

    def _weigh(
        self, step: int, state: State, form: int, late: bool, signed: bool, sign: int
    ) -> tuple[int, ...]:
        # A skill's line is part of the harness's context, and its body part of the history.
        # A signature is part of the control or the message that holds it.
        if state != State.VISIBLE or signed or (tool := self.forms[form]).kind == "skill":
            return ()
        entry = step, self.groups[tool.group], sign * tool.size
        return (*entry, step, IN_NOTES, sign * tool.size) if late else entry


def _extended(table: Ints, records: list[int]) -> Ints:
    """`records` are the new columns, one after the other."""
    return np.hstack([table, np.array(records, np.int64).reshape(-1, len(table)).T])
