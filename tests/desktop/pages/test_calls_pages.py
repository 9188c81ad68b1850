"""The Calls and Request pages, and where else calls show, beside the real harness."""

import json

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from iris_core.insight.why import why
from iris_core.rig.model import UNSCRIPTED
from iris_core.rig.replies import Call
from iris_core.rig.rig import PRO
from iris_desktop.kit.text_view import PAGE_CHARS
from iris_desktop.kit.wording import title_of
from tests.contents.test_recording import NO_SPILL, SHELL, TOOLS, shell


def cells(table, column):
    return [table.source.index(row, column).data() for row in range(table.source.rowCount())]


def test_calls_are_followed_searched_opened_and_kept(rig, ui):
    rig.configure("iris.policy", "preserve")
    harness = ui.meanwhile(rig.start, NO_SPILL)
    harness.evaluate(TOOLS)
    chat = rig.chat()
    rig.model.script(UNSCRIPTED, [shell("sleep 1; echo from the subagent")])
    steps = shell("echo '<b>broken</b>'; exit 3"), Call("large", {"size": 90_000}), Call("held")
    turn = chat.begin("Mend the build", *steps, Call("subagent", {"description": "Look", "prompt": "Look"}))
    ui.select(chat.id)
    page = ui.page("calls")
    table, tree = page.table, ui.window.sidebar.tree
    ui.wait(lambda: cells(table, 4)[2:] == ["Running"] and "broken" in cells(table, 4)[0])
    assert cells(table, 4)[0].startswith("Exit code 3 · <b>broken</b>")
    ui.wait(lambda: "Running held" in page.now.text() and "1 call failed" in tree.rows[chat.id].text(0))
    assert "Running held" in tree.rows[chat.id].text(0)
    table.selectRow(2)
    ui.wait(lambda: page.detail.arguments.text == "{}")
    ui.screenshot("calls-running")
    harness.evaluate("release.resolve()")
    ui.wait(lambda: page.detail.result.text == "released")
    ui.meanwhile(turn.result)
    ui.meanwhile(harness.settle)
    ui.wait(lambda: cells(table, 2) == [SHELL, "large", "held", "subagent", SHELL])
    ui.wait(lambda: not ui.state.running.keys() - {chat.id})
    ui.wait(lambda: cells(table, 1)[0] == "Main" and cells(table, 1)[4].startswith("Look"))

    table.horizontalHeader().setSortIndicator(5, Qt.SortOrder.AscendingOrder)
    ui.wait(lambda: cells(table, 2)[0] == "large")
    table.selectRow(0)
    result = page.detail.result
    ui.wait(lambda: len(result.text) == 90_000)
    assert result.page.maximum() == -(-90_000 // PAGE_CHARS)
    page.query.setText("FROM THE SUB")
    ui.wait(lambda: cells(table, 2) == [SHELL])
    table.selectRow(0)
    ui.wait(lambda: result.editor.textCursor().selectedText() == "from the sub")
    page.query.clear()
    ui.click("Failed")
    ui.wait(lambda: page.summary.text().startswith("1 of 5 calls · 1 failed"))
    table.selectRow(0)
    ui.wait(lambda: "broken" in result.text)
    ui.click("Copy the call as JSON")
    assert json.loads(QGuiApplication.clipboard().text())["exitCode"] == 3

    assert "One call failed, at step 1." in why(ui.state.timeline, SHELL, ui.state.step).text
    listed = ui.page("capabilities")
    listed.states.set_value("failed")
    listed.states.chosen.emit("failed")
    assert (cells(listed.table, 0), cells(listed.table, 5)) == ([f"tool:{SHELL}"], ["1"])
    listed.table.selectRow(0)
    ui.click("See its calls")
    ui.click("All calls")
    ui.wait(lambda: cells(table, 2) == [SHELL, SHELL])

    assert not rig.home.contents.exists()
    page.keep.switch.click()
    ui.wait(rig.home.contents.exists)
    ui.meanwhile(harness.close)
    ui.wait(lambda: not ui.state.live and title_of(ui.state, chat.id) == "Mend the build")
    ui.wait(lambda: any("from the subagent" in cell for cell in cells(table, 4)))


def test_a_request_is_read_and_compared(rig, ui):
    harness = ui.meanwhile(rig.start)
    other, chat = rig.chat(model=PRO), rig.chat(model=PRO)
    ui.meanwhile(other.say, "Something else")
    ui.meanwhile(chat.say, "Hello", shell("echo one"))
    rig.configure("iris.enabled", False)
    ui.meanwhile(chat.say, "And again", shell("echo two"))
    ui.select(chat.id)
    page = ui.page("request")
    ui.wait(lambda: page.reading and page.reading.place == (chat.id, 4) and page.reading.comparison)
    assert page.verdict.text().startswith("It only adds")
    ui.wait(lambda: page.view.text == chat.requests[-1].system)
    assert sum(row.pair.part.size for row in page.table.source.rows) == ui.state.timeline.steps.total[-1]
    ui.click("First difference")
    ui.wait(lambda: page.view.text.startswith("command: echo two"))

    ui.click("First cache break")
    ui.wait(lambda: "\n+ " in page.view.text)
    assert ui.state.step == 3 and "“System prompt”, which has changed" in page.verdict.text()
    ui.screenshot("request-break")

    ui.state.select_step(1)
    page.against.choose("other")
    page.against.session.set_value(other.id)
    page.against.session.chosen.emit(other.id)
    ui.wait(lambda: "“User”, which has changed" in page.verdict.text())
    ui.click("First difference")
    ui.wait(lambda: page.view.text == "- Something else\n+ Hello")

    ui.meanwhile(harness.close)
    ui.wait(lambda: "its contents were not kept" in ui.text(page))
    assert "System prompt" in page.sizes.text()
