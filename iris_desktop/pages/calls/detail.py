"""The selected call: its facts, its arguments and its result."""

from collections.abc import Callable
from datetime import datetime

from iris_core.base.home import Home
from iris_core.base.model import indented
from iris_core.base.text import tr
from iris_core.insight.calls import Call
from iris_core.insight.request import formatted, formatted_arguments
from iris_core.operations import contents
from iris_core.protocol.contents import ARGUMENTS, RESULT
from iris_desktop.kit.contents import contents_mark, why_missing
from iris_desktop.kit.controls import button, icon_button
from iris_desktop.kit.exporting import copy_text
from iris_desktop.kit.labels import Badge, ElidedLabel
from iris_desktop.kit.latest import Latest
from iris_desktop.kit.layout import column, row
from iris_desktop.kit.numbers import count, duration
from iris_desktop.kit.page import Page
from iris_desktop.kit.panels import Card
from iris_desktop.kit.text_view import TextView
from iris_desktop.state import AppState
from iris_desktop.theme import PAD

Texts = dict[str, tuple[str, str]]
"""For the arguments and for the result, if they are held: as laid out for reading, and as they are."""


class CallDetail(Page):
    def __init__(self, state: AppState, close: Callable[[], None]) -> None:
        super().__init__(state)
        self.call: Call | None = None
        self._words, self._openings = "", 0
        self._texts: Texts = {}
        self.name, self.outcome = ElidedLabel("", "heading"), Badge()
        self.facts = ElidedLabel("", "caption", "neutral")
        self.arguments, self.result = TextView(state, tr("Arguments")), TextView(state, tr("Result"))
        self.to_request = button(tr("Request"), self._open_request, "quiet")
        tools = (
            self.to_request,
            icon_button("copy", tr("Copy the call as JSON"), self.copy),
            icon_button("close", tr("Close the call"), close),
        )
        views, card = row(self.arguments, self.result, spacing=PAD), Card()
        views.setStretch(0, 2)
        views.setStretch(1, 3)
        card.add(row(self.name, self.outcome, self.facts, *tools, grow=self.facts), views, grow=views)
        self.setLayout(column(card))
        self._reading = Latest(self, _read, self._show_texts)

    def show_call(self, call: Call, words: str) -> None:
        """It shows where `words` first stand in the call's texts."""
        if not self.call or call.id != self.call.id:
            self._texts, self._openings = {}, self._openings + 1
            for view in (self.arguments, self.result):
                view.set_note("")
        self.call, self._words = call, words
        self.name.setText(call.capability)
        self.outcome.set(
            call.outcome, "bad" if call.failed else "warn" if call.state == "waiting" else "accent"
        )
        facts = (
            tr("Step {step}").format(step=count(call.step)),
            f"{datetime.fromtimestamp(call.started):%H:%M:%S}",
            call.seconds is not None and duration(call.seconds),
            call.waited is not None and tr("waited {time} for you").format(time=duration(call.waited)),
            call.nested and tr("made by a program"),
        )
        self.facts.setText(" · ".join(fact for fact in facts if fact))
        sizes = (tr("Arguments"), call.arguments_size), (tr("Result"), call.result_size)
        for view, (name, size) in zip((self.arguments, self.result), sizes, strict=True):
            sized = tr("{name} · {size} characters").format(name=name, size=count(size))
            view.title.setText(name if size is None else sized)
        if len(self._texts) < 2:
            self._reading.request(
                self.state.home, call.session, call.id, call.state, contents_mark(self.state), self._openings
            )

    def copy(self) -> None:
        if self.call:
            raw = (self._texts.get(kind, (None, None))[1] for kind in (ARGUMENTS, RESULT))
            copy_text(self.state, indented(self.call.record(*raw)))

    def _show_texts(self, read: tuple[str, Texts]) -> None:
        call_id, texts = read
        if not self.call or call_id != self.call.id:
            return
        for kind, view in ((ARGUMENTS, self.arguments), (RESULT, self.result)):
            if kind not in texts:
                is_due = kind == RESULT and self.call.state != "ended"
                view.set_note(self.call.outcome if is_due else why_missing(self.state))
            elif kind not in self._texts:
                view.set_text(*texts[kind])
                view.find_next(self._words)
        self._texts.update(texts)

    def _open_request(self) -> None:
        if call := self.call:
            self.state.navigate("request", call.session, call.step)


def _read(home: Home, session: str, call_id: str, *_news: object) -> tuple[str, Texts]:
    found = contents.texts(home, ((session, kind + call_id) for kind in (ARGUMENTS, RESULT)))
    layouts = {ARGUMENTS: formatted_arguments, RESULT: formatted}
    raw = {kind: found[key] for kind in layouts if (key := (session, kind + call_id)) in found}
    return call_id, {kind: (layouts[kind](text), text) for kind, text in raw.items()}
