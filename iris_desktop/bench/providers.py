"""What declared servers cost at start-up and in a scan, and what a warm Python call costs."""

import json
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import psutil

from iris_core.base.errors import HarnessError
from iris_core.base.files import write_atomically
from iris_core.config.file import ConfigFile
from iris_core.control.launch import stop_bridge
from iris_core.providers.scanning import scan_all
from iris_core.rig.harness import Row
from iris_core.rig.replies import Call
from iris_core.rig.rig import Rig, temporary_rig
from iris_core.sources.declarations import declared_sources, entries
from iris_desktop.bench.processes import cpu_seconds, run_python

TOOLS_PER_SERVER = 10
SCANNED_TOOLS = (10, 5000)
TEXT_SIZES = (30, 100_000)

_BARE_CLIENT = """
import asyncio, json, sys
from mcp import Client, StdioServerParameters
async def main():
    async with Client(StdioServerParameters(**json.loads(sys.argv[1]))) as client:
        await client.list_tools()
asyncio.run(main())
"""
_PYTHON = "def length_in_python(text: str) -> int:\n    return len(text)\n"
_CORDIS = """
export const inject = ['tools'];
export const apply = (ctx) => void ctx.tools.register({
  name: 'length_in_process', description: '', parameters: { type: 'object' },
  execute: async ({ text }) => text.length,
  output: { schema: { type: 'integer' }, render: (_, length) => [{ type: 'text', text: String(length) }] },
});
"""
_TIME_CALLS = """
const [agent, { signal }, times] = [ctx.agents.get(args.session), new AbortController(), []];
for (let call = 0; call < args.calls; call++) {
  const request = { name: args.name, arguments: { text: 'x'.repeat(args.size) } };
  const start = performance.now();
  const result = await ctx.tools.execute({ ...request, callId: `c${call}`, agent, signal });
  times.push(performance.now() - start);
  if (result.value !== args.size) throw new Error(JSON.stringify(result));
}
return times;
"""


@dataclass(frozen=True)
class StartUp:
    """Medians, from launching the harness until the model has its first request."""

    side: str
    seconds: float
    cpu_seconds: float
    """Of the harness, its children and the bridge."""
    processes: float
    """The harness's children, with the bridge."""


@dataclass(frozen=True)
class CallCost:
    tool: str
    characters: int
    median_ms: float
    p95_ms: float
    cpu_ms: float
    """The mean, of the harness and the worker together."""


@dataclass(frozen=True)
class ScanCost:
    """Medians of whole commands, Python's own start included."""

    server: str
    tools: int
    iris_seconds: float
    bare_seconds: float
    """Of a script that only lists the tools with the MCP SDK."""

    @property
    def ratio(self) -> float:
        return self.iris_seconds / self.bare_seconds


def measure_scans(commands: Sequence[Sequence[str]], rounds: int) -> list[ScanCost]:
    """Of two servers that are made up for it, and of each command."""
    with temporary_rig() as rig:
        servers = {}
        for count in SCANNED_TOOLS:
            servers[f"{count:,} tools"] = rig.mcp_command(f"list{count}", _tools(count))
        servers |= {Path(c[0]).name: {"command": c[0], "args": list(c[1:])} for c in commands}

        costs = []
        for name, server in servers.items():
            config = ConfigFile(rig.home.config).set(["iris", "mcpServers"], {"s": server})
            sides = ("-m", "iris_desktop", "providers", "scan"), ("-c", _BARE_CLIENT, json.dumps(server))
            taken = [[run_python(rig, *side).seconds for side in sides] for _ in range(rounds + 1)][1:]
            tools = len(declared_sources(config.iris, rig.home)[0].capabilities)
            costs.append(ScanCost(name, tools, *map(statistics.median, zip(*taken, strict=True))))
        return costs


def _tools(count: int) -> list[dict[str, str]]:
    return [
        {"name": f"action_{n}", "description": f"Performs action {n} on a record of this service."}
        for n in range(count)
    ]


def measure_start_up(servers: int, rounds: int) -> list[StartUp]:
    """The sides take turns, so that a busy machine slows each alike. The bridge starts cold each time."""
    tools = _tools(TOOLS_PER_SERVER)
    names = [f"server{number}" for number in range(servers)]
    with temporary_rig() as rig:
        declared = {name: rig.mcp_command(name, tools) for name in names}
        config = ConfigFile(rig.home.config).set(["iris", "mcpServers"], declared)
        for _, scan in scan_all(entries(config.iris), rig.home):
            if scan.error:
                raise HarnessError(scan.error)
        sides: dict[str, tuple[object, list[Row]]] = {
            "iris, none": (None, []),
            "iris, declared": (declared, []),
            "native, none": (None, []),
            "native, connected": (None, [rig.mcp_server(name, tools) for name in names]),
        }
        _start_once(rig, [], iris=True)  # The harness unpacks itself the first time.
        samples: dict[str, list[tuple[float, float, int]]] = {side: [] for side in sides}
        for _ in range(rounds):
            for side, (block, rows) in sides.items():
                rig.configure("iris.mcpServers", block)
                samples[side].append(_start_once(rig, rows, iris=side.startswith("iris")))
    return [
        StartUp(side, *map(statistics.median, zip(*taken, strict=True))) for side, taken in samples.items()
    ]


def _start_once(rig: Rig, rows: list[Row], *, iris: bool) -> tuple[float, float, int]:
    began = time.perf_counter()
    harness = rig.start(*rows, iris=iris)
    seconds = rig.chat().say("hello")[0].received - began
    root = psutil.Process(harness.process.pid)
    others = {*root.children(recursive=True), *([psutil.Process(rig.ask().pid)] if iris else [])}
    cpu = cpu_seconds([root, *others])
    harness.close()
    stop_bridge(rig.home)
    return seconds, cpu, len(others)


def measure_calls(calls: int) -> list[CallCost]:
    """A Python tool against the same tool inside the harness, both through the harness's whole pipeline."""
    modules = {"length_in_python": ("length.py", _PYTHON), "length_in_process": ("length.mjs", _CORDIS)}
    with temporary_rig() as rig:
        for file, source in modules.values():
            write_atomically(rig.home.config.parent / file, source)
        providers = [
            {"id": n, "module": file, "capabilities": [{"id": n}]} for n, (file, _) in modules.items()
        ]
        rig.configure("iris.providers", providers)
        harness, chat = rig.start(), rig.chat()
        chat.say("hello", Call("iris_activate", {"capabilityId": list(modules)}))
        host = psutil.Process(harness.process.pid)
        processes, costs = [host, *host.children(recursive=True)], []
        for size, name in product(TEXT_SIZES, modules):
            arguments = {"session": chat.id, "name": name, "calls": calls, "size": size}
            harness.evaluate(_TIME_CALLS, arguments)  # Warms it up.
            before = cpu_seconds(processes)
            times = sorted(harness.evaluate(_TIME_CALLS, arguments))
            cpu = (cpu_seconds(processes) - before) * 1000 / calls
            costs.append(CallCost(name, size, statistics.median(times), times[int(0.95 * calls)], cpu))
        return costs
