"""A family's members, each with a tick."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QAbstractListModel, Qt, Signal
from PySide6.QtWidgets import QListView, QWidget

from iris_core.base.text import tr
from iris_desktop.kit.controls import button, field
from iris_desktop.kit.labels import plain_tip
from iris_desktop.kit.layout import column, row
from iris_desktop.kit.table import ROOT, Index
from iris_desktop.theme import TIGHT


class Ticks(QAbstractListModel):
    edited = Signal(object)
    """The names that would be ticked, in order."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.shown: list[str] = []
        self._names: list[str] = []
        self._unseen: set[str] = set()
        self._ticked: set[str] = set()
        self._word = ""

    def fill(self, known: Iterable[str], allowlist: tuple[str, ...] | None) -> None:
        """A name that is allowed but not offered now stays in the list."""
        offered = list(known)
        self._unseen = set(allowlist or ()).difference(offered)
        self._ticked = set(offered if allowlist is None else allowlist)
        names = [*offered, *sorted(self._unseen)]
        if names != self._names:
            self._names = names
            self.search(self._word)
        elif self.shown:
            self.dataChanged.emit(self.index(0), self.index(len(self.shown) - 1))

    def search(self, text: str) -> None:
        self.beginResetModel()
        self._word = text.strip().casefold()
        self.shown = [name for name in self._names if self._word in name.casefold()]
        self.endResetModel()

    def tick(self, names: Iterable[str], ticked: bool) -> None:
        chosen = self._ticked.union(names) if ticked else self._ticked.difference(names)
        self.edited.emit(tuple(sorted(chosen)))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        name = self.shown[index.row()]
        if role == Qt.ItemDataRole.CheckStateRole:
            return Qt.CheckState.Checked if name in self._ticked else Qt.CheckState.Unchecked
        if role == Qt.ItemDataRole.DisplayRole:
            return tr("{name} (not offered now)").format(name=name) if name in self._unseen else name
        return plain_tip(name) if role == Qt.ItemDataRole.ToolTipRole else None

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        self.tick([self.shown[index.row()]], Qt.CheckState(value) == Qt.CheckState.Checked)
        return True


class MemberList(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.ticks = ticks = Ticks(self)
        self.filter = field(tr("Filter members"), tr("Filter members"))
        self.filter.textChanged.connect(ticks.search)
        self.view = QListView()
        self.view.setAccessibleName(tr("Members"))
        self.view.setUniformItemSizes(True)
        self.view.setLayoutMode(QListView.LayoutMode.Batched)
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view.setMinimumHeight(90)
        self.view.setModel(ticks)
        everything = button(tr("Tick all"), lambda: ticks.tick(ticks.shown, True), "quiet")
        nothing = button(tr("Tick none"), lambda: ticks.tick(ticks.shown, False), "quiet")
        tools = row(self.filter, everything, nothing, spacing=TIGHT, grow=self.filter)
        self.setLayout(column(tools, self.view, spacing=TIGHT, grow=self.view))
