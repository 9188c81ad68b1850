"""Charts that paint themselves, so that the screen, a PNG and an SVG all come from one routine."""

import math
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QBuffer, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPolygonF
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
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTER = Qt.AlignmentFlag.AlignCenter
_PNG_SCALE = 2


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


def write(painter: QPainter, box: QRectF, text: str, color: str, align: Qt.AlignmentFlag = LEFT) -> None:
    """One line of text, cut in the middle if it does not fit."""
    line = " ".join(text[:300].split())
    painter.setPen(QColor(color))
    painter.drawText(
        box, align, painter.fontMetrics().elidedText(line, Qt.TextElideMode.ElideMiddle, int(box.width()))
    )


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
