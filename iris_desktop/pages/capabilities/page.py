from functools import partial

from PySide6.QtWidgets import QStackedWidget

from iris_core.base.text import plural, tr
from iris_core.insight import tables
from iris_core.insight.states import State
from iris_core.insight.timeline import Timeline
from iris_desktop.kit.controls import Choice, NumberField, Segmented, button, icon_button, search_field
from iris_desktop.kit.exporting import export_table
from iris_desktop.kit.labels import ElidedLabel, Label
from iris_desktop.kit.layout import boxed, column, row, split, stacked
from iris_desktop.kit.numbers import count
from iris_desktop.kit.panels import Card
from iris_desktop.pages.capabilities.detail import Detail
from iris_desktop.pages.capabilities.listing import Listing, state_choices
from iris_desktop.pages.capabilities.search_preview import SearchPreview
from iris_desktop.pages.session_page import SessionPage
from iris_desktop.state import AppState
from iris_desktop.theme import MARGIN


class CapabilitiesPage(SessionPage):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.listing = Listing()
        self.table, self.detail = self.listing.table, Detail(state)
        self.preview = SearchPreview(state, self.listing)
        self.manner = Segmented(
            tr("Kind of search"), {"filter": tr("Filter"), "model": tr("Search as the model")}
        )
        self.query = search_field(tr("Name, owner or description"))
        self.states = Choice(tr("State"), state_choices())
        self.summary = ElidedLabel("", "caption", "neutral")
        self.step = NumberField(tr("Step"), 1, width=84)
        self.latest = button(tr("Latest"), lambda: state.select_step(None), "quiet")
        self.export = icon_button("export", tr("Export as CSV"), self._export)

        stepping = (self.latest, Label(tr("Step"), "caption", "neutral"), self.step, self.export)
        self._tables, card = stacked(QStackedWidget(), self.table, self.preview), Card()
        card.add(
            row(self.manner, self.query, self.states, grow=self.query),
            self._tables,
            row(self.summary, *stepping, grow=self.summary),
            grow=self._tables,
        )
        body = split("capabilities", (card, 680), (self.detail, 320))
        self.set_content(boxed(column(body, margin=MARGIN)))

        self.query.textChanged.connect(self._search)
        self.query.returnPressed.connect(self._open_first)
        self.manner.chosen.connect(self._change_manner)
        self.states.chosen.connect(self._search)
        self.step.valueChanged.connect(self._move)
        self.table.picked.connect(lambda picked: state.select_capability(self.listing.id_of(picked)))
        self.preview.table.picked.connect(lambda result: state.select_capability(result.id))

    def show_timeline(self, timeline: Timeline) -> bool:
        state = self.state
        self.listing.show(timeline, state.step)
        for table in (self.table, self.preview.table):
            table.select(state.capability)
        self.step.show_value(state.step, highest=timeline.last)
        self.latest.setVisible(not state.follow)
        self._summarize()
        return True

    @property
    def _as_model(self) -> bool:
        return self.manner.value() == "model"

    def _change_manner(self) -> None:
        self._tables.setCurrentIndex(int(self._as_model))
        for control in (self.states, self.export):
            control.setVisible(not self._as_model)
        hint = (
            tr("Keywords, as the model would write them") if self._as_model else self.query.accessibleName()
        )
        self.query.setPlaceholderText(hint)
        self.query.setFocus()
        self._search()

    def _search(self) -> None:
        if self._as_model:
            self.preview.ask(self.query.text())
        else:
            self.listing.filter(self.query.text(), self.states.value())
        self._summarize()

    def _summarize(self) -> None:
        asked = self.query.text().strip()
        self.table.empty = tr("Nothing matches. Press Enter to ask why.") if asked else tr("Nothing matches.")
        shown, total = len(self.table.source.rows), self.listing.count
        text = plural("{count} capability", "{count:,} capabilities", total)
        if shown != total and not self._as_model:
            text = tr("{shown} of {total}").format(shown=count(shown), total=text)
        elif barred := sum(State.ABSENT < each < State.HIDDEN for each in self.listing.states):
            text = tr("{total}, {count} of them denied or off").format(total=text, count=count(barred))
        self.summary.setText(text)

    def _open_first(self) -> None:
        if self._as_model:
            found = [result.id for result in self.preview.table.source.rows[:1]]
        else:
            found = [*map(self.listing.id_of, self.table.source.rows[:1]), self.query.text().strip()]
        if found and found[0]:
            self.state.select_capability(found[0])

    def _move(self, step: int) -> None:
        self.state.select_step(None if step == self.step.maximum() else step)

    def _export(self) -> None:
        if timeline := self.state.timeline:
            table = partial(tables.capabilities_table, timeline, self.state.step, self.table.source.rows)
            self.spawn(export_table(self, "capabilities", table))
