"""What every command shares: the shape of a command, `--json`, and plain tables."""

import argparse
import json
import unicodedata
from collections.abc import Callable, Iterable, Sequence

Run = Callable[[argparse.Namespace], int]


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False), flush=True)


def printable(value: object) -> str:
    """One line with no control characters, so that text from a server cannot drive the terminal."""
    return " ".join("".join(c if c.isprintable() else " " for c in str(value)).split())


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = [list(header), *([printable(cell) for cell in row] for row in rows)]
    widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
    for row in table:
        cells = (cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        print("  ".join(cells).rstrip())


def _width(cell: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in cell)
