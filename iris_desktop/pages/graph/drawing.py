"""The items of the graph, filled from a scene."""

from collections.abc import Iterator

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from iris_core.insight.states import State
from iris_desktop.kit.painting import CENTER, Shape, mark, write
from iris_desktop.kit.plot_items import Array, Canvas, Mark, Marks
from iris_desktop.kit.symbols import state_symbol
from iris_desktop.pages.graph.labels import draw_labels
from iris_desktop.pages.graph.scene import Scene
from iris_desktop.theme import blend, colors, tint

_MOST_MARKS, _MOST_EDGES = 400, 40
_FULL_TURN, _NOON = 360 * 16, 90 * 16


class Drawing:
    def __init__(self, view: pg.ViewBox) -> None:
        palette = colors()

        def curves(color: object, **style: object) -> pg.PlotCurveItem:
            made = pg.PlotCurveItem(pen=pg.mkPen(color, **style), antialias=True, connect="finite")
            made.setParentItem(view)
            return made

        # From the back to the front.
        self._dim, self._lit = curves(palette.border), curves(palette.visible)
        self._delegated = curves(tint(palette.accent, 0.45), style=Qt.PenStyle.DashLine)
        self._strong = curves(palette.called, width=1.5)
        self._groups = Canvas(self._draw_groups, view)
        self._spokes = curves(palette.visible)
        self._marks = Marks(view)
        self._labels = Canvas(self._draw_labels, view)
        self._scene: Scene | None = None
        self._selected: int | None = None
        self._specks: dict[int, Array] = {}

    def show(self, scene: Scene, selected: int | None) -> None:
        self._scene, self._selected = scene, selected
        self._show_edges(scene)
        self._marks.place([*self._members(scene), *_agents(scene)])
        for canvas in (self._groups, self._labels):
            canvas.setGeometry(0, 0, scene.width, scene.height)
            canvas.update()

    def _show_edges(self, scene: Scene) -> None:
        moment, groups = scene.moment, scene.groups_in_view
        hubs, lit, called = scene.hubs[groups], moment.visible[groups] > 0, moment.called[groups] > 0
        # Among many groups, edges would only hide the hubs: those of calls are enough.
        few = len(groups) <= _MOST_EDGES
        names = [moment.network.groups[group] for group in groups.tolist()] if few else []
        _trace(self._dim, scene.edges(scene.agent, hubs[~lit & few]))
        _trace(self._lit, scene.edges(scene.agent, hubs[lit & ~called & few]))
        _trace(self._strong, scene.edges(scene.agent, hubs[called][:_MOST_EDGES]))
        routes = [
            scene.edges(
                at,
                np.array(
                    [
                        scene.agent,
                        *(hub for hub, name in zip(hubs, names, strict=False) if name in one.groups),
                    ]
                ),
            )
            for one, at in scene.subagents
        ]
        _trace(self._delegated, np.vstack(routes) if routes else np.empty((0, 2)))
        rows = scene.rows_in_view
        rows = rows[moment.snapshot.state[rows] >= State.STAGED]
        rows = rows if len(rows) <= _MOST_EDGES * 3 else rows[:0]
        mine, ends = moment.network.group_of[rows], scene.points[rows]
        rims = scene.hubs[mine] + scene.hub_radii[mine] * np.exp(1j * np.angle(ends - scene.hubs[mine]))
        _trace(self._spokes, np.column_stack([rims, ends]))

    def _members(self, scene: Scene) -> Iterator[Mark]:
        """A state that has too many members in sight to tell apart is drawn as specks."""
        rows = scene.rows_in_view
        states, points, radii = scene.moment.snapshot.state[rows], scene.points[rows], scene.dot_radii(rows)
        self._specks = {}
        for state in np.unique(states).tolist():
            chosen, symbol = states == state, state_symbol(state)
            if chosen.sum() > _MOST_MARKS:
                self._specks[state] = points[chosen]
                continue
            for at, radius in zip(points[chosen].tolist(), radii[chosen].clip(2.5).tolist(), strict=True):
                yield at.real, at.imag, *symbol, radius

    def _draw_groups(self, painter: QPainter) -> None:
        if self._scene:
            _draw_hubs(painter, self._scene)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for state, points in self._specks.items():
            painter.setPen(QColor(state_symbol(state)[1]))
            specks = np.add.outer(points, (0, 1, 1j, 1 + 1j)).ravel()
            painter.drawPoints(pg.functions.arrayToQPolygonF(specks.real, specks.imag))

    def _draw_labels(self, painter: QPainter) -> None:
        if self._scene:
            draw_labels(painter, self._scene, self._selected)


def _trace(curves: pg.PlotCurveItem, lines: Array) -> None:
    """Each row of `lines` is one line."""
    curves.setVisible(len(lines) > 0)
    if len(lines):
        points = np.column_stack([lines, np.full(len(lines), complex(np.nan, np.nan))]).ravel()
        curves.setData(points.real, points.imag)


def _agents(scene: Scene) -> Iterator[Mark]:
    palette, radius = colors(), scene.agent_radius
    for _, at in scene.subagents:
        yield at.real, at.imag, "dot", palette.surface, radius * 0.4
        yield at.real, at.imag, "target", palette.accent, radius * 0.32
    yield scene.agent.real, scene.agent.imag, "dot", palette.accent, radius


def _draw_hubs(painter: QPainter, scene: Scene) -> None:
    """The rim is a gauge of how many members are visible."""
    moment, palette, groups = scene.moment, colors(), scene.groups_in_view
    ground = blend(palette.raised, palette.surface, 0.7).name()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    columns = (scene.hubs, scene.hub_radii, moment.count, moment.visible, moment.called, moment.barred)
    for group, hub, radius, count, visible, called, barred in zip(
        groups.tolist(), *(column[groups].tolist() for column in columns), strict=True
    ):
        faulty = barred or moment.network.groups[group] in moment.down
        lit = palette.called if called else palette.visible
        if not scene.detailed:
            shape: Shape = "cross" if faulty else "target" if called else "dot" if visible else "ring"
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
        mark(painter, hub.real, hub.imag, "dot", ground, scene.radius)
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
