"""Calls, requests and what a session is doing, as the real harness reports them."""

import json
import re
import sys
import threading

import pytest

from iris_core.control.launch import stop_bridge
from iris_core.insight.calls import CallList
from iris_core.insight.request import compare
from iris_core.journal.reader import JournalReader
from iris_core.operations import contents
from iris_core.rig.model import UNSCRIPTED
from iris_core.rig.replies import Call, Thought
from iris_core.rig.rig import FLASH, PRO
from tests.support import activate, child_of, eventually, forward, program, recorded

SHELL = "pwsh" if sys.platform == "win32" else "bash"
SECRET = "hunter2-of-the-database"
TOOLS = """
    globalThis.release = Promise.withResolvers();
    const output = { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] };
    const add = (name, execute) => ctx.tools.register({
        name, description: name, parameters: { type: 'object' }, output, execute,
        isConcurrencySafe: () => true });
    add('held', async () => (await release.promise, 'released'));
    add('quick', async () => 'quick');
    add('risky', async () => 'done');
    add('large', async ({ size }) => '😀a\\0'.repeat(size / 3));
    ctx.on('tools/pre-execute', (call, next) => (call.name === 'risky' ? { kind: 'ask' } : next()));
"""
NO_SPILL = {"id": "spill-policy", "disabled": True}


def shell(command, **more):
    return Call(SHELL, {"command": command, "description": "Scripted", **more})


def report(iris, *arguments):
    return json.loads(iris("sessions", *arguments, "--json").stdout)


def calls_of(rig, chat):
    recorded(rig, chat)
    with JournalReader(rig.home.journal) as journal:
        listed = CallList.read(journal, chat.id)
    return [listed.call(place) for place in listed.in_time]


def request_of(rig, chat, step):
    with JournalReader(rig.home.journal) as journal:
        row = eventually(lambda: journal.step(chat.id, step))
    return row, eventually(lambda: contents.read_request(rig.home, chat.id, row))


def on_disk(rig):
    files = (path for path in rig.home.data.rglob("*") if path.is_file())
    return b"".join(path.read_bytes() for path in files)


def texts_of(sent):
    """What the model's server received, in the order in which the model reads it."""
    deferred = {tool["name"] for tool in sent.tools if tool.get("defer_loading")}
    yield sent.system
    yield from (tool["name"] for tool in sent.tools if tool["name"] not in deferred)
    for block in (block for message in sent.messages for block in message["content"]):
        if block["type"] == "tool_use":
            yield json.dumps(block["input"], separators=(",", ":"), ensure_ascii=False)
        elif block["type"] == "tool_result":
            yield "".join(inner["text"] for inner in block["content"])
        else:
            yield block.get("text") or block.get("thinking") or block["tool"]["name"]


