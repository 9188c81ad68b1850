"""The list of a session's calls, with those of its subagents and those that are still running."""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from iris_core.base.text import tr
from iris_core.insight.columns import Flags, Floats, Ints, coded, numbers
from iris_core.insight.request import parsed
from iris_core.journal.call_queries import NUMBERS, TEXTS, UNKNOWN, joined_calls_after
from iris_core.journal.queries import descendants, snapshot
from iris_core.journal.reader import JournalReader
from iris_core.protocol.client import SessionStatus
from iris_core.protocol.ids import Id

Order = Literal["started", "agent", "capability", "failed", "result_size", "seconds", "waited"]
_ENDED, _RUNNING, _WAITING = range(3)
_LONGEST_PAUSE_MS = 1000


class Call(NamedTuple):
    session: str
    step: int
    capability: str
    id: str
    state: Literal["ended", "running", "waiting"]
    failed: bool
    failure: str | None
    exit_code: int | None
    nested: bool
    started: float
    seconds: float | None
    waited: float | None
    arguments_size: int | None
    result_size: int | None

    @property
    def name(self) -> str:
        return Id(self.capability).spoken

    @property
    def outcome(self) -> str:
        """Empty for a call that went well."""
        if self.state != "ended":
            return tr("Running") if self.state == "running" else tr("Waiting for you")
        return failure_text(self.failure, self.exit_code) if self.failed else ""

    def record(self, arguments: str | None, result: str | None) -> dict[str, object]:
        """Its JSON form, with its contents where they are known."""
        return {
            "step": self.step,
            "id": self.capability,
            "session": self.session,
            "state": self.state,
            "failed": self.failed,
            "failure": self.failure,
            "exitCode": self.exit_code,
            "nested": self.nested,
            "started": self.started,
            "durationMs": None if self.seconds is None else round(self.seconds * 1000),
            "waitedMs": None if self.waited is None else round(self.waited * 1000),
            "argumentsSize": self.arguments_size,
            "resultSize": self.result_size,
            "arguments": None if arguments is None else parsed(arguments),
            "result": result,
        }


def failure_text(failure: str | None, exit_code: int | None) -> str:
    match failure:
        case "exit":
            return tr("Exit code {code}").format(code=exit_code)
        case "timeout" | "TOOL_TIMEOUT":
            return tr("Timed out")
        case "killed":
            return tr("Killed")
        case "denied":
            return tr("Denied")
        case "rejected":
            return tr("Not approved")
        case "ABORTED" | "ABORTED_BEFORE_DISPATCH" | "ASK_ABORTED":
            return tr("Cancelled")
        case "INVALID_ARGS":
            return tr("Invalid arguments")
        case "UNKNOWN_TOOL":
            return tr("Unknown tool")
    return tr("Failed")


