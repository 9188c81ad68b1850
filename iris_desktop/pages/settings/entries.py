"""A section that lists named entries, each edited in a dialog."""

from collections.abc import Collection, Sequence
from typing import Any

from iris_core.base.text import tr
from iris_core.operations.settings import edit_config
from iris_desktop.kit.controls import button
from iris_desktop.kit.labels import Label
from iris_desktop.kit.table import Column, Table
from iris_desktop.pages.settings.entry_form import Entry, EntryForm, edit_entry
from iris_desktop.pages.settings.section import Section
from iris_desktop.state import AppState
from iris_desktop.theme import TIGHT

_MOST_ROWS = 7


class EntriesSection(Section):
    def __init__(
        self,
        state: AppState,
        form: EntryForm,
        columns: Sequence[Column[Entry]],
        built_in: Collection[str] = (),
    ) -> None:
        self.add = button(tr("Add…"), lambda: self.spawn(self._edit(None)), "quiet")
        self.edit = button(tr("Edit…"), lambda: self.spawn(self._edit(self.table.current())), "quiet")
        self.remove = button(tr("Remove"), self._remove, "quiet")
        super().__init__(state, form.title, self.edit, self.remove, self.add)
        self.edit.setVisible(bool(form.inputs))
        self._form, self._built_in = form, built_in
        self.table = Table(form.title, columns, lambda entry: entry[0], empty=tr("None yet."))
        self.card.add(Label(form.hint, "caption", "neutral", wrap=True), self.table)
        self.card.body.setSpacing(TIGHT)
        self.table.picked.connect(self._offer)
        if form.inputs:
            self.table.opened.connect(lambda entry: self.spawn(self._edit(entry)))
        self.follow(form.key, self.show_entries)

    def show_entries(self, configured: Any) -> None:
        self.table.set_rows(list(self._form.entries(configured).items()))
        self.table.fit_height(1, _MOST_ROWS)
        self._offer()

    def _offer(self) -> None:
        name = entry[0] if (entry := self.table.current()) else None
        self.edit.setEnabled(name is not None)
        self.remove.setEnabled(name in self.value(self._form.key))
        self.remove.setText(tr("Restore default") if name in self._built_in else tr("Remove"))

    def _remove(self) -> None:
        if entry := self.table.current():
            self.state.spawn(
                self.state.settings.run(edit_config, lambda yaml: self._form.store(yaml, entry[0], None))
            )

    async def _edit(self, entry: Entry | None) -> None:
        if saved := await edit_entry(self, self._form, entry):
            self.table.select(saved)
            self._offer()
