"""The tree of sessions. Rows are painted from the state, so a step costs a repaint and no rebuilding."""

from collections.abc import Callable, Set
from functools import partial
from typing import Any

from PySide6.QtCore import (
    QEvent,
    QPointF,
    QRect,
    QRectF,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
    QTreeWidget,
    QTreeWidgetItem,
)

from iris_core.base.text import plural, tr
from iris_desktop.kit.controls import paint_switch
from iris_desktop.kit.labels import plain_tip
from iris_desktop.kit.now import TICK_MS, now_text, now_tone
from iris_desktop.kit.numbers import compact
from iris_desktop.kit.painting import mark, write
from iris_desktop.kit.table import Index
from iris_desktop.kit.wording import title_of
from iris_desktop.shell.navigation import GLOBAL_PAGES
from iris_desktop.shell.session_list import Node, caption_of
from iris_desktop.state import AppState
from iris_desktop.theme import colors, font, icon

_KEY = Qt.ItemDataRole.UserRole
_HEADING_HEIGHT, _ROW_HEIGHT, _LINE_HEIGHT, _INDENT = 30, 46, 16, 14


class _SessionItem(QTreeWidgetItem):
    """Its text is for screen readers, and is made when one asks: a year has thousands of sessions."""

    def __init__(self, spoken: Callable[[], str]) -> None:
        super().__init__()
        self._spoken = spoken

    def data(self, column: int, role: int) -> Any:
        return self._spoken() if role == Qt.ItemDataRole.DisplayRole else super().data(column, role)


