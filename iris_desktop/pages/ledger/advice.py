"""Advice from recent sessions. Nothing is applied without a click."""

import asyncio
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLayout, QStackedLayout

from iris_core.base.text import tr
from iris_core.config.settings import Config
from iris_core.journal.reader import JournalReader
from iris_desktop.kit.controls import button
from iris_desktop.kit.labels import Badge, ElidedLabel, Label
from iris_desktop.kit.layout import STRETCH, add, clear, column, divider, row, scrolled, stacked
from iris_desktop.kit.page import Page
from iris_desktop.kit.panels import EmptyState
from iris_desktop.state import AppState
from iris_desktop.theme import GAP, PAD

if TYPE_CHECKING:
    from iris_core.insight.advice import Advice

_REST_SECONDS = 10
"""A running session has news at every step, and advice reads many sessions."""


class AdviceList(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.advice: list[Advice] | None = None
        self._lines = column()
        self._lines.setContentsMargins(0, GAP, GAP, 0)
        self._nothing = EmptyState("check", tr("Reading recent sessions…"))
        self._stack = stacked(QStackedLayout(self), self._nothing, scrolled(self._lines))
        self._task: asyncio.Task[object] | None = None
        self._basis: tuple[Config, object] | None = None
        self.watch(state.config_changed, state.sessions_changed)

    def refresh(self) -> None:
        basis = self.state.config, self.state.sessions
        if basis == self._basis:
            return
        if self._task and self._basis and not self._task.done():
            if basis[0] == self._basis[0]:
                return
            self._task.cancel()
        self._basis = basis
        self._task = self.spawn(self._read())
        self._task.add_done_callback(lambda task: None if task.cancelled() else self.invalidate())

    async def _read(self) -> None:
        home, config = self.state.home, self.state.config

        def read() -> list[Advice]:
            from iris_core.insight.advice import advise

            with JournalReader(home.journal) as journal:
                return advise(journal, config)

        found = await self.state.in_thread(read)
        if found != self.advice:
            self.advice = found
            clear(self._lines)
            for place, advice in enumerate(found):
                for item in (divider(), self._line(advice))[not place :]:
                    add(self._lines, item)
            add(self._lines, STRETCH)
            hint = tr("Tools worth pinning, servers never used and failed searches will show here.")
            self._nothing.set(tr("Nothing to advise"), hint)
            self._stack.setCurrentIndex(int(bool(found)))
        await asyncio.sleep(_REST_SECONDS)

    def _line(self, advice: Advice) -> QLayout:
        worth = advice.money(self.state.config.iris.currency)
        money = [Badge(worth, "good" if (advice.effect.saved or 0) > 0 else "neutral")] if worth else []
        heading = row(ElidedLabel(advice.title, "heading"), *money, STRETCH)
        words = column(heading, Label(advice.text, "caption", "neutral", wrap=True), spacing=2)
        line = row(words, spacing=PAD, grow=words)
        if action := advice.action:
            # It imports the editors, which the Overview must not wait for.
            from iris_desktop.pages.actions import carry_out

            apply = button(action.label, lambda: self.spawn(carry_out(self, action)))
            apply.setAccessibleDescription(advice.title)
            line.addWidget(apply)
        return line
