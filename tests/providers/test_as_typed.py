"""On the real harness: values reach a server as they were typed, and its denials follow its name."""

import json
import sys

from iris_core.operations.projects import read_in_force, trust_project
from iris_core.operations.secrets import home_scrubber
from iris_core.rig.replies import Call
from iris_core.rig.rig import CATALOG_SERVER
from tests.profiles.support import worked
from tests.providers.support import turn_on

RECORDING_START = """
import json, os, runpy, sys
seen, server, listing, *arguments = sys.argv[1:]
with open(seen, "w") as file:
    json.dump([arguments, {k: v for k, v in os.environ.items() if k.startswith("TYPED_")}], file)
sys.argv = [server, listing]
runpy.run_path(server, run_name="__main__")
"""
TYPED = ["3.10", "012345678901", "1e3", "0x1F", "1_000", "True", "no", "12:30:00", "2024-01-01", "+1", ".50"]


def test_a_server_gets_values_as_they_were_typed_also_after_an_edit(rig, iris):
    (script := rig.root / "start.py").write_text(RECORDING_START)
    seen, listing = rig.root / "seen.json", rig.mcp_command("db", [{"name": "query"}])["args"][-1]
    paths = ", ".join(json.dumps(str(path)) for path in (script, seen, CATALOG_SERVER, listing))
    env = "".join(f"        TYPED_{number}: {value}\n" for number, value in enumerate(TYPED))
    rig.home.data.mkdir()
    rig.home.config.write_text(
        f"iris:\n  mcpServers:\n    db:\n      command: {json.dumps(sys.executable)}\n"
        f"      args: [{paths}, {', '.join(TYPED)}]\n      env:\n{env}"
    )
    iris("providers", "edit", "db", "--rename", "store", "--env", "TYPED_NEW=007", "--env", "TYPED_STAR=*x1")
    rig.start()
    turn_on(rig.chat(), ["mcp:store"])
    variables = {f"TYPED_{number}": value for number, value in enumerate(TYPED)}
    assert json.loads(seen.read_text()) == [TYPED, {**variables, "TYPED_NEW": "007", "TYPED_STAR": "*x1"}]


def test_a_denial_follows_a_rename_in_the_harnesss_own_settings(rig, iris):
    rig.configure("capabilities.global", {"mcp:gh/wipe": {"selected": False}})
    row = rig.mcp_server("gh", [{"name": "wipe"}, {"name": "peek"}])
    harness = rig.start(row)
    (before := rig.chat()).say("Hello")
    harness.close()
    row["insert"][0]["config"]["serverName"] = "github"
    rig.start(row)
    for chat in (rig.chat(resume=before.id), rig.chat()):
        turn_on(chat, ["mcp:github/peek"])
        _, peeked, wiped = chat.say("Go on", Call("mcp__github__peek"), Call("mcp__github__wipe"))
        assert worked(peeked) and "does not allow" in wiped.result
    assert "mcp:gh is now mcp:github" in iris("status").stdout


def test_commands_know_the_secrets_that_a_projects_file_refers_to(rig, monkeypatch):
    monkeypatch.setenv("SHOP", "hush-of-the-project")
    (rig.workspace / ".iris.yaml").write_text(
        "iris: {mcpServers: {db: {command: db, env: {API_KEY: '${SHOP}'}}}}"
    )
    waiting = read_in_force(rig.home, rig.workspace).waiting
    trust_project(rig.home, {folder: state.revision for folder, state in waiting.items()})
    assert home_scrubber(rig.home).text("bad key hush-of-the-project") == "bad key •••"
