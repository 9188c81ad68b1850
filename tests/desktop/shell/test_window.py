"""The window beside the real harness."""

import re

import psutil
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QPushButton,
    QSplitter,
    QWidget,
)

from iris_core.base.text import LANGUAGES
from iris_core.control.launch import is_running, stop_bridge
from iris_core.rig.replies import Call
from iris_core.rig.rig import PRO
from iris_core.rig.script import activate
from iris_desktop.shell.navigation import PAGES
from tests.desktop.invented import charted, invent

CONTROLS = (QAbstractButton, QAbstractItemView, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit)


def lane_names(page):
    return [page.chart.series.timeline.ids[row] for row in page.chart.lanes.rows]


def test_an_activation_arrives_and_the_switch_makes_the_next_request_native(ui, rig, nothing_common):
    plain = rig.chat(ui.meanwhile(rig.start, iris=False), model=PRO)
    [native] = ui.meanwhile(plain.say, "Hello.")
    pro = rig.chat(ui.meanwhile(rig.start), model=PRO)
    assert ui.meanwhile(pro.say, "Hello.")[0].tools != native.tools
    chat = rig.chat()
    [first] = ui.meanwhile(chat.say, "Hello.")
    ui.select(chat.id)
    page = charted(ui, "aperture")
    assert "Connected" in ui.text() and "Scripted model" in ui.text()
    narrow, share = page.detail.detail, page.tiles.dial.share
    assert narrow.total == first.size

    last = ui.meanwhile(chat.say, "Go on.", activate("tool:grep"))[-1]
    ui.wait(lambda: page.detail.detail.step == 3)
    assert "grep" in last.tool_names and lane_names(page)[0] == "tool:grep"
    assert page.tiles.visible.value.text() == f"{narrow.visible + 1} of {narrow.available}"
    assert page.tiles.dial.share > share
    words = page.detail.lines.accessibleDescription()
    assert "Visible: the model activated it\ntool:grep" in words
    assert ui.state.timeline.steps.schemas[-1] == last.schema_size

    QTest.mouseClick(ui.named("Disable Iris"), Qt.MouseButton.LeftButton)
    ui.named("Enable Iris")
    [request] = ui.meanwhile(pro.say, "Once more.")
    assert request.tools == native.tools
    assert without_address(request.system) == without_address(native.system)
    # On Flash, the harness sends tools that come back after those that the session had, as deferred.
    assert sorted(ui.meanwhile(chat.say, "Once more.")[0].tool_names) == sorted(native.tool_names)
    ui.wait(lambda: "Native request" in ui.text())

    ui.click("Enable Iris")
    ui.named("Disable Iris")
    assert len(ui.meanwhile(pro.say, "Again.")[0].tools) < len(native.tools)

    ui.close()
    assert len(pro.say("Without the window.")[0].tools) < len(native.tools)


def without_address(system):
    """Each harness tells the model the port of its own page."""
    return re.sub(r"127\.0\.0\.1:\d+", "", system)


def test_a_session_is_switched_alone_and_takes_new_denials(ui, rig):
    ui.meanwhile(rig.start, rig.mcp_server("empty", []))
    one, other = rig.chat(), rig.chat()
    for chat in (one, other):
        ui.meanwhile(chat.say, "Hello.")
    ui.select(one.id)
    ui.wait(lambda: "offer no tools: mcp:empty" in ui.text())
    tree = ui.window.sidebar.tree
    switch = tree.switch_box(tree.visualItemRect(tree.rows[one.id])).center().toPoint()
    QTest.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=switch)
    ui.wait(lambda: not ui.state.running[one.id].enabled)
    assert "grep" in ui.meanwhile(one.say, "Native now.")[0].tool_names
    assert "grep" not in ui.meanwhile(other.say, "Not this one.")[0].tool_names

    ui.meanwhile(rig.configure, "capabilities.global", {"tool:grep": {"selected": False}})
    ui.click("Apply new denials now")
    ui.dialog().accept()
    ui.wait(lambda: ui.notices)
    assert "grep" not in ui.meanwhile(one.say, "Denied now.")[0].tool_names
    ui.click("Dismiss", ui.window.notices)
    ui.click("Disable Iris")
    ui.wait(lambda: "denials of your Profiles still apply" in ui.text())


def test_a_huge_session_opens_while_another_streams(ui, rig):
    invent(rig, "huge", 100_000)
    (rig.workspace / "a.txt").write_text("a")
    chat = rig.chat(ui.meanwhile(rig.start))
    turn = chat.begin("Read.", *[Call("read", {"file_path": "a.txt"})] * 30)
    ui.select(chat.id)
    ui.state.select_session("huge")
    # The load is another thread's work: the window answers at once.
    assert ui.state.timeline is None
    page = charted(ui, "aperture")
    ui.wait(lambda: page.detail.detail.step == 100_000)
    page.scrubber.slider.setValue(51_234)
    ui.wait(lambda: page.detail.detail.step == 51_234 and turn.done())
    ui.wait(lambda: "31 steps" in ui.window.sidebar.tree.rows[chat.id].text(0))
    assert (ui.state.session, ui.state.step) == ("huge", 51_234)
    ui.screenshot("huge")


