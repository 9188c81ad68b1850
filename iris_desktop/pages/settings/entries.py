"""A section that lists named entries, each edited in a dialog."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import shiboken6
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from iris_core.config.file import ConfigFile
from iris_core.errors import InputError, IrisError
from iris_core.text import tr
from iris_desktop.kit.controls import button, field
from iris_desktop.kit.dialogs import Dialog, answered
from iris_desktop.kit.labels import Label
from iris_desktop.kit.panels import FormRow
from iris_desktop.kit.table import Column, Table
from iris_desktop.pages.settings.section import Section
from iris_desktop.state import AppState
from iris_desktop.theme import TIGHT

Entry = tuple[str, dict[str, Any]]
"""A name, and its values by their keys in config.yaml."""
_ROW_PIXELS, _MOST_ROWS = 30, 7


@dataclass(frozen=True)
class Input:
    key: str
    name: str
    hint: str = ""
    kind: type = str
    """`str`, `float`, `bool`, or `list` for words between commas."""

    def widget(self, value: Any) -> QWidget:
        if self.kind is bool:
            box = QCheckBox(self.name)
            box.setChecked(bool(value))
            return box
        text = "" if value is None else ", ".join(value) if self.kind is list else str(value)
        made = field(self.name, text=text)
        made.setCursorPosition(0)
        return made

    def read(self, widget: QWidget) -> object:
        if isinstance(widget, QCheckBox):
            return widget.isChecked()
        assert isinstance(widget, QLineEdit)
        text = widget.text().strip()
        if self.kind is list:
            return [word.strip() for word in text.replace("，", ",").split(",") if word.strip()]
        if self.kind is float:
            try:
                return float(text) if text else None
            except ValueError:
                raise InputError(tr("{name} must be a number.").format(name=self.name)) from None
        return text


class EntriesSection(Section):
    """`store(document, name, values)` writes an entry, or removes it when `values` is None."""

    def __init__(
        self,
        state: AppState,
        title: str,
        hint: str,
        *,
        key: str,
        name: Input,
        inputs: Sequence[Input],
        columns: Sequence[Column[Entry]],
        entries: Callable[[Any], Mapping[str, dict[str, Any]]],
        store: Callable[[Any, str, dict[str, Any] | None], object],
        built_in: Collection[str] = (),
    ) -> None:
        self.add = button(tr("Add…"), lambda: self.spawn(self._edit(None)), "quiet")
        self.edit = button(tr("Edit…"), lambda: self.spawn(self._edit(self.table.current())), "quiet")
        self.remove = button(tr("Remove"), self._remove, "quiet")
        super().__init__(state, title, *((self.edit,) if inputs else ()), self.remove, self.add)
        self._key, self._name, self._inputs = key, name, inputs
        self._entries, self._store, self._built_in = entries, store, built_in
        self.table = Table(title, columns, lambda entry: entry[0], empty=tr("None yet."))
        self.card.add(Label(hint, "caption", "neutral", wrap=True), self.table)
        self.card.body.setSpacing(TIGHT)
        self.table.picked.connect(self._offer)
        if inputs:
            self.table.opened.connect(lambda entry: self.spawn(self._edit(entry)))
        self.follow(key, self._list)

    def _list(self, configured: Any) -> None:
        rows = list(self._entries(configured).items())
        self.table.set_rows(rows)
        shown = min(max(len(rows), 1), _MOST_ROWS)
        self.table.setFixedHeight(self.table.horizontalHeader().sizeHint().height() + shown * _ROW_PIXELS + 2)
        self._offer()

    def _offer(self) -> None:
        name = entry[0] if (entry := self.table.current()) else None
        self.edit.setEnabled(name is not None)
        self.remove.setEnabled(name in self.value(self._key))
        self.remove.setText(tr("Restore default") if name in self._built_in else tr("Remove"))

    def _remove(self) -> None:
        if entry := self.table.current():
            self.state.spawn(self.state.edit_config(lambda document: self._store(document, entry[0], None)))

    async def _edit(self, entry: Entry | None) -> None:
        name = self._name.widget(entry[0] if entry else None)
        name.setEnabled(entry is None)
        widgets = {each: each.widget(entry[1].get(each.key) if entry else None) for each in self._inputs}
        rows = [
            widget if each.kind is bool else FormRow(each.name, each.hint, widget, stacked=True)
            for each, widget in ((self._name, name), *widgets.items())
        ]
        dialog = Dialog(self, self.title, tr("Save"), *rows)
        dialog.setMinimumWidth(560)

        async def save() -> None:
            """The dialog stays until the file has taken the entry, so that an error loses nothing."""
            try:
                wanted = str(self._name.read(name))
                if not wanted:
                    raise InputError(tr("{name} cannot be empty.").format(name=self._name.name))
                if not entry and wanted in self._entries(self.value(self._key)):
                    raise InputError(tr("{name} is in the list already.").format(name=wanted))
                values = {each.key: each.read(widget) for each, widget in widgets.items()}
                edit = ConfigFile(self.state.home.config).edit
                await self.state.change_config(
                    partial(edit, lambda document: self._store(document, wanted, values))
                )
            except IrisError as error:
                if shiboken6.isValid(dialog):
                    dialog.error.set(error.message)
            else:
                self.table.select(wanted)
                if shiboken6.isValid(dialog):
                    dialog.accept()

        dialog.ok.clicked.disconnect()
        dialog.ok.clicked.connect(lambda: self.spawn(save()))
        await answered(dialog)
