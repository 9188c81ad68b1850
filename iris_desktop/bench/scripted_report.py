"""The report's sections on the scripted sessions."""

from collections.abc import Callable, Iterable, Iterator
from statistics import median

from iris_core.protocol.names import mode_name
from iris_desktop.bench import figures
from iris_desktop.bench.figures import ROUTE_NAMES, Versus, catalog_name
from iris_desktop.bench.markdown import ratio, table
from iris_desktop.bench.records import Pair, Results
from iris_desktop.bench.targets import Target, judge

_CASE = ("Catalog", "Mode", "Route")


def target_row(target: Target) -> tuple[str, str, str, str]:
    counts = isinstance(target.limit, int)
    worst = "-" if target.worst is None else f"{target.worst:.{0 if counts else 3}f}"
    return target.measure, target.verdict, f"{target.limit:.{0 if counts else 2}f}", worst


def target_table(targets: Iterable[Target]) -> Iterator[str]:
    yield "### Targets"
    yield "Ratios are Iris over native. Where a target covers several sessions, the worst one is shown."
    yield table(("Measure", "Verdict"), ("At most", "Measured"), map(target_row, targets))


def sections(results: Results, plot: str) -> Iterator[str]:
    pairs = results.of(Pair)
    yield from target_table(judge(results))
    yield f"![Each session's first request, bill and step time as a ratio to the native harness]({plot})"
    yield from _losses(results)
    yield "### First request"
    yield "Characters of system text, tool schemas and messages."
    firsts = {_case(pair): figures.first_request(pair) for pair in pairs}
    yield table(_CASE, ("Native", "Iris", "Ratio"), [(*case, *_both(v)) for case, v in firsts.items()])
    yield "### Sessions"
    yield "Bills are in thousands of characters at the price of a cache miss. Times are medians in ms."
    numbers = ("Steps", "Extra steps", "Cache breaks, native / Iris", "Native bill", "Iris bill", "Ratio")
    times = ("Native step", "Iris step", "Ratio")
    yield table(_CASE, numbers + times, [_session(pair, results) for pair in pairs if pair.case.steps > 1])
    yield from _kinds_of_step(pairs)


def _case(pair: Pair) -> tuple[str, str, str]:
    return catalog_name(pair.catalog), mode_name(pair.case.mode), ROUTE_NAMES[pair.case.route]


def _both(versus: Versus | None, unit: int = 1) -> tuple[str, str, str]:
    if not versus:
        return "-", "-", "-"
    quotient = ratio(versus.ratio) if versus.native else "-"
    return f"{versus.native / unit:,.0f}", f"{versus.iris / unit:,.0f}", quotient


def _session(pair: Pair, results: Results) -> tuple[object, ...]:
    requests, breaks = figures.requests(pair), figures.cache_breaks(pair)
    counts = (pair.case.steps, requests.iris - requests.native, f"{breaks.native} / {breaks.iris}")
    bill = _both(figures.bill(pair, results.header.prices), 1000)
    return (*_case(pair), *counts, *bill, *_both(figures.step_time([pair])))


def _losses(results: Results) -> Iterator[str]:
    pairs = results.of(Pair)
    measures: dict[str, Callable[[Pair], Versus | None]] = {
        "First request": figures.first_request,
        "Bill": lambda pair: figures.bill(pair, results.header.prices),
        "Cache breaks": figures.cache_breaks,
        "Median step": lambda pair: figures.step_time([pair]),
        "First step": figures.first_step,
        "All steps": figures.total_time,
    }
    rows = []
    for pair in pairs:
        found = (measure(pair) for measure in measures.values())
        cells = [_excess(versus) if versus and versus.is_loss else "" for versus in found]
        if any(cells):
            rows.append((*_case(pair), f"{pair.case.steps}{' (cold)' * pair.case.cold}", *cells))
    reaches = [reach for pair in pairs for reach in pair.iris.reaches]
    extra, work = sum(r.extra for r in reaches), sum(pair.case.steps for pair in pairs)
    yield "### Where Iris loses"
    yield (
        f"Iris took {extra} extra model steps to reach {len(reaches)} hidden tools, on top of {work:,} steps "
        "of work. The bills include them. A real model also needs time for each, which no figure here holds."
    )
    if rows:
        yield f"In {len(rows)} of {len(pairs)} pairs Iris is behind on something. An empty cell is no loss."
        yield table(_CASE, ("Steps", *measures), rows)
    else:
        yield "Iris is behind on no other measure."


def _excess(versus: Versus) -> str:
    return f"{versus.ratio:.2f}" if versus.native else f"+{versus.iris:.0f}"


def _kinds_of_step(pairs: list[Pair]) -> Iterator[str]:
    groups: dict[tuple[str, ...], list[Pair]] = {}
    for pair in pairs:
        groups.setdefault(_case(pair)[:2], []).append(pair)
    rows = []
    for label, group in groups.items():
        native, iris = [pair.native for pair in group], [pair.iris for pair in group]
        cells = []
        for cold in (True, False):
            firsts = [figures.first_step(pair) for pair in group if pair.case.cold == cold]
            cells.append(_medians([v.native for v in firsts], [v.iris for v in firsts]))
        cells.append(_medians(figures.times_after("t", native), figures.times_after("t", iris)))
        rows.append((*label, *cells, *(_medians(figures.times_after(kind, iris)) for kind in "sa")))
    yield "### Particular steps"
    yield "Medians in ms, as native / Iris. Only Iris searches and reveals."
    numbers = ("First after a cold start", "First of a session", "First of a later turn", "Search", "Reveal")
    yield table(_CASE[:2], numbers, rows)


def _medians(*samples: list[float]) -> str:
    return " / ".join(f"{median(sample):,.0f}" for sample in samples) if all(samples) else "-"
