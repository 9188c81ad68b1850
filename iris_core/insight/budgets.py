"""Today's cost, and how much of each budget is used. It reads little, so that it can be asked often."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

import numpy as np

from iris_core.base.projects import project_name, real_folder
from iris_core.base.text import tr
from iris_core.config.prices import BudgetPeriod, Currency
from iris_core.config.settings import Settings
from iris_core.insight.costs import Bill
from iris_core.insight.money import money
from iris_core.insight.periods import first_day, midnight
from iris_core.insight.pricing import Pricing
from iris_core.insight.requests import Billed, SideCalls
from iris_core.insight.spend import tasks_of
from iris_core.journal import spend
from iris_core.journal.queries import snapshot
from iris_core.journal.reader import JournalReader

WARNINGS = (100, 80)
"""Percent."""


@dataclass(frozen=True)
class BudgetUse:
    period: BudgetPeriod
    start: date
    project: str
    """As config.yaml names it; nothing for the budget of all projects."""
    limit: float
    spent: float
    currency: Currency

    @property
    def percent(self) -> int:
        return int(round(100 * self.spent / self.limit, 6))

    @property
    def warning(self) -> int:
        """The highest that is reached, or 0."""
        return next((level for level in WARNINGS if self.percent >= level), 0)

    @property
    def key(self) -> str:
        """Of the warning. It changes with the period, and when the budget does."""
        return f"{self.start} {self.period} {self.limit} {self.warning} {self.project}"

    @property
    def name(self) -> str:
        period = tr("Daily budget") if self.period == "day" else tr("Monthly budget")
        return f"{period} · {project_name(self.project)}" if self.project else period

    @property
    def amounts(self) -> str:
        spent, limit = (money(amount, self.currency) for amount in (self.spent, self.limit))
        return tr("{spent} of {limit}").format(spent=spent, limit=limit)

    @property
    def headline(self) -> str:
        return tr("{budget}: {percent}% used").format(budget=self.name, percent=self.percent)

    @property
    def text(self) -> str:
        return tr("{amounts} is spent. No agent is stopped.").format(amounts=self.amounts)


@dataclass(frozen=True)
class Standing:
    today: float
    is_whole: bool
    """Every request of today that reported its usage has a price."""
    budgets: tuple[BudgetUse, ...]
    """The most used first."""


def standing(journal: JournalReader, settings: Settings, today: date) -> Standing:
    limits, pricing = list(settings.budgets.limits()), Pricing.of(settings)
    starts = {period: midnight(first_day(period, today)) for period in ("day", *(p for _, p, _ in limits))}
    with snapshot(journal):
        since = min(starts.values())
        sessions = spend.local_sessions(journal, since)
        keys = [row.key for row in sessions]
        steps = Billed.parse(spend.joined_requests(journal, keys, Billed.columns(), since))
        requests = (steps, SideCalls.load(journal, keys))
    cost = np.concatenate([Bill.of(each, pricing).cost for each in requests])
    time, session, tokens = (
        np.concatenate([getattr(each, name) for each in requests]) for name in ("time", "session", "prompt")
    )
    projects = defaultdict(list)
    for key, task in tasks_of(sessions).items():
        projects[task.project].append(key)

    def spent(period: BudgetPeriod, project: str = "") -> float:
        in_project = np.isin(session, _sessions_of(project, projects)) if project else True
        return float(np.nansum(cost[(time >= starts[period]) & in_project]))

    budgets = (
        BudgetUse(period, first_day(period, today), project, limit, spent(period, project), settings.currency)
        for project, period, limit in limits
    )
    without_price = np.isnan(cost) & ~np.isnan(tokens) & (time >= starts["day"])
    return Standing(
        spent("day"), not without_price.any(), tuple(sorted(budgets, key=lambda use: -use.percent))
    )


def _sessions_of(wanted: str, projects: Mapping[str, list[int]]) -> list[int]:
    root = str(real_folder(wanted))
    matching = (
        keys for project, keys in projects.items() if root == project or wanted == project_name(project)
    )
    return [key for keys in matching for key in keys]
