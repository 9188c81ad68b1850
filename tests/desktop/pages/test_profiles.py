import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from iris_core.config.file import ConfigFile
from iris_core.profiles.applier import Applier
from iris_core.rig.replies import Call
from iris_desktop.pages.profiles.deny import allow_through_plan, deny_through_plan
from tests.profiles.support import OFF, worked
from tests.support import activate

TOOLS = [{"name": name, "description": "<b>Bold</b> & more"} for name in ("close", "create", "open")]
PROVIDER = {
    "id": "notes",
    "module": "./notes.py",
    "config": {"limit": 5, "verbose": False, "token": "hunter2"},
    "fields": {"folder": {"type": "text", "description": "Where the notes are"}},
    "capabilities": [{"id": "note_read"}],
}


def overrides(rig):
    return ConfigFile(rig.home.config).load().capabilities.model_dump(exclude_defaults=True)


def click_cell(ui, page, recipe, layer=None):
    grid = page.grid
    row = [each.id for each in grid.source.rows].index(recipe)
    index = grid.source.index(row, grid.matrix.layers.index(layer) + 1 if layer else 0)
    grid.scrollTo(index)
    QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=grid.visualRect(index).center())
    ui.settle(0)


def test_the_matrix_edits_previews_applies_and_undoes(rig, open_window):
    rig.configure("iris.providers", [PROVIDER])
    (rig.home.data / "notes.py").touch()
    rig.configure("capabilities.global", {"tool:web_fetch": OFF})
    rig.start(rig.mcp_server("hub", TOOLS))
    chats = [rig.chat(mode=mode) for mode in ("standard", "ptc", "cordis", "minimal")]
    for chat in chats:
        chat.say("Hello")
    ui = open_window()
    page = ui.page("profiles")
    ui.wait(lambda: page.grid)

    def cell(recipe, layer):
        return page.grid.matrix.cell(recipe, layer).text

    click_cell(ui, page, "pack:web")
    assert (cell("pack:web", "ptc"), cell("tool:web_fetch", "ptc")) == ("1 of 2", "off (Global)")
    click_cell(ui, page, "tool:web_fetch", "standard")
    assert "Inherited from Global: off" in ui.text(page)
    QTest.keyClick(page.grid, Qt.Key.Key_Right)
    QTest.keyClick(page.grid, Qt.Key.Key_Space)
    assert (cell("tool:web_fetch", "ptc"), cell("pack:web", "minimal")) == ("on (Code)", "–")

    click_cell(ui, page, "provider:notes", "cordis")
    limit = ui.named("limit")
    limit.selectAll()
    QTest.keyClicks(limit, "many")
    ui.wait(lambda: "takes a number" in page.summary.text())
    ui.screenshot("profiles-fields")
    ui.click("Preview and apply…")
    dialog = ui.dialog()
    assert not dialog.ok.isEnabled()
    assert "limit of provider:notes takes a number, not 'many'" in ui.text(dialog)
    ui.screenshot("profiles-blocked", dialog)
    ui.click("Cancel", dialog)
    limit.selectAll()
    QTest.keyClicks(limit, "7.0")
    ui.click("verbose")
    assert cell("provider:notes", "cordis") == "custom (Creator)"
    assert "token" not in ui.text(page)

    click_cell(ui, page, "mcp:hub", "standard")
    members = page.inspector.members.view
    members.setCurrentIndex(members.model().index(0))
    QTest.keyClick(members, Qt.Key.Key_Space)
    assert cell("mcp:hub", "standard") == "2 of 3 (Standard)"
    ui.wait(lambda: page.summary.text() == "4 changes are not yet applied")
    ui.screenshot("profiles-draft")

    # The draft outlasts a change of look.
    ui.look("zh_CN", "dark")
    page = ui.page("profiles")
    ui.wait(lambda: page.summary.text() == "4 项更改尚未应用")
    ui.screenshot("profiles-draft-zh")
    ui.look()
    page = ui.page("profiles")

    ui.click("Preview and apply…")
    dialog = ui.dialog()
    assert "mcp:hub/close" in ui.text(dialog)
    assert "characters (estimate)" in ui.text(dialog)
    ui.screenshot("profiles-preview", dialog)
    ui.meanwhile(rig.configure, "iris.logLevel", "debug")
    ui.click("Apply", dialog)
    ui.wait(lambda: "Changed since: iris.logLevel" in ui.text())
    assert "profiles" not in overrides(rig)
    ui.click("Apply", ui.dialog())
    ui.wait(lambda: ui.notices)
    assert overrides(rig)["profiles"] == {
        "ptc": {"tool:web_fetch": {"selected": True}},
        "cordis": {"provider:notes": {"config": {"limit": 7.0, "verbose": True}}},
        "standard": {"mcp:hub": {"members": ("create", "open")}},
    }

    ui.wait(lambda: page.behind.isVisible() and sum(s.behind for s in ui.state.running.values()) == 3)
    ui.screenshot("profiles-behind")
    ui.click("Apply new denials to all")
    ui.wait(lambda: not ui.state.running[chats[0].id].behind)
    assert not worked(ui.meanwhile(chats[0].say, "Try", activate("mcp:hub/close"))[-1])

    ui.click("Undo last apply")
    ui.click("Undo", ui.dialog())
    ui.wait(lambda: not Applier(rig.home).undoable())
    ui.wait(lambda: cell("mcp:hub", "standard") == "on")
    page.search.setText("hub crea")
    assert [row.id for row in page.grid.source.rows] == ["mcp:hub", "mcp:hub/create"]

    rig.home.config.write_text("capabilities: {global: {web_fetch: {selected: false}}}")
    ui.state.config_changed.emit()
    ui.wait(lambda: "The Profiles cannot be shown" in ui.text(page))


@pytest.mark.starts_harness
def test_first_run_lists_the_bundled_harness(ui):
    page = ui.page("profiles")
    ui.wait(lambda: "Starting the bundled harness" in ui.text(page))
    ui.screenshot("profiles-probing")
    ui.wait(lambda: "From the bundled harness until you run a session" in ui.text(page), 150)
    assert page.grid.matrix.cell("pack:creator", "cordis").state == "on"
    assert page.grid.matrix.cell("pack:creator", "standard").state == "absent"
    assert not ui.state.sessions
    ui.screenshot("profiles-first-run")


def test_another_page_can_deny_and_allow(rig, open_window):
    rig.start()
    chat = rig.chat()
    chat.say("Hello", activate("glob"))
    ui = open_window()
    ui.select(chat.id)
    ui.wait(lambda: ui.state.live)

    denial = ui.state.spawn(deny_through_plan(ui.state, ui.window, "tool:glob", "standard"))
    dialog = ui.dialog()
    ui.click("In every mode", dialog)
    ui.screenshot("profiles-deny", dialog)
    ui.click("Apply", dialog)
    ui.wait(denial.done)
    assert overrides(rig) == {"global": {"tool:glob": OFF}}
    assert not worked(ui.meanwhile(chat.say, "Try", Call("glob", {"pattern": "*"}))[-1])

    ui.wait(lambda: not ui.shown(QDialog))
    allowance = ui.state.spawn(allow_through_plan(ui.state, ui.window, "tool:glob", "standard"))
    ui.click("Apply", ui.dialog())
    ui.wait(allowance.done)
    assert overrides(rig)["profiles"] == {"standard": {"tool:glob": {"selected": True}}}
    assert not worked(ui.meanwhile(chat.say, "Try", Call("glob", {"pattern": "*"}))[-1])
