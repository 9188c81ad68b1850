"""`iris.prices`, `iris.peakHours` and `iris.budgets`, and DeepSeek's own price list."""

import re
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from iris_core.base.text import tr
from iris_core.config.section import Section

MAX_PRICE = 1_000_000
Currency = Literal["USD", "CNY"]
BudgetPeriod = Literal["day", "month"]
Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)
YUAN_PER_DOLLAR = 6.8
"""About the ratio of DeepSeek's two lists. It converts only the operator's own prices and budgets."""
_LONGEST_HOLIDAY = 366


class Price(Section):
    """For a million tokens."""

    input: float = Field(ge=0, le=MAX_PRICE)
    cache_read: float = Field(ge=0, le=MAX_PRICE)
    output: float = Field(ge=0, le=MAX_PRICE)
    cache_write: float | None = Field(default=None, ge=0, le=MAX_PRICE)
    """The same as `input` unless it is given."""
    currency: Currency = "USD"
    off_peak: bool = False
    """These are peak prices, and other hours cost less."""

    def of(self, missed: float, cached: float, output: float) -> float:
        """In millionths of the currency, for token counts."""
        return missed * self.input + cached * self.cache_read + output * self.output

    def converted(self, currency: Currency, yuan_per_dollar: float) -> Self:
        scale = exchange_rate(self.currency, currency, yuan_per_dollar)
        amounts = {name: amount * scale for name, amount in self if isinstance(amount, float)}
        return self.model_copy(update={**amounts, "currency": currency})


def exchange_rate(source: Currency, target: Currency, yuan_per_dollar: float) -> float:
    in_yuan = {"CNY": 1, "USD": yuan_per_dollar}
    return in_yuan[source] / in_yuan[target]


def minutes_of(hours: str) -> tuple[int, int]:
    """`09:00-12:00` as minutes of the day."""
    if found := re.fullmatch(r"\s*(\d\d?)[:：]([0-5]\d)\s*[-–~]\s*(\d\d?)[:：]([0-5]\d)\s*", hours):
        start, end = (int(found[n]) * 60 + int(found[n + 1]) for n in (1, 3))
        if start < end <= 24 * 60:
            return start, end
    raise ValueError(tr("expected hours within one day, such as 09:00-12:00"))


def days_of(holiday: str) -> range:
    """`2027-10-01` or `2027-10-01..2027-10-07` as ordinals."""
    first, _, last = holiday.partition("..")
    try:
        start, end = (date.fromisoformat(day.strip()).toordinal() for day in (first, last or first))
        if 0 <= end - start < _LONGEST_HOLIDAY:
            return range(start, end + 1)
    except ValueError:
        pass
    raise ValueError(tr("expected a date such as 2028-01-01, or days such as 2028-10-01..2028-10-07"))


class PeakHours(Section):
    """The defaults are DeepSeek's, in Beijing time."""

    utc_offset: float = Field(default=8, ge=-12, le=14)
    days: tuple[Annotated[Weekday, BeforeValidator(lambda day: str(day).lower()[:3])], ...] = WEEKDAYS[:5]
    hours: tuple[Annotated[str, AfterValidator(lambda text: minutes_of(text) and text)], ...] = (
        "09:00-12:00",
        "14:00-18:00",
    )
    holidays: tuple[
        Annotated[str, BeforeValidator(str), AfterValidator(lambda text: days_of(text) and text)], ...
    ] = ()
    """Days with no peak hours, besides `PUBLIC_HOLIDAYS`."""
    off_peak_share: float = Field(default=0.5, ge=0, le=1)
    """What the other hours cost, as a share of the peak price."""


class Budget(Section):
    """In `iris.currency`, by the calendar of this machine."""

    day: float | None = Field(default=None, ge=0.0001)
    month: float | None = Field(default=None, ge=0.0001)


class Budgets(Budget):
    projects: dict[str, Budget] = {}
    """By a project's root folder, or by the name of that folder."""

    def limits(self) -> Iterator[tuple[str, BudgetPeriod, float]]:
        """Each that is set. The project is nothing for a budget of all projects."""
        for project, budget in (("", self), *self.projects.items()):
            for period in get_args(BudgetPeriod):
                if limit := getattr(budget, period):
                    yield project, period, limit


# https://api-docs.deepseek.com/quick_start/pricing, and the same page under /zh-cn/ for yuan.
DEEPSEEK_PROVIDERS = ("deepseek-official", "deepseek-account")
_DEEPSEEK_OR_LOCAL = re.compile(r"(.+\.)?deepseek\.com\.?|localhost|127(\.\d+){3}|\[::1\]|")
_PEAK_PRICES: dict[Currency, dict[str, tuple[float, float, float]]] = {
    "USD": {"deepseek-flash": (0.3, 0.006, 1.2), "deepseek-v4-pro": (1.32, 0.044, 3.96)},
    "CNY": {"deepseek-flash": (2, 0.04, 8), "deepseek-v4-pro": (9, 0.3, 27)},
}
_BILLED_AS = {"deepseek-v4-flash": "deepseek-flash", "deepseek-v4-flash-vision-exp": "deepseek-flash"}
# China's, from the State Council's yearly notices.
PUBLIC_HOLIDAYS = (
    *("2026-01-01..2026-01-03", "2026-02-15..2026-02-23", "2026-04-04..2026-04-06", "2026-05-01..2026-05-05"),
    *("2026-06-19..2026-06-21", "2026-09-25..2026-09-27", "2026-10-01..2026-10-07"),
    *("2027-01-01..2027-01-03", "2027-02-05..2027-02-13", "2027-04-03..2027-04-05", "2027-05-01..2027-05-05"),
    *("2027-06-09", "2027-09-15", "2027-10-01..2027-10-07"),
)


def list_prices(currency: Currency = "USD") -> dict[str, Price]:
    return {
        model: Price(input=miss, cache_read=hit, output=output, currency=currency, off_peak=True)
        for model, (miss, hit, output) in _PEAK_PRICES[currency].items()
    }


def with_list_prices(prices: Mapping[str, Price], currency: Currency = "USD") -> dict[str, Price]:
    return {**list_prices(currency), **prices}


def is_deepseek(provider: str) -> bool:
    """Iris 0.1.0 recorded no provider, and took every step for DeepSeek's."""
    return not provider or provider in DEEPSEEK_PROVIDERS


def billing_provider(provider: str, host: str) -> str:
    """A gateway behind DeepSeek's adapter goes by its host. A local proxy is taken to pass requests on."""
    return host if is_deepseek(provider) and not _DEEPSEEK_OR_LOCAL.fullmatch(host) else provider


def price_name(prices: Mapping[str, Price], provider: str, model: str) -> str:
    """The entry that prices a model at a provider, or that would if the operator set it."""
    exact = f"{provider}/{model}"
    if own := next((name for name in (exact, model) if name in prices), None):
        return own
    return _BILLED_AS.get(model, model) if is_deepseek(provider) else exact


def price_of(prices: Mapping[str, Price], provider: str, model: str, currency: Currency) -> Price | None:
    """The operator's, or else DeepSeek's in `currency`, if DeepSeek itself served the request."""
    return with_list_prices(prices, currency).get(price_name(prices, provider, model))
