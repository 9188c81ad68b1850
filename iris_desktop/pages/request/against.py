"""Choosing the request to compare with."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from iris_core.base.text import tr
from iris_desktop.kit.controls import Choice, NumberField
from iris_desktop.kit.labels import Label
from iris_desktop.kit.layout import row
from iris_desktop.kit.wording import title_of
from iris_desktop.pages.request.reading import Place
from iris_desktop.state import AppState

_LISTED_SESSIONS = 200


class Against(QWidget):
    changed = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        ways = {"previous": tr("The step before"), "other": tr("Another step or session"), "": tr("Nothing")}
        self.way = Choice(tr("Compare with"), ways, "previous")
        self.session = Choice(tr("Session to compare with"), {})
        self.session.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.session.setMinimumContentsLength(16)
        self.step = NumberField(tr("Step to compare with"), 1, width=84)
        self.step.setPrefix(f"{tr('Step')} ")
        self.setLayout(
            row(Label(tr("Compare with"), "caption", "neutral"), self.way, self.session, self.step)
        )
        self.way.chosen.connect(self.choose)
        self.session.chosen.connect(self._limit_step)
        self.step.valueChanged.connect(self.changed)
        self.choose("previous")

    def place(self) -> Place | None:
        timeline, way = self._state.timeline, self.way.value()
        if way == "other":
            return self.session.value(), self.step.value()
        before = timeline.steps.place(self._state.step - 1) if timeline and way else -1
        return (timeline.session.id, int(timeline.steps.step[before])) if timeline and before >= 0 else None

    def choose(self, way: str) -> None:
        state = self._state
        self.way.set_value(way)
        self.session.setVisible(way == "other")
        self.step.setVisible(way == "other")
        if way == "other":
            others = [name for name, each in state.sessions.items() if each.steps and name != state.session]
            titles = {name: title_of(state, name)[:80] for name in others[:_LISTED_SESSIONS]}
            self.session.set_options({state.session or "": tr("This session"), **titles})
        self._limit_step()

    def limit_step(self) -> None:
        session = self._state.sessions.get(self.session.value())
        self.step.show_value(self.step.value(), highest=session.steps if session else 1)

    def _limit_step(self) -> None:
        self.limit_step()
        self.changed.emit()
