"""Who may connect, one bridge per home, and life without it."""

import json
import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from iris_core import __version__, protocol
from iris_core.base.shipped import RESOURCES
from iris_core.control import client
from iris_core.control.endpoint import Endpoint
from iris_core.control.launch import COMMAND, ensure_bridge, is_running, stop_bridge
from iris_core.journal.reader import JournalReader
from iris_core.operations.bridge import current_status
from iris_core.protocol.client import Switch
from iris_core.rig.prompt import cache_breaks
from iris_core.rig.replies import Call
from iris_core.rig.rig import PRO
from tests.support import activate, eventually, forward, recorded, search

GLOB = Call("glob", {"pattern": "*"})


def dial(endpoint, path=protocol.CLIENT_PATH, **headers):
    headers = {"Authorization": f"Bearer {endpoint.token}", **headers}
    return connect(
        endpoint.url + path, additional_headers={k: v for k, v in headers.items() if v}, proxy=None
    )


def kill_bridge(rig):
    psutil.Process(Endpoint.read(rig.home).pid).kill()
    eventually(lambda: not is_running(rig.home))


def test_only_the_token_holder_may_connect_and_never_a_web_page(rig):
    endpoint = ensure_bridge(rig.home)
    assert endpoint.url.startswith("ws://127.0.0.1:")
    if os.name == "posix":
        assert stat.S_IMODE(rig.home.endpoint.stat().st_mode) == 0o600
    refused = [
        ({"Authorization": None}, 401),
        ({"Authorization": "Bearer wrong"}, 401),
        ({"Origin": "http://127.0.0.1:3080"}, 403),
        ({"Origin": "null"}, 403),
        ({"path": "/v0/client"}, 404),
    ]
    for path in (protocol.CLIENT_PATH, protocol.HARNESS_PATH):
        for options, status in refused:
            with pytest.raises(InvalidStatus) as error:
                dial(endpoint, **{"path": path, **options})
            assert error.value.response.status_code == status

    with dial(endpoint) as socket:
        for frame in ("not json", "[]", '{"id": 1, "type": "addProvider"}'):
            socket.send(frame)
            assert "cannot read" in json.loads(socket.recv())["error"]["source"]
        with pytest.raises(ConnectionClosed):
            socket.send("x" * (protocol.MAX_MESSAGE_BYTES + 1))
            socket.recv()
    assert rig.ask().pid == endpoint.pid


def test_the_plugin_and_the_bridge_agree_on_their_constants():
    source = (RESOURCES / "plugin" / "link.mjs").read_text(encoding="utf-8")
    for line in (
        f"PATH = '{protocol.HARNESS_PATH}'",
        f"VERSION = '{__version__}'",
        f"STOPPED = {protocol.STOPPED}",
    ):
        assert f"const {line};" in source


def test_harnesses_that_start_at_once_share_one_bridge(rig, iris):
    assert json.loads(iris("status", "--json").stdout) == {"bridge": None, "sessions": []}
    rig.start(iris=False).close()  # The harness itself does not like to set up a new home twice at once.
    with ThreadPoolExecutor() as pool:
        harnesses = list(pool.map(lambda _: rig.start(), range(3)))
    chats = [rig.chat(harness) for harness in harnesses]
    assert all("iris_search" in chat.say("Hello")[0].tool_names for chat in chats)

    status = json.loads(iris("status", "--json").stdout)
    assert {session["id"] for session in status["sessions"]} == {chat.id for chat in chats}
    assert Endpoint.read(rig.home).token not in json.dumps(status)
    assert rig.home.log.read_text().count("Listening") == 1
    assert "already running" in iris("serve", status=1).stderr
    assert chats[0].id in iris("status").stdout

    iris("disable")
    assert "iris_search" not in chats[0].say("Now")[0].tool_names
    iris("enable")
    iris("policy", "preserve")
    assert "iris_search" not in chats[1].say("Now")[0].tool_names
    iris("policy", "auto")

    assert "Stopped" in iris("stop").stdout
    assert json.loads(iris("status", "--json").stdout)["bridge"] is None
    assert "glob" in chats[2].say("Need you", activate("glob"))[1].tool_names
    assert rig.ask().pid != status["bridge"]["pid"]


