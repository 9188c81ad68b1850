"""The selected capability: why it is in or out of reach, what can be done about it, and its schema."""

from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QStackedLayout

from iris_core.base.model import indented
from iris_core.base.text import clipped, tr
from iris_core.insight.actions import Action
from iris_core.insight.timeline import Timeline
from iris_core.insight.why import Answer, why
from iris_core.journal.reader import JournalReader
from iris_core.protocol.capability import Capability
from iris_core.sources.in_force import InForce
from iris_desktop.kit.controls import button, icon_button
from iris_desktop.kit.labels import CodeView, ElidedLabel, Label, set_tip
from iris_desktop.kit.layout import STRETCH, clear, column, divider, row, stacked
from iris_desktop.kit.numbers import count
from iris_desktop.kit.page import Page
from iris_desktop.kit.panels import Banner, Card, EmptyState
from iris_desktop.pages.actions import carry_out
from iris_desktop.pages.capabilities.offers import actions_for, fill_menu, pending
from iris_desktop.state import AppState
from iris_desktop.theme import GAP, TIGHT, font

_NAME_CHARS, _ANSWER_CHARS, _TEXT_CHARS = 160, 420, 100_000


class Detail(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.name = Label("", "title", wrap=True, selectable=True)
        self.facts = ElidedLabel("", "caption", "neutral")
        self.question = Label("", "heading")
        self.answer = Label(wrap=True, selectable=True)
        self.pending, self.buttons = Banner("", "warn"), column()
        self.description, self.schema = CodeView(tr("Description")), CodeView(tr("Schema"))
        self.description.setFont(font())
        self.description.setFixedHeight(88)
        self._texts = (
            Label(tr("Description"), "heading"),
            self.description,
            Label(tr("Schema"), "heading"),
            self.schema,
        )
        self._card, nothing = Card(), Card()
        self._card.add(
            column(self.name, self.facts, spacing=2),
            divider(),
            self.question,
            self.answer,
            self.pending,
            self.buttons,
        )
        self._card.body.addSpacing(TIGHT)
        self._card.add(*self._texts)
        self._card.body.setStretchFactor(self.schema, 1000)
        self._card.add(STRETCH)
        hint = tr("Select a capability to see why it was in or out of the model's reach, and to act on it.")
        nothing.add(EmptyState("info", tr("Why?"), hint))
        self._stack = stacked(QStackedLayout(self), nothing, self._card)
        self._card.body.setSpacing(GAP)
        self._offered: tuple[Action | None, list[Action]] = None, []
        self._shown: Capability | None = None
        self.watch(
            state.timeline_changed, state.selection_changed, state.config_changed, state.status_changed
        )

    def refresh(self) -> None:
        if self.state.timeline is None or not self.state.capability:
            self._stack.setCurrentIndex(0)
        else:
            self.spawn_alone(partial(self._ask, self.state.timeline, self.state.capability))

    async def _ask(self, timeline: Timeline, reference: str) -> None:
        state = self.state
        step, live = state.step, bool(state.live)

        def answer() -> Answer:
            settings = InForce.read(state.home, state.config, timeline.session.root)
            if reference in timeline.rows:
                return why(timeline, reference, step, live=live, settings=settings)
            with JournalReader(state.home.journal) as journal:
                return why(timeline, reference, step, live=live, settings=settings, journal=journal)

        found = await state.in_thread(answer)
        if (state.session, state.capability) == (timeline.session.id, reference):
            self._show(timeline, found)

    def _show(self, timeline: Timeline, answer: Answer) -> None:
        capability = timeline.capability(answer.id, answer.step)
        self.name.setText(answer.id[:_NAME_CHARS])
        self.question.setText(tr("Why, at step {step}?").format(step=answer.step))
        self.answer.setText(clipped(answer.text, _ANSWER_CHARS))
        set_tip(self.answer, answer.text if len(answer.text) > _ANSWER_CHARS else "")
        self._offer(answer)
        single = capability if capability and not capability.is_family else None
        if single:
            facts = tr("{owner} · {size} characters").format(owner=single.group, size=count(single.size))
            self.facts.setText(facts)
        self.facts.setVisible(bool(single))
        parts = (capability and capability.description, single and single.parameters)
        for place, widget in enumerate(self._texts):
            widget.setVisible(bool(parts[place // 2]))
        # Setting a text again would lose the reader's place in it.
        if capability and capability is not self._shown:
            self.description.setPlainText(capability.description[:_TEXT_CHARS])
            self.schema.setPlainText(indented(capability.parameters)[:_TEXT_CHARS])
        self._shown = capability
        self._stack.setCurrentIndex(1)

    def _offer(self, answer: Answer) -> None:
        state, mend, name = self.state, answer.mend, answer.id
        others = list(actions_for(state, name))
        self.pending.set(pending(state).get(name, ""))
        if mend and mend.kind in ("reveal", "pin", "allow") and mend.target == name and mend not in others:
            mend = None
        if mend and mend.words in state.config.iris.keywords.get(name, ()):
            mend = None
        if (mend, others) != self._offered:
            self._offered = mend, others
            clear(self.buttons)
            common = [
                each for each in others if each.kind in ("reveal", "pin", "unpin", "calls") or each == mend
            ]
            if mend and mend not in others:
                self.buttons.addLayout(row(self._button(mend, True), STRETCH))
            line = row(*(self._button(each, each == mend) for each in common))
            if rest := [each for each in others if each not in common]:
                more = icon_button("more", tr("More actions")) if common[1:] else button(tr("More actions"))
                more.setMenu(menu := QMenu(more))
                fill_menu(menu, self, rest)
                line.addWidget(more)
            line.addStretch(1)
            self.buttons.addLayout(line)

    def _button(self, action: Action, is_mend: bool) -> QPushButton:
        return button(action.label, lambda: self.spawn(carry_out(self, action)), "primary" if is_mend else "")
