"""`iris bench recording`."""

import click

from iris_desktop.bench.recording import measure
from iris_desktop.cli.output import answer_table, json_option
from iris_desktop.cli.parsing import ListOption, number_option
from iris_desktop.cli.sessions import plain


@click.command()
@number_option("--rounds", 2, 200, default=20, help="turns of 12 steps with each setting")
@number_option("--sizes", 100, 40_000, cls=ListOption, help="characters a result (default: 3000 30000)")
@json_option
def recording(rounds: int, sizes: tuple[int, ...] | None) -> None:
    costs = measure(rounds, tuple(sizes or (3000, 30_000)))
    rows = (
        (f"{size:,}", how, f"{off:.1f}", f"{on:.1f}", f"{ratio:.3f}", f"{a:.2f} to {b:.2f}", f"{cpu:.3f}")
        for size, how, off, on, ratio, a, b, cpu in costs
    )
    header = ("RESULT", "CONTENTS", "STEP WITHOUT (MS)", "STEP (MS)", "RATIO", "MIDDLE HALF", "CPU RATIO")
    answer_table({"steps": plain(costs)}, header, rows)
