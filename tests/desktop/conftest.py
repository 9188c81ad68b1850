import asyncio
import gc
import logging
import os
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import qasync
import shiboken6
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QAbstractButton, QDialog, QFileDialog, QLabel, QWidget

from iris_core.base.text import set_language
from iris_desktop.app.desktop import Desktop
from iris_desktop.state.preferences import Preferences


class Loop(qasync.QEventLoop):
    """Counts as running only inside its callbacks, so a test can be plain code that calls `asyncio.run`."""

    def call_later(self, delay, callback, *args, context=None):
        return super().call_later(delay, self._inside, callback, *args, context=context)

    def _inside(self, callback, *args):
        outer = asyncio._get_running_loop()
        asyncio._set_running_loop(self)
        try:
            callback(*args)
        finally:
            asyncio._set_running_loop(outer)


class Operator:
    """Someone at the window."""

    def __init__(self, app, loop, home, **options):
        self.app, self.loop = app, loop
        self.preferences = Preferences(home.data / "window.ini")
        self.desktop = Desktop(app, home, self.preferences, **options)
        self.window = self.desktop.window
        self.window.resize(1280, 720)
        self.closed = False
        self.run(self.desktop.open())
        self.settle()

    @property
    def state(self):
        return self.desktop.state

    @property
    def notices(self):
        return list(self.window.toasts.shown)

    def wait(self, probe, seconds=60):
        """Runs the window until the probe is true, and gives its value."""
        deadline = time.monotonic() + seconds
        while True:
            self.app.processEvents()
            self.app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            if value := probe():
                return value
            assert time.monotonic() < deadline, "the condition never held"
            time.sleep(0.005)

    def settle(self, seconds=0.05):
        until = time.monotonic() + seconds
        for _ in range(4):
            self.wait(lambda: time.monotonic() > until)

    def run(self, coroutine):
        task = self.loop.create_task(coroutine)
        self.wait(task.done)
        return task.result()

    def meanwhile(self, work, *args, **options):
        """Calls something that blocks, such as `chat.say`, while the window keeps running."""
        with ThreadPoolExecutor(1) as thread:
            result = thread.submit(work, *args, **options)
            self.wait(result.done)
        return result.result()

    def page(self, name):
        self.state.navigate(name)
        self.settle()
        return self.window.tabs.stack.currentWidget()

    def select(self, session):
        self.wait(lambda: session in self.state.sessions)
        self.state.select_session(session)
        self.wait(lambda: self.state.timeline is not None)
        self.settle()

    def look(self, language="en", theme="light"):
        """This builds the pages anew: ask for yours again."""
        self.preferences.set("language", language)
        self.preferences.set("theme", theme)
        self.settle()

    def shown(self, kind, within=None):
        return [widget for widget in (within or self.window).findChildren(kind) if widget.isVisible()]

    def _find(self, name, within):
        def matches(widget):
            return name in (widget.accessibleName(), isinstance(widget, QAbstractButton) and widget.text())

        return next(filter(matches, self.shown(QWidget, within)), None)

    def named(self, name, within=None):
        """The visible control with this accessible name, or the button with this text."""
        return self.wait(lambda: self._find(name, within), 20)

    def click(self, name, within=None):
        # Found anew at each look, since a page may rebuild its buttons whenever the window runs.
        self.wait(lambda: (control := self._find(name, within)) and control.isEnabled() and control).click()
        self.settle(0)

    def text(self, within=None):
        return "\n".join(label.text() for label in self.shown(QLabel, within))

    def dialog(self):
        return self.wait(lambda: self.shown(QDialog))[-1]

    def fill(self, **fields):
        """Types into the open dialog's fields, by name, and saves."""
        dialog = self.dialog()
        for name, text in fields.items():
            self.named(name.replace("_", " "), dialog).setText(text)
        self.click("Save", dialog)
        return dialog

    def choose_file(self, path):
        dialog = self.wait(lambda: self.shown(QFileDialog))[-1]
        dialog.findChild(QWidget, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()

    def screenshot(self, name, widget=None):
        """Kept only if IRIS_SCREENSHOTS names a folder; it is painted either way."""
        self.settle(0.2)
        picture = (widget or self.window).grab()
        if folder := os.environ.get("IRIS_SCREENSHOTS"):
            Path(folder).mkdir(parents=True, exist_ok=True)
            picture.save(str(Path(folder, f"{name}.png")))
        return picture.toImage()

    def close(self):
        if not self.closed:
            self.closed = True
            self.run(self.desktop.close())
            self.settle(0)


@pytest.fixture(autouse=True)
def no_leaked_widgets_or_timers(qapp, monkeypatch):
    before, timers, build = set(qapp.topLevelWidgets()), weakref.WeakSet(), QTimer.__init__

    def build_and_note(timer, *args, **options):
        build(timer, *args, **options)
        timers.add(timer)

    def leaks():
        qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        running = [timer for timer in timers if shiboken6.isValid(timer) and timer.isActive()]
        widgets = [widget for widget in qapp.topLevelWidgets() if widget not in before]
        return [*running, *(f"{w} {w.accessibleName()} {w.property('text')}" for w in widgets)]

    monkeypatch.setattr(QTimer, "__init__", build_and_note)
    yield
    if leaks():
        gc.collect()
        assert leaks() == [], "the test left widgets or running timers"


@pytest.fixture
def open_window(qapp, qtbot, rig, caplog):
    """Opens the window on the rig's home. An exception in a slot or a task fails the test."""
    loop, operators = Loop(qapp), []

    def open_window(**options):
        operators.append(Operator(qapp, loop, rig.home, **options))
        return operators[-1]

    yield open_window
    for operator in operators:
        operator.close()
    loop.close()
    set_language("en")
    assert [
        record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR
    ] == []


@pytest.fixture
def ui(open_window):
    return open_window()
