"""Which levels work: on each connected harness, and on one that the user tries."""

import shutil
from collections.abc import Iterable

from PySide6.QtWidgets import QLayout

from iris_core.base.errors import IrisError
from iris_core.base.text import tr
from iris_core.insight.levels import failure_text, harness_name, level_name, level_purpose, state_name
from iris_core.protocol.client import HarnessStatus
from iris_core.protocol.levels import LevelStatus
from iris_desktop.kit.controls import button, field
from iris_desktop.kit.labels import Badge, Label
from iris_desktop.kit.layout import clear, column, divider
from iris_desktop.kit.panels import Banner, FormRow
from iris_desktop.pages.settings.section import Section
from iris_desktop.state import AppState
from iris_desktop.theme import GAP, PAD, Tone

_TONES: dict[str, Tone] = {"works": "good", "fails": "bad", "unseen": "neutral"}


def _level_rows(title: str, levels: Iterable[tuple[LevelStatus, str | None]]) -> QLayout:
    """Each level comes with what a trial saw go wrong, if anything."""
    rows = column(Label(title, "heading", wrap=True), spacing=GAP)
    for status, fault in levels:
        hint = failure_text(status, fault) if status.state == "fails" else level_purpose(status.level)
        badge = Badge(state_name(status), _TONES[status.state])
        rows.addWidget(FormRow(level_name(status.level), hint, badge))
    return rows


class ConnectedLevels(Section):
    def __init__(self, state: AppState) -> None:
        super().__init__(state, tr("What works"))
        self._listed: tuple[HarnessStatus, ...] | None = None
        self.harnesses = column(spacing=PAD)
        self.card.add(self.harnesses)
        self.watch(state.status_changed)

    def refresh(self) -> None:
        harnesses = self.state.status.harnesses if self.state.status else ()
        if harnesses == self._listed:
            return
        self._listed = harnesses
        clear(self.harnesses)
        for place, harness in enumerate(harnesses):
            if place:
                self.harnesses.addWidget(divider())
            self.harnesses.addLayout(_level_rows(harness_name(harness), ((s, None) for s in harness.levels)))
        if not harnesses:
            self.harnesses.addWidget(Label(tr("No harness is connected."), tone="neutral"))


class HarnessTrial(Section):
    def __init__(self, state: AppState) -> None:
        super().__init__(state, tr("Try a harness"))
        name = tr("The command that starts it")
        self.command = field(name, "dsh", shutil.which("dsh") or "")
        self.start = button(tr("Try it"), self.starter(self._try))
        self.error, self.results = Banner("", "bad"), column()
        hint = tr("It runs in temporary homes with a scripted model. It needs no key, and changes no file.")
        self.card.add(FormRow(name, hint, self.command, self.start, stacked=True), self.error, self.results)
        self.error.hide()
        self.command.returnPressed.connect(self.start.click)

    async def _try(self) -> None:
        from iris_core.rig.level_checks import try_levels

        self.start.setEnabled(False)
        self.start.setText(tr("Trying…"))
        self.error.set("")
        clear(self.results)
        try:
            report = await self.state.in_thread(try_levels, self.command.text())
        except IrisError as error:
            self.error.set(error.message)
        else:
            title = tr("Harness {version}").format(version=report.version).strip()
            self.results.addLayout(_level_rows(title, report.results))
        finally:
            self.start.setEnabled(True)
            self.start.setText(tr("Try it"))
