"""`iris bench providers`."""

import shlex
from dataclasses import asdict
from typing import Any

import click

from iris_desktop.bench.providers import measure_calls, measure_scans, measure_start_up
from iris_desktop.cli.output import json_option, print_json, print_table, wants_json
from iris_desktop.cli.parsing import number_option


@click.command()
@number_option("--servers", 1, 100_000, default=50, help="MCP servers")
@number_option("--rounds", default=5, help="starts a side")
@number_option("--calls", default=500, help="calls a tool")
@click.option("--scan", multiple=True, metavar="COMMAND", help="also time a scan of this stdio server")
@json_option
def providers(servers: int, rounds: int, calls: int, scan: tuple[str, ...]) -> None:
    starts, costs = measure_start_up(servers, rounds), measure_calls(calls)
    scans = measure_scans([*map(shlex.split, scan)], rounds)
    if wants_json():
        tables: dict[str, list[Any]] = {"start_up": starts, "calls": costs, "scans": scans}
        print_json({"servers": servers, **{name: [*map(asdict, rows)] for name, rows in tables.items()}})
        return
    print_table(
        [f"START-UP, {servers} SERVERS", "SECONDS", "CPU SECONDS", "PROCESSES"],
        ([s.side, f"{s.seconds:.2f}", f"{s.cpu_seconds:.2f}", f"{s.processes:g}"] for s in starts),
    )
    print()
    print_table(
        ["WARM CALL", "CHARACTERS", "MEDIAN MS", "P95 MS", "CPU MS"],
        ([c.tool, c.characters, f"{c.median_ms:.2f}", f"{c.p95_ms:.2f}", f"{c.cpu_ms:.2f}"] for c in costs),
    )
    print()
    print_table(
        ["SCAN", "TOOLS", "IRIS SECONDS", "BARE SDK SECONDS", "RATIO"],
        (
            [s.server, s.tools, *(f"{n:.2f}" for n in (s.iris_seconds, s.bare_seconds, s.ratio))]
            for s in scans
        ),
    )
