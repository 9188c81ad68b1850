"""Releases that cannot be installed yet: their documented changes, applied to the bundled harness."""

import pytest

from iris_core.catalog.denials import DENIED
from iris_core.protocol.client import Reveal
from iris_core.rig.model import UNSCRIPTED
from iris_core.rig.prompt import cache_breaks, render
from iris_core.rig.replies import Call
from iris_core.rig.rig import FLASH, PRO
from tests.plugin.support import change, levels, warnings
from tests.support import activate, child_of, forward, in_code, recorded

RELEASES = {
    "0.2.1-rc.3": ("toolsFixedEarly", "executorsMoved"),
    "0.2.3": ("toolsFixedEarly", "executorsMoved", "rootRegistries", "systemInBlocks", "logReadersRetired"),
}
READ = Call("read", {"file_path": "notes.txt"})
HUB = [{"name": f"op_{number}", "description": f"Operation {number}"} for number in range(200)]
LOGGED = "return ctx.agents.get(args).session.requestHeader().tools.map(({name}) => name)"


def start(rig, release, *rows, iris=True):
    harness = rig.start(*rows, iris=iris)
    for name in RELEASES[release]:
        change(harness, name)
    return harness


def worked(request):
    return not any(result.get("is_error") for result in request.results)


@pytest.mark.parametrize("release", RELEASES)
def test_sessions_are_still_shaped(rig, release):
    (rig.workspace / "notes.txt").write_text("A note")
    rig.configure("capabilities.global", {"mcp:hub/op_2": {"selected": False}})
    rig.configure("iris.pinned", ["mcp:hub/op_0"])
    rig.configure("iris.mcpServers", {"lazy": rig.mcp_command("lazy", [{"name": "wake"}])})
    harness = start(rig, release, rig.mcp_server("hub", HUB, "Always knock first."))

    for mode, model in (("standard", FLASH), ("standard", PRO), ("ptc", PRO)):
        listed = in_code if mode == "ptc" else lambda call: call
        revealed = forward if (mode, model) == ("standard", PRO) else listed
        chat = rig.chat(mode=mode, model=model)
        chat.say("Hello")
        # From the first step on, the harness neither copies nor counts the hidden tools.
        assert len(harness.evaluate(LOGGED, chat.id)) < 30
        first, *steps, denied = chat.say(
            "Go on",
            listed(Call("mcp__hub__op_0")),
            listed(activate(["mcp:hub/op_1", "mcp:lazy/wake", "tool:subagent"])),
            [revealed(Call("mcp__hub__op_1")), revealed(Call("mcp__lazy__wake")), listed(READ)],
            revealed(Call("mcp__hub__op_2")),
        )
        assert "Hello" in first.conversation
        assert all(map(worked, steps))
        assert all(text in steps[-1].result for text in ("hub/op_1", "lazy/wake", "A note"))
        assert not worked(denied)
        for hidden in ("op_199", "op_1:", "schedule_create", "Start independent delegations"):
            assert hidden not in first.system + str(first.tools)

        rig.ask(Reveal(session=chat.id, ids=("mcp:hub/op_7",)))
        assert "hub/op_7" in chat.say("And now", revealed(Call("mcp__hub__op_7")))[1].result
        assert "Operation 7" in render(chat.requests[-1])
        assert cache_breaks(chat.requests) == []
        assert recorded(rig, chat, "cacheBreak") == []

    planner = rig.chat()
    planner.say("Hello")
    planner.command("/plan")
    _, left = planner.say("Plan it", Call("exit_plan_mode", {"plan": 7}))
    assert "unknown tool" not in left.result

    rig.model.script(UNSCRIPTED, [READ])
    parent = rig.chat()
    parent.say("Delegate", activate("subagent"), Call("subagent", {"description": "Look", "prompt": "Look"}))
    harness.settle()
    child = child_of(rig, parent).requests
    assert "A note" in child[1].result
    assert "send_message" in child[0].tool_names
    assert len(child[0].tools) < 20

    levels(rig, harness, **dict.fromkeys(("recording", "denials", "shaping", "code", "mounting"), "works"))
    assert warnings(harness) == []


def test_switching_takes_effect_at_the_next_step_although_tools_are_fixed_early(rig):
    plain, shaped = (start(rig, "0.2.3", iris=iris) for iris in (False, True))
    for mode, model in (("standard", FLASH), ("ptc", PRO), ("minimal", FLASH)):
        native = rig.chat(plain, mode=mode, model=model).say("Hello")[0]
        chat = rig.chat(shaped, mode=mode, model=model)
        small = chat.say("Hello")[0]
        assert (small.size == native.size) == (mode == "minimal")

        rig.configure("iris.enabled", False)
        for request in (chat.say("Off")[0], rig.chat(shaped, mode=mode, model=model).say("Hello")[0]):
            assert (request.system, request.tools) == (native.system, native.tools)
        rig.configure("iris.enabled", True)
        again = chat.say("On")[0]
        assert (again.system, again.tools) == (small.system, small.tools)


def test_the_harness_loads_a_servers_tools_on_demand(rig):
    rig.configure(
        "capabilities.global", {"mcp:my-hub/wipe": {"selected": False}, "mcp:shut": {"selected": False}}
    )
    harness = start(rig, "0.2.3")
    change(harness, "onDemandServer", server="my-hub", tools=["open", "wipe", "spare"])
    change(harness, "onDemandServer", server="shut", tools=["peek"])
    load = Call("mcp__my-hub__load_tools", {"tools": ["open", "wipe"]})
    for model, revealed in ((FLASH, lambda call: call), (PRO, forward)):
        chat = rig.chat(model=model)
        first, _, opened, wiped = chat.say(
            "Hello", load, revealed(Call("mcp__my-hub__open")), Call("mcp__my-hub__wipe")
        )
        assert load.name in first.tool_names
        assert "- spare" in first.system
        assert "peek" not in first.system
        assert "(down)" not in first.conversation
        assert (opened.result, DENIED in wiped.result) == ("open ran", True)
        assert cache_breaks(chat.requests) == []
