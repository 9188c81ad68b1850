"""`iris enable`, `iris disable` and `iris policy`."""

from collections.abc import Sequence

import click

from iris_core.base.home import Home
from iris_core.config.providers import on_demand
from iris_core.config.scopes import load_config
from iris_core.config.settings import POLICIES
from iris_core.operations.settings import set_setting


@click.command()
def enable() -> None:
    switch(("iris", "enabled"), True, "Iris is on.")


@click.command()
def disable() -> None:
    switch(("iris", "enabled"), False, "Iris is off. Only your denials still apply.")
    if lacking := on_demand(load_config(Home.locate()).iris.mcp_servers):
        print(f"New sessions will lack these servers: {', '.join(lacking)}.")
        print("To keep one: iris providers edit NAME --always-connected")


@click.command()
@click.argument("name", type=click.Choice(POLICIES))
def policy(name: str) -> None:
    switch(("iris", "policy"), name, f"The policy is {name}.")


def switch(keys: Sequence[str], value: object, done: str) -> None:
    status = set_setting(Home.locate(), keys, value)
    print(done, *(["Running sessions follow at their next step."] if status and status.sessions else []))
