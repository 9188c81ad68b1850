"""`iris bench`."""

import argparse

from iris_desktop.cli import bench_search
from iris_desktop.cli.output import Run


def bench(parser: argparse.ArgumentParser) -> Run:
    benchmarks = parser.add_subparsers(required=True, metavar="BENCHMARK")
    search = benchmarks.add_parser("search", help="measure search on a catalog and labelled queries")
    search.set_defaults(run=bench_search.declare(search))
    return lambda options: int(options.run(options))
