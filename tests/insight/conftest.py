from types import SimpleNamespace

import pytest

from iris_core.config.file import ConfigFile
from iris_core.insight.timeline import Timeline
from iris_core.journal.reader import JournalReader
from iris_core.journal.writer import JournalWriter
from iris_core.protocol.client import Switch
from iris_core.rig.model import UNSCRIPTED
from iris_core.rig.replies import Call
from iris_core.rig.rig import PRO, Rig
from tests.support import activate, eventually, forward, in_code, recorded, search

GREP = Call("grep", {"pattern": "a private argument"})
FORMULA = '=HYPERLINK("x") <b>bold</b> 中文 😀'


def tool(name, description):
    return {"name": name, "description": description}


@pytest.fixture(scope="session")
def story(tmp_path_factory):
    """Sessions of the real harness, between them in every situation that the inspector explains."""
    with Rig(tmp_path_factory.mktemp("story")) as rig:
        (rig.root / "broken.py").write_text("raise RuntimeError('no database')\n")
        declared = [{"id": "ledger_sum", "description": "Sum a ledger"}]
        asleep = [{"id": "ledger_close", "description": "Close a ledger"}]
        providers = [
            {"id": "broken", "module": "../broken.py", "capabilities": declared},
            {"id": "asleep", "module": "../broken.py", "enabled": False, "capabilities": asleep},
        ]
        config = ConfigFile(rig.home.config)
        config.set(("iris", "providers"), providers)
        config.set(("iris", "packs", "common", "tools"), [])
        config.set(("capabilities", "global", "tool:web_fetch"), {"selected": False})
        (rig.workspace / "notes.txt").write_text("a private argument")
        rig.skill("release", "Cut a release")
        shop = [tool(f"widget_{n}", f"Polish widget number {n}.") for n in range(497)]
        shop += [tool("notify", "Post to the team"), tool("sheet", FORMULA)]
        shop.append(tool("refund_invoice", "Refund an invoice to a customer"))
        idle = [tool(f"yawn_{n}", "Yawn at length. " * 20) for n in range(5)]
        rig.start(rig.mcp_server("shop", shop), rig.mcp_server("idle", idle), rig.mcp_server("empty", []))

        rig.model.script(UNSCRIPTED, [GREP, GREP])
        main = rig.chat()
        main.say(
            "Refund the invoice of this customer, a private message",
            search("polish widget"),
            activate("mcp:shop/widget_1"),
            Call("mcp__shop__widget_1"),
            GREP,
            GREP,
            activate("tool:ledger_sum"),
        )
        delegate = Call(
            "subagent", {"description": "Look", "prompt": "Look around", "run_in_background": False}
        )
        main.say("Go on", activate("tool:subagent"), delegate)
        main.say("Go on", search("zzqx holler"), activate("mcp:shop/notify"), Call("mcp__shop__notify"))
        pro = rig.chat(model=PRO)
        pro.say("Hello", activate("tool:grep"), forward(GREP))
        pro.command("/compact")
        pro.say("Go on", search("qqqzzz"))
        code = rig.chat(mode="ptc")
        code.say("Hello", in_code(activate("tool:grep")), in_code(GREP))
        switched = rig.chat(mode="cordis")
        switched.say("Hello")
        rig.ask(Switch(session=switched.id, enabled=False))
        switched.say("Go on")
        chats = {"main": main, "pro": pro, "code": code, "switched": switched}
        for chat in chats.values():
            recorded(rig, chat)
        with JournalReader(rig.home.journal) as journal:
            eventually(lambda: any(row.origin for row in journal.sessions()))
    with JournalReader(rig.home.journal) as journal:
        timelines = {name: Timeline.load(journal, chat.id) for name, chat in chats.items()}
        yield SimpleNamespace(home=rig.home, journal=journal, chats=chats, timelines=timelines, **timelines)


@pytest.fixture
def journal(rig):
    """An empty one, where the `iris` command finds it."""
    with JournalWriter(rig.home.journal) as journal:
        yield journal


@pytest.fixture
def copied(story, journal):
    """The story's journal, to change at will."""
    story.journal.connection.backup(journal.connection)
    return journal
