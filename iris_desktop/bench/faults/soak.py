"""Many sessions at once over several harnesses, beside a client that has stopped reading."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import psutil
from websockets.sync.client import connect

from iris_core import protocol
from iris_core.control.launch import ensure_bridge
from iris_core.journal.reader import JournalReader
from iris_core.protocol.ids import Id
from iris_core.rig.replies import Call
from iris_core.rig.rig import Chat, Rig
from iris_core.rig.script import activate, search
from iris_desktop.bench.faults.checks import unaccounted

HARNESSES = 3
_TURN_STEPS = 50
_PREFIX = "mcp__desk__"


@dataclass
class Verdict:
    sessions: int
    steps: int = 0
    bridge_megabytes: dict[int, int] = field(default_factory=dict)
    """Resident memory, by steps taken."""
    violations: list[str] = field(default_factory=list)


def soak(rig: Rig, sessions: int, steps: int, advance: Callable[[int], object]) -> Verdict:
    """Each session reveals and calls a tool that is its alone, so that anything that crosses shows."""
    server = rig.mcp_server(
        "desk", [{"name": f"own_{n}", "description": f"Desk {n}"} for n in range(sessions)]
    )
    harnesses = [rig.start(server) for _ in range(HARNESSES)]
    chats = [rig.chat(harnesses[n % HARNESSES]) for n in range(sessions)]
    endpoint = ensure_bridge(rig.home)
    bridge, verdict = psutil.Process(endpoint.pid), Verdict(sessions)
    length = min(_TURN_STEPS, max(steps // sessions, 4))
    turns = -(-steps // (sessions * length))
    with (
        connect(
            endpoint.url + protocol.CLIENT_PATH,
            additional_headers={"Authorization": f"Bearer {endpoint.token}"},
            proxy=None,
            max_queue=1,
            ping_interval=None,
            close_timeout=0,
        ) as deaf,
        ThreadPoolExecutor(sessions) as pool,
    ):
        deaf.send(json.dumps({"id": 1, "type": "subscribe"}))
        for _ in range(turns):
            for faults in pool.map(_turn, chats, range(sessions), [length] * sessions):
                verdict.violations += faults
            verdict.steps += sessions * length
            verdict.bridge_megabytes[verdict.steps] = bridge.memory_info().rss >> 20
            advance(sessions * length)

    with JournalReader(rig.home.journal) as journal:
        for number, chat in enumerate(chats):
            if unaccounted(journal, chat.id, turns * length) or journal.events(chat.id, kind="gap"):
                verdict.violations.append(f"{chat.id}: the journal has a gap")
            called = {call.capability for call in journal.calls(chat.id) if Id(call.capability).server}
            if called != {f"mcp:desk/own_{number}"}:
                verdict.violations.append(f"{chat.id}: the journal credits it with {sorted(called)}")
    return verdict


def _turn(chat: Chat, number: int, length: int) -> list[str]:
    own = f"{_PREFIX}own_{number}"
    requests = chat.say("Work", search(own), activate(own), *[Call(own)] * (length - 3))
    listed = {name for name in requests[-1].tool_names if name.startswith(_PREFIX)}
    faults = [] if listed == {own} else [f"{chat.id}: its requests list {sorted(listed)}"]
    if len(requests) != length or f"own_{number} " not in requests[-1].result:
        faults.append(f"{chat.id}: its turn did not end with its own result")
    # Keeps requests short, and the scripted model from hoarding them.
    chat.command("/compact")
    chat.requests.clear()
    return faults
