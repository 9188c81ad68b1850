"""The price of a token, by provider, model and hour."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

import numpy as np

from iris_core.config import prices
from iris_core.config.prices import YUAN_PER_DOLLAR, Currency, PeakHours, Price
from iris_core.config.settings import Settings
from iris_core.insight.columns import Flags, Floats, Ints, Route

_MILLION = 1e6
_EPOCH = date(1970, 1, 1)


class Rates(NamedTuple):
    """Of one token, by request; NaN where there is no price."""

    input: Floats
    write: Floats
    hit: Floats
    output: Floats


@dataclass(frozen=True)
class Pricing:
    prices: Mapping[str, Price] = field(default_factory=dict)
    """The operator's."""
    currency: Currency = "USD"
    peak: PeakHours = field(default_factory=PeakHours)
    yuan_per_dollar: float = YUAN_PER_DOLLAR

    @classmethod
    def of(cls, settings: Settings, *, in_dollars: bool = False) -> Pricing:
        currency = "USD" if in_dollars else settings.currency
        return cls(settings.prices, currency, settings.peak_hours, settings.yuan_per_dollar)

    def price(self, route: Route) -> Price | None:
        return prices.price_of(self.prices, *route, self.currency)

    def name(self, route: Route) -> str:
        return prices.price_name(self.prices, *route)

    def unpriced(self, routes: Sequence[Route]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.name(route) for route in routes if not self.price(route)))

    def rates(self, routes: Sequence[Route], route: Ints, time: Floats) -> Rates:
        """`route` holds places in `routes`."""
        table = np.array([self._per_token(self.price(each)) for each in routes]).reshape(-1, 5).T
        share = np.where(self.is_peak(time), 1, table[4, route])
        return Rates(*(table[column, route] * share for column in range(4)))

    def is_peak(self, time: Floats) -> Flags:
        peak = self.peak
        day, minute = np.divmod((time / 60 + peak.utc_offset * 60).astype(np.int64), 24 * 60)
        minutes = np.zeros(24 * 60, bool)
        for hours in peak.hours:
            minutes[slice(*prices.minutes_of(hours))] = True
        weekdays = np.array([name in peak.days for name in prices.WEEKDAYS])
        holidays = [n for each in (*prices.PUBLIC_HOLIDAYS, *peak.holidays) for n in prices.days_of(each)]
        is_holiday = np.isin(day + _EPOCH.toordinal(), holidays)
        return np.asarray(minutes[minute] & weekdays[(day + _EPOCH.weekday()) % 7] & ~is_holiday)

    def _per_token(self, price: Price | None) -> tuple[float, ...]:
        """The four rates, and the share of them that off-peak hours cost."""
        if not price:
            return (math.nan,) * 5
        price = price.converted(self.currency, self.yuan_per_dollar)
        write = price.input if price.cache_write is None else price.cache_write
        rates = (amount / _MILLION for amount in (price.input, write, price.cache_read, price.output))
        return (*rates, self.peak.off_peak_share if price.off_peak else 1)