@dataclass(frozen=True, eq=False)
class CallList:
    """Columns, in the order of recording. `capability` and `failure` are places in `names`."""

    sessions: tuple[str, ...] = ()
    columns: Mapping[str, NDArray[Any]] = field(default_factory=dict)
    names: tuple[str, ...] = ("",)
    last_row: int = 0

    def __len__(self) -> int:
        return len(self.columns.get("id", ()))

    @classmethod
    def read(cls, journal: JournalReader, session: str, known: CallList | None = None) -> CallList:
        """It is `known` itself if nothing has happened since."""
        with snapshot(journal):
            sessions = (session, *descendants(journal, session))
            if known is None or not known.sessions or sessions[: len(known.sessions)] != known.sessions:
                known = cls()
            last_row, *joined = joined_calls_after(journal, sessions, known.last_row)
        if last_row is None and sessions == known.sessions:
            return known
        *whole_numbers, capabilities, failures, ids = joined
        added: dict[str, NDArray[Any]] = dict(zip(NUMBERS, map(numbers, whole_numbers), strict=True))
        added["capability"], names = coded(capabilities, known.names)
        added["failure"], names = coded(failures, names)
        added["id"] = np.array(json.loads(ids), object)
        added["state"] = np.full(len(added["id"]), _ENDED)
        return cls(sessions, known._extended(added), names, last_row or known.last_row)

    def with_running(self, live: Mapping[str, SessionStatus], now: float) -> CallList:
        """Adds the calls that have not ended, with their times until `now`."""
        rows, names = [], list(self.names)
        for agent, status in enumerate(map(live.get, self.sessions)):
            for call in status.now.running if status else ():
                assert status
                names += [] if call.capability in names else [call.capability]
                waited = call.waited
                if call.waiting:
                    waited = (waited or 0) + max(now - status.now.since, 0)
                rows.append(
                    dict.fromkeys((*NUMBERS, *TEXTS), UNKNOWN)
                    | {"agent": agent, "step": status.steps, "failed": 0, "nested": call.nested, "failure": 0}
                    | {"capability": names.index(call.capability), "id": call.id}
                    | {"state": _WAITING if call.waiting else _RUNNING, "started": round(call.started * 1000)}
                    | {"seconds": round(max((call.ended or now) - call.started - (waited or 0), 0) * 1000)}
                    | ({} if waited is None else {"waited": round(waited * 1000)})
                )
        # The journal may be a moment ahead of the status.
        ended = set(self.columns["id"][-10 * len(rows) - 100 :]) if rows else ()
        if not (rows := [row for row in rows if row["id"] not in ended]):
            return self
        added = {name: np.array([row[name] for row in rows], old.dtype) for name, old in self.columns.items()}
        return replace(self, columns=self._extended(added), names=tuple(names))

    def call(self, place: int) -> Call:
        cell = {name: column.item(place) for name, column in self.columns.items()}
        cell = {name: None if value == UNKNOWN else value for name, value in cell.items()}
        cell |= {name: cell[name] and cell[name] / 1000 for name in ("started", "seconds", "waited")}
        cell |= {name: self.names[cell[name]] or None for name in ("capability", "failure")}
        cell |= {name: bool(cell[name]) for name in ("failed", "nested")}
        cell["state"] = ("ended", "running", "waiting")[cell["state"]]
        return Call(self.sessions[cell.pop("agent")], **cell)

    @cached_property
    def in_time(self) -> Ints:
        """The places, oldest first. A program starts before the calls that it makes."""
        return np.argsort(2 * self.columns["started"] + self.columns["nested"], kind="stable")

    @cached_property
    def offsets(self) -> Floats:
        """Each call's start in seconds, with each pause between calls cut to a second."""
        order, columns = self.in_time, self.columns
        started = columns["started"][order]
        ended = started + np.maximum(columns["seconds"][order], 0) + np.maximum(columns["waited"][order], 0)
        skipped = np.maximum(started[1:] - np.maximum.accumulate(ended)[:-1] - _LONGEST_PAUSE_MS, 0)
        offsets = np.zeros(len(order))
        offsets[order[1:]] = (started[1:] - started[:1] - np.cumsum(skipped)) / 1000
        return offsets

    def ordered(self, order: Order, *, descending: bool = False) -> Ints:
        """What is unknown comes last."""
        places = self.in_time
        if order == "started":
            return places[::-1] if descending else places
        values = self.columns[order][places]
        if order == "capability":
            values = np.argsort(np.argsort([Id(name).spoken.casefold() for name in self.names]))[values]
        values = np.where(values == UNKNOWN, -UNKNOWN, -values if descending else values)
        return np.asarray(places[np.argsort(values, kind="stable")])

    def of(self, capabilities: Collection[str]) -> Flags:
        """The calls of these ids. A server's id stands for all its tools."""
        return self._named(
            "capability", [n in capabilities or Id(n).server in capabilities for n in self.names]
        )

    def matching(self, words: str, found: Collection[str] = ()) -> Flags:
        """The calls whose tool has `words` in its id, and those with the ids `found`."""
        flags = self._named("capability", [words.casefold() in name.casefold() for name in self.names])
        if found:
            flags |= np.fromiter(map(found.__contains__, self.columns["id"]), bool, len(self))
        return flags

    def total(self, name: str, places: Ints) -> float | None:
        """Of a column, without the calls that programs made; `None` if no value is known."""
        values = self.columns[name][places[self.columns["nested"][places] == 0]]
        known = values[values != UNKNOWN]
        return float(known.sum()) if len(known) else None

    def place_of(self, call_id: str, places: Ints) -> int:
        """Where it is among `places`, or -1."""
        found = np.flatnonzero(self.columns["id"] == call_id)
        return int(next(iter(np.flatnonzero(places == found[0])), -1)) if len(found) else -1

    def _named(self, column: str, flags: Iterable[bool]) -> Flags:
        return np.fromiter(flags, bool)[self.columns[column]]  # type: ignore[no-any-return]

    def _extended(self, added: Mapping[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
        return {name: np.append(self.columns.get(name, new[:0]), new) for name, new in added.items()}
