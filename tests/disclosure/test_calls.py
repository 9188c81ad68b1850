"""Activation, recovery and `iris_call`."""

import base64
import struct
import zlib

from iris_core.rig.replies import Call
from iris_core.rig.rig import FLASH, PRO
from tests.support import activate, eventually, forward, recorded, search

REGISTER = """
    globalThis.runs = [];
    const output = {schema: {type: 'string'}, render: (_, text) => [{type: 'text', text}]};
    const add = (name, execute) =>
        ctx.tools.register({name, description: name, parameters: {type: 'object'}, output, execute});
    add('risky', async (args) => (runs.push('risky'), 'done'));
    add('guarded', async () => 'never');
    add('slow', (_, {signal}) => new Promise((resolve) => {
        runs.push('slow');
        signal.addEventListener('abort', () => (runs.push('aborted'), resolve('late')));
    }));
    ctx.on('tools/pre-execute', (exec, next) =>
        exec.name === 'risky' ? {kind: 'ask', reason: 'It is risky'} : next());
    ctx.tools.guard((exec) => exec.name === 'guarded' ? 'A guard says no' : undefined);
"""


def png():
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 8, 8, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(72))) + chunk(b"IEND", b"")


def outcome(request):
    [result] = request.results
    return result["content"], result.get("is_error")


def test_iris_call_is_the_same_as_a_direct_call(rig):
    image = {"type": "image", "mimeType": "image/png", "data": base64.b64encode(png()).decode()}
    text = {"type": "text", "text": "A picture"}
    server = rig.mcp_server("camera", [{"name": "shoot", "result": {"content": [text, image]}}])
    seeing = {"id": PRO, "inputModalities": ["text", "image"]}
    harness = rig.start(
        server,
        {"id": "llm-deepseek", "config": {"models": [seeing]}},
        environment={"DSH_PERMISSION_MODE": "workspace-write"},
    )
    harness.evaluate(REGISTER)
    chat = rig.chat(model=PRO)
    chat.say("Hello", activate(["risky", "guarded", "slow", "glob", "mcp:camera/shoot"]))

    def both(call):
        _, direct, forwarded = chat.say("Call", call, forward(call))
        assert outcome(forwarded) == outcome(direct)
        return forwarded

    assert both(Call("risky")).result == "done"
    assert harness.ask("approvals", answer="rejected") == [{"toolName": "risky", "reason": "It is risky"}] * 2
    assert 'rejected tool "risky"' in both(Call("risky")).result
    assert harness.evaluate("return runs.splice(0)") == ["risky"] * 2
    assert "A guard says no" in both(Call("guarded")).result
    assert "pattern" in both(Call("glob", {"pattern": 7})).result
    assert "image" in [block["type"] for block in outcome(both(Call("mcp__camera__shoot")))[0]]

    by_id = Call("iris_call", {"name": "tool:glob", "arguments": '{"pattern": "*.none"}'})
    assert chat.say("By id", by_id)[1].result == "No files found"

    turn = chat.begin("Wait", forward(Call("slow")))
    eventually(lambda: harness.evaluate("return runs.length"))
    harness.ask("cancel", sessionId=chat.id)
    turn.result()
    assert harness.evaluate("return runs") == ["slow", "aborted"]


def test_activation_is_per_agent_repeatable_and_immediate(rig, nothing_common):
    rig.start()
    chat, other = rig.chat(), rig.chat()
    glob = Call("glob", {"pattern": "*"})
    requests = chat.say("Hello", [activate("tool:glob"), activate("glob")], glob, activate("tool:glob"), glob)
    assert not any(result.get("is_error") for request in requests for result in request.results)
    assert requests[-1].tool_names.count("glob") == 1
    assert [event.ids for event in recorded(rig, chat, "activated") if event.cause == "model"] == [
        ("tool:glob",)
    ]
    assert "glob" not in other.say("Hello")[0].tool_names

    for arguments in (None, 7, [], [1], {"id": "x"}):
        assert "capabilityId" in chat.say("Bad", activate(arguments))[1].result
    assert "`query`" in chat.say("Bad", search(None))[1].result
    assert "`kind`" in chat.say("Bad", search("x", kind="gadget"))[1].result
    assert {"grep", "present"} <= set(chat.say("Loose", activate('["grep", "tool:present"]'))[1].tool_names)


def test_a_hidden_tool_fails_once_and_is_never_replayed(rig):
    harness = rig.start()
    harness.evaluate(REGISTER.replace("'risky' ?", "'none' ?"))
    for model, wrap in ((FLASH, lambda call: call), (PRO, forward)):
        chat = rig.chat(model=model)
        _, failed = chat.say("Hello", wrap(Call("risky")))
        assert failed.results[0]["is_error"]
        assert "not run" in failed.result
        assert harness.evaluate("return runs") == []
        assert chat.say("Again", wrap(Call("risky")))[1].result == "done"
        assert harness.evaluate("return runs.splice(0)") == ["risky"]

        # `subagent` lives in the agent's own scope, which a restriction does not reach.
        own = chat.say("Own", wrap(Call("subagent", {"description": "x", "prompt": "x"})))[1]
        assert "not run" in own.result
        assert harness.evaluate("return ctx.agents.list().some((a) => a.session.header.origin)") is False
        assert "- web_search(queries: string[])" in chat.say("Typo", wrap(Call("web_serch")))[1].result


def test_an_ordinary_step_makes_no_round_trip(rig):
    (rig.workspace / "a.txt").write_text("text")
    rig.configure("iris.logLevel", "debug")
    rig.start()
    chat = rig.chat()
    chat.say(
        "Hello",
        *[Call("read", {"file_path": "a.txt"})] * 5,
        Call("bash", {"command": "true", "description": "x"}),
    )
    assert len(chat.requests) == 7
    assert rig.home.log.read_text().count(": step,") == 1


def test_an_ordinary_step_does_not_look_for_skills_that_the_harness_cannot_watch(rig):
    (rig.workspace / "a.txt").write_text("text")
    harness = rig.start()
    harness.evaluate("""
        const skills = ctx.get('skills')[Symbol.for('cordis.original')];
        const {snapshot} = skills;
        globalThis.looks = 0;
        skills.snapshot = async function (options) {
            globalThis.looks++;
            return {...(await snapshot.call(this, options)), complete: false};
        };
    """)
    chat = rig.chat()
    chat.say("Hello")
    looks = []
    for steps in (0, 5):
        harness.evaluate("globalThis.looks = 0")
        chat.say("Go on", *[Call("read", {"file_path": "a.txt"})] * steps)
        looks.append(harness.evaluate("return globalThis.looks"))
    # The harness looks once a step. Iris looks again only for the user's message.
    assert looks == [2, 7]
