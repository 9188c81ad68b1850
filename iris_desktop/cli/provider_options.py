"""The options that describe a provider or an MCP server."""

from pathlib import Path
from typing import Any

import click

from iris_core.base.errors import InputError
from iris_core.config.yaml_reader import typed
from iris_core.protocol.ids import Id
from iris_desktop.cli.parsing import ListOption, options

_PLAIN = ("description", "python", "url", "cwd", "timeout_ms", "start_timeout_ms", "idle_timeout_ms")
common_options = options(
    click.option("--description"),
    click.option("--env", multiple=True, metavar="NAME=VALUE", help="NAME alone removes it"),
    click.option("--timeout-ms", type=int, help="for one call (default: 60000)"),
    click.option("--start-timeout-ms", type=int, help="default: 30000"),
)
provider_options = options(
    click.option("--python", help="the interpreter (default: Iris's own)"),
    click.option("--tool", multiple=True, metavar="NAME[=DESCRIPTION]", help="declare just these"),
    click.option("--permission", multiple=True, metavar="TOOL=WHAT", help="ask before each call"),
    click.option("--config", multiple=True, metavar="NAME=VALUE", help="a setting for the module"),
)
server_options = options(
    click.option("--url"),
    click.option("--sse/--no-sse", default=None, help="the URL is of the older SSE transport"),
    click.option("--always-connected/--on-demand", default=None, help="start it with every session"),
    click.option("--idle-timeout-ms", type=int, help="stop it when unused this long (default: 1800000)"),
    click.option("--header", multiple=True, metavar="NAME=VALUE"),
    click.option("--cwd", help="default: the agent's working directory"),
    click.option("--command", cls=ListOption, to_end=True, help="the program and its arguments; comes last"),
)


def located(module: str) -> str:
    """A path typed in the shell is relative to the shell, and one in config.yaml to that file."""
    path = Path(module)
    is_path = (path.name != module or path.suffix) and path.exists()
    return str(path.absolute()) if module and is_path else module


def with_options(values: dict[str, Any], chosen: dict[str, Any]) -> dict[str, Any]:
    given = {name: value for name, value in chosen.items() if value not in (None, ())}
    values |= {name: given[name] if given[name] != "" else None for name in _PLAIN if name in given}
    values |= {name: located(given[name]) for name in ("python", "cwd") if given.get(name)}
    values |= {"type": "sse" if given["sse"] else None} if "sse" in given else {}
    values |= {"always_connected": given["always_connected"]} if "always_connected" in given else {}
    for option, name in (("env", "env"), ("header", "headers"), ("config", "config")):
        for pair in given.get(option, ()):
            variable, equals, value = pair.partition("=")
            values[name] = {k: v for k, v in values.get(name, {}).items() if k != variable}
            if equals:
                values[name][variable] = typed(value) if name == "config" else value
    if command := given.get("command"):
        values |= {"command": located(command[0]), "args": list(map(located, command[1:]))}
    tools = {tool.get("name") or Id(tool["id"]).unprefixed: tool for tool in values.get("capabilities", ())}
    if "tool" in given:
        pairs = (pair.partition("=") for pair in given["tool"])
        tools = {n: tools.get(n, {"id": n}) | ({"description": text} if text else {}) for n, _, text in pairs}
    for name, _, what in (pair.partition("=") for pair in given.get("permission", ())):
        if name not in tools:
            raise InputError(f"No tool named {name} is declared.")
        tools[name]["permissions"] = [*tools[name].get("permissions", ()), what] if what else []
    return values | ({"capabilities": list(tools.values())} if tools else {})
