"""`iris bench faults`."""

import sys

import click
from tqdm import tqdm

from iris_core.rig.rig import temporary_rig
from iris_desktop.bench.faults.chaos import Chaos
from iris_desktop.bench.faults.soak import soak
from iris_desktop.cli.output import answer, json_option
from iris_desktop.cli.parsing import number_option


@click.command()
@click.argument("trial", type=click.Choice(("chaos", "soak")))
@number_option("--faults", default=200, help="chaos: how many faults")
@click.option("--seed", default=1, help="chaos: the seed of its choices")
@number_option("--sessions", default=50, help="soak: how many at once")
@number_option("--steps", default=100_000, help="soak: how many in all")
@json_option
def faults(trial: str, faults: int, seed: int, sessions: int, steps: int) -> int:
    is_chaos, window = trial == "chaos", [sys.executable, "-m", "iris_desktop"]
    with (
        tqdm(total=faults if is_chaos else steps, disable=None) as bar,
        temporary_rig(report_usage=is_chaos) as rig,
    ):
        if is_chaos:
            report = vars(Chaos(rig, window, seed).run(faults, bar.update))
        else:
            report = vars(soak(rig, sessions, steps, bar.update))
    shown = {name: dict(value) if isinstance(value, dict) else value for name, value in report.items()}
    answer(report, *(f"{name.replace('_', ' ')}: {value}" for name, value in shown.items()))
    return 1 if report["violations"] else 0
