"""`iris secrets`, and the offer of the keychain that other commands make."""

import re
import sys
from collections.abc import Iterable, Sequence

import click

from iris_core.base import keychain
from iris_core.base.errors import InputError
from iris_core.base.home import Home
from iris_core.config.providers import Entry
from iris_core.config.scopes import load_config
from iris_core.operations.secrets import declared_everywhere, move_keys
from iris_core.operations.settings import change
from iris_core.providers import editing, keys
from iris_desktop.cli.output import answer, json_option, print_json, print_table, printable, wants_json
from iris_desktop.cli.parsing import listing_group

keychain_option = click.option(
    "--keychain/--no-keychain",
    "to_keychain",
    default=None,
    help="put its keys into the system's keychain, or write them into config.yaml (default: ask)",
)
_NO_KEYCHAIN = "This computer has no keychain that Iris can use."
_KEPT = "The keys stay in config.yaml, which only you can read."


def offer_keychain(new: Iterable[Entry], wanted: bool | None) -> bool:
    """Whether the keys of these entries go into the keychain. `wanted` is from `keychain_option`."""
    labels = dict.fromkeys(keys.label(place) for entry in new for place in keys.literal_keys(entry))
    if wanted is not None or not labels:
        return bool(wanted and labels)
    if not keychain.available():
        click.echo(f"{_NO_KEYCHAIN} {_KEPT}", err=True)
    elif sys.stdin.isatty():
        question = f"Put {printable(', '.join(labels))} into the system's keychain, instead of config.yaml?"
        return click.confirm(question, default=True, err=True)
    else:
        click.echo(f"{_KEPT} `iris secrets move` puts them into the system's keychain.", err=True)
    return False


secrets = listing_group(help="Keep keys in the system's keychain, as ${keychain:NAME} in config.yaml.")


@secrets.command("list", help="show where each key is, never its value (the default)")
@json_option
def listing() -> None:
    rows, has_keychain = [], keychain.available()
    for project, key, entry in declared_everywhere(load_config(Home.locate())):
        owner = (key, project and str(project))
        rows += [(*owner, keys.label(place), "config.yaml") for place in keys.literal_keys(entry)]
        for name in keys.keychain_names(entry):
            is_there = has_keychain and keychain.read(name) is not None
            rows.append((*owner, name, "keychain" if is_there else "missing"))
    if wants_json():
        listed = [dict(zip(("key", "project", "name", "kept"), row, strict=True)) for row in rows]
        print_json({"keychain": has_keychain, "secrets": listed})
        return
    cells = ((key, project or "all", *rest) for key, project, *rest in rows)
    print_table(("OF", "PROJECT", "NAME", "KEPT IN"), cells) if rows else print("The settings hold no key.")
    if not has_keychain:
        print(_NO_KEYCHAIN)


@secrets.command(
    help="move the keys in config.yaml into the keychain (default: of every provider and server)"
)
@click.argument("names", nargs=-1)
@json_option
def move(names: Sequence[str]) -> None:
    home = Home.locate()
    declared = list(declared_everywhere(load_config(home)))
    known = {key for _, key, _ in declared}
    chosen = {editing.key_named(known, name) for name in names} or known
    moved = []
    for project, key, entry in declared:
        if key in chosen and keys.literal_keys(entry):
            change(home, move_keys, key, entry, project)
            moved.append(key)
    text = f"Moved the keys of {printable(', '.join(moved))}." if moved else "There is no key to move."
    answer({"moved": moved}, text)


@secrets.command("set", help="store a value, which is asked for or read from standard input")
@click.argument("name")
def store(name: str) -> None:
    if not re.fullmatch(keychain.NAME, name):
        raise InputError("A name has only letters, digits, _, . and -.")
    keychain.read(name)  # Without a keychain, it fails before anything is typed.
    if sys.stdin.isatty():
        value = click.prompt("Value", hide_input=True, err=True)
    else:
        value = sys.stdin.read().removeprefix("\ufeff").rstrip("\r\n")
    if not value or "\0" in value:
        raise InputError("The value is empty, or holds a null character.")
    keychain.store(name, value)
    print(f"Stored. In config.yaml, write {keychain.reference(name)}")


@secrets.command(help="delete a value from the keychain")
@click.argument("name")
def remove(name: str) -> None:
    if keychain.read(name) is None:
        raise InputError(f"The keychain has no entry {printable(name)}.")
    keychain.delete(name)
    print(f"Removed {printable(name)}.")
