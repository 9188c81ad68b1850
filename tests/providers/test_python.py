"""Python providers on the real harness."""

import subprocess
import sys
import venv

import pytest

from iris_core.rig.prompt import cache_breaks
from iris_core.rig.replies import Call
from iris_core.rig.rig import FLASH, PRO
from iris_core.sources.records import log_path, read_log
from tests.providers.support import TEXT_TOOLS, children, is_gone, run, turn_on, value
from tests.support import activate, eventually, forward, in_code, recorded, search

MODULE = '''
    from __future__ import annotations
    import asyncio, os, re, subprocess, sys, time
    from datetime import date
    from pathlib import Path
    from pydantic import BaseModel

    print("imported")
    settings = {}

    class Trip(BaseModel):
        start: date
        nights: int = 1

    def configure(greeting: str = "hi", times: int = 1):
        settings.update(greeting=greeting * times)

    def facts() -> dict:
        return {"pid": os.getpid(), "cwd": os.getcwd(), "prefix": sys.prefix, **settings,
                "key": os.environ.get("DEEPSEEK_API_KEY"), "token": os.environ.get("TOKEN")}

    async def plan(trip: Trip, *, json: bool = False) -> Trip:
        """Extend a trip."""
        await asyncio.sleep(0)
        return Trip(start=trip.start, nights=trip.nights + 1)

    def odd(what: str):
        if what == "noise":
            print('@iris {"id": 3, "json": "1"}', os.environ.get("TOKEN"))
            os.write(1, b"\\xff raw\\n")
            subprocess.run([sys.executable, "-c", "print('child')"])
            return ["quiet", sys.stdin.read()]
        if what == "flood":
            for _ in range(40):
                print(("x" * 200 + "\\n") * 2000)
            return "done"
        if what == "exit":
            sys.exit(3)
        if what == "crash":
            os._exit(7)
        if what == "numbers":
            return [2**70 + 1, -0.0, float("nan")]
        if what == "object":
            return object()
        raise ValueError(f"no {what}")

    def wait(how: str):
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        Path("pid.tmp").write_text(f"{os.getpid()} {child.pid}")
        Path("pid.tmp").replace("pids")
        while how == "stubborn":
            try:
                time.sleep(600)
            except BaseException:
                pass
        return asyncio.sleep(600) if how == "async" else [time.sleep(0.05) for _ in range(12000)]
'''
TOOLS = ("facts", "plan", "odd", "wait")


def waiting_pids(rig):
    path = rig.workspace / "pids"
    pids = eventually(lambda: path.exists() and path.read_text())
    path.unlink()
    return [int(pid) for pid in pids.split()]


def test_a_provider_is_applied_on_activation_alone_and_keeps_the_cache(rig):
    rig.configure("iris.providers", [TEXT_TOOLS])
    harness = rig.start()
    count = Call("text_word_count", {"text": "Iris opens only when needed."})
    routes = [
        ("standard", FLASH, lambda c: c),
        ("standard", PRO, forward),
        ("ptc", FLASH, in_code),
        ("ptc", PRO, in_code),
    ]
    for place, (mode, model, route) in enumerate(routes):
        chat = rig.chat(mode=mode, model=model)
        control = in_code if mode == "ptc" else lambda call: call
        assert "text_word_count(" in chat.say("hello", control(search("count words")))[-1].result
        assert not recorded(rig, chat, "mounted")
        assert len(children(harness, "worker.py")) == place

        twice = [control(activate("tool:text_word_count"))] * 2
        requests = chat.say("go on", twice, route(count), twice[0])
        assert '"words":5' in requests[2].result.replace(" ", "")
        assert [(e.source, e.error) for e in recorded(rig, chat, "mounted")] == [
            ("provider:text-tools", None)
        ]
        assert len(children(harness, "worker.py")) == place + 1
        assert not cache_breaks(chat.requests)


