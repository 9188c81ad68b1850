"""Charts that paint themselves, so that the screen, a PNG and an SVG all come from one routine."""

import math
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QBuffer, QEvent, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QFocusEvent, QImage, QMouseEvent, QPainter, QPaintEvent, QPixmap, QPolygonF
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QMenu, QPushButton, QWidget
from shiboken6 import VoidPtr

from iris_core.errors import InputError
from iris_core.text import tr
from iris_desktop.kit.controls import icon_button
from iris_desktop.kit.dialogs import file_to_save
from iris_desktop.pages.base import Page
from iris_desktop.theme import MARGIN, colors, font

Array = NDArray[Any]
_PNG_SCALE = 2
_DRAG_PIXELS = 4


class Chart(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMouseTracking(True)

    def draw(self, painter: QPainter) -> None:
        """Everything that belongs in an export, within `self.rect()`."""
        raise NotImplementedError

    def draw_pointer(self, painter: QPainter) -> None:
        """What only the screen shows, such as a crosshair."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(font("small"))
            self.draw(painter)
            self.draw_pointer(painter)

    def save(self, path: Path) -> None:
        """As SVG if the name says so, and otherwise as PNG."""
        size, buffer = self.rect().adjusted(0, 0, 2 * MARGIN, 2 * MARGIN).size(), QBuffer()
        device: QSvgGenerator | QImage
        if path.suffix.lower() == ".svg":
            device = QSvgGenerator()
            device.setOutputDevice(buffer)
            device.setSize(size)
            device.setViewBox(QRect(0, 0, size.width(), size.height()))
            device.setResolution(self.logicalDpiX())
            device.setTitle(self.accessibleName())
        else:
            device = QImage(size * _PNG_SCALE, QImage.Format.Format_RGB32)
            device.setDevicePixelRatio(_PNG_SCALE)
        with QPainter(device) as painter:
            painter.fillRect(0, 0, size.width(), size.height(), QColor(colors().surface))
            painter.translate(MARGIN, MARGIN)
            painter.setFont(font("small"))
            self.draw(painter)
        if isinstance(device, QImage):
            device.save(buffer, "PNG")  # type: ignore[call-overload]
        try:
            path.write_bytes(buffer.data().data())
        except OSError as error:
            raise InputError(
                tr("Cannot write {path}: {reason}").format(path=path, reason=error.strerror)
            ) from error


class MovableChart(Chart):
    """Dragging pans it. Its picture is kept until `redraw`, so the pointer moves over it at no cost."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.pointer: QPointF | None = None
        self._held: QPointF | None = None
        self._dragged = self._by_keyboard = False
        self._picture = QPixmap()
        self._stale = True

    def pan(self, by: QPointF) -> None:
        raise NotImplementedError

    def click(self, at: QPointF) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        self._stale = True
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self.size() * self.devicePixelRatioF()
        if self._picture.size() != size:
            self._picture, self._stale = QPixmap(size), True
            self._picture.setDevicePixelRatio(self.devicePixelRatioF())
        if self._stale:
            self._stale = False
            self._picture.fill(QColor(colors().surface))
            with QPainter(self._picture) as painter:
                painter.setFont(font("small"))
                self.draw(painter)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            if self.hasFocus() and self._by_keyboard:
                painter.setPen(QColor(colors().accent))
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            self.draw_pointer(painter)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._by_keyboard = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._held, self._dragged = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointer = event.position()
        if self._held is not None:
            moved = event.position() - self._held
            if self._dragged or moved.manhattanLength() > _DRAG_PIXELS:
                self._held, self._dragged, self.pointer = event.position(), True, None
                self.pan(moved)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._held is not None and not self._dragged:
            self.click(event.position())
        self._held = None

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer = None
        self.update()


def export_button(page: Page, chart: Chart, stem: str) -> QPushButton:
    async def export(kind: str) -> None:
        if path := await file_to_save(
            page, tr("Export chart"), f"{stem}.{kind}", f"{kind.upper()} (*.{kind})"
        ):
            chart.save(path)
            page.state.notify(tr("Saved {path}").format(path=path))

    made = icon_button("export", tr("Export chart"))
    menu = QMenu(made)
    menu.addAction(tr("PNG image…"), lambda: page.spawn(export("png")))
    menu.addAction(tr("SVG drawing…"), lambda: page.spawn(export("svg")))
    made.setMenu(menu)
    return made


def polygon(x: Array, y: Array) -> QPolygonF:
    """Filled through its memory: a `QPointF` for each point takes 100 times longer."""
    made = QPolygonF()
    made.resize(len(x))
    if len(x):
        points = np.frombuffer(VoidPtr(made.data(), 16 * len(x), True), np.float64)  # type: ignore[call-overload]
        points[0::2], points[1::2] = x, y
    return made


def ticks(low: float, high: float, most: int) -> list[float]:
    """Round whole numbers between the two, `most` of them at the most."""
    rough = max((high - low) / max(most, 1), 1)
    power = 10 ** math.floor(math.log10(rough))
    stride = next(power * n for n in (1, 2, 5, 10) if power * n >= rough)
    return [n * stride for n in range(math.ceil(low / stride), math.floor(high / stride) + 1)]


def per_pixel(x: Array) -> Array:
    """Of points at rising pixel positions, the places where a new pixel column begins.

    Give them to `np.maximum.reduceat` or `np.add.reduceat` to draw any number of steps in constant time.
    """
    if not len(x):
        return np.empty(0, np.int64)
    return np.unique(np.searchsorted(x, np.arange(math.floor(x[0]), math.floor(x[-1]) + 1)))