def test_a_crash_of_the_bridge_loses_nothing(rig, nothing_common):
    rig.start()
    chat = rig.chat(model=PRO)

    def crash_then(reply):
        return lambda _: (kill_bridge(rig), reply)[1]

    requests = chat.say(
        "Hello",
        activate("glob"),
        crash_then(forward(GLOB)),
        forward(GLOB),
        search("x"),
        crash_then(activate("grep")),
    )
    assert "grep is ready" in requests[-1].result
    assert cache_breaks(requests) == []
    assert recorded(rig, chat, "gap") == []
    with JournalReader(rig.home.journal) as journal:
        assert [step.visible for step in journal.steps(chat.id)] == [4, 5, 5, 5, 5, 6]
        assert [call.capability for call in journal.calls(chat.id)].count("tool:glob") == 2


def test_with_no_bridge_the_agent_goes_native_and_denials_hold(rig):
    rig.configure("capabilities.global", {"tool:web_fetch": {"selected": False}})
    harness = rig.start()
    chat = rig.chat()
    chat.say("Hello")
    # A folder in the lock's place keeps any new bridge from starting.
    stop_bridge(rig.home)
    rig.home.lock.unlink(missing_ok=True)
    rig.home.lock.mkdir()

    fetch = Call("web_fetch", {"url": rig.model.url})
    steady, failed, native, denied = chat.say("Go on", search("glob"), GLOB, fetch)
    assert "iris_search" in steady.tool_names
    assert "Iris is unavailable" in failed.result
    assert "glob" in failed.tool_names
    assert not native.results[0].get("is_error")
    assert "does not allow" in denied.result
    fresh = rig.chat().say("Hello")[0]
    assert len(fresh.tools) == len(native.tools) == 30
    assert "web_fetch" not in fresh.tool_names
    assert any(line.startswith("iris: ") and str(rig.home.data) in line for line in harness.output)

    rig.home.lock.rmdir()
    ensure_bridge(rig.home)
    eventually(lambda: len(rig.ask().sessions) == 2)
    assert "glob" in chat.say("Back")[0].tool_names
    assert recorded(rig, chat, "stance")[-1].stance == "fallback"
    assert [event.cause for event in recorded(rig, chat, "cacheBreak")] == ["fallback"]
    assert recorded(rig, chat, "gap") == []
    rig.ask(Switch(session=chat.id, enabled=True))
    assert "iris_search" in chat.say("Again")[0].tool_names


def test_a_session_that_fell_back_keeps_its_provider_across_a_resume(rig):
    module = str(RESOURCES / "examples" / "text_tools.py")
    rig.configure(
        "iris.providers", [{"id": "t", "module": module, "capabilities": [{"id": "text_word_count"}]}]
    )
    harness = rig.start()
    chat = rig.chat()
    chat.say("Hello", activate("text_word_count"))
    stop_bridge(rig.home)
    rig.home.lock.unlink(missing_ok=True)
    rig.home.lock.mkdir()
    native = chat.say("Go on", search("glob"))[-1]
    assert {"workflow", "text_word_count"} <= set(native.tool_names)

    harness.close()
    rig.home.lock.rmdir()
    rig.start()
    assert rig.chat(resume=chat.id).say("Back")[0].tools == native.tools
    assert [gap.missed for gap in recorded(rig, chat, "gap", steps=3)] == [2]


@pytest.mark.starts_harness
def test_a_bridge_from_before_an_upgrade_is_replaced(rig):
    older = "import iris_core; iris_core.__version__ = '0.0.9'; import iris_core.bridge.__main__"
    with subprocess.Popen([sys.executable, "-c", older, "serve"], env=rig.environment) as old:
        assert eventually(lambda: Endpoint.read(rig.home)).version == "0.0.9"
        rig.start()
        assert "iris_search" in rig.chat().say("Hello")[0].tool_names
        assert old.wait(10) == 0
    assert rig.ask().version == __version__


def test_a_file_left_by_a_dead_bridge_is_no_obstacle(rig):
    dead = ensure_bridge(rig.home)
    kill_bridge(rig)
    assert current_status(rig.home, reload=True) is None
    assert not stop_bridge(rig.home)
    live = ensure_bridge(rig.home)
    assert live.pid != dead.pid
    # Whoever has the port must prove that it wrote the file.
    replace(live, proof="another").write(rig.home)
    with pytest.raises(client.NotRunningError):
        rig.ask()


def test_an_unused_bridge_exits(rig):
    brief = "from iris_core.bridge.server import *; serve(Home.locate(), idle_seconds=0.3)"
    assert subprocess.run([*COMMAND[:2], "-c", brief], env=rig.environment, timeout=60).returncode == 0
    assert not rig.home.endpoint.exists()