def test_misbehaving_functions_become_tool_errors(rig, declare):
    options = {"config": {"greeting": "yo", "times": 2}, "env": {"TOKEN": "${PLANTED}"}}
    rig.configure("iris.providers", [declare("tools.py", MODULE, *TOOLS, **options)])
    rig.start(environment={"PLANTED": "planted-value"})
    elsewhere = rig.root / "other 工作区"
    elsewhere.mkdir()
    chat, other = rig.chat(), rig.chat(workspace=elsewhere)
    for each in (chat, other):
        turn_on(each, "provider:tools")
    first, second = value(chat, "facts"), value(other, "facts")
    assert first["pid"] != second["pid"]
    assert (second["cwd"], second["greeting"]) == (str(elsewhere.resolve()), "yoyo")
    assert (first["key"], first["token"]) == (None, "planted-value")

    assert value(chat, "plan", trip={"start": "2030-01-31"}) == {"start": "2030-01-31", "nights": 2}
    assert "trip.start: Input should be a valid date" in run(chat, "plan", trip={"start": "soon"})
    assert value(chat, "odd", what="noise") == ["quiet", ""]
    assert value(chat, "odd", what="numbers") == [2**70 + 1, 0, None]
    assert "ValueError: no private-argument (tools.py, line" in run(chat, "odd", what="private-argument")
    assert "SystemExit: 3" in run(chat, "odd", what="exit")
    assert "Unable to serialize" in run(chat, "odd", what="object")
    assert value(chat, "facts")["pid"] == first["pid"]

    assert "ended unexpectedly (exit code 7)" in run(chat, "odd", what="crash")
    assert value(chat, "facts")["pid"] != first["pid"]
    assert value(other, "facts") == second
    log = read_log("provider:tools", rig.home)
    assert all(part in log for part in ("imported", "raw", "child", "ValueError", "exit code 7"))
    assert not any(part in log for part in ("private-argument", "planted-value", "2030", "quiet"))
    assert run(chat, "odd", what="flood") == "done"
    assert log_path("provider:tools", rig.home).stat().st_size < 200_000


def test_calls_are_cancelled_and_timed_out_and_workers_die_with_the_harness(rig, declare):
    hasty = declare("hasty.py", "import time\ndef nap(): time.sleep(600)", "nap", timeoutMs=300)
    rig.configure("iris.providers", [declare("tools.py", MODULE, *TOOLS), hasty])
    harness = rig.start()
    chat = rig.chat()
    turn_on(chat, ["provider:tools", "tool:nap"])
    assert "nap did not finish within 0.3 s" in run(chat, "nap")

    for how in ("sync", "async", "stubborn"):
        turn = chat.begin("wait", Call("wait", {"how": how}))
        worker, child = waiting_pids(rig)
        harness.ask("cancel", sessionId=chat.id)
        turn.result()
        # A function that lets itself be interrupted keeps its process, and so its state.
        assert (value(chat, "facts")["pid"] == worker) == (how != "stubborn")
    eventually(lambda: is_gone(worker) and is_gone(child))

    chat.begin("wait", Call("wait", {"how": "stubborn"}))
    pids = [*waiting_pids(rig), *children(harness, "worker.py")]
    harness.process.kill()
    eventually(lambda: all(map(is_gone, pids)))


def test_a_failed_or_cancelled_start_leaves_nothing(rig, declare):
    slow = "import time, pathlib\npathlib.Path('importing').touch()\ntime.sleep(600)"
    failures = {
        "No module named 'absent'": declare("a.py", "import absent", "a"),
        "SyntaxError": declare("b.py", "def b(:", "b"),
        "no function named c2": declare("c.py", "def c(): pass", "c", "c2"),
        "cannot be started (ENOENT)": declare("d.py", "", "d", python="./no/python"),
        "ended with exit code 4": declare("e.py", "import os; os._exit(4)", "e"),
        "did not start within 0.5 s": declare(
            "f.py", "import time; time.sleep(600)", "f", startTimeoutMs=500
        ),
        "NOT_SET is not set": declare("g.py", "", "g", env={"A": "${NOT_SET}"}),
        "already named bash": declare("h.py", "def h(): pass\ndef bash(): pass", "h", "bash"),
        "arguments by name": declare("i.py", "def i(*parts: str): pass", "i"),
        "there is no file": {"id": "j", "module": "j.py", "capabilities": [{"id": "j"}]},
    }
    rig.configure("iris.providers", [*failures.values(), declare("slow.py", slow, "slow")])
    harness = rig.start()
    chat = rig.chat()
    for cause, provider in failures.items():
        assert cause in turn_on(chat, f"tool:{provider['id']}")
    assert all(event.error for event in recorded(rig, chat, "mounted"))

    turn = chat.begin("go on", activate("tool:slow"))
    eventually((rig.workspace / "importing").exists)
    harness.ask("cancel", sessionId=chat.id)
    turn.result()
    eventually(lambda: not children(harness, "worker.py"))
    assert "slow" not in chat.say("and now?")[-1].tool_names

    declare("slow.py", "def slow(): return 'mended'")
    turn_on(chat, "tool:slow")
    assert run(chat, "slow") == "mended"


