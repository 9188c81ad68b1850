"""What a task cost, and what it saved or lost against the native harness."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from iris_core.base.text import tr
from iris_core.insight import totals
from iris_core.insight.columns import Floats
from iris_core.insight.costs import Costs, known
from iris_core.insight.native import IRIS_BREAKS
from iris_core.insight.pricing import Pricing
from iris_core.insight.timeline import Timeline
from iris_core.insight.totals import Portion, Totals
from iris_core.journal.queries import descendants, snapshot
from iris_core.journal.reader import JournalReader
from iris_core.protocol import events


@dataclass(frozen=True)
class Break:
    event: events.CacheBroken
    charged_to: Literal["iris", "both", "both-iris-more"]
    """Both, if the native harness would have had it too; Iris pays more when it rewrote its tool list."""
    tokens: int | None
    """Billed again."""
    cost: float | None

    @property
    def payer(self) -> str:
        payers = {"iris": tr("Iris alone"), "both": tr("Both sides"), "both-iris-more": tr("Both, Iris more")}
        return payers[self.charged_to]


@dataclass(frozen=True, eq=False)
class Ledger:
    """Columns are by the session's own steps, in the currency of `pricing`, and NaN where unknown."""

    timeline: Timeline
    pricing: Pricing
    own: Costs
    delegated: Costs | None
    """Of its subagents, and theirs."""

    @classmethod
    def of(cls, timeline: Timeline, pricing: Pricing, journal: JournalReader | None = None) -> Ledger:
        """With no `journal`, it knows of no subagent and of no other session."""
        delegated = None
        if journal and timeline.subagents:
            with snapshot(journal):
                keys = list(descendants(journal, timeline.session.id).values())
                delegated = Costs.load(journal, keys, pricing, alone=timeline.session.imported)
        return cls(timeline, pricing, Costs.of_session(timeline, pricing, journal), delegated)

    @classmethod
    def read(cls, path: Path, timeline: Timeline, pricing: Pricing) -> Ledger:
        """With a connection of its own, for a thread."""
        with JournalReader(path) as journal:
            ledger = cls.of(timeline, pricing, journal)
        ledger.totals()
        return ledger

    @property
    def cost(self) -> Floats:
        return self.own.bill.cost

    @property
    def native_cost(self) -> Floats:
        return self.own.balance["native_cost"]

    @property
    def extra_cost(self) -> Floats:
        return self.own.balance["extra_cost"]

    @property
    def unpriced(self) -> tuple[str, ...]:
        """The entries of `iris.prices` that are wanting."""
        return totals.unpriced(self._portions(None), self.pricing)

    def totals(self, step: int | None = None) -> Totals:
        """Up to the end of `step`."""
        return Totals.of(self._portions(step))

    def _portions(self, step: int | None) -> list[Portion]:
        steps = self.timeline.steps
        count = len(steps) if step is None else steps.place(step) + 1
        end = steps.time[count] if count < len(steps) else math.inf
        own = Portion(self.own, slice(count), self.own.side_calls.time < end)
        return [own, Portion.during(self.delegated, 0, end, True)] if self.delegated else [own]

    def caveat(self) -> str:
        return totals.caveat(self.totals(), self.unpriced, scripted=self.timeline.session.scripted)

    def breaks(self) -> list[Break]:
        found, native = self.timeline.of_kind(events.CacheBroken), self.own.native
        lost = np.append(native.lost, np.nan)
        costs = lost * np.append(self.own.bill.premium, np.nan)
        own = np.append(native.lost_to_iris, 0)
        places = np.searchsorted(self.timeline.steps.step, [event.step for event in found])
        return [
            Break(
                event,
                "iris" if event.cause in IRIS_BREAKS else "both-iris-more" if own[place] > 0 else "both",
                None if math.isnan(lost[place]) else round(lost[place]),
                known(costs[place]),
            )
            for event, place in zip(found, places, strict=True)
        ]
