"""Painting the part of the graph that is in sight, and noting where each node stands."""

import math
from collections.abc import Collection, Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from iris_core.base.text import plural, tr
from iris_core.insight.states import State
from iris_core.protocol.ids import Id
from iris_desktop.kit.numbers import UNKNOWN, compact, count
from iris_desktop.kit.painting import CENTER, LEFT, RIGHT, mark, write
from iris_desktop.kit.symbols import failure_symbol, pending_symbol, state_symbol
from iris_desktop.pages.graph.moment import Moment
from iris_desktop.pages.graph.network import LINE, Branch
from iris_desktop.theme import blend, colors

_AGENT, _HUB_HEIGHT, _PITCH, _FIGURE = 21, 28, 11, 42
_ROOM_FOR_SIZES, _MOST_UNNAMED = 190, 8


class Drawing:
    """Distances are from the middle outward, so that the two columns mirror each other."""

    def __init__(
        self,
        moment: Moment,
        branches: Sequence[Branch],
        view: QRectF,
        scrolled: int,
        names: Mapping[str, str],
    ) -> None:
        self.moment, self._view, self._names = moment, view, names
        self.agent, self._middle = view.center(), view.width() // 2
        self._symbols = [state_symbol(state) for state in State]
        self._inner = min(max(view.width() * 0.06, 40), 110)
        self._outer = self._inner + min(max(view.width() * 0.21, 110), 220)
        self._reach = view.width() / 2
        self._largest = max(moment.size.max(initial=0), 1)
        spare = view.height() - max((branch.bottom for branch in branches), default=0)
        self._shift = int(max(spare, 0) // 2 - scrolled)
        self._branches = [b for b in branches if -b.bottom < self._shift < view.height() - b.top]
        self.nodes: dict[str, QRectF] = {}
        """What can be pointed at, by id or session."""
        self.marks: dict[str, QPointF] = {}
        self.expanders: dict[str, QRectF] = {}
        """The count of a group's unnamed members."""
        self._lines: dict[str, list[tuple[int, str, bool]]] = {}
        for branch in self._branches:
            self._place(branch)

    def _x(self, branch: Branch, distance: float) -> float:
        return self._middle + branch.side * (distance // 1)

    def _box(self, branch: Branch, near: float, far: float, top: float, height: float) -> QRectF:
        return QRectF(self._x(branch, near if branch.side > 0 else far), top, far // 1 - near // 1, height)

    def _place(self, branch: Branch) -> None:
        top, ids, start = branch.top + self._shift, self.moment.network.timeline.ids, self._outer + 10
        self.nodes[branch.key] = self._box(branch, self._inner, self._outer, top + 1, _HUB_HEIGHT)
        lines = self._lines[branch.key] = []
        first = max(-top // LINE, 0)
        for line, row in enumerate(branch.named[first : first + int(self._view.height()) // LINE + 2], first):
            self.nodes[ids[row]] = self._box(branch, start, self._reach, top + line * LINE, LINE)
            self.marks[ids[row]] = QPointF(self._x(branch, start + 7), top + line * LINE + LINE // 2)
            lines.append((row, ids[row], True))
        if len(branch.unnamed):
            top += len(branch.named) * LINE
            shown = branch.unnamed[:_MOST_UNNAMED][: int(self._reach - start - _FIGURE) // _PITCH].tolist()
            for place, row in enumerate(shown):
                near = start + 2 + place * _PITCH
                self.nodes[ids[row]] = self._box(branch, near, near + _PITCH, top, LINE)
                self.marks[ids[row]] = QPointF(self._x(branch, near + 5), top + LINE // 2)
                lines.append((row, ids[row], False))
            near = start + 6 + len(shown) * _PITCH
            self.expanders[branch.key] = self._box(branch, near, near + _FIGURE - 6, top, LINE)

    def edge(self, key: str) -> QPainterPath:
        """From the agent to a hub, within the space between the columns."""
        hub, path = self.nodes[key], QPainterPath(self.agent)
        end = QPointF(hub.left() if hub.left() > self.agent.x() else hub.right(), hub.center().y())
        middle = (self.agent.x() + end.x()) / 2
        path.cubicTo(QPointF(middle, self.agent.y()), QPointF(self.agent.x(), end.y()), end)
        return path

    def paint(self, painter: QPainter, selected: str | None, pending: Collection[str]) -> None:
        palette = colors()
        painter.setClipRect(self._view)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for branch in reversed(self._branches):
            dashed = Qt.PenStyle.SolidLine if branch.group is not None else Qt.PenStyle.DashLine
            painter.strokePath(self.edge(branch.key), QPen(QColor(self._ink(branch)), 1, dashed))
        mark(painter, self.agent.x(), self.agent.y(), "dot", palette.accent, _AGENT)
        around = QRectF(self.agent.x() - _AGENT, self.agent.y() - 8, 2 * _AGENT, 16)
        write(painter, around, tr("Agent"), palette.on_accent, CENTER)
        for branch in self._branches:
            painter.setPen(QColor(palette.accent) if branch.key == selected else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(palette.selection if branch.key == selected else palette.raised))
            painter.drawRoundedRect(self.nodes[branch.key], 5, 5)
            if branch.group is None:
                self._paint_subagent(painter, branch)
            else:
                self._paint_hub(painter, branch, branch.group, branch.key in pending)
                self._paint_members(painter, branch, selected, pending)

    def _ink(self, branch: Branch) -> str:
        if branch.group is None:
            return colors().accent if self.moment.subagents[branch.key] else colors().outline
        state = self.moment.state[branch.group]
        return self._symbols[state][1] if state >= State.VISIBLE else colors().outline

    def _paint_subagent(self, painter: QPainter, branch: Branch) -> None:
        hub, subagent = self.nodes[branch.key], self.moment.subagents[branch.key]
        write(painter, hub.adjusted(7, 2, -7, -11), self._names[branch.key], colors().accent)
        write(painter, hub.adjusted(7, 15, -7, -1), tr("Subagent"), colors().muted)
        note = tr("Not started yet")
        if subagent:
            note = plural("{count} visible capability", "{count:,} visible capabilities", subagent.visible)
        beside = self._box(branch, self._outer + 10, self._reach, hub.top(), hub.height())
        write(painter, beside, note, colors().muted, LEFT if branch.side > 0 else RIGHT)

    def _paint_hub(self, painter: QPainter, branch: Branch, group: int, pending: bool) -> None:
        """The bar's length is the group's size, and its solid part is what the model has."""
        moment, palette, inside = self.moment, colors(), self.nodes[branch.key].adjusted(7, 2, -7, 0)
        title = QRectF(inside.left(), inside.top(), inside.width(), LINE)
        barred = State.ABSENT < moment.state[group] < State.HIDDEN
        if pending or barred or branch.key in moment.down:
            symbol = state_symbol(int(moment.state[group])) if barred else failure_symbol()
            mark(painter, title.right() - 4, title.center().y(), *(pending_symbol() if pending else symbol))
            title.adjust(0, 0, -12, 0)
        write(painter, title, branch.key, palette.text if moment.visible[group] else palette.muted)
        figure = compact(moment.size[group]) if moment.count[group] else UNKNOWN
        write(
            painter,
            QRectF(inside.right() - _FIGURE, inside.top() + 13, _FIGURE, 12),
            figure,
            palette.muted,
            RIGHT,
        )
        color, scale = palette.of(branch.key), (inside.width() - _FIGURE) / self._largest
        for size, ink in ((moment.size, blend(color, palette.raised, 0.45)), (moment.sent, QColor(color))):
            painter.fillRect(QRectF(inside.left(), inside.top() + 17, math.ceil(size[group] * scale), 5), ink)

    def _paint_members(
        self, painter: QPainter, branch: Branch, selected: str | None, pending: Collection[str]
    ) -> None:
        snapshot, palette, lines = self.moment.snapshot, colors(), self._lines[branch.key]
        outward, inward = (LEFT, RIGHT) if branch.side > 0 else (RIGHT, LEFT)
        twigs, levels = QColor(self._ink(branch)), {self.marks[name].y() for _, name, _ in lines}
        if levels:
            trunk = self.nodes[branch.key].center().y()
            high, low = min(*levels, trunk), max(*levels, trunk)
            painter.fillRect(self._box(branch, self._outer, self._outer + 5, trunk, 1), twigs)
            painter.fillRect(self._box(branch, self._outer + 5, self._outer + 6, high, low - high + 1), twigs)
            for level in levels:
                painter.fillRect(self._box(branch, self._outer + 6, self._outer + 11, level, 1), twigs)
        for row, name, named in lines:
            state, at, box = snapshot.state.item(row), self.marks[name], self.nodes[name]
            if name == selected:
                painter.fillRect(box, QColor(palette.selection))
            if state:
                mark(
                    painter, at.x(), at.y(), *(pending_symbol() if name in pending else self._symbols[state])
                )
            if named:
                label = self._box(branch, self._outer + 26, self._reach - 2, box.top(), LINE)
                ink = palette.text if state >= State.STAGED else palette.muted if state else palette.faint
                if state and label.width() > _ROOM_FOR_SIZES:
                    write(painter, label, compact(snapshot.size[row]), palette.muted, inward)
                    label = self._box(branch, self._outer + 26, self._reach - _FIGURE, box.top(), LINE)
                write(painter, label, Id(name).name, ink, outward)
        if expander := self.expanders.get(branch.key):
            more = len(branch.unnamed) - sum(not named for _, _, named in lines)
            write(painter, expander, f"+{count(more)}" if more else "…", palette.accent, outward)
