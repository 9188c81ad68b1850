"""Lazy MCP servers on the real harness."""

import json
import sys

from iris_core.control.launch import stop_bridge
from iris_core.protocol.names import mcp_name
from iris_core.rig.prompt import cache_breaks
from iris_core.rig.replies import Call
from iris_core.rig.rig import FLASH, PRO
from tests.providers.support import NOTES_SERVER, children, is_gone, remote, run, turn_on
from tests.support import activate, eventually, forward, in_code, recorded

NOTES = {"command": sys.executable, "args": [str(NOTES_SERVER)], "env": {"NOTES_TOKEN": "${PLANTED}"}}


def test_real_servers_are_scanned_then_found_while_off_and_connected_on_activation(rig, iris):
    rig.environment["PLANTED"] = "from-the-environment"
    with remote() as url:
        far = {"url": url, "headers": {"Authorization": "Bearer ${env:PLANTED}"}}
        rig.configure("iris.mcpServers", {"notes": {**NOTES, "description": "A jotter"}, "remote": far})
        harness = rig.start()
        chat = rig.chat()
        assert "mcp:notes" in run(chat, "iris_search", query="jotter")
        assert "add_note" not in run(chat, "iris_search", query="store a reminder")

        scanned = json.loads(iris("providers", "scan", "--json").stdout)["results"]
        assert [sorted(result["tools"]) for result in scanned] == [
            ["add_note", "who.am.i"],
            ["ping", "who.am.i"],
        ]
        assert "mcp__notes__add_note(" in run(chat, "iris_search", query="store a reminder")
        assert not children(harness, NOTES_SERVER.name)

        turn_on(chat, ["mcp:notes/who.am.i", "mcp:remote/who.am.i"])
        assert run(chat, mcp_name("notes", "who.am.i")) == "from-the-environment"
        assert run(chat, mcp_name("remote", "who.am.i")) == "Bearer from-the-environment"
        assert not cache_breaks(chat.requests)
        (server,) = children(harness, NOTES_SERVER.name)

        iris("providers", "disable", "notes")
        assert "switched this tool's provider off" in run(chat, mcp_name("notes", "who.am.i"))
        eventually(lambda: is_gone(server))
        iris("providers", "enable", "notes")
        assert run(chat, mcp_name("notes", "who.am.i")) == "from-the-environment"


def test_agents_share_a_server_on_every_route_and_again_after_a_resume(rig):
    rig.configure("iris.mcpServers", {"forge": rig.mcp_command("forge", [{"name": "open"}], "Be brief.")})
    harness = rig.start()
    call = Call("mcp__forge__open")
    routes = [("ptc", PRO, in_code), ("standard", PRO, forward), ("standard", FLASH, lambda call: call)]
    for mode, model, route in routes:
        chat = rig.chat(mode=mode, model=model)
        control = in_code if mode == "ptc" else lambda call: call
        requests = chat.say("go", [control(activate("mcp:forge")), control(activate(call.name))], route(call))
        assert "forge/open" in requests[-1].result
        assert not cache_breaks(requests)
        assert len(recorded(rig, chat, "mounted")) == 1
        servers = children(harness, "catalog_server.py")
        assert len(servers) == 1

    harness.close()
    eventually(lambda: all(map(is_gone, servers)))
    rig.start()
    assert "forge/open" in run(rig.chat(resume=chat.id), call.name)


def test_a_subagent_s_mounts_end_with_it(rig, declare):
    rig.configure("iris.mcpServers", {"forge": rig.mcp_command("forge", [{"name": "open"}])})
    rig.configure("iris.providers", [declare("tools.py", "def ping(): return 'pong'", "ping")])
    harness = rig.start()
    seen = []

    def look(_):
        seen.extend([*children(harness, "catalog_server.py"), *children(harness, "worker.py")])
        return "Done."

    rig.model.script("*", [activate(["mcp:forge", "tool:ping"]), look])
    task = {"description": "Look", "prompt": "Look.", "run_in_background": False}
    rig.chat().say("delegate", activate("tool:subagent"), Call("subagent", task))
    eventually(lambda: len(seen) == 2 and all(map(is_gone, seen)))


def test_a_server_that_never_answers_is_ended_on_cancellation_and_on_timeout(rig):
    mute = {"command": sys.executable, "args": ["-c", "import time; time.sleep(600)", "mute.py"]}
    rig.configure("iris.mcpServers", {"mute": mute, "hasty": {**mute, "startTimeoutMs": 300}})
    harness = rig.start()
    chat = rig.chat()
    turn = chat.begin("go", activate("mcp:mute"))
    eventually(lambda: children(harness, "mute.py"))
    harness.ask("cancel", sessionId=chat.id)
    turn.result()
    assert "did not start within 0.3 s" in turn_on(chat, "mcp:hasty")
    eventually(lambda: not children(harness, "mute.py"))
    assert rig.ask().sessions[0].mounted == ()


def test_planted_secrets_are_stored_and_printed_nowhere(rig, iris):
    rig.environment["PLANTED"] = "hush-referred"
    blurt = 'import os, sys; sys.exit(f\'bad {sys.argv} {os.environ["A_KEY"]} {os.environ["B"]}\')'
    address = rig.model.url.removeprefix("http://")
    servers = {
        "blurt": {
            "command": sys.executable,
            "args": ["-c", blurt, "hush-argument", "--key=hush-flag"],
            "env": {"A_KEY": "hush-env", "B": "${PLANTED}"},
        },
        "line": {"command": "no-such-program --token hush-command"},
        "login": {"url": f"http://me:hush-password@{address}/hush-path/mcp?key=hush%2Dquery"},
        "header": {
            "url": f"http://{address}/mcp?key=hush-query",
            "headers": {"X-Key": "Bearer hush-head\ner"},
        },
        "working": {**rig.mcp_command("working", [{"name": "a"}]), "env": {"KEY": "hush-working"}},
    }
    rig.configure("iris.mcpServers", servers)
    rig.configure("iris.logLevel", "debug")
    rig.start()
    chat = rig.chat()
    turn_on(chat, [f"mcp:{name}" for name in servers])
    assert sum(bool(event.error) for event in recorded(rig, chat, "mounted")) == 4

    printed = [iris("providers", "scan", "--json", status=1), iris("providers", "--json"), iris("providers")]
    assert "bad ['-c', '•••'" in printed[0].stdout
    printed += [iris("providers", action, "login") for action in ("show", "log")] + [iris("status", "--json")]
    stop_bridge(rig.home)
    assert not [result.stdout for result in printed if "hush" in result.stdout + result.stderr]
    assert b"hush" not in chat.requests[-1].raw
    holders = [p for p in rig.home.data.rglob("*") if p.is_file() and b"hush" in p.read_bytes()]
    # Only config.yaml holds them, with the private copies that keep it in force.
    assert not [p for p in holders if "config" not in p.name and "generations" not in p.parts]
