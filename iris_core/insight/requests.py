"""The model requests of one session or of many, as columns to be priced all at once."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Self

import numpy as np
from pydantic.alias_generators import to_camel

from iris_core.insight.columns import TOKENS, Flags, Floats, Ints, Route, Steps, coded_routes, numbers, typed
from iris_core.journal import spend
from iris_core.journal.reader import JournalReader
from iris_core.journal.rows import MAX_NUMBER

SIDE_CALL_FIELDS = ("step", "time", "provider", "model", "purpose", *TOKENS)


@dataclass(frozen=True, eq=False)
class Routed:
    routes: tuple[Route, ...]
    route: Ints
    """Places in `routes`."""
    time: Floats

    def __len__(self) -> int:
        return len(self.time)

    @classmethod
    def columns(cls) -> list[str]:
        return [field.name for field in fields(cls)][2:]

    @classmethod
    def parse(cls, joined: Sequence[Any]) -> Self:
        listing, *texts = joined
        route, routes = coded_routes(listing, ())
        columns = {name: typed(name, numbers(text)) for name, text in zip(cls.columns(), texts, strict=True)}
        return cls(routes, route, **columns)


@dataclass(frozen=True, eq=False)
class Prefixes(Routed):
    """The part of each request that sessions can share in the provider's cache, known by its characters."""

    prefix: Ints
    native: Ints
    withheld: Ints
    """The part of `native` that is the skill list, which stands in the conversation."""

    @cached_property
    def native_prefix(self) -> Ints:
        return self.native - self.withheld


@dataclass(frozen=True, eq=False)
class Billed(Routed):
    """What the provider reported; NaN where it did not."""

    session: Ints
    input_tokens: Floats
    cache_read_tokens: Floats
    cache_write_tokens: Floats
    output_tokens: Floats

    @cached_property
    def read(self) -> Floats:
        return np.nan_to_num(self.cache_read_tokens)

    @cached_property
    def missed(self) -> Floats:
        return self.input_tokens + np.nan_to_num(self.cache_write_tokens)

    @cached_property
    def prompt(self) -> Floats:
        return self.missed + self.read


@dataclass(frozen=True, eq=False)
class SideCalls(Billed):
    """The harness's own requests: for titles, compaction and review."""

    step: Ints
    purpose: tuple[str, ...]

    @classmethod
    def of(cls, rows: Sequence[Sequence[Any]]) -> SideCalls:
        """A row is the session's key, and `SIDE_CALL_FIELDS`."""
        session, step, time, provider, model, purpose, *tokens = list(zip(*rows, strict=True)) or [()] * 10
        places: dict[Route, int] = {}
        route = [places.setdefault(Route(*each), len(places)) for each in zip(provider, model, strict=True)]
        return cls(
            tuple(places),
            np.array(route, int),
            np.array(time, float),
            np.array(session, int),
            **{name: np.array(column, float) for name, column in zip(TOKENS, tokens, strict=True)},
            step=np.array(step, int),
            purpose=purpose,
        )

    @classmethod
    def load(cls, journal: JournalReader, keys: Sequence[int]) -> SideCalls:
        return cls.of(spend.event_fields(journal, keys, "sideCall", map(to_camel, SIDE_CALL_FIELDS)))


@dataclass(frozen=True, eq=False)
class Requests(Prefixes, Billed):
    """Steps, by session and then in order. Sizes are characters."""

    step: Ints
    turn: Ints
    engaged: Flags
    extra: Flags
    ended: Flags
    notes: Ints
    conversation: Ints
    results: Floats

    @classmethod
    def of(cls, steps: Steps) -> Requests:
        derived: dict[str, np.ndarray] = {
            "session": np.zeros(len(steps), np.int64),
            "prefix": steps.aperture - steps.notes,
            "conversation": steps.context + steps.history,
            "ended": ~np.isnan(steps.seconds),
        }
        same = {name: getattr(steps, name) for name in cls.columns() if name not in derived}
        return cls(routes=steps.routes, route=steps.route, **same, **derived)

    @classmethod
    def load(cls, journal: JournalReader, keys: Sequence[int]) -> Requests:
        found = cls.parse(spend.joined_requests(journal, keys, cls.columns(), 0))
        if (np.diff(found.position) > 0).all():
            return found
        order = np.argsort(found.position)
        return cls(found.routes, **{name: getattr(found, name)[order] for name in ("route", *cls.columns())})

    @cached_property
    def position(self) -> Ints:
        return self.session * MAX_NUMBER + self.step

    @cached_property
    def first(self) -> Flags:
        """Of its session."""
        return np.diff(self.session, prepend=-1).astype(bool)

    @cached_property
    def aperture(self) -> Ints:
        return self.prefix + self.notes

    @cached_property
    def total(self) -> Ints:
        return (self.aperture + self.conversation).clip(1)

    def previous(self, column: np.ndarray) -> np.ndarray:
        """Each step's previous value; a session's first step keeps its own."""
        return np.where(self.first, column, np.roll(column, 1))

    def growth(self, column: Floats | Ints) -> Floats:
        known = np.nan_to_num(column)
        return np.where(self.first, known, known - np.roll(known, 1)).clip(0)

    def places(self, session: Ints, step: Ints) -> Ints:
        """-1 for a step that is not here."""
        wanted = session * MAX_NUMBER + step
        place = np.searchsorted(self.position, wanted)
        return np.where(np.append(self.position, -1)[place] == wanted, place, -1)

    def flags(self, steps: Collection[tuple[int, int]]) -> Flags:
        """Marks steps that are given as (session, step)."""
        flags = np.zeros(len(self) + 1, bool)
        flags[self.places(*np.array(list(steps), np.int64).reshape(-1, 2).T)] = True
        return flags[:-1]
