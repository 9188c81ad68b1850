"""What must hold on every release of the harness, with the same plugin."""

import re
import socket

import pytest

from iris_core.base.model import compact
from iris_core.control.launch import stop_bridge
from iris_core.protocol.client import Switch
from iris_core.rig.model import UNSCRIPTED
from iris_core.rig.prompt import cache_breaks, render
from iris_core.rig.replies import Call, Thought
from iris_core.rig.rig import FLASH, PRO
from tests.support import activate, forward, in_code, recorded, search

pytestmark = pytest.mark.every_release

FILLER = [{"name": f"bin_{n:02}", "description": "Counts the parts in one bin. " * 20} for n in range(60)]
TOOLS = [{"name": "forecast", "description": "Tomorrow's weather in a city"}, *FILLER]
FORECAST = Call("mcp__depot__forecast", {"city": "Oslo"})
RAN = 'depot/forecast {"city": "Oslo"}'
LOG_CALLS = """
globalThis.logged = [];
ctx.on('session/event', (_, { type, data }) => void (type === 'tool/call' && logged.push(data.name)));
"""


def by_any_route(call, *before):
    return lambda request: [*before, call if call.name in request.tool_names else forward(call)]


@pytest.fixture(autouse=True)
def one_port(rig):
    """Each harness of a test has the same address, as one that a user restarts does."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        rig.port = free.getsockname()[1]


def whole(request):
    sent = compact([request.system, request.tools, request.messages])
    return re.sub(r"\d{4}-\d\d-\d\dT[\d:]+", "the time", sent)


def test_a_reveal_keeps_the_cache_through_thinking_and_a_resume_and_the_plain_harness_opens_it(rig):
    server = rig.mcp_server("depot", TOOLS)
    harness = rig.start(server)
    harness.evaluate(LOG_CALLS)
    chats = [rig.chat(model=FLASH), rig.chat(model=PRO), code := rig.chat(mode="ptc", model=PRO)]
    call = {chat.id: by_any_route(FORECAST, Thought("Now call it.")) for chat in chats}
    call[code.id] = in_code(FORECAST)
    for chat in chats:
        wrap = in_code if chat is code else lambda control: control
        steps = wrap(search("weather")), [Thought("That one."), wrap(activate(FORECAST.name))], call[chat.id]
        requests = chat.say("Hello", *steps)
        assert "Hello" in requests[0].latest and FORECAST.name not in render(requests[0])
        assert "forecast" in requests[1].result
        assert RAN in requests[-1].result.replace('\\"', '"')
        assert [event.cause for event in recorded(rig, chat, "activated")][-1] == "model"
    logged = harness.evaluate("return logged")
    assert logged.count(FORECAST.name) == 2 and "iris_call" not in logged
    assert {s.level: s.state for s in rig.ask().harnesses[0].levels if s.level in ("shaping", "code")} == {
        "shaping": "works",
        "code": "works",
    }

    harness.close()
    harness = rig.start(server)
    for chat in chats:
        assert "Oslo" in rig.chat(resume=chat.id).say("Again", call[chat.id])[-1].result
        assert cache_breaks(chat.requests) == []

    harness.close()
    rig.start(server, iris=False)
    for chat in chats[:2]:
        start, called = rig.chat(resume=chat.id).say("Without Iris", FORECAST)
        assert "Again" in start.conversation and RAN in called.result


def test_requests_are_native_in_minimal_and_whenever_iris_is_off(rig):
    server = rig.mcp_server("depot", TOOLS)
    rig.skill("deploy", "Deploys the site")
    plain = rig.start(server, iris=False)
    native = {
        mode: rig.chat(plain, mode=mode, model=PRO).say("Hello")[0] for mode in ("minimal", "standard", "ptc")
    }
    repeated = rig.chat(plain, model=PRO).say("Hello", *[FORECAST] * 6)
    plain.close()

    rig.start(server)
    assert whole(rig.chat(mode="minimal", model=PRO).say("Hello")[0]) == whole(native["minimal"])
    chat = rig.chat(model=PRO)
    assert chat.say("Hello", activate(FORECAST.name))[0].size < native["standard"].size / 2
    # The harness reminds a model that repeats itself, as it does without Iris.
    through_iris = chat.say("Hello", *[by_any_route(FORECAST)] * 6)
    assert any(request.latest != request.result for request in repeated[1:])
    assert [request.latest for request in through_iris[1:]] == [request.latest for request in repeated[1:]]

    rig.ask(Switch(session=chat.id, enabled=False))
    assert set(native["standard"].tool_names) <= set(chat.say("Switched off")[0].tool_names)
    rig.configure("iris.enabled", False)
    for mode, request in native.items():
        assert whole(rig.chat(mode=mode, model=PRO).say("Hello")[0]) == whole(request)


def test_a_denial_holds_on_every_route_in_subagents_and_with_iris_off(rig):
    target = rig.workspace / "denied.txt"
    write = Call("write", {"file_path": str(target), "content": "written"})
    rig.configure("capabilities.global", {name: {"selected": False} for name in ("tool:write", "mcp:depot")})
    harness = rig.start(rig.mcp_server("depot", TOOLS))
    delegate = Call("subagent", {"description": "Help", "prompt": "Write it."})

    for enabled in (True, False):
        rig.configure("iris.enabled", enabled)
        rig.model.script(UNSCRIPTED, [write, FORECAST])
        attempts = [write, forward(write), FORECAST, forward(FORECAST), activate(["write", "subagent"])]
        rig.chat(model=PRO).say("Hello", *attempts, by_any_route(delegate))
        harness.settle()
        rig.chat(mode="ptc").say("Hello", in_code(write), in_code(FORECAST))
        rig.chat(mode="minimal").say("Hello", FORECAST)
        stop_bridge(rig.home)

    assert len(rig.model.requests) == 8, "three sessions and a subagent, twice"
    assert not target.exists()
    for request in (request for requests in rig.model.requests.values() for request in requests):
        assert not {write.name, FORECAST.name} & set(request.tool_names)
        assert FORECAST.name not in request.system and "Oslo" not in request.result
