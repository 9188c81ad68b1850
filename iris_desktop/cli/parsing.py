"""What the commands add to Click. A command returns its exit status, or nothing for 0."""

import importlib
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from pathlib import Path
from typing import Any, cast

import click

from iris_desktop.cli.output import json_option

PATH = click.Path(path_type=Path, readable=False)


class ListOption(click.Option):
    """Takes the words up to the next option or, with `to_end`, all that follow. It needs a `ListCommand`."""

    def __init__(self, names: Sequence[str], to_end: bool = False, **settings: Any) -> None:
        super().__init__(names, multiple=True, **settings)
        self.to_end = to_end


class ListCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Click wants `--modes=a --modes=b` for `--modes a b`."""
        lists = {option.opts[0]: option for option in self.params if isinstance(option, ListOption)}
        words: list[str] = []
        option = None
        for word in args:
            if option and (option.to_end or not word.startswith("-")):
                if words[-1] in lists:
                    words.pop()
                words.append(f"{option.opts[0]}={word}")
            else:
                words.append(word)
                option = None if words[0] in getattr(self, "commands", ()) else lists.get(word)
        return super().parse_args(ctx, words)


class LazyGroup(ListCommand, click.Group):
    """Imports only the chosen command. `table` has `name: ("module.function", summary)`, within `cli`."""

    def __init__(self, name: str, table: Mapping[str, tuple[str, str]], **settings: Any) -> None:
        stubs = [click.Command(name, short_help=summary) for name, (_, summary) in table.items()]
        super().__init__(name, commands=stubs, **settings)
        self._table = table

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if name and name in self._table:
            path, summary = self._table[name]
            module, _, function = f"{__package__}.{path}".rpartition(".")
            command = getattr(importlib.import_module(module), function)
            command.help = command.help or summary
        return name, command, rest


def listing_group(**settings: Any) -> click.Group:
    """With no command, it runs its `list`."""

    @click.group(invoke_without_command=True, **settings)
    @json_option
    @click.pass_context
    def group(context: click.Context) -> None:
        if not context.invoked_subcommand:
            context.invoke(group.commands["list"])

    return cast(click.Group, group)


def options[F: Callable[..., Any]](*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    """Several options as one decorator."""
    return lambda function: reduce(lambda made, add: add(made), reversed(decorators), function)


def number_option[F: Callable[..., Any]](
    name: str, least: int = 1, most: int | None = None, **settings: Any
) -> Callable[[F], F]:
    return click.option(name, type=click.IntRange(least, most), metavar="N", **settings)


def at_most_one(*names: str) -> None:
    given = [f"--{name}" for name in names if click.get_current_context().params[name]]
    if len(given) > 1:
        raise click.UsageError(f"{given[0]} and {given[1]} do not go together.")