def test_a_crashed_bridge_is_started_again_and_a_stopped_one_is_not(ui, rig):
    invent(rig)
    crashed = ui.wait(lambda: ui.state.status).pid
    psutil.Process(crashed).kill()
    ui.wait(lambda: ui.state.status and ui.state.status.pid != crashed)

    ui.meanwhile(stop_bridge, rig.home)
    ui.wait(lambda: "Bridge stopped" in ui.text())
    ui.settle(1.5)
    assert not is_running(rig.home)
    assert charted(ui, "aperture").detail.detail.step == 60
    ui.click("Start the bridge")
    ui.wait(lambda: ui.state.status)


def test_broken_files_are_reported_and_left_alone(open_window, rig):
    rig.configure("iris.policy", "preserve")
    rig.home.journal.write_bytes(b"not a database" * 100)
    ui = open_window()
    ui.wait(lambda: "journal.sqlite3" in ui.text() and ui.state.status)
    broken = "iris:\n  policy: <b>nonsense\n"
    rig.home.config.write_text(broken)
    ui.wait(lambda: "The last good settings stay in force" in ui.text())
    assert "line 2" in ui.text() and ui.window.header.policy.value() == "preserve"
    ui.click("Disable Iris")
    ui.wait(lambda: ui.notices and ui.window.header.switch.isChecked())
    assert rig.home.config.read_text() == broken
    ui.screenshot("problems")
    rig.home.config.write_text("iris:\n  policy: adaptive\n")
    ui.wait(lambda: ui.window.header.policy.value() == "adaptive" and "last good" not in ui.text())
    rig.home.log.unlink()


def test_the_header_follows_the_policy_and_no_notice_covers_a_control(ui, rig):
    invent(rig)
    charted(ui, "aperture")
    for policy, words in (("preserve", "only observes"), ("adaptive", "but Minimal"), ("auto", "Creator")):
        ui.state.settings.set(("iris", "policy"), policy)
        ui.wait(lambda words=words: words in ui.text(ui.window.header))
    ui.state.notify("Saved.")
    ui.state.notify("It failed. " * 30, "bad")
    ui.screenshot("notices")

    def box(widget):
        return widget.rect().translated(widget.mapTo(ui.window, QPoint()))

    assert len(ui.notices) == 2
    for toast in ui.window.toasts.shown.values():
        controls = [w for w in ui.shown(QWidget) if isinstance(w, CONTROLS) and not toast.isAncestorOf(w)]
        assert [w for w in controls if box(w).intersects(box(toast))] == []


def test_language_theme_selection_and_layout_last(open_window, rig):
    invent(rig)
    ui = open_window()
    page = charted(ui, "aperture")
    ui.state.select_step(17)
    splitter = page.findChild(QSplitter)
    splitter.setSizes([560, 430])
    sizes = splitter.sizes()
    ui.click("中文")
    ui.preferences.set("theme", "dark")
    ui.settle()
    page = charted(ui, "aperture")
    assert page.detail.title.text() == "第 17 步" and page.findChild(QSplitter).sizes() == sizes
    assert ui.screenshot("dark").pixelColor(640, 100).lightness() < 60
    ui.page("graph")
    ui.close()

    ui = open_window()
    assert ui.window.tabs.bar.tabText(ui.window.tabs.bar.currentIndex()) == "关系图"
    assert charted(ui, "aperture").findChild(QSplitter).sizes() == sizes


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.starts_harness
def test_every_page_fits_a_small_screen_and_names_its_controls(ui, rig, language):
    invent(rig)
    ui.select("invented")
    ui.look(language)
    for name in PAGES:
        ui.page(name)
        ui.screenshot(f"{name}-{language}")
        assert ui.window.size().toTuple() == (1280, 720), name
        controls = [
            w
            for w in ui.shown(QWidget)
            if isinstance(w, CONTROLS) and w.focusPolicy() & Qt.FocusPolicy.TabFocus
        ]
        unnamed = [
            w for w in controls if not (w.accessibleName() or (isinstance(w, QAbstractButton) and w.text()))
        ]
        assert [w for w in unnamed if not isinstance(w.parent(), CONTROLS)] == [], name
        assert [
            w.text() for w in ui.shown(QLabel) if w.text() and w.textFormat() != Qt.TextFormat.PlainText
        ] == []
        buttons = [w for w in ui.shown(QPushButton) if w.text() and w.width() < w.sizeHint().width()]
        assert [w.text() for w in buttons] == [], name
