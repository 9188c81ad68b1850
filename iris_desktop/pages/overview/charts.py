"""The overview's bars, painted by hand: pyqtgraph takes longer to import than the page may take to open."""

from collections.abc import Mapping
from datetime import date

from PySide6.QtCore import QEvent, QPointF, QRectF
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from iris_core.base.text import plural, tr
from iris_core.config.prices import Currency
from iris_core.insight.money import money
from iris_core.insight.spend import Row
from iris_desktop.kit.labels import set_tone
from iris_desktop.kit.painting import RIGHT, callout, write
from iris_desktop.theme import Tone, colors, font, tint

_LABEL = 18


class Meter(QProgressBar):
    """A share, as a thin bar."""

    def set(self, share: float, tone: Tone = "accent") -> None:
        self.setValue(round(100 * min(share, 1)))
        set_tone(self, tone)


class DayChart(QWidget):
    """Cost by day. The days of the chosen period are darker."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Cost by day"))
        self.setMinimumHeight(90)
        self.setMouseTracking(True)
        self.days: list[tuple[date, Row | None]] = []
        self._since = date.min
        self._currency: Currency = "USD"
        self._pointer: QPointF | None = None

    def set(self, days: Mapping[date, Row | None], since: date, currency: Currency) -> None:
        self.days, self._since, self._currency = list(days.items()), since, currency
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.days:
            return
        palette, pitch, floor = colors(), self.width() / len(self.days), self.height() - _LABEL
        costs = [(row and row.cost) or 0 for _, row in self.days]
        top = max(costs)
        with QPainter(self) as painter:
            painter.setFont(font("caption"))
            painter.setPen(QColor(palette.border))
            painter.drawLine(0, floor, self.width(), floor)
            if top:
                painter.drawLine(0, _LABEL, self.width(), _LABEL)
                write(painter, QRectF(0, 0, self.width(), _LABEL), money(top, self._currency), palette.muted)
            for place, ((day, _), cost) in enumerate(zip(self.days, costs, strict=True)):
                height = max(cost / top * (floor - _LABEL), 1) if cost else 0
                ink = tint(palette.accent, 1 if day >= self._since else 0.35)
                painter.fillRect(QRectF((place + 0.15) * pitch, floor - height, 0.7 * pitch, height), ink)
            ruler = QRectF(0, floor + 2, self.width(), _LABEL - 2)
            write(painter, ruler, self.days[0][0].isoformat(), palette.muted)
            write(painter, ruler, tr("Today"), palette.muted, RIGHT)
            if self._pointer is not None:
                place = min(max(int(self._pointer.x() / pitch), 0), len(self.days) - 1)
                callout(painter, self._pointer, QRectF(self.rect()), self._explain(*self.days[place]))

    def _explain(self, day: date, row: Row | None) -> list[str]:
        steps = plural("{count} step", "{count:,} steps", row.uses if row else 0)
        return [day.isoformat(), f"{steps}\t{money(row.cost if row else 0, self._currency)}"]
