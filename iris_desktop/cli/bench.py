"""`iris bench`. Only the module of the chosen benchmark is imported."""

import argparse
import importlib
from typing import Any

from iris_desktop.cli import bench_sessions
from iris_desktop.cli.output import Run

# Each has a module `bench_<name>`, whose `declare(parser)` gives the function that runs it.
BENCHMARKS = {
    "report": "derive the report and its plot from saved results",
    "commands": "time each command on a small and a large home",
    "search": "measure search on a catalog and labelled queries",
    "providers": "time providers and MCP servers",
    "profiles": "time planning and applying with a large server",
    "window": "time the window and its pages",
    "faults": "run the long fault trials",
}


class _Benchmark(argparse.ArgumentParser):
    def parse_known_args(self, *arguments: Any, **options: Any) -> Any:
        module = importlib.import_module(f"{__name__}_{self.prog.split()[-1]}")
        self.set_defaults(run=module.declare(self))
        return super().parse_known_args(*arguments, **options)


def bench(parser: argparse.ArgumentParser) -> Run:
    sessions = bench_sessions.declare(parser)
    benchmarks = parser.add_subparsers(title="other benchmarks", metavar="BENCHMARK", parser_class=_Benchmark)
    for name, summary in BENCHMARKS.items():
        benchmarks.add_parser(name, help=summary, description=summary)
    return lambda options: int(getattr(options, "run", sessions)(options))
