"""The life of the window: opening it on a home or on the demo's, and closing it in good order."""

import asyncio
import builtins
import gc
import signal
import sys
import time
from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import TYPE_CHECKING

import qasync
from PySide6.QtWidgets import QApplication

from iris_core.base.home import Home
from iris_desktop.app.instance import Instance
from iris_desktop.shell.tray import Tray
from iris_desktop.shell.window import MainWindow
from iris_desktop.state import AppState
from iris_desktop.state.preferences import Preferences

if TYPE_CHECKING:
    from iris_core.demo.demo import Demo

DEMO_PACE_SECONDS = 1.5
_PAINT_PATIENCE_SECONDS = 0.5
_TRAY_PATIENCE_SECONDS = 10
_AT_WORK_SECONDS = 300
_SWITCH_SECONDS = 0.0002
_IMPORTS_SECONDS = 3


class Desktop:
    def __init__(
        self,
        app: QApplication,
        home: Home,
        preferences: Preferences,
        *,
        demo: bool = False,
        in_tray: bool = False,
    ) -> None:
        self.home, self.preferences = home, preferences
        self.window = MainWindow(app, preferences)
        self.window.closed.connect(self._window_closed)
        self.tray: Tray | None = None
        self._starts_with_demo, self._starts_in_tray = demo, in_tray
        self._demo: Demo | None = None
        self._changing = asyncio.Lock()
        self._change: asyncio.Task[None] | None = None

    async def open(self) -> None:
        async with self._changing:
            await self._enter(self._starts_with_demo)

    async def close(self) -> None:
        self.window.closed.disconnect(self._window_closed)
        self.window.close()
        async with self._changing:
            await self._leave()
        self.window.deleteLater()

    async def _enter(self, demo: bool) -> None:
        if demo:
            self._demo = await asyncio.to_thread(lambda: import_module("iris_core.demo.demo").Demo())
        home = self._demo.home if self._demo else self.home
        state = self.state = AppState(home, self.preferences, asyncio.get_running_loop(), demo=demo)
        state.demo_wanted.connect(self._want_demo)
        self.window.present(state)
        if not self._starts_in_tray:
            await self._show()
        feeds = await state.in_thread(import_module, "iris_desktop.state.feeds")
        await feeds.start_feeds(state)
        _choose_first_page(state)
        # `iris demo` ends with its window.
        if not self._starts_with_demo:
            self._add_tray()
        if self._demo:
            self.story = state.spawn(
                state.in_thread(self._demo.play, state.tasks.on_ui(state.narrate), DEMO_PACE_SECONDS)
            )

    async def _show(self) -> None:
        """The slow imports wait for the first paint, which never comes to a window that starts minimised."""
        if not self.window.isVisible():
            painted = asyncio.Event()
            self.window.painted.connect(lambda: painted.set())
            self.state.loop.call_later(_PAINT_PATIENCE_SECONDS, painted.set)
            self.window.show()
            await painted.wait()

    def _add_tray(self) -> None:
        self.tray = tray = Tray(self.state)
        tray.window_wanted.connect(self.window.come_forward)
        tray.quit_wanted.connect(self.window.quit_wanted)
        if self._starts_in_tray:
            self._starts_in_tray = False
            self.state.spawn(self._await_tray(tray))

    async def _await_tray(self, tray: Tray) -> None:
        """At login the tray may start after Iris. Without one, only the window can be reached."""
        for _ in range(_TRAY_PATIENCE_SECONDS):
            if tray.keeps_running:
                return
            await asyncio.sleep(1)
        self.window.show()

    def _window_closed(self) -> None:
        if self.tray and self.tray.keeps_running:
            self.tray.say_still_running()
        else:
            self.window.quit_wanted.emit()

    async def _leave(self, then: Awaitable[None] | None = None) -> None:
        """`then` runs while the demo's harness is still stopping, so that the window is not left blank."""
        state, demo, self._demo = self.state, self._demo, None
        if self.tray:
            self.tray.close()
            self.tray = None
        self.window.clear()
        self.preferences.save()
        # A change of config.yaml that is under way is made first.
        async with state.settings.lock:
            await state.tasks.cancel()
        await asyncio.gather(*([asyncio.to_thread(demo.close)] if demo else []), *([then] if then else []))
        await state.tasks.close()

    def _want_demo(self, wanted: bool) -> None:
        async def change() -> None:
            async with self._changing:
                await self._leave(then=self._enter(wanted))

        if not self._change or self._change.done():
            self._change = self.state.loop.create_task(change())


def _choose_first_page(state: AppState) -> None:
    """Overview, unless a session is at work. The journal tells that sooner than the bridge could."""
    latest = max((row.updated for row in state.sessions.values() if row.steps), default=None)
    if latest is not None and time.time() - latest > _AT_WORK_SECONDS:
        state.navigate("overview")
    elif state.page == "overview":
        state.navigate("aperture")


def run_desktop(
    home: Home,
    *,
    demo: bool = False,
    in_tray: bool = False,
    script: Callable[[Desktop], Awaitable[None]] | None = None,
) -> None:
    """Until the user quits or, for screenshots and benchmarks, until `script` ends."""
    # A frame takes the interpreter lock hundreds of times, and would wait 5 ms for a busy worker each time.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # For its `__feature__` imports, which Iris does not use, PySide reads the source of every later module.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    app = QApplication(["iris"])
    app.setApplicationName("Iris")
    app.setDesktopFileName("iris-desktop")
    # Otherwise the loop stops with the window, before anything is cleaned up.
    app.setQuitOnLastWindowClosed(False)
    instance = Instance(home)
    if not demo and not instance.take():
        if not in_tray:
            instance.raise_other()
        return
    ended = asyncio.Event()

    async def live() -> None:
        preferences = Preferences(None if demo else home.data / "window.ini")
        desktop = Desktop(app, home, preferences, demo=demo, in_tray=in_tray)
        desktop.window.quit_wanted.connect(lambda: ended.set())
        instance.wanted.connect(desktop.window.come_forward)
        # Windows and macOS may end the process at logout without returning here.
        app.commitDataRequest.connect(desktop.window.remember_layout)
        app.aboutToQuit.connect(desktop.window.remember_layout)
        for number in (signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(ended.set))
        await desktop.open()
        # Most objects are the modules'. A search for garbage among them would stall the window for 80 ms.
        loop.call_later(_IMPORTS_SECONDS, gc.freeze)
        try:
            await (script(desktop) if script else ended.wait())
        finally:
            await desktop.close()

    with qasync.QEventLoop(app) as loop:
        life = loop.create_task(live())
        life.add_done_callback(lambda _: loop.stop())
        while not life.done():
            # When the system tells Qt to quit, as at logout, the loop stops and must run again to clean up.
            loop.run_forever()
            ended.set()
        instance.release()
        life.result()
