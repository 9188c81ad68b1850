"""Taking something out of the window: into a file, or onto the clipboard."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from iris_core.base.text import tr
from iris_core.insight.tables import Table, csv_bytes, save
from iris_desktop.kit.dialogs import answered
from iris_desktop.kit.page import Page
from iris_desktop.state import AppState

Maker = Callable[[Path], Awaitable[bytes]]


async def export(page: Page, title: str, name: str, kind: str, make: Maker) -> None:
    """`kind` reads like `JSON (*.json)`. The suffix of `name` is added to a name typed without one."""
    dialog = QFileDialog(page.window(), title, filter=kind)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.selectFile(name)
    if await answered(dialog):
        path = Path(dialog.selectedFiles()[0])
        await page.state.in_thread(save, path, await make(path))
        page.state.notify(tr("Saved {path}").format(path=path))


async def export_table(page: Page, name: str, make: Callable[[], Table]) -> None:
    async def content(_: Path) -> bytes:
        return await page.state.in_thread(lambda: csv_bytes(make()))

    await export(page, tr("Export as CSV"), f"{name}.csv", "CSV (*.csv)", content)


def copy_text(state: AppState, text: str) -> None:
    QGuiApplication.clipboard().setText(text)
    state.notify(tr("Copied."))
