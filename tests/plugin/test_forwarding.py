"""A call through `iris_call` is the harness's own call, and its arguments arrive whole or not at all."""

import json

import pytest

from iris_core.rig.prompt import cache_breaks, render
from iris_core.rig.replies import Call, Thought
from iris_core.rig.rig import FLASH, PRO
from tests.support import activate, forward

GREP = Call("grep", {"pattern": "needle"})
LOGGED_CALLS = """
    const events = ctx.agents.get(args).session.snapshotEvents();
    return events.filter(({type}) => type === 'tool/call').map(({data}) => [data.name, data.arguments]);
"""
# Early releases write their port into the system text, so that no cache outlasts a restart.
HIDE_PORT = """
    const blank = {name: 'app:web-surface', order: 0, text: ''};
    ctx.on('agent/created', ({agent}) => void agent.ctx.get('systemPrompt').section(blank));
"""
AUTO_REVIEW = {"insert": [{"id": "auto-review", "name": "@deepseek-ai/dsh-experimental-auto-review"}]}


def written_calls(request):
    return [b["name"] for m in request.messages for b in m["content"] if b["type"] == "tool_use"]


@pytest.mark.every_release
def test_the_log_and_the_repeat_reminder_see_the_real_tool(rig):
    def reminders(requests):
        return [request.latest.replace(request.result, "") for request in requests[1:]]

    direct = rig.chat(rig.start(iris=False), model=PRO).say("Look", *[GREP] * 12)
    harness = rig.start()
    chat = rig.chat(model=PRO)
    chat.say("Hello", activate("grep"))
    forwarded = chat.say("Look", *[forward(GREP)] * 12)
    assert any(reminders(direct))
    assert reminders(forwarded) == reminders(direct)
    assert harness.evaluate(LOGGED_CALLS, chat.id)[1:] == [["grep", '{"pattern":"needle"}']] * 12
    assert written_calls(forwarded[-1])[1:] == ["iris_call"] * 12


def test_auto_review_sees_the_real_tool(rig):
    (rig.workspace / "a.txt").write_text("needle")
    harness = rig.start(AUTO_REVIEW)
    chat = rig.chat(model=PRO)
    chat.say("Hello", activate("grep"))
    harness.evaluate("ctx.get('permissionPresets').set(ctx.agents.get(args).session, 'auto')", chat.id)
    # The reviewer's requests belong to no session.
    rig.model.script("", ['{"risk": "low", "decision": "allow"}'] * 2)
    assert all("a.txt" in request.result for request in chat.say("Look", *[forward(GREP)] * 2)[1:])
    pending = [json.loads(r.conversation.partition("PENDING_ACTION")[2]) for r in rig.model.requests[""]]
    assert [(action["name"], action["arguments"]) for action in pending] == [("grep", GREP.arguments)] * 2


def test_auto_review_sees_a_tool_that_is_activated_and_called_in_one(rig, iris):
    (rig.workspace / "a.txt").write_text("needle")
    forecast = {"name": "get_forecast", "description": "Get the weather forecast for a city"}
    stock = {"name": "get_quote", "description": "Get the price of a stock"}
    rig.configure("iris.mcpServers", {"weather": rig.mcp_command("weather", [forecast])})
    iris("providers", "scan", "weather")
    harness = rig.start(AUTO_REVIEW, rig.mcp_server("stocks", [stock]))
    chat = rig.chat()
    harness.evaluate("ctx.get('permissionPresets').set(ctx.agents.get(args).session, 'auto')", chat.id)
    rig.model.script("", ['{"risk": "low", "decision": "allow"}'] * 4)
    calls = [GREP, Call("mcp__stocks__get_quote", {}), Call("mcp__weather__get_forecast", {})]
    requests = chat.say(
        "Get the weather forecast, and the price of a stock", *map(forward, [*calls, calls[-1]])
    )
    # The reviewer knows no tool of a server that starts during the step, so that call is put off.
    failed = [bool(request.results[0].get("is_error")) for request in requests[1:]]
    assert failed == [False, False, True, False]
    assert "was not run" in requests[3].result
    pending = [json.loads(r.conversation.partition("PENDING_ACTION")[2]) for r in rig.model.requests[""]]
    assert [a["name"] for a in pending if a["name"] != "iris_call"] == [call.name for call in calls]


