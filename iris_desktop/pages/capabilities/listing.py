"""The table of a session's capabilities at one step. Its rows are the timeline's row numbers."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from iris_core.base.text import tr
from iris_core.insight.states import State
from iris_core.insight.timeline import Timeline
from iris_core.insight.words import state_label
from iris_core.protocol.capability import Capability
from iris_desktop.kit.painting import mark
from iris_desktop.kit.symbols import state_meanings, state_symbol
from iris_desktop.kit.table import Column, Table
from iris_desktop.kit.wording import short_name
from iris_desktop.theme import colors

_ICON, _ICON_SCALE = 16, 3
_SEARCHED_CHARS = 300


def state_choices() -> dict[str, str]:
    states = (State.VISIBLE, State.STAGED, State.CARDED, State.HIDDEN, State.DENIED, State.OFF)
    return {
        "": tr("Any state"),
        **{state.name: state_label(state) for state in states},
        "used": tr("Used so far"),
        "failed": tr("With failed calls"),
    }


class Listing:
    def __init__(self) -> None:
        self.states: list[int] = []
        self._capabilities: list[Capability] = []
        self._uses: list[int] = []
        self._failures: list[int] = []
        self._texts: list[str] = []
        self._forms: tuple[object, bytes] = None, b""
        self._figures = b""
        self._labels = {int(state): state_label(state) for state in State}
        self._meanings = state_meanings()
        self._icons = {int(state): _icon(state) for state in self._meanings}
        columns: list[Column[int]] = [
            # The owner's column names the server.
            Column(
                tr("Capability"),
                self.id_of,
                lambda row: short_name(self.id_of(row)),
                tip=lambda row: f"{self.id_of(row)}\n{self._capabilities[row].description}",
            ),
            self.state_column(lambda row: row),
            Column(
                tr("Owner"),
                lambda row: self._capabilities[row].group,
                width=156,
                color=lambda _: colors().muted,
            ),
            Column(tr("Size"), lambda row: self._capabilities[row].size, width=70, numeric=True),
            Column(
                tr("Calls"),
                lambda row: self._uses[row],
                width=70,
                numeric=True,
                color=lambda row: None if self._uses[row] else colors().faint,
            ),
            Column(
                tr("Failed"),
                lambda row: self._failures[row],
                lambda row: f"{self._failures[row]:,}" if self._failures[row] else "",
                width=66,
                numeric=True,
                color=lambda _: colors().bad,
            ),
        ]
        self.table = Table(tr("Capabilities"), columns, self.id_of, searched=lambda row: self._texts[row])
        self.count = 0

    def id_of(self, row: int) -> str:
        return self._capabilities[row].id

    def state_column[T](self, row_of: Callable[[T], int | None]) -> Column[T]:
        def state(item: T) -> int:
            # A server that has yet to connect has no row.
            return State.HIDDEN if (row := row_of(item)) is None else self.states[row]

        return Column(
            tr("State"),
            state,
            lambda item: self._labels[state(item)],
            104,
            tip=lambda item: self._meanings.get(State(state(item)), ""),
            icon=lambda item: self._icons.get(state(item)),
        )

    def show(self, timeline: Timeline, step: int) -> None:
        """Most steps change nothing here, and are then not sorted again."""
        now = timeline.at(step)
        forms, figures = (timeline.session.id, now.form.tobytes()), now.state.tobytes() + now.uses.tobytes()
        if (forms, figures) == (self._forms, self._figures):
            return
        if forms != self._forms:
            self._capabilities = [timeline.forms[form] for form in now.form.tolist()]
            self._texts = [
                f"{c.id} {c.name} {c.group} {c.description[:_SEARCHED_CHARS]}" for c in self._capabilities
            ]
        self._forms, self._figures = forms, figures
        self.states, self._uses = now.state.tolist(), now.uses.tolist()
        self._failures = timeline.failures(step).tolist()
        # What the model has comes first, and of that, what it uses most.
        order = np.lexsort((-now.uses, -np.minimum(now.state, State.VISIBLE)))
        self.count = int(np.count_nonzero(now.state))
        self.table.set_rows(order[: self.count].tolist())

    def filter(self, text: str, choice: str) -> None:
        keep: Callable[[int], bool] | None = None
        if choice == "used":
            keep = lambda row: self._uses[row] > 0  # noqa: E731
        elif choice == "failed":
            keep = lambda row: self._failures[row] > 0  # noqa: E731
        elif choice:
            wanted = {int(State[choice]), *([int(State.CALLED)] if choice == State.VISIBLE.name else [])}
            keep = lambda row: self.states[row] in wanted  # noqa: E731
        self.table.set_filter(text, keep)


def _icon(state: State) -> QIcon:
    pixmap = QPixmap(_ICON * _ICON_SCALE, _ICON * _ICON_SCALE)
    pixmap.setDevicePixelRatio(_ICON_SCALE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        mark(painter, _ICON / 2, _ICON / 2, *state_symbol(state))
    made = QIcon(pixmap)
    made.addPixmap(pixmap, QIcon.Mode.Selected)
    return made
