"""The stacked area under the native ceiling, its key, and the ruler below it."""

from datetime import datetime

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from iris_core.insight.words import layer_label
from iris_core.text import tr
from iris_desktop.kit.chart import Array, per_pixel, polygon, ticks
from iris_desktop.kit.numbers import compact, count
from iris_desktop.kit.painting import CENTER, RIGHT, mark, write
from iris_desktop.pages.aperture.frame import Frame
from iris_desktop.theme import blend, colors

TICK_LABELS = 40
HEADROOM = 20
_SQUEEZED_SHARE = 0.2
# A ceiling this many times the aperture would flatten it, so the scale is squeezed above the aperture.
_SQUEEZE_FROM = 2.2
_TIME_STRIDES = (1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21_600, 43_200, 86_400)


def draw_area(painter: QPainter, frame: Frame) -> None:
    series, box, palette = frame.series, frame.area, colors()
    x = frame.clipped(frame.x(frame.edges[frame.places.start : frame.places.stop + 1])).round()
    columns = per_pixel(x[:-1])
    binned = np.maximum.reduceat(series.tops[:, frame.places], columns, axis=1)
    x, tops, ceiling = np.append(x[columns], x[-1]), binned[:-2], binned[-2]
    highest = float(max(binned.max(), 1))
    knee = float(binned[-1].max()) * 1.12
    top = box.top() + HEADROOM
    if squeezed := 0 < knee * _SQUEEZE_FROM < highest:
        knee_y = round(top + (box.bottom() - top) * _SQUEEZED_SHARE)
        scale = ((0, knee, highest), (box.bottom(), knee_y, top))
    else:
        scale = ((0, highest / 2, highest), (box.bottom(), (box.bottom() + top) / 2, top))

    def y(values: Array | float) -> Array:
        return np.round(np.interp(values, *scale))

    _fill(painter, x, y(ceiling), y(ceiling * 0), blend(palette.faint, palette.surface, 0.1))
    for value in ticks(0, knee * 0.97 if squeezed else highest, max(int(box.height() / 44), 2)):
        level = float(y(value))
        painter.fillRect(QRectF(box.left(), level, box.width(), 1), QColor(palette.border))
        write(
            painter,
            QRectF(box.left() - TICK_LABELS, level - 8, TICK_LABELS - 5, 16),
            compact(value),
            palette.muted,
            RIGHT,
        )
    below = y(ceiling * 0)
    for layer, above in zip(series.layers, y(tops), strict=True):
        color = series.color_of(layer.key)
        _fill(painter, x, above, below, blend(color, palette.surface, 0.72))
        _fill(painter, x, above, np.minimum(above + 1, below), QColor(color))
        below = above
    if squeezed:
        _draw_break(painter, box, knee_y)
    painter.setPen(QPen(QColor(palette.muted), 1, Qt.PenStyle.DashLine))
    painter.drawPolyline(polygon(*_stairs(x, y(ceiling))))
    _name_ceiling(painter, frame, float(y(ceiling.max())), squeezed=squeezed)


def _name_ceiling(painter: QPainter, frame: Frame, level: float, *, squeezed: bool) -> None:
    box = frame.area
    highest = frame.series.timeline.steps.native[frame.places].max()
    text = tr("Native ceiling: {size} characters").format(size=compact(highest))
    if squeezed:
        text = tr("{ceiling} (not to scale)").format(ceiling=text)
    write(painter, QRectF(box.left(), max(level - 18, 0), box.width(), 16), text, colors().muted, RIGHT)


def _draw_break(painter: QPainter, box: QRectF, level: float) -> None:
    """The zigzag that says the scale changes here."""
    x = np.arange(box.left(), box.right() + 1, 6)
    wave = level - 7 + 3 * (np.arange(len(x)) % 2)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(colors().outline))
    for drop in (0, 3):
        painter.drawPolyline(polygon(x, wave + drop))
    painter.restore()


def _stairs(x: Array, y: Array) -> tuple[Array, Array]:
    """The corners of a line that holds each `y` from one `x` to the next."""
    turns = np.append(0, np.flatnonzero(np.diff(y)) + 1)
    return np.repeat(np.append(x[turns], x[-1]), 2)[1:-1], np.repeat(y[turns], 2)


def _fill(painter: QPainter, x: Array, above: Array, below: Array, color: QColor) -> None:
    (x1, y1), (x2, y2) = _stairs(x, above), _stairs(x, below)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color)
    painter.drawPolygon(polygon(np.append(x1, x2[::-1]), np.append(y1, y2[::-1])))


def key_rows(frame: Frame) -> list[tuple[str, QRectF]]:
    """Each layer's line in the key, in the order of the stack."""
    stack, box = frame.series.layers, frame.area
    height = min(18, (box.height() + 6) // max(len(stack), 1))
    width = box.left() - TICK_LABELS - 2
    return [
        (layer.key, QRectF(0, box.bottom() + 6 - (n + 1) * height, width, height))
        for n, layer in enumerate(stack)
    ]


def draw_key(painter: QPainter, frame: Frame) -> None:
    for key, line in key_rows(frame):
        mark(painter, 5, line.center().y(), "square", frame.series.color_of(key))
        write(painter, line.adjusted(15, -2, 0, 2), layer_label(key), colors().text)


def draw_ruler(painter: QPainter, frame: Frame) -> None:
    box, most = frame.ruler, int(frame.ruler.width() / 64)
    if frame.axis == "step":
        labels = {value: count(value) for value in ticks(frame.low, frame.high, most)}
    else:
        labels = _times(frame.low, frame.high, most)
    painter.setPen(QColor(colors().outline))
    painter.drawLine(QLineF(box.topLeft(), box.topRight()))
    for x, text in zip(frame.x(np.array(list(labels))).tolist(), labels.values(), strict=True):
        painter.setPen(QColor(colors().outline))
        painter.drawLine(QPointF(x, box.top()), QPointF(x, box.top() + 3))
        half = painter.fontMetrics().horizontalAdvance(text) / 2 + 2
        write(
            painter,
            QRectF(min(x - half, frame.width - 2 * half), box.top() + 4, 2 * half, 14),
            text,
            colors().muted,
            CENTER,
        )


def _times(low: float, high: float, most: int) -> dict[float, str]:
    rough, day = (high - low) / max(most, 1), _TIME_STRIDES[-1]
    stride = next((s for s in _TIME_STRIDES if s >= rough), -(-rough // day) * day)
    shape = "%H:%M:%S" if stride < 60 else "%H:%M" if stride < day else "%m-%d"
    midnight = datetime.fromtimestamp(low).replace(hour=0, minute=0, second=0, microsecond=0).timestamp()
    values = np.arange(midnight + -(-(low - midnight) // stride) * stride, high, stride).tolist()
    moments = {value: datetime.fromtimestamp(value) for value in values}
    return {
        v: when.strftime("%m-%d" if f"{when:%H%M%S}" == "000000" else shape) for v, when in moments.items()
    }
