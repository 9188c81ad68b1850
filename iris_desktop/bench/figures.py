"""What a pair of scripted sessions comes to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import median

from iris_core.config.prices import Price
from iris_desktop.bench.records import Billed, Catalog, Pair, Route, Trace, WarmPair

ROUTE_NAMES = {"deepseek-flash": "Flash", "deepseek-v4-pro": "V4-Pro"}


@dataclass(frozen=True)
class Versus:
    native: float
    iris: float

    @property
    def ratio(self) -> float:
        return self.iris / self.native

    @property
    def is_loss(self) -> bool:
        """At the two decimals that are shown: a port number or a path can make a character's difference."""
        return round(self.ratio, 2) > 1 if self.native else self.iris > 0


def catalog_name(catalog: Catalog) -> str:
    tools = f"{catalog.tools:,} tools" + (f" of {catalog.source}" if catalog.source else "")
    parts = [tools] * bool(catalog.tools) + [f"{catalog.skills:,} skills"] * bool(catalog.skills)
    return " + ".join(parts) or "bare"


def first_request(pair: Pair) -> Versus:
    return Versus(pair.native.first, pair.iris.first)


def bill(pair: Pair, prices: Mapping[str, Price]) -> Versus:
    """In characters at the price of a cache miss."""
    price = prices[pair.case.route]

    def billed(trace: Trace) -> float:
        hits = sum(trace.cached)
        return price.of(sum(trace.prompt) - hits, hits, sum(trace.output)) / price.input

    return Versus(billed(pair.native), billed(pair.iris))


def warm_bill(pair: WarmPair, prices: Mapping[str, Price]) -> Versus:
    """Of one session, in characters at the price of a cache miss on the route that it starts on."""

    def billed(routes: Mapping[Route, Billed]) -> float:
        total = sum(prices[route].of(b.missed, b.cached, b.output) for route, b in routes.items())
        return total / prices[pair.route].input / pair.sessions

    return Versus(billed(pair.native), billed(pair.iris))


def with_even_output(prices: Mapping[str, Price]) -> dict[str, Price]:
    """Output at three times a miss on every route, which is how the day's targets are stated."""
    return {route: price.model_copy(update={"output": 3 * price.input}) for route, price in prices.items()}


def warm_steps(pair: WarmPair) -> Versus:
    """Of one session."""
    return Versus(*(sum(b.steps for b in side.values()) / pair.sessions for side in (pair.native, pair.iris)))


def cache_breaks(pair: Pair) -> Versus:
    def breaks(trace: Trace) -> int:
        return sum(cached < before for before, cached in zip(trace.prompt, trace.cached[1:], strict=False))

    return Versus(breaks(pair.native), breaks(pair.iris))


def requests(pair: Pair) -> Versus:
    return Versus(len(pair.native.after), len(pair.iris.after))


def first_step(pair: Pair) -> Versus:
    return Versus(pair.native.ms[0], pair.iris.ms[0])


def total_time(pair: Pair) -> Versus:
    return Versus(sum(pair.native.ms), sum(pair.iris.ms))


def times_after(kinds: str, traces: Iterable[Trace]) -> list[float]:
    """Milliseconds of the steps that follow one of `kinds`, without each session's first."""
    steps = (step for trace in traces for step in zip(trace.after[1:], trace.ms[1:], strict=True))
    return [ms for kind, ms in steps if kind in kinds]


def step_time(pairs: list[Pair]) -> Versus | None:
    """Medians of the steps that both sides take. Iris's own steps are quick, and would flatter it."""
    native, iris = times_after("tw", (p.native for p in pairs)), times_after("tw", (p.iris for p in pairs))
    return Versus(median(native), median(iris)) if native and iris else None
