"""The Markdown report and its plot, derived from saved results alone."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from iris_core.base.errors import InputError
from iris_core.insight.tables import save
from iris_desktop.bench import live_report, plot, scripted_report, warm_report
from iris_desktop.bench.markdown import escaped, table
from iris_desktop.bench.records import Results, Timing

REPORT, PLOT = "report.md", "plot.svg"
COMMAND_LIMITS = {"status": 0.4, "enable": 0.4}
"""Seconds."""


def write_report(runs: Sequence[Results], folder: Path) -> Path:
    scripted = [run for run in runs if run.header.benchmark == "scripted"]
    if len(scripted) > 1:
        raise InputError("A report takes one scripted run. Give each its own folder with --out.")
    files = {REPORT: "\n\n".join(_sections(runs)) + "\n"}
    if scripted:
        files[PLOT] = plot.draw(scripted[0])
    for name, text in files.items():
        save(folder / name, text.encode())
    return folder / REPORT


def command_rows(run: Results) -> list[tuple[str, ...]]:
    timings = {(timing.command, timing.home): timing for timing in run.of(Timing)}
    rows = []
    for command in dict.fromkeys(command for command, _ in timings):
        found = [timings.get((command, home)) for home in ("small", "large")]
        verdict = ""
        if limit := COMMAND_LIMITS.get(command):
            met = all(median(timing.seconds) <= limit for timing in found if timing)
            verdict = f"{limit} s: {'met' if met else 'MISSED'}"
        cells = (f"{median(t.seconds):.2f} ({median(t.cpu):.2f})" if t else "-" for t in found)
        rows.append((f"iris {command}", verdict, *cells))
    return rows


def _sections(runs: Sequence[Results]) -> Iterator[str]:
    kinds = ("warm", "scripted", "live", "commands")
    warm, scripted, live, commands = ([run for run in runs if run.header.benchmark == kind] for kind in kinds)
    yield "# Iris against the native harness"
    yield "Written by `iris bench report` from saved results. Do not edit it."
    for run in warm:
        yield from ("## A working day: the cache is warm", _provenance(run), *warm_report.sections(run))
    for run in scripted:
        yield from (
            "## Single sessions: the cache is cold",
            _provenance(run),
            *scripted_report.sections(run, PLOT),
        )
    yield "## Live model"
    real = [run for run in live if run.header.real_model and run.records]
    if not real:
        yield "Live benchmark: results pending. No run against DeepSeek's API is saved (`iris bench --live`)."
    for run in real:
        yield from (_provenance(run), *live_report.sections(run))
    for run in live:
        if not run.header.real_model:
            yield "### Rehearsal, not a live result"
            yield "DeepSeek's API did not answer these sessions, so they say nothing about its models."
            yield from (_provenance(run), *live_report.sections(run))
    for run in commands:
        yield from ("## Commands", _provenance(run))
        yield "Median seconds from start to exit, with the command's own CPU time in brackets."
        yield table(("Command", "Target"), ("Small home", "Large home"), command_rows(run))


def _provenance(run: Results) -> str:
    header, done = run.header, len(run.records)
    facts = f"{header.date}, Iris {header.iris}, harness {header.harness}, {header.machine}"
    partial = f" **Incomplete: {done} of {header.planned} measurements.**" if done < header.planned else ""
    return f"Run on {escaped(facts)}; load average {header.load} at the start.{partial}"
