"""The MCP tools and skills that a benchmark gives the harness."""

import json
import random
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice, product
from pathlib import Path
from typing import Any

from iris_core.base.errors import InputError
from iris_core.base.model import sequence
from iris_core.base.shipped import RESOURCES
from iris_core.catalog.usability import flaw
from iris_core.protocol.capability import Capability
from iris_core.rig.harness import Row
from iris_core.rig.rig import Rig
from iris_core.search.files import read_catalog

Servers = dict[str, list[dict[str, Any]]]
"""Tools as an MCP server lists them, by server name."""

MAX_TOOLS = 10_000
MAX_SERVERS = 200
"""Each server is a process on each side."""
_LEAST_TOOLS_A_SERVER = 8
_WORDS = json.loads((RESOURCES / "bench" / "words.json").read_bytes())


def generated_servers(count: int) -> Servers:
    """Invented tools of the length that public servers have: about 690 characters in a request."""
    names = _WORDS["services"][: max(1, count // _LEAST_TOOLS_A_SERVER)]
    servers: Servers = {}
    for place, name in enumerate(names):
        share = len(range(place, count, len(names)))
        if share:
            servers[name] = list(islice(_tools(name), share))
    return servers


def _tools(service: str) -> Iterator[dict[str, Any]]:
    chance = random.Random(service)
    actions = list(product(_WORDS["verbs"], _WORDS["nouns"]))
    chance.shuffle(actions)
    for verb, noun in actions:
        fields = chance.sample(sorted(_WORDS["fields"]), chance.randint(2, 6))
        properties = {f: {"type": "string", "description": _WORDS["fields"][f].format(noun)} for f in fields}
        remarks = " ".join(chance.sample(_WORDS["remarks"], chance.randint(1, 3))).format(noun)
        yield {
            "name": f"{verb}_{noun}",
            "description": f"{verb.title()} one {noun} in {service.title()}. {remarks}",
            "inputSchema": {"type": "object", "properties": properties, "required": fields[:1]},
        }


def read_servers(path: Path, warn: Callable[[str], object]) -> Servers:
    """The tools of a catalog file, as `iris search --catalog` takes it."""
    servers: Servers = {}
    for tool in read_catalog(path):
        schema = {**tool.parameters, "type": "object"}
        # Natively, one such schema makes the API reject every request, which leaves nothing to compare.
        if problem := flaw(replace(tool, name="any", parameters=schema)):
            warn(f"{tool.id} is given no parameters, since the API would reject its schema: {problem}")
            schema = {"type": "object"}
        listed = {"name": tool.name, "description": tool.description, "inputSchema": schema}
        servers.setdefault(server_name(tool), []).append(listed)
    if len(servers) > MAX_SERVERS or count_tools(servers) > MAX_TOOLS:
        raise InputError(f"{path} has more than {MAX_SERVERS} servers or {MAX_TOOLS} tools.")
    for server, tools in servers.items():
        if len({tool["name"] for tool in tools}) < len(tools):
            raise InputError(f"{path}: two tools of the server {server} have the same name.")
    return servers


def server_name(tool: Capability) -> str:
    """The harness takes only such names."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", tool.server or "catalog")[:32]


def example_arguments(schema: dict[str, Any]) -> dict[str, str]:
    """Enough for the benchmarks' servers, which check no types."""
    return dict.fromkeys(map(str, sequence(schema.get("required"))), "example")


def count_tools(servers: Servers) -> int:
    return sum(map(len, servers.values()))


def server_rows(rig: Rig, servers: Servers) -> list[Row]:
    return [rig.mcp_server(name, tools) for name, tools in servers.items()]


def add_skills(rig: Rig, count: int, workspace: Path | None = None) -> None:
    """Invented skills of about 230 characters each in the native skill list."""
    for service, noun in islice(product(_WORDS["services"], _WORDS["nouns"][:2]), count):
        description = (
            f"The team's procedure for handling a {noun} in {service.title()}: what to check first, who "
            f"signs it off and how to record the outcome. Use it whenever the user asks about such a {noun}."
        )
        rig.skill(f"{service}-{noun}-procedure", description, workspace=workspace)
