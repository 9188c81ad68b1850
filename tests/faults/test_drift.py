"""Tools that never stop changing, and clocks that run ahead."""

import asyncio
import json
import time

from iris_core.bridge.catalogs import Catalogs
from iris_core.catalog.packs import built_in_packs
from iris_core.insight.sessions import find_session
from iris_core.journal.reader import JournalReader
from iris_core.journal.rows import SessionRow
from iris_core.journal.writer import Batch, JournalWriter
from iris_core.protocol.events import Attached
from iris_core.protocol.harness import Define, Survey, ToolFacts
from iris_core.rig.replies import Call
from tests.support import recorded, search

YEAR = 365 * 86_400
CHANGE_TOOLS = """
globalThis.undo?.forEach((undo) => undo());
globalThis.undo = Array.from({ length: 100 }, (_, n) => ctx.tools.register({
  name: `drift_${n}`,
  description: `Edition${args} ${'of a long description '.repeat(150)}`,
  parameters: { type: 'object', properties: {} },
  output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
  execute: async () => 'done',
}));
"""
COUNT_FRESH_STARTS = """
const { send } = WebSocket.prototype;
globalThis.freshStarts = 0;
WebSocket.prototype.send = function (text) {
  freshStarts += text.includes('"anew":true');
  return send.call(this, text);
};
"""


def test_the_bridge_forgets_definitions_that_no_session_has():
    async def run():
        catalogs, packs = Catalogs(), built_in_packs()

        def define(edition):
            tools = {f"{edition}": ToolFacts(name="drift", description=f"{edition}", size=1)}
            catalogs.define(Define(type="define", tools=tools, anew=True))
            return catalogs.prepare(Survey(tools=tuple(tools)), (), (), packs)

        idle = await define(0)
        for edition in range(1, 50):
            await define(edition)
        assert len(catalogs._tools) < 12
        assert (await catalogs.prepare(Survey(tools=("0",)), (), (), packs)).tools == idle.tools

    asyncio.run(run())


def test_changing_tools_and_a_clock_that_is_a_year_ahead(rig, iris):
    harness = rig.start()
    harness.evaluate(f"const real = Date.now; Date.now = () => real() + {YEAR}_000; {COUNT_FRESH_STARTS}")
    ahead = rig.chat()
    for edition in range(8):
        harness.evaluate(CHANGE_TOOLS, edition)
        assert f"Edition{edition}" in ahead.say("Go on", search("drift_7"))[-1].result
    assert harness.evaluate("return freshStarts") == 1
    ahead.say("Wait", Call("bash", {"command": "sleep 1", "description": "Wait"}))
    assert not [event for event in recorded(rig, ahead) if event.kind in ("gap", "detached")]
    assert json.loads(iris("sessions", "request", ahead.id, "--step", 3, "--json").stdout)["messages"]

    later = rig.chat(rig.start())
    later.say("Hello")
    recorded(rig, later)
    with JournalReader(rig.home.journal) as journal:
        assert find_session(journal, "last").id == later.id
        steps, call = journal.steps(ahead.id), journal.calls(ahead.id)[-1]
    assert all(0 < time.time() - moment < 600 for moment in (call.started, *(step.time for step in steps)))
    assert 1 <= call.seconds <= steps[-2].seconds < 600


def test_a_session_from_when_the_machines_clock_was_ahead_keeps_its_place(tmp_path):
    now = time.time()
    with JournalWriter(tmp_path / "journal") as journal:
        for name, at in (("first", now - 300), ("ahead", now + YEAR), ("latest", now - 200)):
            row = SessionRow(name, "web", None, None, None, "", "", False, at, at + 1, 1, "")
            journal.write(row, Batch([Attached(history=0, time=at)]))
        assert [row.id for row in journal.sessions()] == ["latest", "ahead", "first"]
        assert journal.session("ahead").updated < now
