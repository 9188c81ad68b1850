"""Painting a scene of the graph."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from iris_core.insight.states import State
from iris_core.text import tr
from iris_desktop.kit.chart import Array, polygon
from iris_desktop.kit.painting import CENTER, legend, mark, write
from iris_desktop.kit.symbols import state_legend, state_symbol
from iris_desktop.pages.graph.scene import LEGEND, Scene
from iris_desktop.theme import blend, colors, tint

_MOST_SHAPES, _MOST_LABELS, _MOST_SMOOTH_EDGES = 450, 36, 60
_LABEL_WIDTH, _LABEL_HEIGHT = 170, 14
_FULL_TURN, _NOON = 360 * 16, 90 * 16


def point(at: complex) -> QPointF:
    return QPointF(at.real, at.imag)


def draw_scene(painter: QPainter, scene: Scene, selected: int | None) -> None:
    painter.save()
    painter.setClipRect(0, 0, scene.width, scene.height - LEGEND)
    _draw_edges(painter, scene)
    _draw_hubs(painter, scene)
    _draw_members(painter, scene)
    labels = _Labels(painter, scene)
    _draw_agents(painter, scene, labels)
    _name_things(scene, labels, selected)
    painter.restore()
    states = (State.HIDDEN, State.CARDED, State.STAGED, State.VISIBLE, State.CALLED, State.DENIED, State.OFF)
    legend(painter, QRectF(0, scene.height - 16, scene.width, 16), state_legend(*states))


def _lines(painter: QPainter, starts: Array | complex, ends: Array, pen: QPen | QColor) -> None:
    pairs = zip(np.broadcast_to(starts, ends.shape).tolist(), ends.tolist(), strict=True)
    painter.setPen(pen)
    painter.drawLines([QLineF(a.real, a.imag, b.real, b.imag) for a, b in pairs])


def _draw_edges(painter: QPainter, scene: Scene) -> None:
    moment, palette, groups = scene.moment, colors(), scene.groups_in_view
    lit, called = moment.visible[groups] > 0, moment.called[groups] > 0
    hubs = scene.hubs[groups]
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, len(groups) <= _MOST_SMOOTH_EDGES)
    if len(groups) <= _MOST_SMOOTH_EDGES:
        _lines(painter, scene.agent, hubs[~lit], QColor(palette.border))
    strength = 0.9 if lit.sum() <= _MOST_SMOOTH_EDGES else 0.3
    _lines(painter, scene.agent, hubs[lit & ~called], blend(palette.visible, palette.surface, strength))
    dashed = QPen(QColor(palette.faint), 1, Qt.PenStyle.DashLine)
    for subagent, at in scene.subagents:
        seen = [moment.network.groups[group] in subagent.groups for group in groups.tolist()]
        _lines(painter, at, hubs[np.array(seen, bool)][:_MOST_SMOOTH_EDGES], dashed)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    _lines(painter, scene.agent, hubs[called], QPen(QColor(palette.called), 2))
    if scene.detailed:
        for hub in hubs.tolist():
            mark(painter, hub.real, hub.imag, "dot", palette.window, scene.radius)
    rows = scene.rows_in_view
    rows = rows[moment.snapshot.state[rows] >= State.STAGED]
    if len(rows) <= _MOST_SMOOTH_EDGES * 2:
        _lines(
            painter, scene.hubs[moment.network.group_of[rows]], scene.points[rows], QColor(palette.visible)
        )


def _draw_hubs(painter: QPainter, scene: Scene) -> None:
    """The rim is a gauge of how many members are visible."""
    moment, palette, groups = scene.moment, colors(), scene.groups_in_view
    columns = (scene.hubs, scene.hub_radii, moment.count, moment.visible, moment.called, moment.barred)
    for group, hub, radius, count, visible, called, barred in zip(
        groups.tolist(), *(column[groups].tolist() for column in columns), strict=True
    ):
        faulty = barred or moment.network.groups[group] in moment.down
        lit = palette.called if called else palette.visible
        if not scene.detailed:
            shape = "cross" if faulty else "target" if called else "dot" if visible else "ring"
            mark(
                painter,
                hub.real,
                hub.imag,
                shape,
                palette.bad if faulty else lit if visible else palette.faint,
                radius,
            )
            continue
        box = QRectF(hub.real - radius, hub.imag - radius, 2 * radius, 2 * radius)
        mark(painter, hub.real, hub.imag, "dot", palette.surface, radius)
        mark(painter, hub.real, hub.imag, "ring", palette.bad if faulty else palette.outline, radius)
        if visible:
            painter.setPen(QPen(QColor(lit), 2.5, c=Qt.PenCapStyle.RoundCap))
            gauge = box.translated(round(hub.real) - hub.real, round(hub.imag) - hub.imag)
            painter.drawArc(gauge.adjusted(0.5, 0.5, -0.5, -0.5), _NOON, -round(_FULL_TURN * visible / count))
        if faulty:
            mark(painter, hub.real, hub.imag, "cross", palette.bad)
        elif radius >= 3 + 3.3 * len(text := str(int(count)) if count else "…"):
            write(
                painter, box.adjusted(-8, -8, 8, 8), text, palette.text if visible else palette.muted, CENTER
            )


def _draw_members(painter: QPainter, scene: Scene) -> None:
    rows = scene.rows_in_view
    states, points, radii = scene.moment.snapshot.state[rows], scene.points[rows], scene.dot_radii(rows)
    for state in np.unique(states).tolist():
        chosen, (shape, color) = states == state, state_symbol(state)
        if chosen.sum() > _MOST_SHAPES:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setPen(QPen(QColor(color), 1))
            for nudge in (0, 1, 1j, 1 + 1j):
                painter.drawPoints(polygon((points[chosen] + nudge).real, (points[chosen] + nudge).imag))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        else:
            for at, radius in zip(points[chosen].tolist(), radii[chosen].clip(2.5).tolist(), strict=True):
                mark(painter, at.real, at.imag, shape, color, radius)


def _draw_agents(painter: QPainter, scene: Scene, labels: "_Labels") -> None:
    palette = colors()
    radius = min(max(scene.radius * 0.8, 8), 28)
    for _, at in scene.subagents:
        _lines(painter, scene.agent, np.array([at]), QPen(QColor(palette.accent), 1.5))
        mark(painter, at.real, at.imag, "dot", palette.surface, radius * 0.4)
        mark(painter, at.real, at.imag, "target", palette.accent, radius * 0.32)
        labels.below(at, radius * 0.4, tr("Subagent"), palette.accent)
    mark(painter, scene.agent.real, scene.agent.imag, "dot", palette.accent, radius)
    if scene.detailed:
        box = QRectF(scene.agent.real - 30, scene.agent.imag - 8, 60, 16)
        write(painter, box, tr("Agent"), palette.on_accent, CENTER)


def _name_things(scene: Scene, labels: "_Labels", selected: int | None) -> None:
    """In order of importance, for as long as there is room."""
    moment, palette = scene.moment, colors()
    network, groups, rows = moment.network, scene.groups_in_view, scene.rows_in_view
    ranked = groups[np.lexsort((-moment.size[groups], -moment.visible[groups], -moment.called[groups]))]
    for group in ranked[: _MOST_LABELS * (2 if scene.detailed else 1)].tolist():
        name, opened = network.groups[group], network.groups[group] in scene.unfolded
        below = scene.radius * (1.3 if opened else 1.08) if scene.detailed else scene.hub_radii[group]
        labels.below(scene.hubs[group], below, name, palette.text if moment.visible[group] else palette.muted)
    rank = moment.snapshot.state[rows] + 10 * (rows == selected) + 0.5 * (moment.snapshot.uses[rows] > 0)
    worthy = rank >= (0 if scene.radius > 70 else State.CARDED)
    for row in rows[worthy][np.argsort(-rank[worthy], kind="stable")][:_MOST_LABELS].tolist():
        name = network.timeline.ids[row].partition(":")[2].rpartition("/")[2]
        outward = scene.points[row].real >= scene.hubs[network.group_of[row]].real - 1
        prominent = row == selected or moment.snapshot.state[row] == State.CALLED
        labels.beside(scene.points[row], outward, name, palette.accent if prominent else palette.muted)


class _Labels:
    """Writes a label only where it covers no other label, hub or mark."""

    def __init__(self, painter: QPainter, scene: Scene) -> None:
        self._painter, self._metrics = painter, painter.fontMetrics()
        self._taken = np.zeros((scene.height // 2 + 1, scene.width // 2 + 1), bool)
        self._bounds = QRectF(0, 0, scene.width, scene.height - LEGEND)
        self._dot = min(scene.radius * 0.2, 12) + 3
        if scene.detailed:
            groups = scene.groups_in_view
            for hub, radius in zip(
                scene.hubs[groups].tolist(), scene.hub_radii[groups].tolist(), strict=True
            ):
                self._cells(QRectF(hub.real - radius, hub.imag - radius, 2 * radius, 2 * radius))[:] = True
        self._cells(QRectF(scene.agent.real - 14, scene.agent.imag - 14, 28, 28))[:] = True
        self._marks = scene.points[scene.rows_in_view]

    def below(self, at: complex, gap: float, text: str, color: str) -> None:
        width = self._width(text)
        self._write(QRectF(at.real - width / 2, at.imag + gap + 2, width, _LABEL_HEIGHT), text, color)

    def beside(self, at: complex, right: bool, text: str, color: str) -> None:
        width = self._width(text)
        left = at.real + self._dot if right else at.real - self._dot - width
        box, marks = QRectF(left, at.imag - _LABEL_HEIGHT / 2, width, _LABEL_HEIGHT), self._marks
        if not ((abs(marks.real - box.center().x()) < width / 2 + 2) & (abs(marks.imag - at.imag) < 9)).any():
            self._write(box, text, color)

    def _width(self, text: str) -> int:
        return min(self._metrics.horizontalAdvance(text[:80]) + 4, _LABEL_WIDTH)

    def _cells(self, box: QRectF) -> Array:
        x, y, right, bottom = (
            max(int(edge) // 2, 0) for edge in (box.left(), box.top(), box.right(), box.bottom())
        )
        return self._taken[y:bottom, x:right]

    def _write(self, box: QRectF, text: str, color: str) -> None:
        if self._bounds.contains(box) and not (cells := self._cells(box)).any():
            cells[:] = True
            self._painter.fillRect(box.adjusted(0, 1, 0, -1), tint(colors().surface, 0.8))
            write(self._painter, box, text, color, CENTER)
