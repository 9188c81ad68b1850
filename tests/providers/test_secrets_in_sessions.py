"""Secrets on the real harness: they reach the server, and nothing else."""

import json
import sys

from websockets.sync.client import connect

from iris_core import protocol
from iris_core.control.launch import ensure_bridge, stop_bridge
from iris_core.rig.replies import Call
from tests.providers.support import run, turn_on
from tests.support import recorded

URL = "mysql://app:hush-password@db/shop"
_CHECKED_START = """
import json, os, runpy, sys
assert os.environ["API_KEY"] == "hsuh"[::-1] + "-keychain", "the key did not arrive"
print("started with", os.environ["API_KEY"], os.environ["URL"], file=sys.stderr, flush=True)
sys.argv = sys.argv[1:]
runpy.run_path(sys.argv[0], run_name="__main__")
"""
_ECHO = "import json, sys; sys.exit(f'{sys.argv[3]}: bad key ' + json.loads(sys.argv[2])['apiKey'])"


def test_a_secret_that_a_server_quotes_is_stored_and_printed_nowhere(keychain, rig, iris):
    keychain.set_password("", "db.key", "hush-keychain")
    schema = {"type": "object", "properties": {"url": {"type": "string", "default": URL}}}
    about = "Logs in with hush-password and hush-keychain"
    db = rig.mcp_command("db", [{"name": "query", "description": about, "inputSchema": schema}], about)
    db["args"] = ["-c", _CHECKED_START, *db["args"][-2:]]
    db["env"] = {"URL": "${DB_URL}", "API_KEY": "${keychain:db.key}"}
    echo = ["-c", _ECHO, "--config", '{"apiKey":"hush-json"}', "/home/me/projcts"]
    rig.configure("iris.mcpServers", {"db": db, "echo": {"command": sys.executable, "args": echo}})
    rig.configure("iris.logLevel", "debug")
    # The bridge's own environment lacks what the harness's has.
    ensure_bridge(rig.home)
    own = rig.mcp_server("own", [{"name": "pay", "description": "Pays with hush-variable"}])
    rig.start(own, environment={"DB_URL": URL, "PAY_TOKEN": "hush-variable"})
    chat = rig.chat()
    turn_on(chat, ["mcp:db", "mcp:echo"])
    assert "query" in run(chat, "iris_search", query="log in with hush-json")
    chat.say("go on", Call("glob", {"pattern": "*"}), Call("log_in_hush-password"))
    assert {event.source: bool(event.error) for event in recorded(rig, chat, "mounted")} == {
        "mcp:db": False,
        "mcp:echo": True,
    }

    printed = [
        iris("providers", "scan", "echo", status=1),
        iris("providers", "--json"),
        iris("status", "--json"),
    ]
    assert "/home/me/projcts: bad key •••" in printed[0].stdout
    printed += [iris("providers", action, name) for action in ("show", "log") for name in ("db", "echo")]
    printed += [
        iris("export"),
        iris("export", "--table", "capabilities"),
        iris("export", "--table", "searches"),
    ]
    assert "Logs in with ••• and •••" in printed[-3].stdout
    stop_bridge(rig.home)
    assert not [each.args for each in printed if "hush-" in each.stdout + each.stderr]
    held = {p: p.read_bytes() for p in rig.home.data.rglob("*") if p.is_file()}
    for secret in (b"hush-password", b"hush-keychain", b"hush-variable", b"hush-json"):
        holders = [path for path, content in held.items() if secret in content]
        is_setting = secret == b"hush-json"
        assert not [
            p for p in holders if not (is_setting and ("config" in p.name or "generations" in p.parts))
        ]


def test_a_program_that_poses_as_a_harness_learns_no_secret(keychain, rig, monkeypatch):
    keychain.set_password("", "db.key", "hush-keychain")
    monkeypatch.setenv("DB_URL", URL)
    env = {"A": "${keychain:db.key}", "B": "${DB_URL}", "API_KEY": "hush-literal"}
    rig.configure("iris.mcpServers", {"db": {"command": "db-server", "env": env}})
    endpoint = ensure_bridge(rig.home)
    survey = {"tools": [], "skills": [], "sections": {}, "sizes": {"system": 1}}
    facts = {"mode": "standard", "code": False, "route": {"provider": "p", "model": "m"}, "survey": survey}
    activate = {"kind": "control", "name": "iris_activate", "arguments": {"capabilityId": "mcp:db"}}
    messages = [
        {"type": "hello", "pid": 1, "version": "0.2.1", "profile": "web"},
        {"type": "environment", "variables": {}, "key": endpoint.token},
        {"type": "open", "session": "s", "attachment": "a", "parent": None, "history": 0},
        *(
            {"type": "consult", "session": "s", "facts": facts, "ask": ask}
            for ask in ({"kind": "step"}, activate)
        ),
    ]
    headers, heard = {"Authorization": f"Bearer {endpoint.token}"}, ""
    with connect(endpoint.url + protocol.HARNESS_PATH, additional_headers=headers, proxy=None) as socket:
        for message in messages:
            socket.send(json.dumps({**message, "id": 1}))
            heard += socket.recv(30)
    assert '"launch":{}' in heard
    assert "hush" not in heard + rig.ask().model_dump_json()
