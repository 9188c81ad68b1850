"""Dialogs that are awaited. `exec()` would strand every other task."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from iris_core.base.errors import IrisError
from iris_core.base.text import tr
from iris_desktop.kit.controls import button
from iris_desktop.kit.labels import Label
from iris_desktop.kit.layout import STRETCH, Item, column, row
from iris_desktop.kit.page import Page
from iris_desktop.kit.panels import Banner
from iris_desktop.state.tasks import Work
from iris_desktop.theme import MARGIN, PAD, TIGHT


class Dialog(QDialog):
    """A title, the `items`, a place for an error, and two buttons."""

    def __init__(
        self, parent: QWidget, title: str, action: str, *items: Item, danger: bool = False, grow: Item = None
    ) -> None:
        self._snug = grow is None
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setMinimumWidth(460)
        self.error = Banner("", "bad")
        self.ok = button(action, self.accept, "danger" if danger else "primary")
        self.cancel = button(tr("Cancel"), self.reject)
        (self.cancel if danger else self.ok).setDefault(True)
        parts = (Label(title, "title", wrap=True), *items, self.error, row(STRETCH, self.cancel, self.ok))
        self.setLayout(column(*parts, spacing=PAD, margin=MARGIN + TIGHT, grow=grow))
        self.error.hide()

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        # Qt's own height is for text wrapped at another width, and does not follow an error that appears.
        if self._snug and event.type() in (QEvent.Type.Show, QEvent.Type.LayoutRequest):
            self.resize(self.width(), self.heightForWidth(self.width()))
        return handled


class WorkingDialog(Dialog):
    """It does one piece of work at a time, shows its error, and gives it up when it is cancelled."""

    def __init__(self, page: Page, title: str, action: str, *items: Item, grow: Item = None) -> None:
        super().__init__(page, title, action, *items, grow=grow)
        self._page = page
        self._work: asyncio.Task[object] | None = None
        self.rejected.connect(self._give_up)

    def start(self, work: Callable[[], Work]) -> None:
        self._give_up()
        self.error.set("")
        self._work = self._page.spawn(self._attempt(work))

    async def _attempt(self, work: Callable[[], Work]) -> None:
        try:
            await work()
        except IrisError as error:
            self.error.set(error.message)

    def _give_up(self) -> None:
        if self._work:
            self._work.cancel()


class SavingDialog(WorkingDialog):
    """It closes only once `save` has worked, so that an error loses nothing."""

    def __init__(
        self, page: Page, title: str, save: Callable[[], Work], *items: Item, grow: Item = None
    ) -> None:
        super().__init__(page, title, tr("Save"), *items, grow=grow)
        self._save = save

    def accept(self) -> None:
        self._enable_buttons(False)
        self.start(self._close_once_saved)

    def reject(self) -> None:
        if self.cancel.isEnabled():
            super().reject()

    async def _close_once_saved(self) -> None:
        try:
            await self._save()
            super().accept()
        finally:
            self._enable_buttons(True)

    def _enable_buttons(self, enabled: bool) -> None:
        self.ok.setEnabled(enabled)
        self.cancel.setEnabled(enabled)


async def answered(dialog: QDialog) -> bool:
    """Whether it was accepted. Read its fields before the next `await`: it is deleted then."""
    closed = asyncio.Event()
    dialog.finished.connect(lambda: closed.set())
    dialog.open()
    try:
        await closed.wait()
        return dialog.result() == QDialog.DialogCode.Accepted
    finally:
        dialog.hide()
        dialog.deleteLater()


async def confirm(parent: QWidget, title: str, text: str, action: str, *, danger: bool = False) -> bool:
    return await answered(
        Dialog(parent, title, action, Label(text, tone="neutral", wrap=True), danger=danger)
    )


async def file_to_open(parent: QWidget, title: str, *filters: str) -> Path | None:
    """A filter reads like `JSON (*.json)`."""
    dialog = QFileDialog(parent.window(), title, filter=";;".join(filters))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return Path(dialog.selectedFiles()[0]) if await answered(dialog) else None


async def folder_to_open(parent: QWidget, title: str) -> Path | None:
    dialog = QFileDialog(parent.window(), title)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return Path(dialog.selectedFiles()[0]) if await answered(dialog) else None
