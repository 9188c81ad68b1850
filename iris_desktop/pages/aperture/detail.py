"""The step detail beside the chart."""

from datetime import datetime

from PySide6.QtCore import QEvent, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from iris_core.base.text import tr
from iris_core.insight.step_detail import step_detail
from iris_desktop.kit.controls import button, icon_button
from iris_desktop.kit.exporting import copy_text
from iris_desktop.kit.labels import ElidedLabel, plain_tip
from iris_desktop.kit.layout import boxed, column, divider, row, scrolled
from iris_desktop.kit.numbers import count, duration
from iris_desktop.kit.painting import RIGHT, mark, write
from iris_desktop.kit.panels import Card
from iris_desktop.kit.wording import short_name
from iris_desktop.pages.aperture.detail_lines import Line, lines_of
from iris_desktop.pages.aperture.series import Series
from iris_desktop.state import AppState
from iris_desktop.theme import GAP, MARGIN, PAD, TIGHT, colors, font

_ROW, _HEADING, _INDENT = 21, 32, 17
_GROUPS = 12
_WRAPPED = Qt.TextFlag.TextWordWrap


class Lines(QWidget):
    """Painted, since a widget for each line could not keep up with the scrubber."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state = state
        self.lines: list[Line] = []
        self._boxes: list[QRect] = []
        self._fonts = {"plain": font("caption"), "strong": font("caption")}
        self._fonts["strong"].setWeight(font("heading").weight())
        self.setAccessibleName(tr("Step detail"))
        self.setMouseTracking(True)

    def show_lines(self, lines: list[Line]) -> None:
        self.lines = lines
        self.setAccessibleDescription("\n".join(f"{line.text}\t{line.value}".strip() for line in lines))
        self._measure()
        self.update()

    def _measure(self) -> None:
        metrics, width, top = QFontMetrics(self._fonts["plain"]), self.width() - GAP, -GAP
        self._boxes = []
        for line in self.lines:
            height = _HEADING if line.kind == "heading" else _ROW
            if line.kind in ("sentence", "note"):
                room = QRect(0, 0, width - _INDENT * bool(line.symbol), 0)
                height = metrics.boundingRect(room, _WRAPPED, line.text).height() + 6
            self._boxes.append(QRect(0, top, width, height))
            top += height
        self.setMinimumHeight(max(top, 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._measure()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for line, box in zip(self.lines, self._boxes, strict=True):
                if box.intersects(event.rect()):
                    self._draw(painter, line, QRectF(box))

    def _draw(self, painter: QPainter, line: Line, box: QRectF) -> None:
        palette = colors()
        painter.setFont(self._fonts["strong" if line.kind in ("heading", "total") else "plain"])
        if line.kind == "heading":
            box.setTop(box.bottom() - _ROW)
        if line.kind == "total":
            painter.fillRect(QRectF(box.left(), box.top(), box.width(), 1), QColor(palette.border))
        if line.symbol:
            mark(painter, 6, box.top() + _ROW / 2, *line.symbol)
            box.setLeft(_INDENT)
        if line.kind in ("sentence", "note"):
            painter.setPen(QColor(palette.muted if line.kind == "note" else palette.text))
            painter.drawText(box.adjusted(0, 3, 0, 0), _WRAPPED, line.text)
            return
        if line.value:
            write(painter, box, line.value, palette.text if line.kind == "total" else palette.muted, RIGHT)
            box.setRight(box.right() - painter.fontMetrics().horizontalAdvance(line.value) - GAP)
        selected = line.capability and line.capability == self.state.capability
        # The tooltip names the server.
        write(painter, box, short_name(line.text), palette.accent if selected else palette.text)

    def _line_at(self, y: float) -> Line | None:
        return next(
            (line for line, box in zip(self.lines, self._boxes, strict=True) if y <= box.bottom()), None
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        line, shape = self._line_at(event.position().y()), Qt.CursorShape
        self.setCursor(shape.PointingHandCursor if line and line.capability else shape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (line := self._line_at(event.position().y())) and line.capability:
            self.state.select_capability(line.capability)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            line = self._line_at(event.y())
            QToolTip.showText(
                event.globalPos(), plain_tip(line.text if line and line.kind == "entry" else ""), self
            )
            return True
        return super().event(event)


class DetailCard(Card):
    def __init__(self, state: AppState) -> None:
        super().__init__(" ", icon_button("copy", tr("Copy the step detail"), self._copy))
        self.state = state
        self.setMinimumWidth(250)
        self.body.setContentsMargins(MARGIN, PAD, GAP, PAD)
        self.body.setSpacing(TIGHT)
        self.facts, self.lines = ElidedLabel("", "caption", "neutral"), Lines(state)
        self.capability = ElidedLabel("", "caption")
        why = button(tr("Why?"), lambda: state.navigate("capabilities"), "quiet")
        self.footer = boxed(column(divider(), row(self.capability, why, grow=self.capability), spacing=TIGHT))
        area = scrolled(column(self.lines))
        area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        area.setAccessibleName(tr("Step detail"))
        self.add(self.facts, area, self.footer, grow=area)
        self.body.insertSpacing(2, TIGHT)

    def show_step(self, series: Series, step: int) -> None:
        self.detail = detail = step_detail(series.timeline, step, groups=_GROUPS)
        self.title.setText(tr("Step {step}").format(step=count(step)))
        facts = (
            f"{datetime.fromtimestamp(detail.time):%H:%M:%S}",
            detail.model,
            detail.seconds and duration(detail.seconds),
        )
        self.facts.setText(" · ".join(fact for fact in facts if isinstance(fact, str)))
        self.lines.show_lines(lines_of(series, detail))
        self.capability.setText(self.state.capability or "")
        self.footer.setVisible(bool(self.state.capability))

    def _copy(self) -> None:
        lines = self.title.text(), self.facts.text(), self.lines.accessibleDescription()
        copy_text(self.state, "\n".join(lines))
