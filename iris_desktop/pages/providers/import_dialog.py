"""Bringing in the servers of other clients. Their files are never shown, since they may hold secrets."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QStyledItemDelegate, QStyleOptionViewItem

from iris_core.base.text import plural, tr
from iris_core.config.secrets import shown_target
from iris_core.operations.settings import change
from iris_core.providers import importing
from iris_core.providers.importing import Found
from iris_core.providers.keys import literal_keys
from iris_desktop.kit.controls import button
from iris_desktop.kit.dialogs import SavingDialog, file_to_open
from iris_desktop.kit.labels import Label
from iris_desktop.kit.layout import STRETCH, row
from iris_desktop.kit.page import Page
from iris_desktop.kit.table import Column, Index, Table
from iris_desktop.pages.providers.keychain_offer import KeychainOffer
from iris_desktop.theme import colors


class _Boxes(QStyledItemDelegate):
    def __init__(self, dialog: ImportDialog) -> None:
        super().__init__(dialog.table)
        self._dialog = dialog

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        found = self._dialog.table.source.rows[index.row()]
        if found.server:
            item: Any = option
            item.features |= QStyleOptionViewItem.ViewItemFeature.HasCheckIndicator
            item.checkState = (
                Qt.CheckState.Checked if found in self._dialog.chosen else Qt.CheckState.Unchecked
            )


class ImportDialog(SavingDialog):
    """It closes only once config.yaml has taken the servers that are `chosen`."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.found: list[Found] = []
        self.chosen: list[Found] = []
        self.table = Table(tr("Servers found"), self._columns(), id)
        self.table.setItemDelegateForColumn(0, _Boxes(self))
        self.table.clicked.connect(self._clicked)
        self.table.picked.connect(self._describe)
        space = QShortcut(
            QKeySequence(Qt.Key.Key_Space), self.table, lambda: self.toggle(self.table.current())
        )
        space.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.every = QCheckBox(tr("Select all"))
        self.every.clicked.connect(lambda on: self._choose([f for f in self.found if f.server] if on else []))
        sources = (
            button(tr("This computer"), self._find, symbol="refresh"),
            button(tr("Choose a file…"), page.starter(self._open), symbol="import"),
            button(tr("Paste from clipboard"), self._paste),
        )
        about = tr(
            "Iris looks in Claude Desktop, Claude Code, Cursor, VS Code, Codex, Gemini CLI and opencode. "
            "Their files are not changed, and no server is started."
        )
        self.details = Label("", tone="neutral", wrap=True)
        self.details.setMinimumHeight(3 * self.details.fontMetrics().lineSpacing())
        self.details.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.offer = KeychainOffer(page)
        parts = (Label(about, tone="neutral", wrap=True), row(self.every, STRETCH, *sources), self.table)
        super().__init__(
            page, tr("Import MCP servers"), self._store, *parts, self.details, self.offer, grow=self.table
        )
        self.resize(min(1080, page.window().width() - 40), min(640, page.window().height() - 40))
        self._find()

    def toggle(self, found: Found | None) -> None:
        if found and found.server:
            self._choose([each for each in self.found if (each in self.chosen) != (each is found)])

    def _columns(self) -> list[Column[Found]]:
        def ink(found: Found) -> str | None:
            return None if found.server else colors().muted

        def scope(found: Found) -> str:
            return found.project.name if found.project else tr("All projects")

        return [
            Column("", lambda f: f in self.chosen, lambda _: "", width=34),
            Column(tr("Name"), lambda f: f.name, width=150, color=ink),
            Column(
                tr("From"), lambda f: f.title or None, width=126, color=ink, tip=lambda f: str(f.file or "")
            ),
            Column(tr("For"), scope, width=110, color=ink, tip=lambda f: str(f.project or "")),
            Column(tr("Runs"), _target, color=ink),
            Column(tr("Notes"), lambda f: " ".join(f.notes), color=lambda _: colors().muted),
        ]

    def _find(self) -> None:
        self._read(partial(importing.find_servers, self.page.state.config))

    async def _open(self) -> None:
        kinds = ("JSON, TOML (*.json *.jsonc *.toml)", "* (*)")
        if path := await file_to_open(self, tr("Import MCP servers"), *kinds):
            self.open_file(path)

    def open_file(self, path: Path) -> None:
        self._read(partial(importing.read_servers, path, self.page.state.config))

    def _paste(self) -> None:
        content, state = QGuiApplication.clipboard().text().encode(errors="replace"), self.page.state
        self._read(partial(importing.parse_servers, content, state.config, state.home.config.parent))

    def _read(self, read: Callable[[], list[Found]]) -> None:
        async def show() -> None:
            found: list[Found] = []
            self._show(found, tr("Looking…"))
            try:
                found = await self.page.state.in_thread(read)
            finally:
                self._show(found, tr("No MCP server was found. Choose a file, or paste its text."))

        self.start(show)

    def _show(self, found: list[Found], empty: str) -> None:
        self.found, self.table.empty = found, empty
        self.details.setText("")
        self.table.set_rows(found)
        self._choose([each for each in found if each.server and each.is_suggested])

    def _clicked(self, index: QModelIndex) -> None:
        if index.column() == 0:
            self.toggle(self.table.source.rows[index.row()])

    def _describe(self, found: Found) -> None:
        lines = (
            str(found.file or ""),
            _target(found)[:400] if found.server else "",
            " ".join(found.notes)[:600],
        )
        self.details.setText("\n".join(filter(None, lines)))

    def _choose(self, chosen: list[Found]) -> None:
        self.chosen = chosen
        possible = sum(bool(each.server) for each in self.found)
        self.every.setEnabled(bool(possible))
        self.every.setChecked(0 < possible == len(chosen))
        self.ok.setEnabled(bool(chosen))
        self.ok.setText(plural("Import {count} server", "Import {count:,} servers", len(chosen)))
        self.offer.show_offer(any(literal_keys(each.server) for each in chosen if each.server))
        self.table.viewport().update()

    async def _store(self) -> None:
        to_keychain = await self.offer.is_taken()
        await self.page.state.settings.run(
            change, importing.import_servers, self.chosen, to_keychain=to_keychain
        )


def _target(found: Found) -> str:
    return shown_target(found.server) if found.server else tr("Skipped")
