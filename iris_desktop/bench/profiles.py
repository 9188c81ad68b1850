"""What planning and applying cost with a large MCP server in the real harness."""

import statistics
import time
from collections.abc import Callable

from iris_core.config.profiles import GLOBAL
from iris_core.profiles.applier import Applier
from iris_core.profiles.changes import Change
from iris_core.profiles.estimate import size_changes
from iris_core.profiles.inventory import read_inventory
from iris_core.profiles.mode import BUILT_IN
from iris_core.profiles.planner import plan
from iris_core.rig.rig import Rig

_ROUNDS = 5


def measure(rig: Rig, members: int) -> dict[str, float]:
    """Median CPU milliseconds by stage. Each plan is global, and is checked against all four modes."""
    names = tuple(f"tool_{number}" for number in range(members))
    rig.start(rig.mcp_server("big", [{"name": name, "description": f"Runs {name}."} for name in names]))
    for mode in BUILT_IN:
        rig.chat(mode=mode).say("Hello")
    rig.close()
    figures: dict[str, float] = {}

    def timed[T](stage: str, work: Callable[[], T], rounds: int = _ROUNDS) -> T:
        spent = []
        for _ in range(rounds):
            start = time.process_time()
            result = work()
            spent.append(time.process_time() - start)
        figures[stage] = round(1000 * statistics.median(spent), 1)
        return result

    def allow(chosen: tuple[str, ...]) -> list[Change]:
        return [Change(layer=GLOBAL, recipe="mcp:big", aspect="members", value=chosen)]

    packs = ("pack:web", "pack:jobs", "pack:goals")
    others = [Change(layer=GLOBAL, recipe=pack, aspect="selected", value=False) for pack in packs]
    inventory = timed("read the inventory", lambda: read_inventory(rig.home), 1)
    made = timed("plan: allow half, deny three packs", lambda: plan(inventory, allow(names[::2]) + others))
    timed("estimate its first requests", lambda: size_changes(inventory, made), 1)
    timed("apply it", lambda: Applier(rig.home).apply(made), 1)
    narrowed = read_inventory(rig.home)
    timed("plan: allow the other half instead", lambda: plan(narrowed, allow(names[1::2])))
    return figures
