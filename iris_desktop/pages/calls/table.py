"""The table of calls. Its rows are places in a `CallList`, and it reads the contents of those in view."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem

from iris_core.base.text import tr
from iris_core.insight.calls import Call, Order
from iris_core.insight.request import summary
from iris_core.operations.contents import Key
from iris_core.protocol.contents import ARGUMENTS, RESULT
from iris_core.protocol.ids import Id
from iris_desktop.kit.numbers import compact, duration
from iris_desktop.kit.table import Column, Index, Table
from iris_desktop.pages.calls.listing import SLOW_SECONDS, Listing
from iris_desktop.theme import colors

AGENT, TOOL, WAITED, WATERFALL = 1, 2, 7, 8
_ORDERS: dict[int, Order] = {
    0: "started", AGENT: "agent", TOOL: "capability", 4: "failed", 5: "result_size", 6: "seconds",
    WAITED: "waited", WATERFALL: "started",
}  # fmt: skip
_NARROWEST_BAR, _BAR_HEIGHT, _BAR_MARGIN = 3, 10, 8
_PADDING = 24


class CallTable(Table[int]):
    view_changed = Signal()
    """Other rows have come into view."""
    copy_wanted = Signal()

    def __init__(self, agent_name: Callable[[str], str]) -> None:
        self.listing: Listing | None = None
        self.starts: dict[Key, str] = {}
        """The first words of the contents that have been read."""
        self.call: Callable[[int], Call]
        self._span: tuple[float, float] | None = None
        self._agent_name = agent_name
        muted = colors().muted
        columns: list[Column[int]] = [
            Column(
                tr("Step"), lambda row: self.call(row).step, width=52, numeric=True, color=lambda _: muted
            ),
            Column(
                tr("Agent"), lambda row: agent_name(self.call(row).session), width=104, color=lambda _: muted
            ),
            Column(
                tr("Tool"), self._name, width=168, color=self._ink, tip=lambda row: self.call(row).capability
            ),
            Column(tr("Arguments"), lambda row: summary(self._start(row, ARGUMENTS))),
            Column(tr("Result"), self._result, color=lambda row: self._ink(row) or muted),
            Column(tr("Size"), lambda row: compact(self.call(row).result_size), width=68, numeric=True),
            Column(
                tr("Time"),
                lambda row: duration(self.call(row).seconds),
                width=72,
                numeric=True,
                color=self._haste,
            ),
            Column(tr("Waited"), self._waited, width=70, numeric=True),
            Column(tr("Waterfall"), lambda _: "", width=132, tip=lambda _: _waterfall_hint()),
        ]
        super().__init__(tr("Calls"), columns, lambda row: self.call(row).id)
        self.leave_sorting_to_owner()
        self.horizontalHeader().setSectionResizeMode(WATERFALL, QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(26)
        self.setItemDelegateForColumn(WATERFALL, _Waterfall(self))
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    @property
    def order(self) -> tuple[Order, bool]:
        header = self.horizontalHeader()
        order = _ORDERS.get(header.sortIndicatorSection())
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        # Of figures, the first click brings the largest to the top.
        is_figure = order in ("failed", "result_size", "seconds", "waited")
        return (order, descending != is_figure) if order else ("started", False)

    def show_listing(self, listing: Listing) -> None:
        """While the newest call is in view, it stays so."""
        before, calls, bar = self.listing, listing.calls, self.verticalScrollBar()
        is_other = not before or before.calls.sessions[0] != listing.calls.sessions[0]
        is_resorted = bool(before and before.wanted[-2:] != listing.wanted[-2:])
        follows = listing.wanted[-2:] == ("started", False) and (is_other or bar.value() == bar.maximum())
        self.listing, self.call, self._span = listing, lru_cache(256)(listing.calls.call), None
        self.setColumnHidden(AGENT, len(listing.calls.sessions) == 1)
        self.setColumnHidden(WAITED, not (listing.calls.columns["waited"] >= 0).any())
        indent = "↳ " if calls.columns["nested"].any() else ""
        self._fit(TOOL, (indent + Id(name).spoken for name in listing.names if not name.isupper()), 210)
        self._fit(AGENT, map(self._agent_name, calls.sessions), 100)
        self.set_rows(listing.rows)
        if is_resorted:
            self.scrollToTop()
        elif follows:
            self.scrollToBottom()
        self.view_changed.emit()

    def in_view(self) -> list[Call]:
        return list(map(self.call, self._rows_in_view())) if self.listing else []

    def place_of(self, key: Hashable) -> int:
        return self.listing.calls.place_of(str(key), self.listing.places) if self.listing else -1

    def bar(self, row: int) -> tuple[float, float, float]:
        """Where a call starts, stops waiting and ends, between 0 and 1 across the calls in view."""
        if self._span is None:
            edges = [self._edges(each) for each in self._rows_in_view() or [row]]
            start = min(edge[0] for edge in edges)
            self._span = start, max(max(edge[2] for edge in edges) - start, 0.01)
        start, waited, end = ((edge - self._span[0]) / self._span[1] for edge in self._edges(row))
        return start, waited, end

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_wanted.emit()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setColumnWidth(WATERFALL, max(self.viewport().width() // 11, 88))
        super().resizeEvent(event)
        self._scrolled()

    def _fit(self, column: int, texts: Iterable[str], widest: int) -> None:
        """The room that is left goes to the arguments and the result."""
        longest = max((self.source.columns[column].title, *texts), key=len)
        self.setColumnWidth(column, min(self.fontMetrics().horizontalAdvance(longest) + _PADDING, widest))

    def _scrolled(self) -> None:
        self._span = None
        self.viewport().update()
        self.view_changed.emit()

    def _rows_in_view(self) -> list[int]:
        first = max(self.rowAt(0), 0)
        return self.source.rows[
            first : first + self.viewport().height() // self.verticalHeader().defaultSectionSize() + 2
        ]

    def _edges(self, row: int) -> tuple[float, float, float]:
        assert self.listing
        call, start = self.call(row), float(self.listing.calls.offsets[row])
        return start, start + (call.waited or 0), start + (call.waited or 0) + (call.seconds or 0)

    def _start(self, row: int, kind: str) -> str:
        call = self.call(row)
        return self.starts.get((call.session, kind + call.id), "")

    def _name(self, row: int) -> str:
        call = self.call(row)
        return f"↳ {call.name}" if call.nested else call.name

    def _result(self, row: int) -> str:
        call, start = self.call(row), self._start(row, RESULT)
        # An error's own words say more than that it failed.
        return start if start and call.failure == "error" else " · ".join(filter(None, (call.outcome, start)))

    def _waited(self, row: int) -> str:
        return "" if (waited := self.call(row).waited) is None else duration(waited)

    def _ink(self, row: int) -> str | None:
        call = self.call(row)
        return (
            colors().bad
            if call.failed
            else {"running": colors().accent, "waiting": colors().warn}.get(call.state)
        )

    def _haste(self, row: int) -> str | None:
        return None if (self.call(row).seconds or 0) >= SLOW_SECONDS else colors().muted


def _waterfall_hint() -> str:
    return tr("When each call in view ran. The thin line is the wait for you. Pauses are cut to a second.")


class _Waterfall(QStyledItemDelegate):
    def __init__(self, table: CallTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table, palette = self._table, colors()
        super().paint(painter, option, index)
        row = table.source.rows[index.row()]
        if (call := table.call(row)).seconds is None:
            return
        cell = QRectF(option.rect)
        left, width = cell.left() + _BAR_MARGIN, cell.width() - 2 * _BAR_MARGIN - _NARROWEST_BAR
        start, waited, end = (left + min(max(edge, 0), 1) * width for edge in table.bar(row))
        top = cell.center().y() - _BAR_HEIGHT / 2
        if call.waited:
            painter.fillRect(QRectF(start, top + 3, waited - start, _BAR_HEIGHT - 6), QColor(palette.warn))
        if call.state != "waiting":
            ink = (
                palette.bad if call.failed else palette.accent if call.state == "running" else palette.called
            )
            painter.fillRect(QRectF(waited, top, max(end - waited, _NARROWEST_BAR), _BAR_HEIGHT), QColor(ink))
