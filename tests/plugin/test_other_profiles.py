"""Profiles that are driven over standard input, and have no modes."""

import json
import subprocess
from contextlib import contextmanager
from itertools import count

from iris_core.dsh.bundled import executable
from iris_core.dsh.row import plugin_row
from iris_core.rig.model import UNSCRIPTED
from iris_core.rig.replies import Call
from iris_core.rig.rig import PRO
from tests.support import activate, eventually, forward


@contextmanager
def json_rpc(rig, profile, *rows):
    """Gives a function that makes a call, and the list of the notifications so far."""
    patch = rig.root / f"{profile}.json"
    patch.write_text(json.dumps([{"id": "session-title-llm", "disabled": True}, *rows, plugin_row(rig.home)]))
    command = [executable(), "--profile", profile, "--patch", patch]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    numbers, heard = count(1), []

    def call(method, **params):
        number = next(numbers)
        request = {"jsonrpc": "2.0", "id": number, "method": method, "params": params}
        print(json.dumps(request), file=process.stdin, flush=True)
        for message in map(json.loads, process.stdout):
            if message.get("id") == number and "method" not in message:
                return message["result"]
            heard.append(message["params"])
        raise AssertionError("the harness ended")

    with subprocess.Popen(command, env=rig.environment, cwd=rig.workspace, **pipes) as process:
        try:
            yield call, heard
        finally:
            process.terminate()


def test_an_editor_is_told_of_the_real_tool(rig):
    (rig.workspace / "a.txt").write_text("needle")
    grep = Call("grep", {"pattern": "needle"})
    rig.model.script(UNSCRIPTED, [activate("grep"), grep, forward(grep)])
    with json_rpc(rig, "acp", {"id": "acp", "config": {"provider": "deepseek-official", "model": PRO}}) as (
        call,
        heard,
    ):
        call("initialize", protocolVersion=1, clientCapabilities={})
        session = call("session/new", cwd=str(rig.workspace), mcpServers=[])["sessionId"]
        call("session/prompt", sessionId=session, prompt=[{"type": "text", "text": "Look"}])
    assert "iris_call" in rig.model.requests[session][0].tool_names
    updates = [params["update"] for params in heard if "update" in params]
    _, direct, forwarded = ((u["title"], u["rawInput"]) for u in updates if u["sessionUpdate"] == "tool_call")
    assert forwarded == direct
    assert "iris" not in forwarded[0]


def test_the_minimal_sdk_profile_is_minimal(rig):
    with json_rpc(rig, "sdk-minimal") as (call, _):
        call("initialize", cwd=str(rig.workspace), provider="deepseek-official", model=PRO)
        call("session/prompt", sessionId="one", contentBlocks=[{"type": "text", "text": "Hello"}])
        [request] = eventually(lambda: rig.model.requests["one"])
        assert [session.reason for session in rig.ask().sessions] == ["minimal"]
    assert "iris_search" not in request.tool_names
