"""Text on screen. Qt guesses whether a string is markup; nothing here lets it."""

import html

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QSyntaxHighlighter
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QSizePolicy, QWidget

from iris_core.base.text import clipped
from iris_desktop.theme import Tone, colors, font, icon

_TIP_CHARS = 1200
_SHORT_TIP_CHARS = 60


def plain_tip(text: str) -> str:
    """A tooltip that shows `text` literally."""
    shown = clipped(text, _TIP_CHARS)
    short = max(map(len, shown.splitlines()), default=0) <= _SHORT_TIP_CHARS
    return f'<p style="white-space:{"pre" if short else "pre-wrap"}">{html.escape(shown)}</p>' if text else ""


def set_tip(widget: QWidget, text: str) -> None:
    widget.setToolTip(plain_tip(text))


def set_tone(widget: QWidget, tone: Tone | None) -> None:
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def picture(name: str, size: int = 16, color: str | None = None) -> QLabel:
    shown = Label()
    shown.setPixmap(icon(name, color).pixmap(size))
    shown.setFixedSize(size, size)
    return shown


class Label(QLabel):
    """`role` is one of the type scale; the tone `neutral` is for secondary text."""

    def __init__(
        self,
        text: str = "",
        role: str = "body",
        tone: Tone | None = None,
        *,
        wrap: bool = False,
        selectable: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setFont(font(role))
        self.setWordWrap(wrap)
        if wrap:
            # One long word must not widen the page.
            self.setMinimumWidth(1)
        if selectable:
            self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        set_tone(self, tone)

    def show_text(self, text: str) -> None:
        """An empty text hides it."""
        self.setText(text)
        self.setVisible(bool(text))


class ElidedLabel(Label):
    """One line that gives way to its neighbours; the tooltip holds what is cut."""

    def minimumSizeHint(self) -> QSize:
        return QSize(24, self.fontMetrics().height())

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self._line()) + 2, self.fontMetrics().height())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            set_tip(self, self.text() if self.sizeHint().width() > self.width() else "")
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        line = self.fontMetrics().elidedText(self._line(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), line)

    def _line(self) -> str:
        return " ".join(self.text()[:_TIP_CHARS].split())


class Badge(Label):
    def __init__(self, text: str = "", tone: Tone = "neutral") -> None:
        super().__init__(text, "small", tone)
        self.setObjectName("badge")
        self.setFixedHeight(20)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def set(self, text: str, tone: Tone = "neutral") -> None:
        set_tone(self, tone)
        self.show_text(text)


class _DiffColors(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        if ink := {"+": colors().good, "-": colors().bad}.get(text[:1]):
            # Qt counts UTF-16 units.
            self.setFormat(0, 2 * len(text), QColor(ink))


class CodeView(QPlainTextEdit):
    """Read-only text in a fixed font, for schemas, logs and diffs."""

    def __init__(self, name: str, text: str = "") -> None:
        super().__init__(text)
        self.setReadOnly(True)
        self.setFont(font("mono"))
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self._colors = _DiffColors(self)

    def show_text(self, text: str, *, is_diff: bool) -> None:
        self._colors.setDocument(self.document() if is_diff else None)
        self.setPlainText(text)
