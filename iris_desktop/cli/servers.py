"""The commands of `iris providers` that look into a server, try it, restart it and sign in to it."""

import json
import sys
import webbrowser
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from iris_core.base.errors import InputError
from iris_core.base.home import Home
from iris_core.base.model import indented
from iris_core.base.text import plural
from iris_core.config.providers import Entry, McpServer
from iris_core.config.scopes import load_config, load_scope
from iris_core.operations import providers
from iris_core.operations.bridge import current_status
from iris_core.operations.settings import change
from iris_core.protocol.capability import Capability
from iris_core.protocol.ids import Id
from iris_core.providers import editing, form
from iris_core.providers.overview import Overview, ToolSummary, find_row, overview
from iris_core.providers.own_servers import OwnServer, own_server
from iris_core.sources import changes
from iris_core.sources.in_force import InForce
from iris_desktop.cli.output import answer, json_option, printable, wants_json
from iris_desktop.cli.parsing import options
from iris_desktop.cli.scope import home_of, homes_here, scope_option

if TYPE_CHECKING:
    from iris_core.catalog.ceiling import Ceiling
    from iris_core.providers.trying import Tried

named = options(click.argument("name"), scope_option, json_option)
workspace_option = click.option(
    "--workspace",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    default=".",
    help="start it as a session in this folder would (default: the current one)",
)


def rows(*homes: Home) -> list[Overview]:
    """By default, all that a session in this folder gets."""
    status = current_status(Home.locate())
    found = (row for home in homes or homes_here() for row in overview(load_scope(home).iris, home, status))
    return list({row.key: row for row in found}.values())


def settings_of(name: str) -> tuple[Home, str, Entry]:
    """With the settings that start it, be they the harness's own."""
    row = find_row(rows(), name)
    if row.own:
        return Home.locate(), row.key, own_server(row.name)
    return (home := home_of(name)), *editing.find(load_scope(home).iris, row.key)


def _server(name: str, *, declared: bool = False) -> tuple[Home, str, McpServer]:
    home, key, server = settings_of(name)
    if not isinstance(server, McpServer) or (declared and isinstance(server, OwnServer)):
        raise InputError(f"{name} is not an MCP server that your settings declare.")
    return home, key, server


def _tool(name: str, tool: str) -> ToolSummary | None:
    return next((each for each in find_row(rows(), name).tools if each.name == tool), None)


@click.command(help="print a tool's description and the schema of its arguments")
@options(named, click.argument("tool"))
def schema(name: str, tool: str) -> None:
    if not (found := _tool(name, tool)):
        raise InputError(f"No tool named {tool} was seen on {name}. See `iris providers show` and `scan`.")
    answer(found.model_dump(mode="json"), found.description, "", indented(found.parameters))


@click.command("try", help="call a server's tool yourself, with arguments as NAME=VALUE")
@options(named, click.argument("tool"), click.argument("values", nargs=-1), workspace_option)
@click.option(
    "--arguments", "given", metavar="JSON", default="{}", help="an object of arguments (- reads stdin)"
)
def try_tool(name: str, tool: str, values: Sequence[str], given: str, workspace: Path) -> int:
    home, key, server = _server(name)
    full = Id(f"{key}/{tool}")
    capability = Capability(full, "mcp", full.registered, server=Id(full.server).name, group=full.server)
    if any(ceiling.denier(capability) for ceiling in _ceilings(home, workspace)):
        raise InputError(f"{full} is denied. The window can still try it.")
    try:
        arguments = json.loads(sys.stdin.read() if given == "-" else given)
    except (ValueError, RecursionError) as error:
        raise InputError(f"--arguments is not JSON: {error}") from None
    if not isinstance(arguments, dict) or not all("=" in value for value in values):
        raise InputError("Give the arguments as NAME=VALUE, or to --arguments as a JSON object.")
    # Only the schema says whether 007 is text or a number.
    if values and not _tool(key, tool):
        list(providers.scan(home, {key: server}, workspace=workspace))
    known = _tool(key, tool)
    arguments |= form.arguments(known.parameters if known else {}, dict(v.split("=", 1) for v in values))
    return _print_tried(providers.caller(home, key, server, workspace).call(tool, arguments))


