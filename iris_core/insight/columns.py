"""A session's steps and calls as numpy columns.

SQLite joins each column into one string and numpy parses it. Both release the interpreter lock, which
fetching row by row would take back 100,000 times.
"""

import json
from dataclasses import dataclass, fields
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from iris_core.config.prices import is_deepseek
from iris_core.journal.queries import MISSING, TIMES, joined_calls, joined_steps
from iris_core.journal.reader import JournalReader

Ints = NDArray[np.int64]
Floats = NDArray[np.floating]
Flags = NDArray[np.bool_]

TOKENS = ("input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens")


def numbers(joined: str | None) -> Ints:
    return np.fromstring(joined or "", np.int64, sep=",")


def coded(listing: str, known: tuple[str, ...]) -> tuple[Ints, tuple[str, ...]]:
    """Each name of a JSON list as its place in `known`, and `known` with the new names added."""
    names = json.loads(listing)
    known = tuple(dict.fromkeys((*known, *names)))
    places = {name: place for place, name in enumerate(known)}
    return np.fromiter(map(places.__getitem__, names), np.int64, len(names)), known


class Route(NamedTuple):
    provider: str
    """Nothing where it was not recorded."""
    model: str

    @property
    def name(self) -> str:
        return self.model if is_deepseek(self.provider) else f"{self.provider}/{self.model}"


def coded_routes(listing: str, known: tuple[Route, ...]) -> tuple[Ints, tuple[Route, ...]]:
    places, names = coded(listing, tuple(map("\n".join, known)))
    return places, tuple(Route(*name.split("\n", 1)) for name in names)


@dataclass(frozen=True, eq=False)
class Steps:
    """The fields of `StepRow`, in order of step. What the provider did not report is NaN."""

    step: Ints
    time: Floats
    turn: Ints
    engaged: Flags
    visible: Ints
    available: Ints
    system: Ints
    sdk: Ints
    schemas: Ints
    context: Ints
    notes: Ints
    history: Ints
    native: Ints
    seconds: Floats
    extra: Flags
    input_tokens: Floats
    cache_read_tokens: Floats
    cache_write_tokens: Floats
    output_tokens: Floats
    context_window: Floats
    results: Floats
    withheld: Ints
    route: Ints
    """Places in `routes`."""
    routes: tuple[Route, ...]

    def __len__(self) -> int:
        return len(self.step)

    @cached_property
    def aperture(self) -> Ints:
        """The size to compare with `native`: the prompt, the tools, and all that Iris adds."""
        return self.system + self.sdk + self.schemas + self.notes

    @cached_property
    def total(self) -> Ints:
        return self.aperture + self.context + self.history

    def place(self, step: int) -> int:
        """Of the step, or of the last recorded one before it; -1 if there is none."""
        return int(np.searchsorted(self.step, step, "right")) - 1

    @classmethod
    def read(cls, journal: JournalReader, session: str, known: Steps | None) -> Steps:
        """The last known step is read again, since it gains its usage when it finishes."""
        start = int(known.step[-1]) if known else 0
        names = [field.name for field in fields(cls)][:-2]
        listing, *joined = joined_steps(journal, session, start, names)
        columns = {name: typed(name, numbers(text)) for name, text in zip(names, joined, strict=True)}
        columns["route"], routes = coded_routes(listing, known.routes if known else ())
        order = np.argsort(columns["step"], kind="stable")
        for name, column in columns.items():
            columns[name] = np.append(getattr(known, name)[:-1], column[order]) if known else column[order]
        return cls(**columns, routes=routes)


def typed(name: str, numbers: Ints) -> np.ndarray:
    if name in (*TIMES, *TOKENS, "context_window", "results"):
        return np.where(numbers == MISSING, np.nan, numbers / (1000 if name in TIMES else 1))
    return numbers.astype(bool) if name in ("engaged", "extra", "ended") else numbers


@dataclass(frozen=True, eq=False)
class Calls:
    """Every call, in order of step."""

    step: Ints
    failed: Flags
    returned: Ints
    """Characters that its result added to the conversation; `MISSING` if that was not recorded."""
    name: Ints
    """Places in `names`."""
    names: tuple[str, ...]
    """Ids, and the names of Iris's controls."""

    def span(self, first: int, last: int) -> slice:
        return slice(np.searchsorted(self.step, first), np.searchsorted(self.step, last, "right"))

    def at(self, step: int) -> list[tuple[str, bool]]:
        """(id, failed)."""
        span = self.span(step, step)
        return [(self.names[n], bool(f)) for n, f in zip(self.name[span], self.failed[span], strict=True)]

    def steps_of(self, capability_id: str, *, failed: bool = False) -> Ints:
        found = self.names.index(capability_id) if capability_id in self.names else MISSING
        return self.step.compress((self.name == found) & (self.failed | (not failed)))

    @classmethod
    def read(cls, journal: JournalReader, session: str, known: Calls | None) -> Calls:
        """The last known step is read again, since each call is written as it ends."""
        start = int(known.step[-1]) if known and len(known.step) else 0
        steps, failures, sizes, listing = joined_calls(journal, session, start)
        if known and not steps:
            return known
        name, names = coded(listing, known.names if known else ())
        order = np.argsort(step := numbers(steps), kind="stable")
        new: list[np.ndarray] = [
            column[order] for column in (step, numbers(failures).astype(bool), numbers(sizes), name)
        ]
        if known:
            earlier = np.searchsorted(known.step, start)
            old = (column[:earlier] for column in (known.step, known.failed, known.returned, known.name))
            new = list(map(np.append, old, new, strict=True))
        step, failed, returned, name = new
        return cls(step, failed, returned, name, names)
