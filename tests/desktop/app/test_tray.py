"""Living in the tray. Qt's offscreen platform has none, so the tests say that it has."""

import os
import plistlib
import shlex
import signal
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QApplication, QSystemTrayIcon

from iris_core.base.errors import IrisError
from iris_core.base.home import Home
from iris_core.config.file import ConfigFile
from iris_core.rig.replies import Call
from iris_core.rig.script import activate, forward
from iris_desktop.app.instance import Instance
from iris_desktop.shell.alerts import current_alerts
from iris_desktop.state import shortcuts
from iris_desktop.state.preferences import Preferences
from tests.support import eventually

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a shell")
linux = pytest.mark.skipif(sys.platform != "linux", reason="uses XDG folders")


@pytest.fixture
def told(monkeypatch):
    """The titles of the notifications, on a desktop whose user is busy in another program."""
    titles = []
    monkeypatch.setattr(QSystemTrayIcon, "isSystemTrayAvailable", lambda: True)
    monkeypatch.setattr(QSystemTrayIcon, "showMessage", lambda _, title, text: titles.append(title))
    monkeypatch.setattr(QApplication, "activeWindow", lambda: None)
    return titles


@pytest.fixture
def user(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "user"


def entry(ui, text):
    return ui.wait(lambda: next((a for a in ui.desktop.tray.menu.actions() if a.text() == text), None), 20)


def quits_of(ui):
    quits = []
    ui.window.quit_wanted.connect(lambda: quits.append(True))
    return quits


def test_with_no_tray_closing_the_window_quits(ui):
    quits = quits_of(ui)
    ui.window.close()
    assert quits


def test_the_tray_keeps_iris_running_and_has_the_switch(told, ui, rig):
    quits = quits_of(ui)
    for _ in range(2):
        ui.window.close()
        assert not quits and not ui.window.isVisible()
        entry(ui, "Open Iris").trigger()
        assert ui.window.isVisible()
    assert told == ["Iris is still in the tray"]

    entry(ui, "Disable Iris").trigger()
    entry(ui, "Enable Iris")
    assert not ConfigFile(rig.home.config).load().iris.enabled
    ui.look("zh_CN")
    entry(ui, "退出").trigger()
    assert quits == [True]

    ui.preferences.switch("tray", False)
    ui.wait(lambda: not ui.desktop.tray.icon.isVisible())
    ui.window.close()
    assert quits == [True, True]


def test_a_waiting_agent_and_a_failed_server_are_told_of_unless_that_is_switched_off(told, ui, rig):
    rig.configure("iris.mcpServers", {name: {"command": f"no-such-{name}"} for name in ("one", "two")})
    chat = rig.chat(ui.meanwhile(rig.start))
    chat.harness.ask("rename", sessionId=chat.id, title="Shop")
    ui.window.hide()

    def fail_and_wait(server):
        question = Call("ask_user_question", {"questions": [{"id": "q", "question": "Which?"}]})
        turn = chat.begin("Go", activate(f"mcp:{server}"), forward(question))
        ui.wait(lambda: len(list(current_alerts(ui.state))) == 2 + (server == "two"))
        entry(ui, "1 session at work")
        ui.settle(0.7)
        return turn

    turn = fail_and_wait("one")
    assert sorted(told) == ["Shop", "mcp:one has failed"]
    ui.desktop.tray.icon.messageClicked.emit()
    assert ui.window.isVisible() and ui.state.page == ("calls" if told[-1] == "Shop" else "providers")
    chat.harness.ask("cancel", sessionId=chat.id)
    ui.meanwhile(turn.result)
    entry(ui, "No session is at work")

    for kind in ("waiting", "server"):
        ui.preferences.switch(f"notify/{kind}", False)
    fail_and_wait("two")
    assert len(told) == 2


def test_starting_in_the_tray_shows_no_window(told, open_window):
    ui = open_window(in_tray=True)
    entry(ui, "No session is at work")
    assert not ui.window.isVisible()


@posix
@pytest.mark.parametrize("logout", ["SIGHUP", "SIGTERM"])
def test_a_second_iris_leaves_it_to_the_first_which_ends_cleanly(rig, iris, logout):
    with subprocess.Popen([sys.executable, "-m", "iris_desktop"], env=rig.environment) as first:
        try:
            eventually(rig.home.endpoint.exists)
            iris()
            assert (rig.home.data / "window.wanted").read_bytes() and first.poll() is None
            first.send_signal(getattr(signal, logout))
            assert first.wait(60) == 0
        finally:
            first.kill()
    assert "geometry" in (rig.home.data / "window.ini").read_text()
    assert not (rig.home.data / "window.lock").exists()


def test_the_look_is_saved_on_leaving_the_window_since_a_logout_may_come_unannounced(ui, rig):
    ui.window.activateWindow()
    ui.wait(ui.window.isActiveWindow)
    ui.look("zh_CN", "dark")
    ui.window.hide()
    ui.wait(lambda: Preferences(rig.home.data / "window.ini").get("theme", "") == "dark")


def test_the_first_window_hears_the_second(qtbot, rig):
    first, second = Instance(rig.home), Instance(rig.home)
    assert first.take() and not second.take()
    for _ in range(2):
        with qtbot.waitSignal(first.wanted):
            second.raise_other()
    first.release()
    assert second.take()
    second.release()


@linux
def test_one_click_adds_iris_to_the_menu_and_to_login(user, ui, rig):
    ui.page("settings").topics.setCurrentRow(1)
    for name, path, ending in (
        ("Show in the application menu", ".local/share/applications", ["--home", str(rig.home.data)]),
        ("Start at login", ".config/autostart", [str(rig.home.data), "--tray"]),
    ):
        file = user / path / "iris-desktop.desktop"
        ui.click(name)
        ui.wait(file.exists)
        keys = dict(line.split("=", 1) for line in file.read_text().splitlines()[1:])
        assert shlex.split(keys["Exec"])[0] == sys.executable and shlex.split(keys["Exec"])[-2:] == ending
        assert os.path.getsize(keys["Icon"]) > 1000  # noqa: PTH202
        ui.settle(0.2)
        ui.click(name)
        ui.wait(lambda file=file: not file.exists())


@linux
def test_a_desktop_entry_quotes_its_paths(user, qapp):
    shortcuts.add(Home.at(user / 'a "b" $c 100%'), "menu")
    assert r'a \\"b\\" \\$c 100%%"' in shortcuts.location("menu").read_text()


@posix
def test_the_entries_of_macos_leave_another_iris_app_alone(user, qapp):
    home = Home.at(user / "my iris")
    for place in ("menu", "login"):
        shortcuts.add(home, place, "darwin")
    bundle, agent = (shortcuts.location(place, "darwin") for place in ("menu", "login"))
    program = (
        bundle
        / "Contents/MacOS"
        / plistlib.loads((bundle / "Contents/Info.plist").read_bytes())["CFBundleExecutable"]
    )
    assert shlex.split(program.read_text())[-3:] == ["window", "--home", str(home.data)]
    assert plistlib.loads(agent.read_bytes())["ProgramArguments"][-1] == "--tray"
    shortcuts.remove("menu", "darwin")
    assert not bundle.exists()

    (bundle / "Contents").mkdir(parents=True)
    with pytest.raises(IrisError, match="another application"):
        shortcuts.add(home, "menu", "darwin")
    shortcuts.remove("menu", "darwin")
    assert bundle.exists()