def test_arguments_are_delivered_whole_or_refused_with_the_signature(rig):
    properties = {"bin": {"type": "string"}, "dry_run": {"type": "boolean"}}
    schema = {"type": "object", "properties": properties, "required": ["bin"]}
    rig.start(rig.mcp_server("shop", [{"name": "empty", "inputSchema": schema}]))
    chat = rig.chat(model=PRO)
    chat.say("Hello", activate("mcp:shop/empty"))
    name, whole = "mcp__shop__empty", {"bin": "red", "dry_run": True}

    def result(**written):
        return chat.say("Call", Call("iris_call", written))[1].result

    for written in (
        {"arguments": {"bin": "red"}, "dry_run": True},
        whole,
        {"args": whole},
        {"arguments": json.dumps(whole)},
    ):
        assert json.loads(result(name=name, **written).removeprefix("shop/empty ")) == whole
    for written in (
        {"arguments": json.dumps(whole)[:-8]},
        {"arguments": whole, "dry_run": False},
        {"arguments": {"bin": "red"}, "dryRun": True},
        {"arguments": whole, "args": {"bin": "blue"}},
        {"arguments": ["red"]},
    ):
        answer = result(name=name, **written)
        assert "Not run" in answer
        assert f"{name}(bin, dry_run?: boolean)" in answer
    assert "Not run" in result(arguments=whole)
    assert cache_breaks(chat.requests) == []


@pytest.mark.every_release
def test_thinking_and_a_resume_keep_the_cache_and_the_plain_harness_reads_on(rig):
    (rig.workspace / "a.txt").write_text("needle")
    harness = rig.start()
    harness.evaluate(HIDE_PORT)
    chats = [rig.chat(model=model) for model in (FLASH, PRO)]

    def look(request):
        call = GREP if "grep" in request.tool_names else forward(GREP)
        return [Thought("Look twice."), call, Call("read", {"file_path": "none"}), call]

    for chat in chats:
        chat.say("Hello", [Thought("Find a tool."), activate("grep")], look)
    harness.close()
    harness = rig.start()
    harness.evaluate(HIDE_PORT)
    for chat in chats:
        last = rig.chat(resume=chat.id).say("Again", look)[-1]
        assert cache_breaks(chat.requests) == []
        assert render(last).count("Look twice.") == 2
        thoughts = [b for m in last.messages for b in m["content"] if b["type"] == "thinking"]
        assert len({bool(thought.get("signature")) for thought in thoughts}) == 1

    harness.close()
    rig.start(iris=False)
    for chat in chats:
        _, after = rig.chat(resume=chat.id).say("Without Iris", GREP)
        assert not after.results[0].get("is_error")
        assert "iris_call" not in written_calls(after)


@pytest.mark.every_release
def test_a_reveal_keeps_the_cache_after_system_text_was_appended(rig):
    rig.start()
    chat = rig.chat(model=FLASH)
    chat.say("Hello")
    chat.command("/plan")
    assert "You are in plan mode" in render(chat.say("Plan it", activate("grep"))[0])
    assert cache_breaks(chat.requests) == []


def test_a_compaction_reads_the_cached_prompt_and_hidden_tools_do_not_bring_it_on(rig):
    tools = [{"name": f"op_{number}", "description": "Words and more words. " * 50} for number in range(400)]
    rig.configure("iris.mcpServers", {"lazy": rig.mcp_command("lazy", tools)})
    small = [{"id": PRO, "contextWindow": 96_000, "maxTokens": 1000}]
    harness = rig.start(rig.mcp_server("hub", tools), {"id": "llm-deepseek", "config": {"models": small}})
    harness.evaluate("""
        globalThis.requests = [];
        ctx.on('llm/stream', ({purpose, tools, messages}, next) => {
            const calls = messages.flatMap(({content}) => content).filter(({type}) => type === 'tool-call');
            requests.push([purpose ?? 'step', tools.map(({name}) => name), calls.map(({name}) => name)]);
            return next();
        });
    """)
    chat = rig.chat(model=PRO)
    chat.say("Hello", activate(["grep", "mcp:lazy/op_1"]), *[forward(GREP)] * 4)
    chat.say("More")
    seen = harness.evaluate("return requests")
    # Another listener sees each request once, as it goes out.
    assert [purpose for purpose, *_ in seen] == ["step"] * len(chat.requests)

    chat.command("/compact")
    assert harness.evaluate("return requests.at(-1)") == ["compaction", *seen[-1][1:]]
