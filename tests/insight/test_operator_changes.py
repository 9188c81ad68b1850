"""What the operator does to a running session, and how the inspector tells of it."""

import json

import pytest

from iris_core.base.errors import BridgeError
from iris_core.control.launch import stop_bridge
from iris_core.insight import layers
from iris_core.insight.context_use import ContextUse
from iris_core.insight.requests import Requests
from iris_core.insight.step_detail import step_detail
from iris_core.insight.timeline import Timeline
from iris_core.journal.reader import JournalReader
from iris_core.protocol.client import Deny, Tighten
from iris_core.rig.prompt import cache_breaks
from iris_core.rig.replies import Call
from iris_core.rig.rig import FLASH, PRO
from tests.support import activate, recorded

INSTRUCTIONS = "Keep the forge hot. " * 50


def timeline_of(rig, chat):
    recorded(rig, chat)
    with JournalReader(rig.home.journal) as journal:
        return Timeline.load(journal, chat.id)


def test_every_break_from_switching_a_server_is_the_operator_s(rig):
    rig.configure("iris.mcpServers", {"forge": rig.mcp_command("forge", [{"name": "open"}], INSTRUCTIONS)})
    rig.start()
    chats = [rig.chat(model=FLASH), rig.chat(model=PRO)]
    for chat in chats:
        chat.say("Go", activate("mcp:forge"), activate("mcp:forge/open"))
    for enabled in (False, True):
        rig.configure("iris.mcpServers.forge.enabled", enabled)
        for chat in chats:
            chat.say("Go on")
    for chat in chats:
        breaks = [(event.step, event.cause) for event in recorded(rig, chat, "cacheBreak")]
        assert breaks == [(place + 1, "operator") for place in cache_breaks(chat.requests)]
        timeline = timeline_of(rig, chat)
        [back] = [c for c in step_detail(timeline, timeline.last).changes if c.id == "mcp:forge/open"]
        assert back.cause == "you switched its server or provider on again"


def test_a_denial_in_one_session_holds_there_alone_and_nothing_lifts_it(rig, iris):
    rig.configure("capabilities.global", {"tool:edit": {"selected": False}})
    rig.start()
    chat, other, untouched = rig.chat(), rig.chat(), rig.chat()
    for each in (chat, other):
        each.say("Hello")
    for each in (chat, untouched):
        status = rig.ask(Deny(session=each.id, ids=("tool:bash", "pack:web", "tool:edit")))
    assert not any(session.behind for session in status.sessions)
    with pytest.raises(BridgeError, match="no capability id"):
        rig.ask(Deny(session=chat.id, ids=("bash",)))
    assert "bash" in other.say("Go on")[0].tool_names
    assert "bash" not in untouched.say("Hello")[0].tool_names

    rig.configure("capabilities.global", None)
    rig.ask(Tighten(session=chat.id))
    stop_bridge(rig.home)
    shell = Call("bash", {"command": "echo ran", "description": "Try"})
    _, after_call, after_activation = chat.say("Go on", shell, activate("tool:web_search"))
    assert "does not allow" in after_call.result and "web_search" not in after_activation.tool_names
    recorded(rig, chat)
    for name, words in (("bash", "You denied"), ("edit", "has been undone")):
        answer = json.loads(iris("why", name, "--session", chat.id, "--json").stdout)
        assert words in answer["text"] and "start a new session" in answer["text"] and not answer["mend"]


def test_instructions_count_under_their_server_and_results_under_their_tool(rig):
    rig.start(rig.mcp_server("forge", [{"name": "open"}], INSTRUCTIONS))
    (rig.workspace / "long.txt").write_text("A line of no interest to anyone.\n" * 900)
    chat = rig.chat()
    chat.say("Go", activate("mcp:forge/open"), Call("read", {"file_path": "long.txt"}))
    rig.configure("iris.enabled", False)
    chat.say("Natively")
    timeline = timeline_of(rig, chat)
    size = timeline.capability("mcp:forge/open", 1).size
    hidden, revealed, _, native = (step_detail(timeline, step).parts for step in (1, 2, 3, 4))
    # The common tools come as signatures, which are part of Iris's controls.
    assert (
        hidden.keys().isdisjoint({"mcp:forge", "pack:search", layers.OTHER_GROUPS})
        and hidden[layers.CONTROLS]
    )
    for parts in (revealed, native):
        assert parts["mcp:forge"] - size == pytest.approx(len(INSTRUCTIONS), abs=100)
    assert native[layers.PROMPT] < len(chat.requests[3].system) - len(INSTRUCTIONS) + 100

    use = ContextUse.of(timeline, groups=4, tools=3)
    by_key = {layer.key: layer.sizes for layer in use.layers}
    assert (sum(by_key.values()) == timeline.steps.total).all()
    assert (use.tops[-1] == Requests.of(timeline.steps).prompt).all() and use.tops[-1, 2] > 2 * use.tops[
        -1, 1
    ]
    read = by_key["results:tool:read"]
    assert read[1] == 0 and read[2] == read[3] == pytest.approx(len(chat.requests[2].result), rel=0.02)
