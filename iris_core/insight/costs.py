"""What each request cost, and what it would have cost natively. The ledger and the overview add these up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from iris_core.insight.columns import Floats
from iris_core.insight.native import (
    CACHE_SECONDS,
    Circumstances,
    NativeEstimate,
    before_changed_tool,
    estimate_native,
    fresh_starts,
)
from iris_core.insight.pricing import Pricing
from iris_core.insight.requests import SIDE_CALL_FIELDS, Billed, Prefixes, Requests, SideCalls
from iris_core.insight.timeline import Timeline
from iris_core.journal import spend
from iris_core.journal.reader import JournalReader
from iris_core.protocol import events


@dataclass(frozen=True, eq=False)
class Bill:
    """By request; NaN where its usage or its price is unknown."""

    miss: Floats
    """The price of a token that missed the cache."""
    hit: Floats
    answer: Floats
    """The cost of the output."""
    cost: Floats

    @classmethod
    def of(cls, requests: Billed, pricing: Pricing) -> Bill:
        rates = pricing.rates(requests.routes, requests.route, requests.time)
        written = np.nan_to_num(requests.cache_write_tokens / np.maximum(requests.missed, 1))
        miss, answer = (
            rates.input + (rates.write - rates.input) * written,
            requests.output_tokens * rates.output,
        )
        return cls(miss, rates.hit, answer, requests.missed * miss + requests.read * rates.hit + answer)

    @cached_property
    def premium(self) -> Floats:
        """What a miss costs more than a hit."""
        return self.miss - self.hit


@dataclass(frozen=True, eq=False)
class Costs:
    steps: Requests
    side_calls: SideCalls
    known: Circumstances
    native: NativeEstimate
    bill: Bill
    side_bill: Bill

    @classmethod
    def of_session(cls, timeline: Timeline, pricing: Pricing, journal: JournalReader | None) -> Costs:
        """`journal` tells what other sessions left in the cache."""
        steps, side_calls = Requests.of(timeline.steps), timeline.of_kind(events.SideCalled)
        known = Circumstances(
            {(0, event.step): event.cause for event in timeline.of_kind(events.CacheBroken)},
            [(0, event.step) for event in timeline.of_kind(events.Folded)],
            before_changed_tool(timeline),
            _sent_before(journal, steps) if journal and not timeline.session.imported else steps,
        )
        rows = [(0, *(getattr(call, name) for name in SIDE_CALL_FIELDS)) for call in side_calls]
        return cls._priced(steps, SideCalls.of(rows), known, pricing)

    @classmethod
    def load(cls, journal: JournalReader, keys: Sequence[int], pricing: Pricing, *, alone: bool) -> Costs:
        """Of the sessions with these keys. `alone` says that no other session ran at the time."""
        steps, timeline = Requests.load(journal, keys), None
        unchanged = np.full(len(steps), np.nan)
        for key, session in spend.changed_catalogs(journal, keys).items():
            timeline = Timeline.load(journal, session, like=timeline)
            unchanged[steps.session == key] = before_changed_tool(timeline)
        breaks = spend.event_fields(journal, keys, "cacheBreak", ("step", "cause"))
        known = Circumstances(
            {(key, step): cause for key, step, cause in breaks},
            spend.event_fields(journal, keys, "folded", ("step",)),
            unchanged,
            steps if alone else _sent_before(journal, steps),
        )
        return cls._priced(steps, SideCalls.load(journal, keys), known, pricing)

    @classmethod
    def _priced(cls, steps: Requests, side_calls: SideCalls, known: Circumstances, pricing: Pricing) -> Costs:
        bills = Bill.of(steps, pricing), Bill.of(side_calls, pricing)
        return cls(steps, side_calls, known, estimate_native(steps, known), *bills)

    @cached_property
    def balance(self) -> dict[str, Floats]:
        """By step: the native cost, and what Iris spent on extra steps, on notes and on cache breaks."""
        steps, native, bill, taken = self.steps, self.native, self.bill, ~self.steps.extra
        notes = native.rate * steps.notes
        columns = {
            "native_cost": native.prompt * bill.miss - native.cached * bill.premium + bill.answer * taken,
            "extra_cost": np.where(taken, native.residue * bill.hit, steps.prompt * bill.hit + bill.answer)
            + steps.growth(native.residue) * bill.premium,
            "notes_cost": notes * bill.hit * taken + steps.growth(notes) * bill.premium,
            "breaks_cost": native.lost_to_iris * bill.premium,
        }
        return {name: np.where(np.isnan(bill.cost), np.nan, column) for name, column in columns.items()}

    @cached_property
    def side_native_cost(self) -> Floats:
        """A compaction's request repeats the last step's, and so is longer natively. Others are the same."""
        calls = self.side_calls
        surplus = np.append(self.native.surplus, 0)[self.steps.places(calls.session, calls.step)]
        is_compaction = np.array([purpose == "compaction" for purpose in calls.purpose], bool)
        rate = np.where(calls.read > 0, self.side_bill.hit, self.side_bill.miss)
        return np.asarray(self.side_bill.cost + np.nan_to_num(surplus) * is_compaction * rate)


def _sent_before(journal: JournalReader, steps: Requests) -> Prefixes:
    spans: list[list[float]] = []
    for time in np.sort(steps.time[fresh_starts(steps)]).tolist():
        if spans and time - CACHE_SECONDS <= spans[-1][1]:
            spans[-1][1] = time
        else:
            spans.append([time - CACHE_SECONDS, time])
    return Prefixes.parse(spend.joined_requests_during(journal, spans, Prefixes.columns()))


def known(value: float) -> float | None:
    return None if math.isnan(value) else float(value)


def total(*columns: Floats) -> float | None:
    """Of what is known; `None` if nothing is."""
    sums = [column.sum(where=present) for column in columns if (present := ~np.isnan(column)).any()]
    return float(sum(sums)) if sums else None