@pytest.mark.every_release
def test_calls_and_what_is_happening_now(rig, iris):
    rig.configure("iris.policy", "preserve")
    rig.configure("capabilities.global", {"tool:web_fetch": {"selected": False}})
    harness = rig.start()
    harness.evaluate(TOOLS)
    chat, thinking = rig.chat(), threading.Event()
    harness.evaluate("ctx.get('approval').setPolicy(ctx.agents.get(args), 'ask')", chat.id)
    harness.ask("approvals", answer="rejected", afterMs=1500)

    def now(state):
        status = lambda: [s.now for s in rig.ask().sessions if s.id == chat.id and s.now.state == state]  # noqa: E731
        return eventually(status)[0]

    question = Call("ask_user_question", {"questions": [{"id": "q", "question": "Which?"}]})
    turn = chat.begin("Go", lambda _: thinking.wait(60) and [Call("held"), Call("quick")], Call("risky"))
    eventually(rig.home.endpoint.exists)
    now("thinking")
    thinking.set()
    assert now("tool").tool == "tool:held"
    eventually(lambda: len(now("tool").running) == 2)
    running = report(iris, "calls")["calls"]
    assert [(c["id"], c["state"], c["arguments"]) for c in running[:1]] == [("tool:held", "running", {})]
    harness.evaluate("release.resolve()")
    assert (now("waiting").asks, now("waiting").tool) == ("approval", "tool:risky")
    turn.result()
    turn = chat.begin("Ask", question)
    eventually(lambda: now("waiting").asks == "question")
    harness.ask("cancel", sessionId=chat.id)
    turn.result()
    now("idle")

    rig.model.script(UNSCRIPTED, [shell("echo from the subagent")])
    failing = shell("echo 你好; exit 3"), Call("read", {}), Call("web_fetch", {"url": "x"}), Call("nothing")
    chat.say("Fail", *failing, Call("subagent", {"description": "Look", "prompt": "Look"}))
    harness.settle()
    found = {call["id"]: call for call in reversed(report(iris, "calls", chat.id)["calls"])}
    assert found["tool:quick"]["durationMs"] < found["tool:held"]["durationMs"] > 200
    assert (found["tool:held"]["result"], found["tool:held"]["resultSize"]) == ("released", 8)
    assert found["tool:risky"]["waitedMs"] >= 1400 > found["tool:risky"]["durationMs"]
    assert found["tool:ask_user_question"]["waitedMs"] > 0
    assert {name: call["failure"] for name, call in found.items() if call["failed"]} == {
        "tool:risky": "rejected",
        "tool:ask_user_question": "ASK_ABORTED",
        f"tool:{SHELL}": "exit",
        "tool:read": "INVALID_ARGS",
        "tool:web_fetch": "denied",
        "tool:nothing": "UNKNOWN_TOOL",
    }
    exited = found[f"tool:{SHELL}"]
    assert (exited["exitCode"], exited["arguments"]["command"]) == (3, "echo 你好; exit 3")
    assert exited["result"] == chat.requests[exited["step"]].result
    [delegated] = report(iris, "calls", "--find", "FROM THE SUB")["calls"]
    assert delegated["session"] == child_of(rig, chat).id and "from the subagent" in delegated["result"]
    assert "Exit code 3" in iris("sessions", "calls", "--failed").stdout
    assert next(s for s in report(iris)["sessions"] if s["id"] == chat.id)["failures"] == 6


@pytest.mark.skipif(sys.platform == "win32", reason="the commands are bash's")
def test_every_way_in_which_a_shell_command_fails(rig):
    rig.configure("iris.policy", "preserve")
    rig.start()
    minimal, code, standard = (rig.chat(mode=mode) for mode in ("minimal", "ptc", "standard"))
    minimal.say("Go", Call("bash", {"command": "(exit 4)"}), Call("bash", {"command": "echo exit code 9"}))
    assert [(call.failed, call.exit_code) for call in calls_of(rig, minimal)] == [(True, 4), (False, 0)]
    code.say(
        "Go",
        program("for (const command of ['exit 5', 'true']) await tools.bash({command, description: 'x'})"),
    )
    outline = [(call.name, call.nested, call.failure) for call in calls_of(rig, code)]
    assert outline == [("run_code", False, None), ("bash", True, "exit"), ("bash", True, None)]

    def waiting(request):
        return Call("job_output", {"job_id": re.search(r"bash-\w+", request.result)[0], "wait": True})

    standard.say("Go", shell("sleep 0.2; exit 6", run_in_background=True), waiting, shell("kill -9 $$"))
    assert [call.outcome for call in calls_of(rig, standard)] == ["", "Exit code 6", "Killed"]
    turn = standard.begin("Go", [shell("sleep 60"), shell("true")])
    eventually(lambda: any(session.now.state == "tool" for session in rig.ask().sessions))
    standard.harness.ask("cancel", sessionId=standard.id)
    turn.result()
    assert [call.outcome for call in calls_of(rig, standard)[3:]] == ["Cancelled"] * 2


