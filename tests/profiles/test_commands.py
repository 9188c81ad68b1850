"""`iris profile`, with the real harness behind it."""

import json

from iris_core.rig.replies import Call
from tests.profiles.support import worked
from tests.support import activate, eventually

TOOLS = [{"name": f"tool{n}", "description": "Does a thing. " * 20} for n in range(20)]


def test_plan_apply_tighten_and_undo_across_invocations(rig, iris):
    def profile(*arguments, status=0):
        return json.loads(iris("profile", *arguments, "--json", status=status).stdout)

    rig.start(rig.mcp_server("hub", TOOLS))
    modes = ("standard", "ptc", "cordis", "minimal")
    chats = {mode: rig.chat(mode=mode) for mode in modes}
    before = {mode: chat.say("Hello")[0].size for mode, chat in chats.items()}

    blocked = iris("profile", "plan", "--off", "tool:read", status=1).stdout
    assert "Standard: tool:edit needs tool:read" in blocked
    made = profile("plan", "--off", "tool:write", "--members", "mcp:hub", "tool1, tool2")
    assert not rig.home.config.exists()
    assert set(profile("apply", made["id"])["behind"]) == {chat.id for chat in chats.values()}
    assert "applied already" in iris("profile", "apply", made["id"], status=1).stderr

    assert [effect["mode"] for effect in made["effects"]] == list(modes)
    for effect in made["effects"]:
        measured = rig.chat(mode=effect["mode"]).say("Hello")[0].size - before[effect["mode"]]
        # It leaves out the tool's guidance, which only adds to the saving.
        assert measured <= effect["estimatedCharacters"] <= 0.6 * measured

    attempt = (activate("mcp:hub/tool3"), Call("mcp__hub__tool3"))
    assert worked(chats["standard"].say("Try", *attempt)[-1])
    assert len(profile("tighten")["tightened"]) == len(modes)
    assert not worked(chats["standard"].say("Try", *attempt)[-1])

    # The server drops its tools: a plan made before is stale, and the allowlist stays.
    waiting = profile("plan", "--mode", "ptc", "--off", "pack:web")
    rig.mcp_server("hub", [])
    chat = rig.chat()
    eventually(lambda: not chat.harness.evaluate("return ctx.tools.get('mcp__hub__tool1')?.name"))
    chat.say("Hello")
    assert "mcp:hub in Standard" in iris("profile", "apply", waiting["id"], status=1).stderr
    hub = profile("show", "mcp:hub")["recipes"][0]
    assert (hub["healthy"], hub["layers"]["standard"]["memberAllowlist"]) == (False, ["tool1", "tool2"])
    assert profile("check") == {"faults": []}

    assert "tool:write: off → inherited" in iris("profile", "undo").stdout
    assert "write" in rig.chat().say("Hello")[0].tool_names
