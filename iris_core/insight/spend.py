"""What all local sessions cost over a period: the Overview page and `iris spend`."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from iris_core.base.text import tr
from iris_core.config.prices import Currency
from iris_core.insight import totals
from iris_core.insight.attribution import parts_by_step, result_costs
from iris_core.insight.columns import Floats, Ints, coded, numbers
from iris_core.insight.costs import Costs, known, total
from iris_core.insight.native import CACHE_SECONDS
from iris_core.insight.periods import days_of
from iris_core.insight.pricing import Pricing
from iris_core.insight.tables import Table
from iris_core.insight.totals import Portion, Totals
from iris_core.journal import spend
from iris_core.journal.queries import MISSING, snapshot
from iris_core.journal.reader import JournalReader
from iris_core.journal.spend import SessionKey

Grouping = Literal["day", "project", "model", "tool"]
LISTED = 20
EXPIRED = "expired"
"""The cause of a break at which the request itself did not change."""


class Row(NamedTuple):
    name: str
    cost: float | None
    saved: float | None
    """Against native; unknown for a tool."""
    uses: int
    """Steps, or a tool's calls."""


class Costly(NamedTuple):
    """A task, a result or a cache break, and the step at which to look at it."""

    session: str
    step: int
    cost: float
    size: int
    """A task's steps, a result's characters, or the tokens that a break lost."""
    about: str
    """A task's project, a result's tool, or a break's cause."""


def tasks_of(sessions: Sequence[SessionKey]) -> dict[int, SessionKey]:
    """By each session's key: the session that a person started, for which it works."""
    by_id, tasks = {row.id: row for row in sessions}, {}
    for row in sessions:
        task, seen = row, {row.id}
        while task.parent in by_id and task.parent not in seen:
            task = by_id[task.parent]
            seen.add(task.id)
        tasks[row.key] = task
    return tasks


@dataclass(frozen=True, eq=False)
class Spending:
    """Every request since a moment, priced once for any number of reports."""

    pricing: Pricing
    sessions: Mapping[int, SessionKey]
    tasks: Mapping[int, SessionKey]
    costs: Costs
    tools: tuple[str, ...]
    call_tool: Ints
    call_place: Ints
    """Among the steps."""
    call_size: Floats

    @classmethod
    def read(cls, journal: JournalReader, pricing: Pricing, since: float) -> Spending:
        with snapshot(journal):
            # Sessions of the hours before tell what was in the cache.
            sessions = spend.local_sessions(journal, since - CACHE_SECONDS)
            keys = [row.key for row in sessions]
            costs = Costs.load(journal, keys, pricing, alone=True)
            listing, *joined = spend.joined_results(journal, keys)
        (tool, tools), (session, step, size) = coded(listing, ()), map(numbers, joined)
        place = costs.steps.places(session, step)
        found = place >= 0
        calls = tools, tool[found], place[found], np.where(size == MISSING, np.nan, size)[found]
        return cls(pricing, {row.key: row for row in sessions}, tasks_of(sessions), costs, *calls)

    @cached_property
    def parts(self) -> dict[str, Floats]:
        return parts_by_step(self.costs)

    def since(self, start: float) -> Report:
        subagents = [key for key, row in self.sessions.items() if row.parent]
        delegated = np.isin(self.costs.steps.session, subagents)
        return Report(self, Portion.during(self.costs, start, math.inf, delegated))


