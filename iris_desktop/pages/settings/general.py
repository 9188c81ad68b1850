"""The sections that hold single values."""

import time
from functools import partial
from typing import Any

from PySide6.QtGui import QShowEvent

from iris_core import __version__
from iris_core.base.errors import HarnessError
from iris_core.base.text import plural, tr
from iris_core.config.file import put
from iris_core.dsh import install
from iris_core.dsh.locations import harness_home, patch_file
from iris_core.operations.settings import edit_config
from iris_desktop.kit.controls import NumberField, Segmented, Switch, button, field, remembered
from iris_desktop.kit.dialogs import confirm
from iris_desktop.kit.labels import Label
from iris_desktop.kit.wording import LANGUAGE_NAMES, policies
from iris_desktop.pages.settings.section import Section
from iris_desktop.state import AppState, connect
from iris_desktop.state.connect import open_config

_DAY_SECONDS = 86_400


def disclosure(state: AppState) -> Section:
    section = Section(state, tr("Disclosure"))
    section.switch(
        "enabled",
        tr("Enable Iris"),
        tr("When it is off, requests are native. Only your denials still apply."),
    )
    policy = section.choice("policy", tr("Policy"), " ", {key: name for key, (name, _) in policies().items()})
    section.follow("policy", lambda key: policy.hint.setText(policies()[key][1]))
    section.choice(
        "delivery",
        tr("How revealed tools arrive"),
        tr("On some models, changing the tool list breaks the cache at each reveal."),
        {"auto": tr("Keep the cache"), "native": tr("Change the tool list")},
    )
    section.switch(
        "hold_changed_tools",
        tr("Hold changed tools"),
        tr("A server's new or changed tool waits until you accept it."),
    )
    section.switch(
        "legacy_interface", tr("Legacy interface"), tr("Offers the model iris_recommend in place of cards.")
    )
    return section


def cards(state: AppState) -> Section:
    section = Section(state, tr("Cards"))
    section.number(
        "cards.max_cards",
        tr("Cards for each message"),
        tr("A card briefly describes a hidden capability that matches the user's message."),
    )
    section.number("cards.description_chars", tr("Characters in a description"), "")
    section.number("cards.total_chars", tr("Characters in all cards"), "")
    return section


def search(state: AppState) -> Section:
    section, name = Section(state, tr("Semantic search")), tr("Search by meaning")
    switch, model = Switch(name), field(tr("Embedding model"))
    model.setMinimumWidth(380)

    def toggle(on: bool) -> None:
        if on:
            section.touch("semantic.enabled")
            state.semantic.enable()
        else:
            section.save("semantic.enabled", False)

    async def change_model(wanted: str) -> None:
        section.touch("semantic.model")
        was_on = state.config.iris.semantic.enabled

        def change(document: Any) -> None:
            # The new model may not be on disk yet.
            put(document, ("iris", "semantic", "enabled"), False)
            put(document, ("iris", "semantic", "model"), wanted or None)

        await state.settings.run(edit_config, change)
        if was_on:
            state.semantic.enable()

    def model_edited() -> None:
        if model.text().strip() != state.config.iris.semantic.model:
            state.spawn(change_model(model.text().strip()))

    switch.clicked.connect(toggle)
    model.editingFinished.connect(model_edited)
    section.follow("semantic.enabled", switch.setChecked)
    section.follow("semantic.model", model.setText)
    section.add_row(name, tr("Downloads the embedding model once. It runs on this machine."), switch)
    section.add_row(tr("Embedding model"), tr("A model hub id, or a folder."), model)
    return section


def discovery(state: AppState) -> Section:
    section = Section(state, tr("Community discovery"))
    section.switch(
        "discovery.enabled",
        tr("Allow searches for community plugins"),
        tr("What you search for on the Providers page is sent to GitHub. Nothing is installed."),
    )
    section.number("discovery.max_results", tr("Results for each search"), "")
    section.number("discovery.cache_ttl_ms", tr("Keep results for"), "", tr("seconds"), 1000)
    return section


def appearance(state: AppState) -> Section:
    section, preferences = Section(state, tr("Appearance")), state.preferences
    system = {"system": tr("System")}
    for key, name, options in (
        ("language", tr("Language"), system | LANGUAGE_NAMES),
        ("theme", tr("Theme"), system | {"light": tr("Light"), "dark": tr("Dark")}),
    ):
        section.add_row(name, "", remembered(Segmented(name, options), preferences, key))
    return section


def records(state: AppState) -> Section:
    section = Section(state, tr("Records"))
    days = NumberField(tr("Keep sessions for"), 0, 36_500, tr("days"))
    days.setSpecialValueText(tr("Forever"))

    async def retain(wanted: int) -> None:
        lost = sum(row.updated < time.time() - wanted * _DAY_SECONDS for row in state.sessions.values())
        text = plural(
            "{count} older session would be deleted for good.",
            "{count:,} older sessions would be deleted for good.",
            lost,
        )
        if (
            not wanted
            or not lost
            or await confirm(section, tr("Delete old sessions?"), text, tr("Delete"), danger=True)
        ):
            section.save("retention.days", wanted)
        else:
            days.show_value(state.config.iris.retention.days)

    days.valueChanged.connect(lambda wanted: section.spawn(retain(wanted)))
    section.follow("retention.days", days.show_value)
    section.add_row(
        tr("Keep sessions for"), tr("Iris deletes its record of a session that is unused for longer."), days
    )
    levels = {"silent": tr("Silent"), "info": tr("Info"), "debug": tr("Debug")}
    section.choice("log_level", tr("Log level"), str(state.home.log), levels)
    section.add_row(
        tr("Settings file"),
        str(state.home.config),
        button(tr("Open config.yaml"), partial(open_config, state)),
    )
    section.add_row(tr("Version"), "", Label(f"Iris {__version__}", tone="neutral", selectable=True))
    return section


class HarnessSection(Section):
    def __init__(self, state: AppState) -> None:
        super().__init__(state, tr("Harness"))
        self._attached = False
        self.toggle = button(tr("Attach"), self.starter(self._toggle))
        self.plugin = self.add_row(
            tr("Iris in my harness"), tr("Leave the demo to change this.") if state.demo else " ", self.toggle
        )
        _, bundled, demo = connect.ways(state)
        for way in (bundled, demo):
            take = button(way.action, way.take)
            take.setAccessibleName(way.title)
            self.add_row(way.title, way.text, take)
        # The demo touches none of the user's files.
        self.card.setEnabled(not state.demo)

    def showEvent(self, event: QShowEvent) -> None:
        if not self.state.demo:
            self.spawn(self._look())

    async def _look(self) -> None:
        folder = harness_home()
        try:
            self._attached = bool(await self.state.in_thread(install.installed_row, folder))
        except HarnessError as error:
            self.plugin.hint.setText(error.message)
            return
        text = (
            tr("Attached, in {path}")
            if self._attached
            else tr("Not attached. Attaching adds one row to {path}")
        )
        self.plugin.hint.setText(text.format(path=patch_file(folder)))
        self.toggle.setText(tr("Detach") if self._attached else tr("Attach"))

    async def _toggle(self) -> None:
        await (connect.detach if self._attached else connect.attach)(self.state)
        await self._look()
