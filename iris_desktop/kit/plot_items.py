"""Items for a `Plot`, and the binning that lets them show any number of steps in constant time.

An item that is given a view as its parent is placed in that view's pixels, and filled anew when the range
changes. One that is added with `addItem` is placed in the view's own units.
"""

import math
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QTransform
from PySide6.QtWidgets import QGraphicsItem

from iris_desktop.kit.painting import Shape, outline
from iris_desktop.theme import font

Array = NDArray[Any]
Mark = tuple[float, float, Shape, str, float]
"""x, y, shape, colour and radius."""
# A shape reaches beyond its radius, and a symbol must fit a unit square.
_SYMBOL_SPAN = 3.4


def per_pixel(x: Array) -> Array:
    """Of points at rising pixel positions, the places where a new pixel column begins, for `reduceat`."""
    if not len(x):
        return np.empty(0, np.int64)
    return np.unique(np.searchsorted(x, np.arange(math.floor(x[0]), math.floor(x[-1]) + 1)))


class Bars(pg.BarGraphItem):  # type: ignore[misc]
    """Rectangles of one colour: a colour for each bar would be nine times slower."""

    def __init__(self, parent: QGraphicsItem) -> None:
        super().__init__(x0=[], x1=[], y0=[], y1=[], pen=pg.mkPen(None))
        self.setParentItem(parent)

    def fill(self, x0: Array, x1: Array, y0: Array | float, y1: Array | float, color: QColor) -> None:
        self.setOpts(x0=x0, x1=x1, y0=y0, y1=y1, brush=QBrush(color))
        self.show()

    def pixelPadding(self) -> int:
        return 0

    def informViewBoundsChanged(self) -> None:
        """No view takes its range from these."""

    def shape(self) -> QPainterPath:
        """The mouse is the plot's business, and the true shape is costly."""
        return QPainterPath()


class Marks(pg.ScatterPlotItem):  # type: ignore[misc]
    def __init__(self, parent: QGraphicsItem | None = None) -> None:
        super().__init__(pen=None, antialias=True)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.setParentItem(parent)

    def place(self, marks: Iterable[Mark]) -> None:
        x, y, shapes, inks, radii = list(zip(*marks, strict=True)) or [()] * 5
        sizes = [round(radius * 2) / 2 for radius in radii]
        symbols, brushes = list(map(_symbol, shapes, sizes, strict=True)), list(map(_brush, inks))
        self.setData(
            np.array(x), np.array(y), symbol=symbols, brush=brushes, size=np.array(sizes) * _SYMBOL_SPAN
        )


@cache
def _symbol(shape: Shape, radius: float) -> QPainterPath:
    """The same object each time, by which pyqtgraph finds its picture again."""
    scale = 1 / (radius * _SYMBOL_SPAN)
    return QTransform.fromScale(scale, scale).map(outline(shape, radius))


@cache
def _brush(color: str) -> QBrush:
    return QBrush(QColor(color))


class Canvas(pg.GraphicsWidget):  # type: ignore[misc]
    """For keys and labels. pyqtgraph's own read their text as markup, and are slow in numbers.

    Its picture is kept until `update`.
    """

    def __init__(self, draw: Callable[[QPainter], None]) -> None:
        super().__init__()
        self._draw = draw
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    def setExportMode(self, exporting: bool, options: object = None) -> None:
        self.setCacheMode(self.CacheMode.NoCache if exporting else self.CacheMode.DeviceCoordinateCache)

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setFont(font("small"))
        self._draw(painter)
