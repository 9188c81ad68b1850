"""What commands print: JSON, plain tables and progress."""

import json
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Never

import click

_JSON = "iris.json"
# Kept on the context, so that it may stand on either side of a subcommand.
json_option = click.option(
    "--json",
    is_flag=True,
    expose_value=False,
    callback=lambda context, _, given: given and context.meta.update({_JSON: True}),
    help="print JSON",
)


def wants_json() -> bool:
    return _JSON in click.get_current_context().meta


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False), flush=True)


def answer(as_json: object, *lines: str) -> None:
    """Prints the form that was asked for."""
    print_json(as_json) if wants_json() else print_lines("\n".join(lines))


def answer_table(as_json: object, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print_json(as_json) if wants_json() else print_table(header, rows)


def printable(value: object) -> str:
    """One line with no control characters, so that text from a server cannot drive the terminal."""
    return " ".join("".join(c if c.isprintable() else " " for c in str(value)).split())


def print_lines(text: str) -> None:
    """The same, with its lines and indentation."""
    for line in text.splitlines():
        print("".join(c if c.isprintable() or c == "\t" else " " for c in line), flush=True)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = [list(header), *([printable(cell) for cell in row] for row in rows)]
    widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
    for row in table:
        cells = (cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        print("  ".join(cells).rstrip())


def _width(cell: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in cell)


@contextmanager
def progress_bar(label: str, unit: str) -> Iterator[Callable[[int, int], None]]:
    """On standard error, and only for work that comes in several parts."""
    from tqdm import tqdm

    with ExitStack() as stack:
        bars: list[tqdm[Never]] = []

        def show(done: int, total: int) -> None:
            if not bars and 0 < done < total:
                bar = tqdm(desc=label, unit=unit, unit_scale=True, total=total, initial=done, mininterval=1)
                bars.append(stack.enter_context(bar))
            if bars and done > bars[0].n:
                bars[0].update(done - bars[0].n)

        yield show
