"""Times each command, as a new process, beside a running harness and bridge."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from iris_core.journal.writer import JournalWriter
from iris_core.rig.rig import Rig, temporary_rig
from iris_desktop.bench.catalog import generated_servers, server_rows
from iris_desktop.bench.processes import run_python
from iris_desktop.bench.records import Timing
from iris_desktop.bench.synthetic import SyntheticSession

_LONGEST = "longest"
COMMANDS = (
    "--version",
    "status",
    "disable",
    "enable",
    "policy auto",
    "doctor",
    "search create invoice",
    "semantic status",
    "providers list",
    "profile show",
    "profile plan --mode standard --off tool:web_fetch",
    "sessions list",
    f"sessions show {_LONGEST}",
    f"sessions step {_LONGEST}",
    f"sessions ledger {_LONGEST}",
    "sessions advice",
    f"why tool:read --session {_LONGEST}",
    f"export {_LONGEST} --output export.iris --force",
    f"export {_LONGEST} --table steps",
    "install",
    "uninstall",
)


@dataclass(frozen=True)
class HomeSize:
    name: Literal["small", "large"]
    live_sessions: int
    tools: int
    past_sessions: int
    longest: int
    """Steps of the past session that the commands are asked about."""
    config_entries: int
    """Of MCP servers, and as many denials."""


SMALL = HomeSize("small", live_sessions=1, tools=0, past_sessions=1, longest=40, config_entries=1)
LARGE = HomeSize(
    "large", live_sessions=20, tools=5000, past_sessions=1000, longest=100_000, config_entries=100
)


def time_commands(size: HomeSize, repeats: int) -> Iterator[Timing]:
    with temporary_rig() as rig:
        _furnish(rig, size)
        for command in COMMANDS:
            seconds, cpu = zip(*(_time(rig, command) for _ in range(repeats)), strict=True)
            yield Timing(command=command, home=size.name, seconds=list(seconds), cpu=list(cpu))


def _furnish(rig: Rig, size: HomeSize) -> None:
    entries = range(size.config_entries)
    server = {"command": "unused", "description": "A server that is never activated"}
    rig.configure("iris.mcpServers", {f"idle{n}": {**server, "args": ["stdio"]} for n in entries})
    rig.configure("capabilities.global", {f"tool:denied_{n}": {"selected": False} for n in entries})
    with JournalWriter(rig.home.journal) as journal:
        SyntheticSession(_LONGEST, capabilities=max(size.tools, 30)).write(journal, size.longest)
        for number in range(1, size.past_sessions):
            SyntheticSession(f"past-{number}", capabilities=30, seed=number).write(journal, 40)
    rig.start(*server_rows(rig, generated_servers(size.tools)))
    for _ in range(size.live_sessions):
        rig.chat().say("Hello")


def _time(rig: Rig, command: str) -> tuple[float, float]:
    # The running harness would load an installed plugin, and compete with the command for the machine.
    elsewhere = {"DSH_HOME": str(rig.root / "idle-dsh")} if command.endswith("install") else {}
    run = run_python(rig, "-m", "iris_desktop", *command.split(), **elsewhere)
    return round(run.seconds, 3), round(run.cpu, 3)
