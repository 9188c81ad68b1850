"""The figures that Iris is held to, judged on a scripted run."""

from collections.abc import Iterator
from dataclasses import dataclass

from iris_core.protocol.names import mode_name
from iris_desktop.bench import figures
from iris_desktop.bench.matrix import FLASH, MODES, MOST_TOOLS, PRO, REFERENCE_TOOLS, ROUTES, SHAPED, SKILLS
from iris_desktop.bench.records import Pair, Results, WarmPair

_FIRST_REQUEST = {"standard": 0.36, "ptc": 0.44, "cordis": 0.33}
_FIRST_REQUEST_LOADED, _FLAT = 0.04, 1.05
_BILL = {"standard": 0.90, "ptc": 0.97}
_BILL_LOADED = 0.25
_STEP_TIME = {0: 1.15, 500: 0.5, 5000: 0.2}
_SESSION = 40
_WARM_DAY = {(0, PRO): 0.89, (0, FLASH): 0.93, (REFERENCE_TOOLS, PRO): 0.30, (REFERENCE_TOOLS, FLASH): 0.40}


@dataclass(frozen=True)
class Target:
    measure: str
    limit: float
    """An int for a count, a float for a ratio."""
    values: list[float]
    """One for each session that it covers; none if the run had no such session."""

    @property
    def worst(self) -> float | None:
        return max(self.values, default=None)

    @property
    def verdict(self) -> str:
        return "not run" if self.worst is None else "met" if self.worst <= self.limit else "MISSED"


def judge_warm(results: Results) -> Iterator[Target]:
    pairs, prices = results.of(WarmPair), results.header.prices
    even = figures.with_even_output(prices)
    days = [pair for pair in pairs if pair.work == "day"]
    for (tools, route), limit in _WARM_DAY.items():
        bills = [
            figures.warm_bill(p, even).ratio for p in days if (p.catalog.tools, p.route) == (tools, route)
        ]
        catalog = f"{tools} tools" if tools else "no MCP tools"
        yield Target(f"Bill of the day, {catalog}, {figures.ROUTE_NAMES[route]}", limit, bills)
    yield Target("Extra steps in the day", 0, [s.iris - s.native for s in map(figures.warm_steps, days)])
    yield Target(
        "Bill of any warm pair, at list prices",
        1.0,
        [figures.warm_bill(pair, prices).ratio for pair in pairs],
    )


def judge(results: Results) -> Iterator[Target]:
    pairs, prices = results.of(Pair), results.header.prices

    def among(mode: str, tools: int = 0, skills: int = 0) -> list[Pair]:
        return [p for p in pairs if (p.case.mode, p.catalog.tools, p.catalog.skills) == (mode, tools, skills)]

    def sizes(chosen: list[Pair]) -> list[float]:
        return [figures.first_request(pair).ratio for pair in chosen]

    def bills(chosen: list[Pair]) -> list[float]:
        return [figures.bill(pair, prices).ratio for pair in chosen if pair.case.steps == _SESSION]

    for mode, limit in _FIRST_REQUEST.items():
        yield Target(f"First request, {mode_name(mode)}", limit, sizes(among(mode)))
    loaded, largest = among("standard", REFERENCE_TOOLS, SKILLS), among("standard", MOST_TOOLS, SKILLS)
    label = f"{REFERENCE_TOOLS} tools and {SKILLS} skills"
    yield Target(f"First request, Standard, {label}", _FIRST_REQUEST_LOADED, sizes(loaded))
    growth = [b.iris.first / a.iris.first for a in loaded for b in largest if a.case == b.case]
    yield Target(f"Iris's first request at {MOST_TOOLS:,} tools, against its own at {label}", _FLAT, growth)

    for route in ROUTES:
        breaks = [figures.cache_breaks(p).iris for p in pairs if p.case.route == route and p.iris.reaches]
        yield Target(f"Cache breaks in a session with reveals, {figures.ROUTE_NAMES[route]}", 0, breaks)

    for mode, limit in _BILL.items():
        yield Target(f"Bill of {_SESSION} steps, {mode_name(mode)}", limit, bills(among(mode)))
    on_pro = [pair for pair in among("standard", REFERENCE_TOOLS) if pair.case.route == PRO]
    label = f"Bill of {_SESSION} steps, Standard, {REFERENCE_TOOLS} tools, V4-Pro"
    yield Target(label, _BILL_LOADED, bills(on_pro))

    reaches = [reach for pair in pairs for reach in pair.iris.reaches]
    plain = [reach for reach in reaches if not reach.by_definition]
    yield Target("Extra steps to a carded tool", 0, [r.extra for r in plain if r.offered])
    yield Target("Extra steps to any other hidden tool", 1, [r.extra for r in plain if not r.offered])
    label = "Extra steps where a definition must be read first, as in Code mode"
    yield Target(label, 2, [reach.extra for reach in reaches if reach.by_definition])

    for tools, limit in _STEP_TIME.items():
        # Minimal stays native by design, so a larger catalog gains it nothing.
        for mode in SHAPED if tools else MODES:
            time = figures.step_time([p for p in among(mode, tools) if p.case.steps <= _SESSION])
            label = f"Median step time, {mode_name(mode)}, {f'{tools:,} tools' if tools else 'bare'}"
            yield Target(label, limit, [time.ratio] if time else [])
