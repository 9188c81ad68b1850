"""The life of the window: opening it on a home, and closing it in good order."""

import asyncio

from PySide6.QtWidgets import QApplication

from iris_core.home import Home
from iris_desktop.preferences import Preferences
from iris_desktop.shell.window import MainWindow
from iris_desktop.state import AppState


class Desktop:
    def __init__(self, app: QApplication, home: Home, preferences: Preferences) -> None:
        self.home, self.preferences = home, preferences
        self.window = MainWindow(app, preferences)

    async def open(self) -> None:
        self.state = AppState(self.home, self.preferences, asyncio.get_running_loop())
        self.window.present(self.state)
        self.window.show()
        from iris_desktop.feeds import start_feeds

        await start_feeds(self.state)

    async def close(self) -> None:
        self.window.close()
        self.window.clear()
        self.preferences.save()
        await self.state.close()
        self.window.deleteLater()