@dataclass(frozen=True, eq=False)
class Report:
    spending: Spending
    portion: Portion

    @cached_property
    def totals(self) -> Totals:
        return Totals.of([self.portion])

    @cached_property
    def unpriced(self) -> tuple[str, ...]:
        return totals.unpriced([self.portion], self.spending.pricing)

    def caveat(self) -> str:
        scripted = any(self.spending.sessions[key].scripted for key in self._sessions[0])
        return totals.caveat(self.totals, self.unpriced, scripted=scripted)

    def parts(self) -> dict[str, float]:
        """By the keys of `part_names`. They add up to the cost."""
        parts = {name: total(part[self.portion.steps]) for name, part in self.spending.parts.items()}
        return {
            name: cost or 0.0 for name, cost in (parts | {"sideCalls": self.totals.side_call_cost}).items()
        }

    def rows(self, by: Grouping) -> list[Row]:
        """Days in order; otherwise the costliest first."""
        steps, calls = self.portion.costs.steps, self.portion.costs.side_calls
        if by == "day":
            days, day = np.unique(days_of(self._joined(steps.time, calls.time)), return_inverse=True)
            return self._grouped([date.fromordinal(each).isoformat() for each in days.tolist()], day)
        if by == "project":
            keys, session = self._sessions
            rows = self._grouped([self.spending.tasks[key].project for key in keys], session)
        elif by == "model":
            names = [route.name for route in (*steps.routes, *calls.routes)]
            rows = self._grouped(names, self._joined(steps.route, calls.route + len(steps.routes)))
        else:
            rows = self._tools()
        return sorted(rows, key=lambda row: (-(row.cost or 0), row.name))

    def costliest(self) -> dict[str, list[Costly]]:
        return {"sessions": self._tasks(), "results": self._results(), "breaks": self._breaks()}

    def _tasks(self) -> list[Costly]:
        """Each with the costliest of its own steps."""
        keys, session = self._sessions
        tasks = [self.spending.tasks[key] for key in keys]
        by_id, steps = {task.id: task for task in tasks}, self.portion.costs.steps
        priced = (row for row in self._grouped([task.id for task in tasks], session) if row.cost)
        found = []
        for row in sorted(priced, key=lambda row: -(row.cost or 0))[:LISTED]:
            task = by_id[row.name]
            own = slice(*np.searchsorted(steps.session, (task.key, task.key + 1)))
            cost = np.nan_to_num(self.portion.costs.bill.cost[own]) * self._counted[own]
            step = int(steps.step[own][cost.argmax()]) if len(cost) else 0
            found.append(Costly(task.id, step, row.cost or 0, row.uses, task.project))
        return found

    def _results(self) -> list[Costly]:
        spending, cost = self.spending, self._result_costs
        return [
            self._at(
                spending.call_place[n], cost[n], spending.call_size[n], spending.tools[spending.call_tool[n]]
            )
            for n in _highest(cost)
        ]

    def _breaks(self) -> list[Costly]:
        costs = self.portion.costs
        steps, lost, causes = costs.steps, costs.native.lost, costs.known.breaks
        # A provider caches in blocks, so most requests miss a little of the one before.
        broken = steps.flags(causes) | (lost > steps.previous(steps.prompt) / 2)
        cost = self.spending.parts["cacheMisses"] * (broken & self._counted)
        return [
            self._at(n, cost[n], lost[n], causes.get((int(steps.session[n]), int(steps.step[n])), EXPIRED))
            for n in _highest(cost)
        ]

    def _at(self, place: int, cost: float, size: float, about: str) -> Costly:
        steps = self.portion.costs.steps
        session = self.spending.sessions[int(steps.session[place])]
        return Costly(session.id, int(steps.step[place]), float(cost), round(size), about)

    @property
    def _counted(self) -> np.ndarray:
        return np.asarray(self.portion.steps)

    def _joined(self, of_steps: np.ndarray, of_side_calls: np.ndarray) -> np.ndarray:
        """A column of all the period's requests, the steps first."""
        return np.append(of_steps[self.portion.steps], of_side_calls[self.portion.side_calls])

    @cached_property
    def _sessions(self) -> tuple[list[int], Ints]:
        """Their keys, and each request's place among those."""
        costs = self.portion.costs
        keys, places = np.unique(
            self._joined(costs.steps.session, costs.side_calls.session), return_inverse=True
        )
        return keys.tolist(), places

    @cached_property
    def _result_costs(self) -> Floats:
        spending = self.spending
        return result_costs(spending.costs, self._counted, spending.call_place, spending.call_size)

    def _grouped(self, names: Sequence[str], places: Ints) -> list[Row]:
        """`places` puts each request in `names`, which may repeat."""
        costs, distinct = self.portion.costs, {name: n for n, name in enumerate(dict.fromkeys(names))}
        group, count = np.array([distinct[name] for name in names], np.int64)[places], len(distinct)
        cost = self._joined(costs.bill.cost, costs.side_bill.cost)
        saved = self._joined(costs.balance["native_cost"], costs.side_native_cost) - cost
        steps = np.bincount(group[: self.totals.steps], minlength=count).tolist()
        rows = map(Row, distinct, _sums(group, cost, count), _sums(group, saved, count), steps, strict=True)
        return [row for row, used in zip(rows, np.bincount(group, minlength=count), strict=True) if used]

    def _tools(self) -> list[Row]:
        spending, count = self.spending, len(self.spending.tools)
        calls = np.bincount(spending.call_tool[self._counted[spending.call_place]], minlength=count).tolist()
        rows = zip(spending.tools, _sums(spending.call_tool, self._result_costs, count), calls, strict=True)
        return [Row(name, cost, None, uses) for name, cost, uses in rows if uses or cost]


def break_label(cause: str) -> str:
    return {
        "model": tr("Change of model"),
        "compaction": tr("Compaction"),
        "switch": tr("Iris switched"),
        "fallback": tr("Bridge out of reach"),
        "reveal": tr("Reveal"),
        "operator": tr("Change of settings"),
        "tools": tr("Tools changed"),
        "system": tr("Prompt changed"),
        "history": tr("History rewritten"),
        EXPIRED: tr("Cache expired"),
    }[cause]


def rows_table(by: Grouping, rows: Sequence[Row], currency: Currency) -> Table:
    unit = currency.lower()
    if by == "tool":
        return Table(
            (by, "calls", f"estimated_cost_{unit}"), [(row.name, row.uses, row.cost) for row in rows]
        )
    header = (by, "steps", f"cost_{unit}", f"estimated_saving_{unit}")
    return Table(header, [(row.name, row.uses, row.cost, row.saved) for row in rows])


def _sums(group: Ints, values: Floats, count: int) -> list[float | None]:
    present = ~np.isnan(values)
    sums = np.bincount(group[present], values[present], count)
    return list(map(known, np.where(np.bincount(group[present], minlength=count), sums, np.nan).round(10)))


def _highest(values: Floats) -> list[int]:
    places = np.flatnonzero(values > 0)
    return list(places[np.argsort(-values[places], kind="stable")[:LISTED]])
