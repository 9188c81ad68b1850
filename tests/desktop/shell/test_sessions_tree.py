import time

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from iris_core.journal.reader import JournalReader
from iris_core.journal.writer import JournalWriter
from iris_core.rig.replies import Call
from iris_core.rig.script import activate
from tests.desktop.invented import grow, invent
from tests.spending import spend_on


def choose(ui, text):
    menu = ui.window.sidebar.menu
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == text).trigger()


def test_a_session_is_exported_deleted_and_imported(ui, rig, tmp_path):
    invent(rig, "child", 5, parent="parent")
    invent(rig, "parent")
    ui.select("parent")
    tree = ui.window.sidebar.tree
    assert tree.rows["child"].parent() is tree.rows["parent"]

    for text, name in (("Export session…", "kept.iris.json"), ("Export steps as CSV…", "steps.csv")):
        choose(ui, text)
        ui.choose_file(tmp_path / name)
        ui.wait((tmp_path / name).exists)
    assert len((tmp_path / "steps.csv").read_text("utf-8").splitlines()) == 61

    choose(ui, "Delete session…")
    ui.dialog().reject()
    ui.settle()
    with JournalReader(rig.home.journal) as journal:
        assert len(journal.sessions()) == 2
    choose(ui, "Delete session…")
    ui.dialog().accept()
    ui.wait(lambda: "Welcome to Iris" in ui.text() and not tree.rows)

    choose(ui, "Import session…")
    ui.choose_file(tmp_path / "kept.iris.json")
    ui.wait(lambda: ui.state.step == 60 and "Imported" in ui.text())
    (tmp_path / "other.json").write_text("[]")
    choose(ui, "Import session…")
    ui.choose_file(tmp_path / "other.json")
    ui.wait(lambda: "other.json" in ui.notices[-1])
    assert len(ui.state.sessions) == 2


def test_a_long_list_can_be_filtered(ui, rig):
    for number in range(15):
        invent(rig, f"run-{number}", 2, capabilities=10)
    QTest.keyClicks(ui.named("Search sessions"), "run-7")
    ui.wait(lambda: list(ui.window.sidebar.tree.rows)[1:] == ["run-7"])


def test_sessions_go_by_their_work_until_renamed_and_are_found_by_either(ui, rig, iris):
    harness = ui.meanwhile(rig.start, rig.mcp_server("forge", [{"name": "open"}]))
    named, plain, opening = rig.chat(), rig.chat(), Call("mcp__forge__open")
    ui.meanwhile(
        plain.say,
        "A private matter",
        Call("read", {"file_path": "a"}),
        activate(opening.name),
        opening,
        opening,
    )
    ui.meanwhile(named.say, "Hello")
    ui.select(named.id)
    choose(ui, "Rename…")
    ui.fill(Name=" <b>Login</b>  登录 ")
    ui.wait(lambda: ui.state.sessions[named.id].title)
    ui.meanwhile(named.say, "Go on")
    ui.meanwhile(harness.close)
    tree = ui.window.sidebar.tree
    ui.wait(lambda: not ui.state.running and tree.rows[plain.id].text(0).startswith("forge ×2, read\n"))
    assert tree.rows[named.id].text(0).startswith("<b>Login</b> 登录\n")
    assert tree.rows[named.id].parent().text(0) == rig.workspace.name
    for query, found in (("登录 login", named), ("FORGE", plain)):
        ui.window.sidebar.filter.setText(query)
        ui.wait(lambda found=found: list(tree.rows)[1:] == [found.id])

    ui.meanwhile(iris, "sessions", "rename", plain.id, "Smithy")
    [_, line] = ui.meanwhile(iris, "sessions", "list", "forge").stdout.splitlines()
    assert "Smithy" in line
    ui.wait(lambda: ui.state.sessions[plain.id].title == "Smithy")


def test_the_sidebar_leads_away_from_a_session_and_back_to_its_tab(ui, rig):
    invent(rig)
    ui.select("invented")
    graph, sidebar, tabs = ui.page("graph"), ui.window.sidebar, ui.window.tabs

    def click(view, item):
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualItemRect(item).center())
        ui.settle()

    click(sidebar.places, sidebar.places.item(sidebar.places.count() - 1))
    assert ui.state.page == "settings" and not tabs.bar.isVisible()
    click(sidebar.tree, sidebar.tree.rows["invented"])
    assert graph.isVisible() and tabs.bar.isVisible() and not sidebar.places.selectedItems()


def test_the_window_opens_on_overview_unless_a_session_is_at_work(open_window, rig):
    session = invent(rig)
    session.row = session.row._replace(updated=time.time() - 3600)
    grow(rig, session, 1)
    ui = open_window()
    assert list(ui.wait(lambda: ui.window.tabs.pages)) == ["overview"]
    ui.close()
    invent(rig, "at work", 2)
    ui = open_window()
    assert list(ui.wait(lambda: ui.window.tabs.pages)) == ["aperture"]


def test_a_long_history_is_listed_whole_soon_after_its_latest_sessions(open_window, rig):
    with JournalWriter(rig.home.journal) as journal:
        for number in range(120):
            spend_on(journal, f"past-{number}", 1e9 + number)
    ui = open_window()
    assert next(iter(ui.state.sessions)) == "past-119"
    ui.wait(lambda: "past-0" in ui.window.sidebar.tree.rows and len(ui.state.work) == 120)
