"""The Aperture chart: what it shows of a session, and how the pointer and the keyboard move through it."""

from datetime import datetime

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar

from iris_core.insight.words import describe, layer_label, state_label
from iris_core.text import tr
from iris_desktop.kit.chart import MovableChart
from iris_desktop.kit.numbers import count
from iris_desktop.kit.painting import callout
from iris_desktop.pages.aperture import area, lanes
from iris_desktop.pages.aperture.frame import LANE, Frame
from iris_desktop.pages.aperture.series import Series
from iris_desktop.state import AppState
from iris_desktop.theme import colors, tint

_FEWEST_STEPS = 8
_NARROWEST = {"step": 4.0, "time": 1.0}
_ZOOM = 1.35


class ApertureChart(MovableChart):
    zoomed = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__(tr("Aperture chart"))
        self.setAccessibleDescription(tr("Arrow keys choose a step and a capability. Plus and minus zoom."))
        self.setMinimumSize(420, 250)
        self.state = state
        self.series: Series | None = None
        self.axis = "step"
        self.view: tuple[float, float] | None = None
        """The stretch of the axis in view, when that is not all of it."""
        self.scroll_bar = QScrollBar(self)
        self.scroll_bar.setAccessibleName(tr("Capabilities"))
        self.scroll_bar.valueChanged.connect(self.redraw)
        self._step = 0
        self._capability: str | None = None

    def show_series(self, series: Series) -> None:
        if not self.series or self.series.timeline.session.id != series.timeline.session.id:
            self.scroll_bar.setValue(0)
            self.set_view(None)
        self.series = series
        self._place_scroll_bar()
        self.redraw()

    def show_selection(self, step: int, capability: str | None) -> None:
        """Brings them into view."""
        if not self.series:
            return
        timeline = self.series.timeline
        if self.view and step != self._step:
            (low, high), place = self.view, max(timeline.steps.place(step), 0)
            start, end = self.series.edges[self.axis][place : place + 2].tolist()
            shift = max(end - high, 0) or min(start - low, 0)
            self.set_view((low + shift, high + shift))
        if capability != self._capability:
            for lane in np.flatnonzero(self.series.lanes == timeline.rows.get(capability or "", -1)).tolist():
                first = self.scroll_bar.value()
                self.scroll_bar.setValue(min(max(first, lane - self.scroll_bar.pageStep() + 1), lane))
            self.redraw()
        self._step, self._capability = step, capability
        self.update()

    def set_axis(self, axis: str) -> None:
        self.axis = axis
        self.set_view(None)
        self.redraw()

    def set_view(self, view: tuple[float, float] | None) -> None:
        if view and self.series:
            first, last = self.series.edges[self.axis][[0, -1]].tolist()
            span = max(view[1] - view[0], _NARROWEST[self.axis])
            low = min(max(view[0], first), last - span)
            view = (low, low + span) if span < last - first else None
        if view != self.view:
            self.view = view
            self.zoomed.emit()
            self.redraw()

    def frame(self) -> Frame:
        assert self.series
        low, high = self.view or self.series.edges[self.axis][[0, -1]].tolist()
        if not self.view and self.axis == "step":
            high = max(high, low + _FEWEST_STEPS)
        return Frame(self.series, self.axis, low, high, self.width(), self.height())

    def zoom(self, factor: float, x: float | None = None) -> None:
        """Around a pixel, or else around the selected step."""
        frame = self.frame()
        centre = frame.value(
            float(frame.clipped(frame.starts(np.array(self._step)) if x is None else np.array(x)))
        )
        self.set_view((centre - (centre - frame.low) / factor, centre + (frame.high - centre) / factor))

    def pan(self, by: QPointF) -> None:
        if self.view:
            shift = self.frame().value(0) - self.frame().value(by.x())
            self.set_view((self.view[0] + shift, self.view[1] + shift))

    def draw(self, painter: QPainter) -> None:
        if self.series:
            frame = self.frame()
            area.draw_area(painter, frame)
            area.draw_key(painter, frame)
            area.draw_ruler(painter, frame)
            lanes.draw_marks(painter, frame)
            lanes.draw_lanes(painter, frame, self.scroll_bar.value(), self._capability)
            lanes.draw_legend(painter, frame)

    def draw_pointer(self, painter: QPainter) -> None:
        if not self.series:
            return
        frame = self.frame()
        self._draw_cursor(painter, frame, self._step, QColor(colors().accent))
        if self.pointer and (lines := self.explain(self.pointer)):
            if self.pointer.x() >= frame.area.left():
                self._draw_cursor(painter, frame, frame.step_at(self.pointer.x()), tint(colors().text, 0.35))
            callout(painter, self.pointer, QRectF(self.rect()), lines)

    def _draw_cursor(self, painter: QPainter, frame: Frame, step: int, color: QColor) -> None:
        for x in frame.centres(np.array([step])).round().tolist():
            top = frame.area.top() + area.HEADROOM
            if frame.cell > 5 and frame.axis == "step":
                band = QRectF(x - frame.cell / 2, top, frame.cell, frame.lanes.bottom() - top)
                painter.fillRect(band.intersected(frame.area.united(frame.lanes)), tint(color.name(), 0.09))
            painter.fillRect(QRectF(x, top, 1, frame.area.bottom() - top), color)
            if frame.cell <= 5 or frame.axis != "step":
                painter.fillRect(
                    QRectF(x, frame.marks.top(), 1, frame.lanes.bottom() - frame.marks.top()), color
                )

    def explain(self, at: QPointF) -> list[str]:
        """The lines of the note that follows the pointer."""
        frame = self.frame()
        timeline, row = frame.series.timeline, self._lane_at(frame, at)
        if at.x() < frame.area.left():
            named = [layer_label(key) for key, line in area.key_rows(frame) if line.contains(at)]
            return named if row is None else [timeline.ids[row]]
        if at.y() > frame.lanes.bottom():
            return []
        step = frame.step_at(at.x())
        place, steps = timeline.steps.place(step), timeline.steps
        title = (
            tr("Step {step}").format(step=count(step))
            + f" · {datetime.fromtimestamp(steps.time[place]):%H:%M:%S}"
        )
        if row is not None:
            return [timeline.ids[row], title, state_label(timeline.at(step).state[row])]
        if at.y() > frame.area.bottom():
            return [title, *filter(None, map(describe, timeline.events_at(step)[:12]))]
        whole = tr("{size} of {native} characters")
        sizes = [(layer.key, layer.sizes[place]) for layer in reversed(frame.series.layers)]
        return [
            title,
            whole.format(size=count(steps.aperture[place]), native=count(steps.native[place])),
            *(f"{layer_label(key)}\t{count(size)}" for key, size in sizes if size),
        ]

    def _lane_at(self, frame: Frame, at: QPointF) -> int | None:
        lane = self.scroll_bar.value() + int((at.y() - frame.lanes.top()) // LANE)
        inside = frame.lanes.top() <= at.y() < frame.lanes.bottom() and lane < len(frame.series.lanes)
        return int(frame.series.lanes[lane]) if inside else None

    def _place_scroll_bar(self) -> None:
        if self.series:
            frame = self.frame()
            self.scroll_bar.setGeometry(
                self.width() - 10, int(frame.lanes.top()), 10, int(frame.lanes.height())
            )
            self.scroll_bar.setRange(0, max(len(self.series.lanes) - frame.lane_count, 0))
            self.scroll_bar.setPageStep(frame.lane_count)
        self.scroll_bar.setVisible(bool(self.series and self.scroll_bar.maximum()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_scroll_bar()

    def event(self, event: QEvent) -> bool:
        """Until there is something to show, there is nothing to point at."""
        if isinstance(event, QMouseEvent | QWheelEvent | QKeyEvent) and not self.series:
            return False
        return super().event(event)

    def click(self, at: QPointF) -> None:
        frame = self.frame()
        if at.x() >= frame.area.left() and at.y() < frame.lanes.bottom():
            self.state.select_step(frame.step_at(at.x()))
        if (row := self._lane_at(frame, at)) is not None:
            self.state.select_capability(frame.series.timeline.ids[row])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._lane_at(self.frame(), event.position()) is None:
            self.set_view(None)
        else:
            self.state.navigate("capabilities")

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn, over_lanes = event.angleDelta(), event.position().y() > self.frame().lanes.top()
        if abs(turn.x()) > abs(turn.y()):
            self.pan(QPointF(turn.x() / 2, 0))
        elif over_lanes and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.scroll_bar.event(event)
        else:
            self.zoom(_ZOOM ** (turn.y() / 120), event.position().x())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, state = Qt.Key, self.state
        match event.key():
            case key.Key_Left | key.Key_Right:
                state.select_step(max(state.step + (1 if event.key() == key.Key_Right else -1), 1))
            case key.Key_Up | key.Key_Down:
                self._move_lane(1 if event.key() == key.Key_Down else -1)
            case key.Key_Home | key.Key_End:
                state.select_step(1 if event.key() == key.Key_Home else None)
            case key.Key_Plus | key.Key_Equal | key.Key_Minus:
                self.zoom(1 / _ZOOM if event.key() == key.Key_Minus else _ZOOM)
            case key.Key_0:
                self.set_view(None)
            case _:
                super().keyPressEvent(event)

    def _move_lane(self, by: int) -> None:
        series = self.frame().series
        if names := [series.timeline.ids[row] for row in series.lanes.tolist()]:
            place = names.index(self._capability) + by if self._capability in names else 0
            self.state.select_capability(names[min(max(place, 0), len(names) - 1)])
