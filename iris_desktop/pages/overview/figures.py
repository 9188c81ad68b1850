"""All that the Overview page shows, worked out in a thread."""

from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from iris_core.config.prices import Currency
from iris_core.insight.periods import Period, first_day, midnight, period_names
from iris_core.insight.pricing import Pricing
from iris_core.insight.spend import Costly, Grouping, Report, Row, Spending
from iris_core.insight.totals import Totals
from iris_core.journal.reader import JournalReader

DAYS = 31
"""Enough to hold any month."""
GROUPINGS: tuple[Grouping, ...] = ("project", "model", "tool")


@dataclass(frozen=True)
class PeriodFigures:
    start: date
    totals: Totals
    parts: dict[str, float]
    rows: dict[str, list[Row]]
    costliest: dict[str, list[Costly]]
    unpriced: tuple[str, ...]
    caveat: str

    @classmethod
    def of(cls, start: date, report: Report) -> PeriodFigures:
        rows: dict[str, list[Row]] = {by: report.rows(by) for by in GROUPINGS}
        return cls(
            start, report.totals, report.parts(), rows, report.costliest(), report.unpriced, report.caveat()
        )


@dataclass(frozen=True)
class Figures:
    currency: Currency
    periods: dict[Period, PeriodFigures]
    days: dict[date, Row | None]

    @classmethod
    def read(cls, path: Path, pricing: Pricing, today: date) -> Figures:
        days = [today - timedelta(ago) for ago in reversed(range(DAYS))]
        with JournalReader(path) as journal:
            spending = Spending.read(journal, pricing, midnight(days[0]))
        starts = {period: first_day(period, today) for period in period_names()}
        periods = {name: PeriodFigures.of(day, spending.since(midnight(day))) for name, day in starts.items()}
        by_day = {row.name: row for row in spending.since(midnight(days[0])).rows("day")}
        return cls(pricing.currency, periods, {day: by_day.get(day.isoformat()) for day in days})
