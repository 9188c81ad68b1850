"""`iris providers`."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from iris_core.base.errors import InputError
from iris_core.base.home import Home
from iris_core.base.text import plural
from iris_core.config.providers import Entry, Provider
from iris_core.config.scopes import load_config, load_scope
from iris_core.journal.source_usage import ToolUsage
from iris_core.operations.secrets import save_entry
from iris_core.operations.settings import change
from iris_core.protocol.ids import Id
from iris_core.providers import editing
from iris_core.providers.overview import Overview, find_row, usage
from iris_core.providers.proposal import propose
from iris_core.sources.declarations import entries
from iris_desktop.cli.import_servers import import_servers
from iris_desktop.cli.output import (
    answer,
    answer_table,
    json_option,
    print_json,
    print_table,
    printable,
    wants_json,
)
from iris_desktop.cli.parsing import ListCommand, listing_group, options
from iris_desktop.cli.provider_options import (
    common_options,
    located,
    provider_options,
    server_options,
    with_options,
)
from iris_desktop.cli.scope import home_of, homes_here, list_shared_tools, scope_option, scoped_home
from iris_desktop.cli.secrets import keychain_option, offer_keychain
from iris_desktop.cli.servers import COMMANDS, named, rows, settings_of, workspace_option

_FOLLOW_SECONDS = 0.3


providers = listing_group(commands=[*COMMANDS, import_servers])


def _find(name: str) -> tuple[Home, str, Entry]:
    home = home_of(name)
    return home, *editing.find(load_scope(home).iris, name)


@providers.command("list", help="show every provider and MCP server (the default)")
@scope_option
@json_option
def listing() -> None:
    found = rows()
    cells = [
        (r.name, _kind(r), r.state, len(r.tools) if r.tools or r.scanned else "?", r.apply_count, r.target)
        for r in found
    ]
    report = {"providers": [row.model_dump(mode="json") for row in found]}
    if found:
        answer_table(report, ["NAME", "KIND", "STATE", "TOOLS", "APPLIED", "RUNS"], cells)
    else:
        answer(report, "Nothing is declared. See `iris providers add-mcp`, `import` and `add`.")


@providers.command(help="show one, with its tools, their calls and its last error")
@named
def show(name: str) -> None:
    _report(name)


def _kind(row: Overview) -> str:
    whose = "the harness's" if row.own else "" if row.scope == "global" else row.scope
    return f"{row.kind} ({whose})" if whose else row.kind


def _report(name: str, *homes: Home) -> None:
    row = find_row(rows(*homes), name)
    used = usage(row, Home.locate())
    if wants_json():
        shown = row.model_dump(mode="json")
        for tool in shown["tools"]:
            calls, failures, mean = used.get(tool["id"], ToolUsage())
            tool |= {"calls": calls, "failures": failures, "meanMs": mean}
        print_json(shown)
        return
    facts = {
        "error" if row.state == "failed" else "earlier error": row.last_error,
        "next": f"iris providers sign-in {row.name}" if row.needs_sign_in else "",
        "runs": row.target,
        "with": " ".join(f"{name}={value}" for name, value in row.variables.items()),
        "processes": " ".join(map(str, row.pids)),
        "tokens in": row.signed_in,
        "applied": "" if row.own else str(row.apply_count),
        "changed": ", ".join(each.name for each in row.changes),
    }
    title = [printable(row.key), f"{_kind(row)}, {row.state}"]
    print_table(title, ([f"{name}:", value] for name, value in facts.items() if value))
    if row.tools:
        figures = ((tool, *used.get(tool.id, ToolUsage())) for tool in row.tools)
        cells = (
            [tool.id, calls, failures, "" if mean is None else round(mean), tool.description[:100]]
            for tool, calls, failures, mean in figures
        )
        print_table(["TOOL", "CALLS", "FAILED", "MEAN MS", "DESCRIPTION"], cells)
    if row.resources:
        print_table(["RESOURCE", "NAME"], ([each.uri, each.name] for each in row.resources))


def _values(entry: Entry) -> dict[str, Any]:
    return entry.model_dump(by_alias=False, exclude_defaults=True)


@providers.command(help="declare a Python module (read, not run) or a Cordis plugin")
@click.argument("module")
@click.option("--id", "name", help="its name (default: from the file's)")
@options(provider_options, common_options, keychain_option, scope_option, json_option)
def add(module: str, name: str | None, to_keychain: bool | None, **chosen: Any) -> None:
    path = Path(module)
    is_file = path.exists() or path.suffix in (".py", ".mjs")
    values = _values(propose(path)) if is_file else {"id": path.name, "module": module}
    provider = editing.build_provider(with_options(values, chosen) | {"id": name or values["id"]})
    if not provider.tools:
        raise InputError(f"No tool was found in {module}. Name each with --tool.")
    _save(scoped_home(), f"provider:{provider.id}", provider, to_keychain)


@providers.command("add-mcp", cls=ListCommand, help="declare an MCP server, by --command or --url")
@options(server_options, common_options, keychain_option, named)
def add_server(name: str, to_keychain: bool | None, **chosen: Any) -> None:
    _save(scoped_home(), f"mcp:{name}", editing.build_server(name, with_options({}, chosen)), to_keychain)


def _save(
    home: Home,
    key: str,
    entry: Entry,
    to_keychain: bool | None,
    replacing: tuple[str, Entry] | None = None,
) -> None:
    change(home, save_entry, key, entry, replacing, to_keychain=offer_keychain([entry], to_keychain))
    if home.scope and home.scope.shared:
        list_shared_tools(home, home.base)
    _report(key, home)


@providers.command(cls=ListCommand, help="change the options that are given")
@click.option("--rename", metavar="NAME")
@click.option("--module")
@options(provider_options, server_options, common_options, keychain_option, named)
def edit(name: str, rename: str | None, module: str | None, to_keychain: bool | None, **chosen: Any) -> None:
    home, key, before = _find(name)
    name, values = (rename or Id(key).name).strip(), with_options(_values(before), chosen)
    values |= {"module": located(module)} if module else {}
    is_provider = isinstance(before, Provider)
    after = (
        editing.build_provider(values | {"id": name}) if is_provider else editing.build_server(name, values)
    )
    _save(home, f"{Id(key).kind}:{name}", after, to_keychain, (key, before))


@providers.command(help="delete a declaration, with its scan and log")
@named
def remove(name: str) -> None:
    home, key, _ = _find(name)
    change(home, editing.remove, key)
    answer({"removed": key}, f"Removed {printable(key)}.")


@providers.command(help="switch one on")
@named
def enable(name: str) -> None:
    home, key, _ = _find(name)
    change(home, editing.switch, key, True)
    _report(key)


@providers.command(help="switch one off, in running sessions too")
@named
def disable(name: str) -> None:
    home, key, _ = _find(name)
    change(home, editing.switch, key, False)
    _report(key)


@providers.command(help="store servers' tools for search (default: all that are on)")
@options(click.argument("names", nargs=-1), scope_option, json_option)
@workspace_option
def scan(names: Sequence[str], workspace: Path) -> int:
    return _start_each(names, "mcp:", workspace)


@providers.command(help="start each once, with no model (default: all that are on)")
@options(click.argument("names", nargs=-1), scope_option, json_option)
@workspace_option
def test(names: Sequence[str], workspace: Path) -> int:
    return _start_each(names, "", workspace)


def _start_each(names: Sequence[str], prefix: str, workspace: Path) -> int:
    from iris_core.operations import providers

    declared = {k: (home, k, e) for home in homes_here() for k, e in entries(load_scope(home).iris).items()}
    # Only the bridge knows the harness's own servers, and asking it takes time.
    known = {name for key in declared for name in (key, Id(key).name)}
    chosen = [(_find if name in known else settings_of)(name) for name in names] or [
        (home, key, entry)
        for home, key, entry in declared.values()
        if entry.enabled and key.startswith(prefix)
    ]
    by_home = {home: {key: entry for own, key, entry in chosen if own == home} for home, _, _ in chosen}
    results = []
    for key, scan in (
        r for home, some in by_home.items() for r in providers.scan(home, some, workspace=workspace)
    ):
        tools = [] if scan.error else [tool.name for tool in scan.tools]
        results.append({"key": key, "error": scan.error, "output": scan.output, "tools": tools})
        if not wants_json():
            count = plural("{count} tool", "{count:,} tools", len(tools))
            outcome = f"failed: {scan.error}" if scan.error else f"works, with {count}"
            lines = (f"  {printable(line)}" for line in scan.output.splitlines())
            print(printable(f"{key} {outcome}"), *lines, sep="\n", flush=True)
    if wants_json():
        print_json({"results": results})
    elif not chosen:
        print("There is nothing to start.")
    return int(any(result["error"] for result in results))


@providers.command(help="print one's log, with what its process printed")
@click.option("--follow", "-f", is_flag=True, help="keep printing what is added")
@named
def log(name: str, follow: bool) -> None:
    from iris_core.operations.providers import log as read_log

    key, home = find_row(rows(), name).key, home_of(name)
    text = read_log(home, key)
    answer({"lines": text.splitlines()}, text)
    while follow:
        time.sleep(_FOLLOW_SECONDS)
        # The log loses its start as it grows, so what is new is found by the end of what was printed.
        end, text = text[-2000:], read_log(home, key)
        if added := text.rpartition(end)[2] if end else text:
            answer({"lines": added.splitlines()}, added)


@providers.command("discover", help="search GitHub for dsh-plugin repositories")
@click.argument("words", nargs=-1)
@json_option
def discover_plugins(words: Sequence[str]) -> None:
    from iris_core.providers.discovery import discover

    settings = load_config(Home.locate()).iris.discovery
    if not settings.enabled:
        raise InputError("Discovery sends your query to GitHub. Turn on iris.discovery.enabled to allow it.")
    results = discover(" ".join(words), settings, Home.locate())
    items = [{**item.model_dump(mode="json"), "url": item.url} for item in results.items]
    cells = ([item.url, item.stargazers_count, item.description or ""] for item in results.items)
    answer_table(
        {**results.model_dump(mode="json"), "items": items}, ["REPOSITORY", "STARS", "DESCRIPTION"], cells
    )
