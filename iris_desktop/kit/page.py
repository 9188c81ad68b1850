"""What a page is: a widget made from the shared state, which does nothing while it is hidden."""

import asyncio
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QTimer, SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from iris_desktop.state import AppState
from iris_desktop.state.tasks import Work


class Page(QWidget):
    """Build the widgets in `__init__`, name the signals to `watch`, and fill the widgets in `refresh`.

    A change of language or theme throws the page away and builds a new one. Parts of the window that
    follow the state are pages too.
    """

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state = state
        self._stale = True
        self._tasks: set[asyncio.Task[Any]] = set()
        self._alone: asyncio.Task[object] | None = None
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._catch_up)

    def refresh(self) -> None:
        """Runs when first shown, and once after any number of watched signals."""

    def watch(self, *signals: SignalInstance) -> None:
        for signal in signals:
            signal.connect(self.invalidate)

    def invalidate(self) -> None:
        self._stale = True
        if self.isVisible():
            self._soon.start()

    def spawn(self, work: Work) -> asyncio.Task[object]:
        """An error becomes a notice. The task is cancelled with the page, so it may touch its widgets."""
        task = self.state.spawn(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def starter(self, work: Callable[..., Work], *arguments: object) -> Callable[..., object]:
        """What a control calls in order to spawn it."""
        return lambda *_: self.spawn(work(*arguments))

    def spawn_alone(self, work: Callable[[], Work]) -> None:
        """Unless the last such work is under way: the page is then refreshed when that ends."""
        if self._alone and not self._alone.done():
            self._alone.add_done_callback(lambda task: None if task.cancelled() else self.invalidate())
        else:
            self._alone = self.spawn(work())

    def dispose(self) -> None:
        """The window calls it on every page, nested ones too, just before they are deleted."""
        for task in self._tasks:
            task.cancel()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def _catch_up(self) -> None:
        if self._stale and self.state.ready and self.isVisible():
            self._stale = False
            self.refresh()
