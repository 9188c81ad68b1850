"""Buttons and fields. Each takes the name that a screen reader gives it."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QFrame,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QStyledItemDelegate,
)

from iris_desktop.kit.labels import set_tip
from iris_desktop.kit.layout import row
from iris_desktop.state.preferences import Preferences
from iris_desktop.theme import colors, icon, tint

LARGEST_INT = 2**31 - 1
Action = Callable[[], object]


def literal(text: str) -> str:
    """For buttons, menus and tabs, where `&` would mark a shortcut."""
    return text.replace("&", "&&")


def button(text: str, action: Action | None = None, kind: str = "", symbol: str = "") -> QPushButton:
    """`kind` is `primary`, `danger`, `quiet` or nothing; `symbol` names an icon."""
    made = QPushButton(literal(text))
    made.setProperty("kind", kind)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    # The focus ring is for people who use the keyboard.
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    made.setAutoDefault(False)
    if symbol:
        inks = {"primary": colors().on_accent, "danger": colors().bad, "quiet": colors().accent}
        made.setIcon(icon(symbol, inks.get(kind)))
    if action:
        made.clicked.connect(lambda: action())
    return made


def icon_button(symbol: str, name: str, action: Action | None = None) -> QPushButton:
    made = button("", action, "icon", symbol)
    made.setAccessibleName(name)
    set_tip(made, name)
    return made


def field(name: str, placeholder: str = "", text: str = "") -> QLineEdit:
    made = QLineEdit(text)
    made.setAccessibleName(name)
    made.setPlaceholderText(placeholder)
    return made


def listed(text: str) -> list[str]:
    """The words between the commas of what was typed."""
    return [word.strip() for word in re.split("[,，、]", text) if word.strip()]


def search_field(name: str) -> QLineEdit:
    """Ctrl+F goes to the first of these on a page."""
    made = field(name, name)
    made.setObjectName("search")
    made.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
    return made


class NumberField(QSpinBox):
    def __init__(self, name: str, low: int, high: int = 1, unit: str = "", width: int = 130) -> None:
        super().__init__(minimum=low, maximum=high, suffix=f" {unit}" if unit else "")
        self.setAccessibleName(name)
        self.setMinimumWidth(width)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # Typing 30 must not count as 3 on the way.
        self.setKeyboardTracking(False)

    def show_value(self, value: int, *, highest: int | None = None) -> None:
        """Without `valueChanged`. What stays the same is not set, as that would undo typing."""
        with QSignalBlocker(self):
            if highest is not None and (highest := min(max(highest, 1), LARGEST_INT)) != self.maximum():
                self.setMaximum(highest)
            if (value := min(value, LARGEST_INT)) != self.value():
                self.setValue(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Choice(QComboBox):
    """One of several values, given as {value: label}. `chosen` fires only for the user's own choice."""

    chosen = Signal(str)

    def __init__(self, name: str, options: Mapping[str, str], value: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.set_options(options, value)
        self.activated.connect(lambda: self.chosen.emit(self.value()))

    def set_options(self, options: Mapping[str, str], value: str = "") -> None:
        self.clear()
        for key, text in options.items():
            self.addItem(text, key)
        self.set_value(value)

    def value(self) -> str:
        return str(self.currentData())

    def set_value(self, value: str) -> None:
        self.setCurrentIndex(max(0, self.findData(value)))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a page must not change a setting."""
        event.ignore()


class Segmented(QFrame):
    """A `Choice` among few, all in view."""

    chosen = Signal(str)

    def __init__(self, name: str, options: Mapping[str, str], value: str = "") -> None:
        super().__init__()
        self.setObjectName("segmented")
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.buttons = {key: button(text) for key, text in options.items()}
        self.setLayout(row(*self.buttons.values(), spacing=0, margin=2))
        for each in self.buttons.values():
            each.setCheckable(True)
            each.setAutoExclusive(True)
            each.clicked.connect(lambda: self.chosen.emit(self.value()))
        self.set_value(value)

    def value(self) -> str:
        return next(key for key, each in self.buttons.items() if each.isChecked())

    def set_value(self, value: str) -> None:
        self.buttons.get(value, next(iter(self.buttons.values()))).setChecked(True)


def remembered[Chooser: Choice | Segmented](control: Chooser, preferences: Preferences, key: str) -> Chooser:
    """It starts where the user last left it."""
    control.set_value(preferences.get(key, ""))
    control.chosen.connect(partial(preferences.set, key))
    return control


class Switch(QAbstractButton):
    """On or off. `clicked` fires for the user alone, and `setChecked` shows a state."""

    def __init__(self, name: str, checked: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setCheckable(True)
        self.setChecked(checked)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedSize(QSize(40, 24))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            paint_switch(painter, QRectF(self.rect()).adjusted(3, 3, -3, -3), self.isChecked())
            if self.hasFocus():
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.setPen(QPen(QColor(colors().accent), 1.5))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 11, 11)


def paint_switch(painter: QPainter, track: QRectF, on: bool) -> None:
    radius = track.height() / 2
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colors().accent) if on else tint(colors().faint, 0.7))
    painter.drawRoundedRect(track, radius, radius)
    knob = QRectF(track.right() - 2 * radius if on else track.left(), track.top(), 2 * radius, 2 * radius)
    painter.setBrush(QColor("white"))
    painter.drawEllipse(knob.adjusted(2, 2, -2, -2))