@pytest.mark.every_release
def test_a_request_reads_as_the_model_got_it(rig, iris):
    (rig.workspace / "notes.txt").write_text("Ünïcode 😀", encoding="utf-8")
    rig.start(rig.mcp_server("shop", [{"name": "refund", "description": "Refund an invoice"}]))
    read, refund = Call("read", {"file_path": "notes.txt"}), Call("mcp__shop__refund")
    for model, mode in ((FLASH, "standard"), (PRO, "standard"), (FLASH, "ptc")):
        chat = rig.chat(model=model, mode=mode)
        chat.say(
            "Refund the invoice",
            activate("mcp:shop/refund"),
            [Thought("Hm"), "I will.", read],
            forward(refund),
        )
        chat.say("Again", *[read] * 30 * (model == PRO))
        before = None
        for step, sent in enumerate(chat.requests, 1):
            row, request = request_of(rig, chat, step)
            whole = contents.texts(rig.home, ((chat.id, part.key) for part in request.parts))
            shown = [part.name if part.kind == "tool" else whole[chat.id, part.key] for part in request.parts]
            assert shown == list(texts_of(sent))
            assert request.size == row.system + row.sdk + row.schemas + row.context + row.notes + row.history
            assert row.results == sum(part.size for part in request.parts if part.kind == "result")
            assert row.context_window > 100_000 and row.provider == "deepseek-official"
            assert not before or not compare(before, request).breaks_prefix
            before = request

    chat = rig.chat(model=PRO)
    chat.say("Hello")
    rig.configure("iris.enabled", False)
    [sent] = chat.say("Hello again")
    request_of(rig, chat, 2)
    printed = report(iris, "request", "--step", 2)
    assert (printed["system"], [tool["name"] for tool in printed["tools"]]) == (sent.system, sent.tool_names)
    assert printed["tools"][0]["input_schema"] == sent.tools[0]["input_schema"]
    assert "Hello again" in [message["text"] for message in printed["messages"] if message["kind"] == "user"]
    compared = report(iris, "request", "--step", 2, "--against-step", 1)
    assert compared["breaksPrefix"] and compared["differences"][0]["kind"] == "system"
    assert "\n+ " in compared["differences"][0]["difference"]
    assert "Hello again" in iris("sessions", "request", "--full").stdout
    assert "no record of step 9" in iris("sessions", "request", "--step", 9, status=1).stderr


def test_contents_reach_no_disk_unless_they_are_kept(rig, iris):
    rig.configure("iris.policy", "preserve")
    environment = {"DB_PASSWORD": SECRET}
    (rig.workspace / "notes.txt").write_text(f"Private result with {SECRET}", encoding="utf-8")
    read = Call("read", {"file_path": "notes.txt"})
    harness = rig.start(NO_SPILL, environment=environment)
    harness.evaluate(TOOLS)
    gone = rig.chat()
    gone.say(f"Private message with {SECRET}", read, Call("large", {"size": 900_000}))
    request_of(rig, gone, 3)
    # A new bridge gets it all again.
    stop_bridge(rig.home)
    gone.say("More")
    request_of(rig, gone, len(gone.requests))
    printed = iris("sessions", "calls", "--json").stdout + iris("sessions", "request", "--json").stdout
    assert "Private result" in printed and "Private message" in printed and SECRET not in printed
    assert report(iris, "calls")["calls"][1]["result"] == "😀a\0" * 300_000
    assert contents.find_calls(rig.home, [gone.id], SECRET[:8]) == set()
    assert b"Private" not in on_disk(rig) + iris("export").stdout.encode()
    harness.close()
    eventually(lambda: report(iris, "calls")["calls"][0]["result"] is None)
    assert report(iris, "calls")["calls"][0]["resultSize"] > 0 and not report(iris, "request")["held"]
    assert not rig.home.contents.exists()

    harness = rig.start(environment=environment)
    kept = rig.chat()
    kept.say(f"Private message with {SECRET}", read)
    iris("sessions", "contents", "--keep")
    assert report(iris, "contents", "--delete")["deleted"] == 1
    kept.say("The last words", read)
    harness.close()
    stop_bridge(rig.home)
    assert ["Private result" in call["result"] for call in report(iris, "calls")["calls"]] == [True, True]
    assert "The last words" in iris("sessions", "request", "--full").stdout
    assert contents.kept_titles(rig.home).keys() == {kept.id}
    assert contents.kept_titles(rig.home)[kept.id].startswith("Private message")
    assert SECRET.encode()[:8] not in on_disk(rig) and "Private" not in iris("export").stdout
    assert sys.platform == "win32" or rig.home.contents.stat().st_mode & 0o077 == 0
    iris("sessions", "delete", kept.id)
    assert b"Private" not in on_disk(rig)

    rig.configure("iris.contents.hold", False)
    rig.start()
    chat = rig.chat()
    chat.say("Unrecorded", read)
    assert calls_of(rig, chat)[0].result_size and report(iris, "calls")["calls"][0]["result"] is None
    rig.configure("iris.contents.hold", True)
    chat.say("Recorded")
    assert all(part.start is not None for part in request_of(rig, chat, 3)[1].parts)