def test_the_switch_acts_on_running_sessions_and_a_resume_mounts_again(rig, iris):
    rig.configure("iris.providers", [TEXT_TOOLS])
    harness = rig.start()
    chat = rig.chat()
    turn_on(chat, "tool:text_word_count")

    def switched_off_meanwhile(_):
        iris("providers", "disable", "text-tools")
        return Call("text_word_count", {"text": "a"})

    assert "switched this tool's provider off" in chat.say("count", switched_off_meanwhile)[-1].result
    eventually(lambda: not children(harness, "worker.py"))
    assert "off" in turn_on(chat, "tool:text_word_count")
    iris("providers", "enable", "text-tools")
    assert value(chat, "text_word_count", text="a b")["words"] == 2
    assert iris("providers").stdout.splitlines()[1].split()[:5] == [
        "text-tools",
        "python",
        "running",
        "1",
        "2",
    ]

    (worker,) = children(harness, "worker.py")
    harness.close()
    eventually(lambda: is_gone(worker))
    rig.start()
    assert value(rig.chat(resume=chat.id), "text_word_count", text="a b c")["words"] == 3


def test_permissions_need_approval_on_every_route(rig, declare):
    wipe = {"id": "wipe", "permissions": ["filesystem:write"], "ptcCompatible": True}
    source = "def wipe(): return 'wiped'\ndef look(): return 'looked'"
    rig.configure("iris.providers", [declare("risky.py", source, wipe, {"id": "look"})])
    harness = rig.start(environment={"DSH_PERMISSION_MODE": "workspace-write"})
    asked = [{"toolName": "wipe", "reason": "The provider risky asks for: filesystem:write"}]
    for model, route in ((FLASH, lambda call: call), (PRO, forward)):
        chat = rig.chat(model=model)
        turn_on(chat, "provider:risky")
        harness.ask("approvals", answer="rejected")
        requests = chat.say("go", route(Call("wipe")), route(Call("look")))
        assert ["rejected" in requests[1].result, requests[2].result] == [True, "looked"]
        assert harness.ask("approvals", answer="allowed-once") == asked
        assert chat.say("go", route(Call("wipe")))[-1].result == "wiped"
        assert harness.ask("approvals") == asked

    harness.ask("approvals", answer="rejected")
    code = rig.chat(mode="ptc")
    # Programs then need no sandbox, which not every machine has.
    code.command("/permission danger-full-access")
    harness.evaluate("ctx.get('approval').setPolicy(ctx.agents.get(args), 'ask')", code.id)
    requests = code.say(
        "go", in_code(activate("tool:look")), in_code(activate("tool:wipe")), in_code(Call("wipe"))
    )
    assert "is ready" not in requests[1].result
    assert "is ready" in requests[2].result
    assert harness.ask("approvals") == asked
    assert "the user rejected" in requests[3].result


@pytest.mark.skipif(sys.platform == "win32", reason="the interpreter's path differs")
def test_an_interpreter_needs_neither_iris_nor_pydantic(rig, declare):
    for name in ("bare", "old"):
        venv.create(rig.home.config.parent / name, symlinks=True)
    old = rig.home.config.parent / "old" / "bin" / "python"
    packages = subprocess.check_output(
        [old, "-c", "import site; print(site.getsitepackages()[0])"], text=True
    )
    declare(f"{packages.strip()}/pydantic.py", "VERSION = '1.10'")
    providers = [
        declare("tools.py", MODULE, *TOOLS, python="bare/bin/python"),
        {**TEXT_TOOLS, "python": str(old)},
    ]
    rig.configure("iris.providers", providers)
    rig.start()
    chat = rig.chat()
    turn_on(chat, "provider:tools")
    assert value(chat, "facts")["prefix"].endswith("bare")
    assert value(chat, "plan", trip={"start": "2030-01-31"})["nights"] == 2
    assert f"{old} -m pip install -U pydantic" in turn_on(chat, "tool:text_word_count")