def _ceilings(home: Home, workspace: Path) -> Iterator[Ceiling]:
    """An agent's shell can run these commands too, and its mode is not known here."""
    config = load_config(home)
    for folder in {Path.cwd(), workspace}:
        in_force = InForce.read(home, config, folder)
        yield from map(in_force.ceiling, (None, *in_force.modes))


@click.command(help="print one of a server's resources")
@options(named, click.argument("uri"), workspace_option)
def read(name: str, uri: str, workspace: Path) -> int:
    home, key, server = _server(name)
    reader = Capability(Id("tool:read_mcp_resource"), "tool", "read_mcp_resource")
    # As in a session, an allowlist names tools, and so leaves the resources out.
    if any(key in c.denied or key in c.members or c.denier(reader) for c in _ceilings(home, workspace)):
        raise InputError(f"Reading the resources of {key} is denied. The window can still read them.")
    return _print_tried(providers.caller(home, key, server, workspace).read(uri))


def _print_tried(tried: Tried) -> int:
    answer(tried.model_dump(mode="json"), tried.text)
    return int(tried.failed)


@click.command(help="start one afresh in the running sessions, with its current settings")
@named
def restart(name: str) -> int:
    key = find_row(rows(), name).key
    providers.restart(Home.locate(), key)
    row = find_row(rows(), key)
    text = f"{key} is {row.state}." if row.state in ("running", "starting") else f"No session runs {key}."
    text = f"{key} failed: {row.last_error}" if row.state == "failed" else text
    answer(row.model_dump(mode="json"), printable(text))
    return int(row.state == "failed")


@click.command("changes", help="show how servers' tools differ from those that you accepted")
@options(click.argument("names", nargs=-1), json_option)
def show_changes(names: Sequence[str]) -> None:
    known = rows()
    chosen = [find_row(known, name) for name in names] or known
    _print_changes([(row.key, each) for row in chosen for each in row.changes])


@click.command(help="accept a server's changed tools (default: all of them)")
@options(named, click.argument("tools", nargs=-1))
def accept(name: str, tools: Sequence[str]) -> None:
    row = find_row(rows(), name)
    if unchanged := set(tools) - {each.name for each in row.changes}:
        raise InputError(f"{min(unchanged)} has not changed.")
    chosen = [each for each in row.changes if not tools or each.name in tools]
    if chosen:
        change(home_of(name), changes.accept, row.key, chosen)
    _print_changes([(row.key, each) for each in chosen])
    if chosen and not wants_json():
        print(plural("Accepted {count} change.", "Accepted {count:,} changes.", len(chosen)))


def _print_changes(found: Sequence[tuple[str, changes.Change]]) -> None:
    listed = [{"id": f"{key}/{c.name}", "kind": c.kind, "difference": c.difference} for key, c in found]
    lines = [line for key, c in found for line in (f"{key}/{c.name}: {c.kind}", *c.difference, "")]
    answer({"changes": listed}, *lines or ["No tool has changed."])


@click.command("sign-in", help="sign in to a remote server, in your browser")
@named
def sign_in(name: str) -> int:
    def show(url: str) -> None:
        print(f"Sign in at {url}", file=sys.stderr, flush=True)
        webbrowser.open(url)

    home, key, server = _server(name, declared=True)
    scan = providers.sign_in(home, key, server, show)
    row = find_row(rows(), key)
    in_file = "a private file, since this computer has no keychain"
    kept = "the keychain" if row.signed_in == "keychain" else in_file
    outcome = printable(scan.error or plural("{count} tool", "{count:,} tools", len(scan.tools)))
    answer(row.model_dump(mode="json"), f"Signed in. The tokens are in {kept}.", outcome)
    return int(bool(scan.error))


@click.command("sign-out", help="delete a remote server's tokens, and ask it to revoke them")
@named
def sign_out(name: str) -> None:
    home, key, server = _server(name, declared=True)
    revoked = providers.sign_out(home, key, server)
    text = "Signed out." if revoked else "Signed out here. The server did not revoke the tokens."
    answer({"signedOut": key, "revoked": revoked}, text)


COMMANDS = (schema, try_tool, read, restart, show_changes, accept, sign_in, sign_out)
