"""`iris bench profiles`."""

import click

from iris_core.rig.rig import temporary_rig
from iris_desktop.bench.profiles import measure
from iris_desktop.cli.output import answer_table, json_option
from iris_desktop.cli.parsing import number_option


@click.command()
@number_option("--members", 2, 20_000, default=10_000)
@json_option
def profiles(members: int) -> None:
    with temporary_rig() as rig:
        figures = measure(rig, members)
    answer_table({"members": members, "cpuMs": figures}, [f"{members} MEMBERS", "CPU MS"], figures.items())
