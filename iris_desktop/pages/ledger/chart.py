"""Cost by step: the session's own, and the estimate of the native harness's."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen

from iris_core.insight.ledger import Ledger, known
from iris_core.insight.words import dollars, mark_label
from iris_core.text import tr
from iris_desktop.kit.chart import Array, Chart, per_pixel, polygon, ticks
from iris_desktop.kit.numbers import count
from iris_desktop.kit.painting import CENTER, RIGHT, callout, legend, mark, write
from iris_desktop.theme import colors, tint

_LEFT, _TOP, _RIGHT, _BOTTOM = 62, 26, 14, 20
_NANO = 1e9
_MARK_SPACING = 7


class CostChart(Chart):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__(tr("Cost by step"))
        self.setMinimumHeight(110)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._ledger: Ledger | None = None
        self._series: tuple[Array, ...] = ()
        self._cumulative = True
        self._step = 0
        self._pointer: QPointF | None = None

    def show_ledger(self, ledger: Ledger, *, cumulative: bool, step: int) -> None:
        if ledger is not self._ledger or cumulative != self._cumulative:
            series = (ledger.cost, ledger.native_cost)
            self._series = tuple(map(np.nancumsum, series)) if cumulative else series
        self._ledger, self._cumulative, self._step = ledger, cumulative, step
        self.update()

    def draw(self, painter: QPainter) -> None:
        palette, plot, ledger = colors(), self._plot(), self._ledger
        if not ledger or np.isnan(ledger.cost).all():
            text = tr("No cost is known: usage or a price is missing.")
            write(painter, QRectF(self.rect()), text, palette.muted, CENTER)
            return
        legend(
            painter,
            QRectF(plot.left(), 0, plot.width(), 16),
            [
                ("square", palette.accent, tr("This session")),
                ("dash", palette.muted, tr("Native (estimate)")),
                ("bolt", palette.bad, mark_label("cacheBreak")),
            ],
        )
        top = max(*(float(np.nanmax(np.append(s, 0))) for s in self._series), 1 / _NANO) * 1.05
        self._draw_axes(painter, plot, top, ledger.timeline.steps.step)
        x = self._x(ledger.timeline.steps.step)
        starts = per_pixel(x)
        own, native = (
            plot.bottom() - np.fmax.reduceat(s, starts) / top * plot.height() for s in self._series
        )
        # Wide or smooth pens are slow on a line with a corner at every pixel.
        sparse = len(starts) < plot.width() / 4
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, sparse or self._cumulative)
        width = 1.6 if sparse else 1
        for run in np.ma.clump_unmasked(np.ma.masked_invalid(own)):  # type: ignore[no-untyped-call]
            across = x[starts][run]
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(tint(palette.accent, 0.16))
            floor = [plot.bottom()]
            painter.drawPolygon(polygon(np.r_[across[0], across, across[-1]], np.r_[floor, own[run], floor]))
            painter.setPen(QPen(QColor(palette.muted), width, Qt.PenStyle.DashLine))
            painter.drawPolyline(polygon(across, np.nan_to_num(native[run], nan=plot.bottom())))
            painter.setPen(QPen(QColor(palette.accent), width))
            painter.drawPolyline(polygon(across, own[run]))
            if len(across) == 1:
                mark(painter, across[0], own[run][0], "dot", palette.accent, 2.5)
        breaks = self._x(ledger.timeline.marks.get("cacheBreak", np.empty(0)))
        for at in breaks[np.unique(breaks // _MARK_SPACING, return_index=True)[1]].tolist():
            mark(painter, at, plot.top() + 2, "bolt", palette.bad)

    def draw_pointer(self, painter: QPainter) -> None:
        if not (ledger := self._ledger) or np.isnan(ledger.cost).all():
            return
        plot, steps = self._plot(), ledger.timeline.steps
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(
            QPen(QColor(colors().accent if self.hasFocus() else colors().faint), 1 + self.hasFocus())
        )
        at = float(self._x(np.array(self._step)))
        painter.drawLine(QPointF(at, plot.top()), QPointF(at, plot.bottom()))
        if self._pointer:
            place = self._place(self._pointer.x())
            own, native = (dollars(known(series[place])) for series in self._series)
            lines = [
                tr("Step {step}").format(step=count(steps.step[place])),
                tr("This session: {amount}").format(amount=own),
                tr("Native (estimate): {amount}").format(amount=native),
            ]
            callout(painter, self._pointer, QRectF(self.rect()), lines)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.mousePressEvent(event)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._ledger:
            self.picked.emit(int(self._ledger.timeline.steps.step[self._place(event.position().x())]))

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if move := {int(Qt.Key.Key_Left): -1, int(Qt.Key.Key_Right): 1}.get(event.key()):
            self.picked.emit(max(self._step + move, 1))
        else:
            super().keyPressEvent(event)

    def _draw_axes(self, painter: QPainter, plot: QRectF, top: float, steps: Array) -> None:
        for amount in ticks(0, top * _NANO, max(2, int(plot.height() / 26))):
            y = int(plot.bottom() - amount / _NANO / top * plot.height())
            painter.setPen(QColor(colors().border))
            painter.drawLine(int(plot.left()), y, int(plot.right()), y)
            label = dollars(amount / _NANO)
            label = label.rstrip("0").rstrip(".") if "." in label else label
            write(painter, QRectF(0, y - 8, _LEFT - 6, 16), label, colors().muted, RIGHT)
        for step in ticks(steps[0], steps[-1], int(plot.width() / 70)):
            middle = min(float(self._x(np.array(step))), self.width() - 3.5 * len(count(step)))
            write(
                painter, QRectF(middle - 35, plot.bottom() + 3, 70, 16), count(step), colors().muted, CENTER
            )

    def _plot(self) -> QRectF:
        return QRectF(self.rect()).adjusted(_LEFT, _TOP, -_RIGHT, -_BOTTOM)

    def _x(self, steps: Array) -> Array:
        assert self._ledger
        plot, (first, last) = self._plot(), self._ledger.timeline.steps.step[[0, -1]]
        return np.asarray(plot.left() + (steps - first) * (plot.width() / max(last - first, 1)))

    def _place(self, x: float) -> int:
        assert self._ledger
        plot, steps = self._plot(), self._ledger.timeline.steps
        first, last = steps.step[[0, -1]]
        return max(steps.place(round(first + (x - plot.left()) / plot.width() * (last - first))), 0)
