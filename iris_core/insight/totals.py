"""Costs added up, over a task or a period.

Token counts are measured, by the provider. Costs are those counts at the prices in force. The native
side, and so every saving, is an estimate. A request with no reported usage or no price is in no cost.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from iris_core.base.text import plural, tr
from iris_core.insight.columns import Flags, Floats, Route
from iris_core.insight.costs import Costs, total
from iris_core.insight.pricing import Pricing
from iris_core.insight.words import listing


class Portion(NamedTuple):
    """Some of the steps and side calls of `costs`."""

    costs: Costs
    steps: Flags | slice
    side_calls: Flags | slice
    delegated: Flags | bool = False
    """Which of all the steps are subagents'."""

    @classmethod
    def during(cls, costs: Costs, start: float, end: float, delegated: Flags | bool) -> Portion:
        steps, calls = costs.steps.time, costs.side_calls.time
        return cls(costs, (start <= steps) & (steps < end), (start <= calls) & (calls < end), delegated)

    def routes(self) -> list[Route]:
        chosen = ((self.costs.steps, self.steps), (self.costs.side_calls, self.side_calls))
        return [
            sent.routes[n] for sent, rows in chosen for n in np.flatnonzero(np.bincount(sent.route[rows]))
        ]


@dataclass(frozen=True)
class Totals:
    """Subagents and side calls are included. `None` is unknown."""

    steps: int
    extra_steps: int
    unreported_steps: int
    """Those that ended with no usage."""
    side_calls: int
    input_tokens: int | None
    cache_read_tokens: int | None
    cache_write_tokens: int | None
    output_tokens: int | None
    cache_hit: float | None
    cost: float | None
    subagent_cost: float | None
    side_call_cost: float | None
    native_cost: float | None
    saved: float | None
    """`gross`, less the three costs below it."""
    saving: float | None
    """`saved` as a share of `native_cost`."""
    gross: float | None
    """From smaller requests, and from the native cache breaks that hidden tools did not cause."""
    extra_cost: float | None
    notes_cost: float | None
    breaks_cost: float | None
    """Of the breaks that Iris caused."""

    @classmethod
    def of(cls, portions: Sequence[Portion]) -> Totals:
        def of_steps(column: Callable[[Costs], np.ndarray]) -> list[Floats]:
            return [column(portion.costs)[portion.steps] for portion in portions]

        def of_side_calls(column: Callable[[Costs], np.ndarray]) -> list[Floats]:
            return [column(portion.costs)[portion.side_calls] for portion in portions]

        def tokens(name: str) -> int | None:
            steps = of_steps(lambda costs: getattr(costs.steps, name))
            found = total(*steps, *of_side_calls(lambda costs: getattr(costs.side_calls, name)))
            return None if found is None else round(found)

        def balance(name: str) -> list[Floats]:
            return of_steps(lambda costs: costs.balance[name])

        own, side = of_steps(lambda c: c.bill.cost), of_side_calls(lambda c: c.side_bill.cost)
        cost = total(*own, *side)
        native = total(*balance("native_cost"), *of_side_calls(lambda c: c.side_native_cost))
        # Rounding takes out what floating point adds to two equal sides.
        saved = None if cost is None or native is None else round(native - cost, 10) + 0.0
        overheads = {name: total(*balance(name)) for name in ("extra_cost", "notes_cost", "breaks_cost")}
        read, prompt = tokens("cache_read_tokens"), tokens("prompt")
        return cls(
            steps=sum(map(len, own)),
            extra_steps=_count(of_steps(lambda c: c.steps.extra)),
            unreported_steps=_count(of_steps(lambda c: c.steps.ended & np.isnan(c.steps.input_tokens))),
            side_calls=sum(map(len, side)),
            input_tokens=tokens("input_tokens"),
            cache_read_tokens=read,
            cache_write_tokens=tokens("cache_write_tokens"),
            output_tokens=tokens("output_tokens"),
            cache_hit=read / prompt if read is not None and prompt else None,
            cost=cost,
            subagent_cost=total(
                *(np.where(p.delegated, p.costs.bill.cost, np.nan)[p.steps] for p in portions)
            ),
            side_call_cost=total(*side),
            native_cost=native,
            saved=saved,
            saving=saved / native if saved is not None and native else None,
            gross=None if saved is None else saved + sum(filter(None, overheads.values())),
            **overheads,
        )

    def balance(self) -> list[tuple[str, float | None]]:
        """Gains and losses, and last their sum."""
        costs = (
            (tr("Extra steps"), self.extra_cost),
            (tr("Iris's notes"), self.notes_cost),
            (tr("Cache breaks by Iris"), self.breaks_cost),
        )
        return [
            (tr("Smaller requests"), self.gross),
            *((label, cost and -cost) for label, cost in costs),
            (tr("Net loss") if (self.saved or 0) < 0 else tr("Net saving"), self.saved),
        ]


def unpriced(portions: Iterable[Portion], pricing: Pricing) -> tuple[str, ...]:
    return pricing.unpriced([route for portion in portions for route in portion.routes()])


def caveat(totals: Totals, without_price: Sequence[str], *, scripted: bool) -> str:
    """What the sums leave out."""
    notes: list[str] = []
    if totals.unreported_steps:
        notes.append(
            plural(
                "The provider reported no usage for {count} step; it is in no sum.",
                "The provider reported no usage for {count:,} steps; they are in no sum.",
                totals.unreported_steps,
            )
        )
    if without_price:
        notes.append(
            tr("No price is set for {names}, so its cost is unknown.").format(names=listing(without_price))
        )
    if scripted:
        notes.append(tr("A scripted model made up these token counts."))
    return " ".join(notes)


def _count(flags: Iterable[np.ndarray]) -> int:
    return sum(int(np.count_nonzero(each)) for each in flags)
