"""`iris providers import`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from iris_core.base.errors import InputError
from iris_core.base.home import Home
from iris_core.config.scopes import load_config
from iris_core.config.secrets import shown_target
from iris_core.operations.settings import change
from iris_core.providers import importing
from iris_core.providers.clients.documents import MAX_BYTES
from iris_core.providers.clients.finding import CLIENTS
from iris_core.providers.importing import Found
from iris_desktop.cli.output import json_option, print_json, printable, wants_json
from iris_desktop.cli.secrets import keychain_option, offer_keychain

_CLIENT = click.Choice([client.id for client in CLIENTS])


@click.command("import", short_help="add the MCP servers of other clients")
@click.argument("file", type=click.Path(readable=False, allow_dash=True), required=False)
@click.option("--all", "takes_all", is_flag=True, help="add all that were found, except those to check first")
@click.option("--from", "clients", type=_CLIENT, multiple=True, help="the same, of this client alone")
@click.option("--only", "names", metavar="NAME", multiple=True, help="add this server")
@click.option("--everywhere", is_flag=True, help="add the servers of a project's FILE for all projects")
@click.option("--dry-run", is_flag=True, help="only show what would be added")
@keychain_option
@json_option
def import_servers(
    file: str | None,
    takes_all: bool,
    clients: Sequence[str],
    names: Sequence[str],
    everywhere: bool,
    dry_run: bool,
    to_keychain: bool | None,
) -> None:
    """Add the MCP servers of a FILE (- reads standard input), or list those of this computer's clients."""
    if (file and clients) or (everywhere and not file):
        raise click.UsageError("--everywhere needs a FILE, and --from takes none.")
    home = Home.locate()
    config = load_config(home)
    if file == "-":
        content = sys.stdin.buffer.read(MAX_BYTES + 1)
        found = importing.parse_servers(content, config, Path.cwd(), everywhere=everywhere)
    elif file:
        found = importing.read_servers(Path(file), config, everywhere=everywhere)
    else:
        found = importing.find_servers(config, [Path.cwd()], clients)
    if unknown := set(names) - {each.name for each in found}:
        raise InputError(f"No server that was found is named {printable(', '.join(sorted(unknown)))}.")
    takes_all = takes_all or bool((file or clients) and not names)
    chosen = [
        each
        for each in found
        if each.server and (each.name in names or (takes_all and (each.is_suggested or file)))
    ]
    if chosen and not dry_run:
        to_keychain = offer_keychain((each.server for each in chosen if each.server), to_keychain)
        change(home, importing.import_servers, chosen, to_keychain=to_keychain)
    _report(found, chosen, "to add" if dry_run else "added")
    if chosen and not dry_run and not wants_json():
        print("Run `iris providers scan`, so that search finds their tools.")


def _report(found: list[Found], chosen: list[Found], added: str) -> None:
    if wants_json():
        servers = [
            {
                "name": each.name,
                "added": each in chosen,
                "client": each.client,
                "file": each.file and str(each.file),
                "project": each.project and str(each.project),
                "enabled": each.server and each.server.enabled,
                "target": each.server and shown_target(each.server),
                "notes": each.notes,
            }
            for each in found
        ]
        print_json({"servers": servers})
        return
    if not found:
        print(f"No MCP server was found in {', '.join(client.title for client in CLIENTS)}.")
        return
    for each in found:
        result = added if each in chosen else "found" if each.server else "skipped"
        origin = f", in {each.title}" if each.title else ""
        scope = f", for {each.project}" if each.project else ""
        print(printable(f"{each.name}: {result}{origin}{scope}"))
        for line in ([shown_target(each.server)] if each.server else []) + list(each.notes):
            print(f"  {printable(line)}")
    if not chosen and any(each.server for each in found):
        print("Nothing was added. Choose with --all, --from CLIENT or --only NAME.")
