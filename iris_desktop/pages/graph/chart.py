"""The graph widget: moving through it, asking about it, and its animations."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen, QWheelEvent

from iris_core.insight.states import State
from iris_core.insight.words import state_label
from iris_core.text import tr
from iris_desktop.kit.chart import MovableChart
from iris_desktop.kit.numbers import count
from iris_desktop.kit.painting import callout, mark
from iris_desktop.pages.graph.drawing import draw_scene, point
from iris_desktop.pages.graph.network import RING_SEATS
from iris_desktop.pages.graph.scene import Moment, Scene
from iris_desktop.state import AppState
from iris_desktop.theme import colors, tint

ZOOM = 1.4
_ZOOM_RANGE = (0.6, 400)
_MOST_ANIMATED, _ANIMATION_MS = 24, 750


class GraphChart(MovableChart):
    def __init__(self, state: AppState) -> None:
        super().__init__(tr("Capability graph"))
        self.setAccessibleDescription(
            tr("Arrow keys choose a group and a capability. Enter folds and unfolds.")
        )
        self.setMinimumSize(420, 250)
        self.state = state
        self.moment: Moment | None = None
        self.unfolded: frozenset[str] = frozenset()
        self.revealed: list[int] = []
        self.called: list[int] = []
        self._zoom, self._offset = 1.0, 0j
        self._scene: Scene | None = None
        self._capability: str | None = None
        self._group: int | None = None
        """Where the keyboard is."""
        self.motion = QVariantAnimation(self)
        self.motion.setDuration(_ANIMATION_MS)
        self.motion.setStartValue(0.0)
        self.motion.setEndValue(1.0)
        self.motion.valueChanged.connect(lambda: self.update())

    def show_moment(self, moment: Moment, capability: str | None) -> None:
        before, self.moment, self._capability = self.moment, moment, capability
        if not before or before.network.timeline.session.id != moment.network.timeline.session.id:
            self.motion.stop()
            self._group = None
            self.fit()
        elif before is not moment:
            self._animate(before, moment)
        self.redraw()

    def _animate(self, before: Moment, moment: Moment) -> None:
        now = moment.snapshot.state
        earlier = np.zeros_like(now)
        earlier[: len(before.snapshot.state)] = before.snapshot.state[: len(now)]
        revealed = np.flatnonzero((now >= State.VISIBLE) & (earlier < State.VISIBLE))
        called = np.flatnonzero((now == State.CALLED) & ((earlier != now) | (before.step != moment.step)))
        if len(revealed) or len(called):
            self.revealed, self.called = (rows[:_MOST_ANIMATED].tolist() for rows in (revealed, called))
            self.motion.stop()
            self.motion.start()

    def scene(self) -> Scene:
        assert self.moment
        size = (self.width(), self.height())
        if not self._scene or (self._scene.width, self._scene.height) != size:
            self._scene = Scene(self.moment, *size, self._zoom, self._offset, self.unfolded)
        return self._scene

    def redraw(self) -> None:
        self._scene = None
        super().redraw()

    def fit(self) -> None:
        self._zoom, self._offset, self.unfolded = 1.0, 0j, frozenset()
        self.redraw()

    def pan(self, by: QPointF) -> None:
        self._offset += complex(by.x(), by.y())
        self.redraw()

    def zoom(self, factor: float, around: complex | None = None) -> None:
        agent = self.scene().agent
        around = agent - self._offset if around is None else around
        factor = float(np.clip(self._zoom * factor, *_ZOOM_RANGE)) / self._zoom
        self._zoom *= factor
        self._offset += (agent - around) * (factor - 1)
        self.redraw()

    def toggle(self, group: int) -> None:
        """Unfolding also brings the group near enough to read."""
        scene = self.scene()
        name, large = (
            scene.moment.network.groups[group],
            len(scene.moment.network.members[group]) > RING_SEATS,
        )
        if name in self.unfolded:
            self.fit()
            return
        self.unfolded |= {name}
        self._centre(complex(scene.hubs[group]))
        self.zoom(max(self.height() * (0.33 if large else 0.2) / scene.radius, 1))

    def _centre(self, at: complex) -> None:
        self._offset = self.scene().agent - at
        self.redraw()

    def _selected_row(self) -> int | None:
        return self.scene().moment.network.timeline.rows.get(self._capability or "")

    def draw(self, painter: QPainter) -> None:
        if self.moment:
            draw_scene(painter, self.scene(), self._selected_row())

    def draw_pointer(self, painter: QPainter) -> None:
        if not self.moment:
            return
        scene, bounds = self.scene(), QRectF(self.rect())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.motion.state() == QVariantAnimation.State.Running:
            self._draw_motion(painter, scene, self.motion.currentValue())
        if (row := self._selected_row()) is not None:
            painter.setPen(QPen(QColor(colors().accent), 2))
            reach = float(scene.dot_radii(np.array([row]))[0]) + 5
            painter.drawEllipse(point(scene.place_of(row)), reach, reach)
        if self.pointer and (lines := self.explain(self.pointer)):
            callout(painter, self.pointer, bounds, lines)
        elif self._group is not None and self.hasFocus():
            at = point(scene.hubs[self._group] if row is None else scene.place_of(row))
            callout(painter, at, bounds, self._of_group(self._group) if row is None else self._of_row(row))

    def _draw_motion(self, painter: QPainter, scene: Scene, progress: float) -> None:
        """A reveal ripples. A call travels from the agent, through the group, to the capability."""
        painter.setPen(QPen(tint(colors().accent, 1 - progress), 2))
        for row in self.revealed:
            painter.drawEllipse(point(scene.place_of(row)), 5 + 22 * progress, 5 + 22 * progress)
        for row in self.called:
            route = np.array(
                [scene.agent, scene.hubs[scene.moment.network.group_of[row]], scene.place_of(row)]
            )
            at = complex(np.interp(progress, (0, 0.7, 1), route))
            mark(painter, at.real, at.imag, "dot", colors().called, 4.5)

    def explain(self, at: QPointF) -> list[str]:
        scene, place = self.scene(), complex(at.x(), at.y())
        if (row := scene.row_at(place)) is not None:
            return self._of_row(row)
        if (group := scene.group_at(place)) is not None:
            return self._of_group(group)
        if subagent := scene.subagent_at(place):
            return [
                tr("Subagent"),
                _figure(tr("Visible"), subagent.visible),
                tr("Click to open its session."),
            ]
        return []

    def _of_row(self, row: int) -> list[str]:
        moment = self.scene().moment
        timeline, snapshot = moment.network.timeline, moment.snapshot
        capability = timeline.capability(timeline.ids[row], moment.step)
        return [
            timeline.ids[row],
            *([capability.description] if capability and capability.description else []),
            state_label(snapshot.state[row]),
            _figure(tr("Characters"), snapshot.size[row]),
            _figure(tr("Calls"), snapshot.uses[row]),
        ]

    def _of_group(self, group: int) -> list[str]:
        moment = self.scene().moment
        name = moment.network.groups[group]
        if name in moment.down:
            return [name, tr("It is not connected, or offers no tools.")]
        if not moment.count[group]:
            return [name, tr("None of its tools is known at this step.")]
        return [
            name,
            _figure(tr("Capabilities"), moment.count[group]),
            _figure(tr("Visible"), moment.visible[group]),
            _figure(tr("Characters"), moment.size[group]),
            tr("Click to fold it.") if name in self.unfolded else tr("Click to unfold it."),
        ]

    def click(self, at: QPointF) -> None:
        scene, place = self.scene(), complex(at.x(), at.y())
        self._group = None
        if (row := scene.row_at(place)) is not None:
            self.state.select_capability(scene.moment.network.timeline.ids[row])
        elif (group := scene.group_at(place)) is not None:
            self.toggle(group)
        elif subagent := scene.subagent_at(place):
            self.state.select_session(subagent.session)
        else:
            self.state.select_capability(None)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent | QWheelEvent | QKeyEvent) and not self.moment:
            return False
        return super().event(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        row = self.scene().row_at(complex(event.position().x(), event.position().y()))
        if row is not None and row == self._selected_row():
            self.state.navigate("capabilities")

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(ZOOM ** (event.angleDelta().y() / 120), complex(event.position().x(), event.position().y()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        match event.key():
            case key.Key_Left | key.Key_Right:
                self._move_group(1 if event.key() == key.Key_Right else -1)
            case key.Key_Up | key.Key_Down:
                self._move_member(1 if event.key() == key.Key_Down else -1)
            case key.Key_Return | key.Key_Enter | key.Key_Space if self._group is not None:
                self.toggle(self._group)
            case key.Key_Plus | key.Key_Equal | key.Key_Minus:
                self.zoom(1 / ZOOM if event.key() == key.Key_Minus else ZOOM)
            case key.Key_0:
                self.fit()
            case _:
                super().keyPressEvent(event)

    def _move_group(self, by: int) -> None:
        if len(hubs := self.scene().hubs):
            self._group = 0 if self._group is None else (self._group + by) % len(hubs)
            self.state.select_capability(None)
            if self._zoom > 1:
                self._centre(complex(hubs[self._group]))
            self.update()

    def _move_member(self, by: int) -> None:
        network, selected = self.scene().moment.network, self._selected_row()
        if self._group is not None and (rows := network.members[self._group].tolist()):
            place = (rows.index(selected) + by) % len(rows) if selected in rows else 0
            self.state.select_capability(network.timeline.ids[rows[place]])


def _figure(name: str, value: float) -> str:
    return f"{name}\t{count(value)}"
