"""pyqtgraph in the theme's look. It is slow to import, so only pages that chart something use this."""

from collections.abc import Callable, Sequence
from pathlib import Path

import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFocusEvent, QImage, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QGraphicsItem, QMenu, QPushButton

from iris_core.base.text import tr
from iris_desktop.kit.controls import icon_button
from iris_desktop.kit.exporting import export
from iris_desktop.kit.page import Page
from iris_desktop.kit.painting import callout
from iris_desktop.kit.plot_items import Canvas
from iris_desktop.theme import MARGIN, colors, font

_PNG_SCALE = 2
_BY_TAB = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


class Plot(pg.GraphicsView):  # type: ignore[misc]
    """A grid of views and axes. Positions are in the widget's pixels, which are also the scene's."""

    def __init__(self, name: str) -> None:
        super().__init__(background=colors().surface)
        self.setAccessibleName(name)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.grid = self.centralLayout
        self.grid.setContentsMargins(0, 0, 0, 0)
        self.grid.setSpacing(0)
        self.pointer: QPointF | None = None
        self.screen_only: list[QGraphicsItem] = []
        """Items that are left out of an export, such as a cursor."""
        self._pressed: QPointF | None = None
        self._by_keyboard = False

    def explain(self, at: QPointF) -> Sequence[str]:
        """The lines of the note that follows the pointer; what comes after a tab stands at the right."""
        return ()

    def click(self, at: QPointF) -> None:
        """A press and a release, with no drag between them."""

    def point_at(self, at: QPointF | None) -> None:
        self.pointer = at
        self.viewport().update()

    def settle(self) -> None:
        """Call it after a change of range. pyqtgraph would do this while it paints, and so paint twice."""
        self.scene().prepareForPaint()

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        if self.hasFocus() and self._by_keyboard:
            painter.setPen(QColor(colors().accent))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
        if self.pointer is not None and (lines := self.explain(self.pointer)):
            callout(painter, self.pointer, QRectF(self.rect()), lines)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._by_keyboard = event.reason() in _BY_TAB
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position() if event.button() == Qt.MouseButton.LeftButton else None
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons():
            self.point_at(event.position())
            return
        moved = (event.position() - self._pressed).manhattanLength() if self._pressed is not None else 0
        if moved >= QApplication.startDragDistance():
            self._pressed = None
            self.point_at(None)
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._pressed is not None:
            self._pressed = None
            self.click(event.position())

    def leaveEvent(self, event: QEvent) -> None:
        self.point_at(None)

    async def picture(self, path: Path) -> bytes:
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
        self._set_exporting(True)
        with QPainter(device) as painter:
            painter.fillRect(0, 0, size.width(), size.height(), QColor(colors().surface))
            self.scene().render(painter, QRectF(self.rect()).translated(MARGIN, MARGIN), QRectF(self.rect()))
        self._set_exporting(False)
        if isinstance(device, QImage):
            device.save(buffer, "PNG")  # type: ignore[call-overload]
        return bytes(buffer.data().data())

    def _set_exporting(self, exporting: bool) -> None:
        """Items then draw outlines, and not the pictures that they keep for the screen."""
        for item in self.screen_only:
            item.setOpacity(0 if exporting else 1)
        for item in self.scene().items():
            if isinstance(item, pg.ScatterPlotItem | Canvas):
                item.setExportMode(exporting, {"antialias": True})


def export_button(page: Page, plot: Plot, stem: str) -> QPushButton:
    made = icon_button("export", tr("Export chart"))
    menu = QMenu(made)
    for kind, text in {"png": tr("PNG image…"), "svg": tr("SVG drawing…")}.items():
        how = f"{stem}.{kind}", f"{kind.upper()} (*.{kind})", plot.picture
        menu.addAction(text, page.starter(export, page, tr("Export chart"), *how))
    made.setMenu(menu)
    return made


def view_box() -> pg.ViewBox:
    """The mouse pans and zooms it sideways. Its range is for the caller to set."""
    view = pg.ViewBox(enableMenu=False, defaultPadding=0)
    view.disableAutoRange()
    view.setMouseEnabled(x=True, y=False)
    return view


def styled_axis(axis: pg.AxisItem, view: pg.ViewBox, room: int) -> pg.AxisItem:
    """An upright axis has no line; its ticks cross the view as a grid."""
    upright = axis.orientation == "left"
    axis.linkToView(view)
    axis.setStyle(tickFont=font("small"), tickLength=3, tickAlpha=1.0)
    axis.setStyle(tickTextOffset=4 if upright else 2, hideOverlappingLabels=not upright)
    axis.setPen(pg.mkPen(None if upright else colors().outline))
    axis.setTickPen(colors().border if upright else colors().outline)
    axis.setTextPen(colors().muted)
    axis.enableAutoSIPrefix(False)
    if upright:
        axis.setWidth(room)
        axis.setGrid(255)
        axis.setZValue(-1000)
    else:
        axis.setHeight(room)
    return axis


class NumberAxis(pg.AxisItem):  # type: ignore[misc]
    """Its ticks are at least `finest` apart, end at `highest`, and are worded by `text`."""

    def __init__(self, side: str, text: Callable[[float], str], finest: float = 1) -> None:
        super().__init__(side)
        self._text, self._finest = text, finest
        self.highest = float("inf")
        self.setTickDensity(1.5)

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        high, size = min(high, self.highest), size * min((self.highest - low) / ((high - low) or 1), 1)
        return super().tickValues(low, high, size)[:1]  # type: ignore[no-any-return]

    def tickSpacing(self, low: float, high: float, size: float) -> list[tuple[float, float]]:
        levels = super().tickSpacing(low, high, size)[:1]
        return [
            (max(spacing // self._finest, 1) * self._finest if spacing < 3 * self._finest else spacing, 0)
            for spacing, _ in levels
        ]

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        return [self._text(value) for value in values]
