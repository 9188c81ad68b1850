"""The marks and the swimlanes."""

from collections import defaultdict

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from iris_core.insight.states import State
from iris_core.insight.words import mark_label, state_label
from iris_core.text import tr
from iris_desktop.kit.chart import Array, polygon
from iris_desktop.kit.painting import Shape, legend, mark, write
from iris_desktop.kit.symbols import mark_symbols, state_symbol
from iris_desktop.pages.aperture.frame import LANE, Frame
from iris_desktop.theme import colors, tint

# A state is told by the thickness of its bar as well as by its colour.
THICKNESS = {
    State.DENIED: 2,
    State.OFF: 1,
    State.HIDDEN: 1,
    State.CARDED: 4,
    State.STAGED: 6,
    State.VISIBLE: 10,
}
_CALL_HEIGHT, _CALL_WIDTH = 14, 5
_MARK_ROOM = 11


def draw_marks(painter: QPainter, frame: Frame) -> None:
    box, symbols = frame.marks, mark_symbols()
    write(painter, QRectF(0, box.top(), box.left(), box.height()), tr("Events"), colors().muted)
    roomy = frame.cell >= _MARK_ROOM and frame.axis == "step"
    found: dict[float, list[tuple[Shape, str]]] = defaultdict(list)
    for kind, symbol in symbols.items():
        if kind in frame.series.timeline.marks:
            x = frame.centres(frame.series.timeline.marks[kind])
            for place in np.unique(x if roomy else (x // _MARK_ROOM + 0.5) * _MARK_ROOM).tolist():
                found[place].append(symbol)
    side_by_side = int(frame.cell // _MARK_ROOM) if roomy else 1
    for place, wanted in found.items():
        shown = wanted[: max(side_by_side, 2)]
        for number, symbol in enumerate(shown):
            offset = number - (len(shown) - 1) / 2
            if side_by_side > 1:
                mark(painter, place + offset * _MARK_ROOM, box.center().y() - 1, *symbol)
            else:
                mark(painter, place, box.center().y() - 1 + offset * 10, *symbol, radius=3.5)


def draw_lanes(painter: QPainter, frame: Frame, first: int, selected: str | None) -> None:
    series, box, palette = frame.series, frame.lanes, colors()
    timeline, spans = series.timeline, series.timeline.spans
    width = float(np.clip(frame.cell - 2, 1, _CALL_WIDTH) // 1)
    for number, row in enumerate(series.lanes[first : first + frame.lane_count].tolist()):
        top, name = box.top() + number * LANE, timeline.ids[row]
        middle = top + LANE // 2
        if name == selected:
            painter.fillRect(QRectF(0, top, box.right(), LANE), QColor(palette.selection))
        write(painter, QRectF(0, top, box.left() - 6, LANE), name.removeprefix("tool:"), palette.text)
        mine = series.spans_of(row)
        starts, ends = (frame.clipped(frame.starts(edge[mine])) for edge in (spans.start, spans.end))
        for state in np.unique(spans.state[mine]).tolist():
            chosen = (spans.state[mine] == state) & (starts < ends)
            _bars(
                painter,
                starts[chosen],
                ends[chosen],
                middle,
                THICKNESS[state],
                QColor(state_symbol(state)[1]),
            )
        calls = series.calls_of(row)
        steps, failed = timeline.calls.step[calls], timeline.calls.failed[calls]
        for chosen, color in ((~failed, palette.called), (failed, palette.bad)):
            if chosen.any():
                x = frame.centres(steps[chosen]) - width / 2
                # Where calls crowd, they are faint enough to leave the state under them readable.
                ink = QColor(color) if frame.cell >= 1 else tint(color, 0.55)
                _bars(painter, x, x + width, middle, _CALL_HEIGHT, ink)


def _bars(painter: QPainter, starts: Array, ends: Array, middle: float, height: int, color: QColor) -> None:
    """All in one comb-shaped polygon, with those that touch made one."""
    if not len(starts):
        return
    starts = starts.round()
    ends = np.maximum(ends.round(), starts + 1)
    apart = starts[1:] > ends[:-1]
    x = np.column_stack([starts[np.append(True, apart)], ends[np.append(apart, True)]]).repeat(2)
    top = middle - height // 2
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color)
    painter.drawPolygon(polygon(x, np.tile((top + height, top, top, top + height), len(x) // 4)))


def draw_legend(painter: QPainter, frame: Frame) -> None:
    box, palette = frame.legend.adjusted(0, 5, 0, 0), colors()
    states = [State.HIDDEN, State.CARDED, State.STAGED, State.VISIBLE, State.CALLED]
    x = box.left()
    for state in states:
        height, width = (10, 3) if state == State.CALLED else (min(THICKNESS[state], 8), 12)
        painter.fillRect(
            QRectF(x, box.top() + 8 - height // 2, width, height), QColor(state_symbol(state)[1])
        )
        room = painter.fontMetrics().horizontalAdvance(state_label(state)) + 2
        write(painter, QRectF(x + width + 5, box.top(), room, 16), state_label(state), palette.muted)
        x += width + room + 17
    marks = frame.series.timeline.marks
    entries = [
        (*symbol, mark_label(kind)) for kind, symbol in reversed(mark_symbols().items()) if kind in marks
    ]
    legend(painter, box.adjusted(0, 16, 0, 0) if box.height() > 24 else box.adjusted(x + 8, 0, 0, 0), entries)
