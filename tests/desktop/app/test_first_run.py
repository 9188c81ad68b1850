import os

import pytest
from PySide6.QtGui import QDesktopServices

from iris_core.dsh import install
from iris_core.dsh.launcher import BundledHarness
from iris_desktop.app import desktop


def test_attach_installs_the_plugin_and_settings_detach_it(ui, rig):
    assert "Welcome to Iris" in ui.text()
    ui.screenshot("welcome")
    ui.click("Attach to my harness")
    ui.wait(lambda: ui.notices)
    assert install.installed_row(rig.harness_home)
    ui.page("settings")
    ui.click("Detach")
    ui.named("Attach")
    assert install.installed_row(rig.harness_home) is None


@pytest.mark.starts_harness
def test_the_bundled_harness_outlives_the_window_and_the_next_one_stops_it(open_window, rig, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(rig.environment))
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url) or True)
    harness = BundledHarness(rig.home)
    try:
        ui = open_window()
        ui.click("Start the bundled harness")
        ui.wait(lambda: "Your harness is connected" in ui.text())
        ui.wait(lambda: opened)
        assert opened == [harness.url()] and opened[0].startswith("http://127.0.0.1:")
        process = harness.process()
        ui.close()

        ui = open_window()
        assert process.is_running()
        ui.click("Stop the bundled harness")
        ui.dialog().accept()
        ui.wait(lambda: "Welcome to Iris" in ui.text() and "is running" not in ui.text())
        assert not process.is_running()
    finally:
        harness.stop()


@pytest.mark.starts_harness
def test_the_demo_plays_in_its_own_home_and_leaves_nothing(ui, rig, monkeypatch):
    monkeypatch.setattr(desktop, "DEMO_PACE_SECONDS", 0.2)
    ui.click("Watch the demo")
    ui.wait(lambda: ui.state.demo and ui.state.step >= 2)
    home = ui.state.home
    assert home != rig.home
    ui.wait(lambda: ui.state.narration in ui.text())
    assert "Scripted demo" in ui.text() and "Scripted model" in ui.text()
    ui.click("Leave the demo")
    ui.wait(lambda: "Welcome to Iris" in ui.text())
    ui.wait(lambda: not home.data.exists())
    assert ui.state.sessions == {} and ui.notices == []