class SessionTree(QTreeWidget):
    opened = Signal(str)
    switched = Signal(str)
    rename_wanted = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.rows: dict[str, QTreeWidgetItem] = {}
        self._nodes: list[Node] = []
        self._behind = icon("refresh", colors().warn)
        self.setAccessibleName(tr("Sessions"))
        self.setHeaderHidden(True)
        self.setIndentation(0)
        self.setMouseTracking(True)
        self.setExpandsOnDoubleClick(False)
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self._sizes = _Sizes(self)
        self.setItemDelegate(self._sizes)
        self._tick = QTimer(self, singleShot=True, interval=TICK_MS)
        self._tick.timeout.connect(self.show_state)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.currentItemChanged.connect(self._picked)

    def show_nodes(self, nodes: list[Node]) -> None:
        if nodes == self._nodes:
            return
        self._nodes = nodes
        folded = {key for key, item in self.rows.items() if item.childCount() and not item.isExpanded()}
        position = self.verticalScrollBar().value()
        self.blockSignals(True)
        self.clear()
        self.rows.clear()
        self.addTopLevelItems([self._item(node) for node in nodes])
        self.expandAll()
        for key in folded & self.rows.keys():
            self.rows[key].setExpanded(False)
        self.blockSignals(False)
        self.verticalScrollBar().setValue(position)

    def show_state(self) -> None:
        running = self._state.running
        if running.keys() != self._sizes.running:
            self._sizes.running = set(running)
            self.scheduleDelayedItemsLayout()
        if self.isVisible() and any(session.now.state != "idle" for session in running.values()):
            self._tick.start()
        selected = self.rows.get(self._state.session or "")
        if selected and selected is not self.currentItem():
            self.setCurrentItem(selected)
        self.viewport().update()

    def switch_box(self, row: QRect) -> QRectF:
        return QRectF(row.right() - 36, row.center().y() - 7, 28, 16)

    def _item(self, node: Node) -> QTreeWidgetItem:
        item = (
            QTreeWidgetItem([node.heading]) if node.heading else _SessionItem(partial(self._spoken, node.key))
        )
        self.rows[node.key] = item
        item.setData(0, _KEY, node.key)
        if node.heading:
            item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        item.addChildren([self._item(child) for child in node.children])
        return item

    def _spoken(self, session: str) -> str:
        state = self._state
        live, row = state.running.get(session), state.sessions.get(session)
        failures = (
            row and row.failures and plural("{count} call failed", "{count:,} calls failed", row.failures)
        )
        lines = (title_of(state, session), caption_of(state, session), live and now_text(live.now), failures)
        return "\n".join(line for line in lines if line and isinstance(line, str))

    def _picked(self, item: QTreeWidgetItem | None) -> None:
        if item and item.parent() and item.data(0, _KEY) != self._state.session:
            self.opened.emit(item.data(0, _KEY))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        on_switch = self.switch_box(self.visualRect(index)).adjusted(-4, -8, 4, 8).contains(event.position())
        if event.button() != Qt.MouseButton.LeftButton or not index.isValid():
            super().mousePressEvent(event)
        elif not index.parent().isValid():
            self.setExpanded(index, not self.isExpanded(index))
        elif on_switch and index.data(_KEY) in self._state.running:
            self.switched.emit(index.data(_KEY))
        else:
            self.opened.emit(index.data(_KEY))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self._state.live:
            self.switched.emit(self._state.session)
        elif event.key() == Qt.Key.Key_F2:
            self.rename_wanted.emit()
        elif event.key() == Qt.Key.Key_Return and self._state.session:
            self.opened.emit(self._state.session)
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self.indexAt(event.pos())).parent().isValid():
            QToolTip.showText(event.globalPos(), plain_tip(self._tip(index.data(_KEY))), self)
            return True
        return super().viewportEvent(event)

    def _tip(self, session: str) -> str:
        from iris_core.insight.words import stance_words

        live, row = self._state.running.get(session), self._state.sessions.get(session)
        lines = (
            self._spoken(session),
            row and row.project,
            row and row.scripted and tr("Scripted model"),
            live and stance_words(live.reason),
            live
            and live.behind
            and tr("This session keeps the Profile that it started with, which has since changed."),
        )
        return "\n".join(line for line in lines if line and isinstance(line, str))

    def drawRow(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        box = QRectF(option.rect).adjusted(0, 1, 0, -1)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if index.parent().isValid():
            self._draw_session(painter, box, index)
        else:
            folded = not self.isExpanded(index) and self.model().hasChildren(index)
            painter.setFont(font("small"))
            write(
                painter, box.adjusted(8, 6, -8, 0), f"{index.data()}{' ▸' if folded else ''}", colors().muted
            )
        if self.hasFocus() and index == self.currentIndex():
            painter.setPen(QColor(colors().accent))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
        painter.restore()

    def _draw_session(self, painter: QPainter, box: QRectF, index: Index) -> None:
        palette, session = colors(), index.data(_KEY)
        live, selected = self._state.running.get(session), session == self._state.session
        pointed = self.underMouse() and box.contains(self.viewport().mapFromGlobal(self.cursor().pos()))
        in_view = selected and self._state.page not in GLOBAL_PAGES
        if in_view or pointed:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(palette.selection if in_view else palette.raised))
            painter.drawRoundedRect(box, 7, 7)
        depth, above = 0, index.parent()
        while (above := above.parent()).isValid():
            depth += 1
        dot = QPointF(box.left() + 14 + depth * _INDENT, box.top() + 14)
        painter.setPen(QPen(QColor(palette.good if live else palette.faint), 1.3))
        painter.setBrush(QColor(palette.good) if live else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(dot, 3, 3)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if live and live.busy:
            painter.drawEllipse(dot, 6, 6)
        if depth:
            painter.setPen(QColor(palette.outline))
            painter.drawPolyline([dot + QPointF(x, y) for x, y in ((-_INDENT, -12), (-_INDENT, 0), (-8, 0))])
        words = QRectF(dot.x() + 12, box.top() + 5, box.right() - dot.x() - (54 if live else 20), 18)
        if live:
            paint_switch(painter, self.switch_box(box.toRect()), live.enabled)
        painter.setFont(font("small"))
        write(painter, words.translated(0, 17), caption_of(self._state, session), palette.muted)
        if live:
            line = words.translated(0, 17 + _LINE_HEIGHT)
            line.setRight(box.right() - 8)
            write(painter, line, now_text(live.now), palette.tone(now_tone(live.now)))
        if (row := self._state.sessions.get(session)) and row.failures:
            from iris_desktop.kit.symbols import failure_symbol

            number = compact(row.failures)
            left = words.right() - painter.fontMetrics().horizontalAdvance(number)
            write(painter, QRectF(left, words.top(), 60, words.height()), number, palette.bad)
            mark(painter, left - 9, words.center().y(), *failure_symbol())
            words.setRight(left - 19)
        if live and live.behind:
            self._behind.paint(painter, QRect(int(words.right()) - 14, int(words.top()) + 2, 14, 14))
            words.adjust(0, 0, -18, 0)
        painter.setFont(font("heading" if in_view else "body"))
        write(painter, words, title_of(self._state, session), palette.text)


class _Sizes(QStyledItemDelegate):
    running: Set[str] = frozenset()
    """These have a line more, for what they are doing now."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        if not index.parent().isValid():
            return QSize(0, _HEADING_HEIGHT)
        return QSize(0, _ROW_HEIGHT + _LINE_HEIGHT * (index.data(_KEY) in self.running))
