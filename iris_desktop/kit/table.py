"""A table of plain Python objects. It filters and sorts them itself: Qt's proxy model is far slower."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from iris_desktop.kit.labels import plain_tip
from iris_desktop.kit.painting import LEFT, RIGHT
from iris_desktop.theme import colors, font

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_CELL_CHARS = 300
_DISPLAY, _TIP, _ALIGNMENT, _FONT, _INK, _DECORATION = (
    int(Qt.ItemDataRole[f"{name}Role"])
    for name in ("Display", "ToolTip", "TextAlignment", "Font", "Foreground", "Decoration")
)


@dataclass(frozen=True)
class Column[T]:
    title: str
    value: Callable[[T], Any]
    """What it sorts by and exports. `None` is unknown, and sorts last."""
    text: Callable[[T], str] | None = None
    width: int = 0
    """0 shares the spare room."""
    numeric: bool = False
    mono: bool = False
    color: Callable[[T], str | None] | None = None
    icon: Callable[[T], Any] | None = None
    tip: Callable[[T], str] | None = None

    def shown(self, item: T) -> str:
        if self.text:
            return self.text(item)
        value = self.value(item)
        return "–" if value is None else f"{value:,}" if isinstance(value, int) else str(value)


class TableModel[T](QAbstractTableModel):
    def __init__(self, columns: Sequence[Column[T]], searched: Callable[[T], str] | None = None) -> None:
        super().__init__()
        self.columns = columns
        self.rows: list[T] = []
        """What passes the filter, in the order shown."""
        self._searched = searched or (lambda item: " ".join(c.shown(item) for c in columns if not c.numeric))
        self._given: Sequence[T] = ()
        self._sorted: Sequence[T] = ()
        self._haystack: list[str] | None = None
        self._words: list[str] = []
        self._keep: Callable[[T], bool] | None = None
        self._order = (-1, False)
        self._mono = font("mono")

    def set_rows(self, rows: Sequence[T]) -> None:
        self._given = self._sorted = rows
        column, descending = self._order
        if column >= 0:
            value = self.columns[column].value
            known = sorted((r for r in rows if value(r) is not None), key=value, reverse=descending)
            self._sorted = known + [r for r in rows if value(r) is None]
        self._haystack = None
        self._filter()

    def set_filter(self, text: str, keep: Callable[[T], bool] | None = None) -> None:
        """Keeps the rows that hold every word of `text`, and that `keep` accepts."""
        self._words, self._keep = text.casefold().split(), keep
        self._filter()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._order = (column, order == Qt.SortOrder.DescendingOrder)
        self.set_rows(self._given)

    def _filter(self) -> None:
        rows = self._sorted
        if self._words:
            if self._haystack is None:
                self._haystack = [self._searched(item).casefold() for item in rows]
            places: Sequence[int] = range(len(rows))
            for word in self._words:
                places = [place for place in places if word in self._haystack[place]]
            rows = [rows[place] for place in places]
        self.beginResetModel()
        self.rows = list(filter(self._keep, rows) if self._keep else rows)
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role in (_DISPLAY, _ALIGNMENT) and orientation == Qt.Orientation.Horizontal:
            column = self.columns[section]
            return column.title if role == _DISPLAY else RIGHT if column.numeric else LEFT
        return None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        column = self.columns[index.column()]
        if role == _DISPLAY:
            return " ".join(column.shown(self.rows[index.row()])[:_CELL_CHARS].split())
        if role == _ALIGNMENT:
            return RIGHT if column.numeric else None
        if role == _FONT:
            return self._mono if column.mono else None
        if role == _INK and column.color:
            return QColor(color) if (color := column.color(self.rows[index.row()])) else None
        if role == _DECORATION and column.icon:
            return column.icon(self.rows[index.row()])
        return plain_tip((column.tip or column.shown)(self.rows[index.row()])) if role == _TIP else None


class Table[T](QTableView):
    """The selected row, known by its `key`, and the scroll position outlast new rows and filters."""

    picked = Signal(object)
    """The user moved to this row."""
    opened = Signal(object)
    """The user double-clicked this row, or pressed Enter."""

    def __init__(
        self,
        name: str,
        columns: Sequence[Column[T]],
        key: Callable[[T], Hashable],
        *,
        searched: Callable[[T], str] | None = None,
        empty: str = "",
    ) -> None:
        super().__init__()
        self.source = TableModel(columns, searched)
        self.source.setParent(self)
        self.empty = empty
        self._key = key
        self._wanted: Hashable = None
        self._restoring = False
        self.setModel(self.source)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(30)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        self.setSortingEnabled(True)
        for place, column in enumerate(columns):
            if column.width:
                header.resizeSection(place, column.width)
            else:
                header.setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)
        self.source.modelReset.connect(self._restore)
        self.selectionModel().currentRowChanged.connect(self._moved)
        self.activated.connect(lambda index: self.opened.emit(self.source.rows[index.row()]))

    def set_rows(self, rows: Sequence[T]) -> None:
        self.source.set_rows(rows)

    def set_filter(self, text: str, keep: Callable[[T], bool] | None = None) -> None:
        self.source.set_filter(text, keep)

    def fit_height(self, least: int, most: int) -> None:
        """To its rows, within these numbers of them."""
        rows = min(max(len(self.source.rows), least), most) * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(self.horizontalHeader().sizeHint().height() + rows + 2)

    def leave_sorting_to_owner(self) -> None:
        """The table's own way takes a quarter of a second for 100,000 rows."""
        self.setSortingEnabled(False)
        self.horizontalHeader().setSortIndicatorShown(True)
        self.horizontalHeader().setSectionsClickable(True)

    def current(self) -> T | None:
        index = self.currentIndex()
        return self.source.rows[index.row()] if index.isValid() else None

    def select(self, key: Hashable) -> None:
        """Moves to a row without `picked`."""
        if key != self._wanted:
            self._wanted = key
            self._restore()
            self.scrollTo(self.currentIndex())

    def place_of(self, key: Hashable) -> int:
        """Among the rows shown, or -1."""
        return next((n for n, item in enumerate(self.source.rows) if self._key(item) == key), -1)

    def _restore(self) -> None:
        place = -1 if self._wanted is None else self.place_of(self._wanted)
        self._restoring = True
        self.setAutoScroll(False)
        self.setCurrentIndex(self.source.index(place, 0))
        self.setAutoScroll(True)
        self._restoring = False
        # Left to its timer, the layout would come after the paint, and cause a second one.
        self.verticalHeader().doItemsLayout()
        self.doItemsLayout()

    def _moved(self) -> None:
        if not self._restoring and (item := self.current()) is not None:
            self._wanted = self._key(item)
            self.picked.emit(item)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.source.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(colors().muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(24, 0, -24, 0), flags, self.empty)
