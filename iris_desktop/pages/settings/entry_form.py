"""The dialog that edits one named entry of a list in config.yaml."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from iris_core.base.errors import InputError
from iris_core.base.text import tr
from iris_core.operations.settings import edit_config
from iris_desktop.kit.controls import field, listed
from iris_desktop.kit.dialogs import SavingDialog, answered
from iris_desktop.kit.labels import Label
from iris_desktop.kit.page import Page
from iris_desktop.kit.panels import FormRow

Entry = tuple[str, dict[str, Any]]
"""A name, and its values by their keys in config.yaml."""


@dataclass(frozen=True)
class Input:
    key: str
    name: str
    hint: str = ""
    kind: type = str
    """`str`, `float`, `bool`, or `list` for words between commas."""
    required: bool = False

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
        if self.required and not text:
            raise InputError(tr("{name} cannot be empty.").format(name=self.name))
        if self.kind is list:
            return listed(text)
        if self.kind is float:
            try:
                return float(text) if text else None
            except ValueError:
                raise InputError(tr("{name} must be a number.").format(name=self.name)) from None
        return text


@dataclass(frozen=True)
class EntryForm:
    title: str
    hint: str
    key: str
    """The path of the list's field under `iris`."""
    name: Input
    inputs: Sequence[Input]
    entries: Callable[[Any], Mapping[str, dict[str, Any]]]
    store: Callable[[Any, str, dict[str, Any] | None], object]
    """`store(document, name, values)` writes an entry, or removes it when `values` is None."""


async def edit_entry(page: Page, form: EntryForm, entry: Entry | None) -> str | None:
    """The name of the entry that was saved. With no `entry`, it adds one."""
    state = page.state
    name = form.name.widget(entry[0] if entry else None)
    name.setEnabled(entry is None)
    widgets = {each: each.widget(entry[1].get(each.key) if entry else None) for each in form.inputs}
    rows = [
        widget if each.kind is bool else FormRow(each.name, each.hint, widget, stacked=True)
        for each, widget in ((form.name, name), *widgets.items())
    ]

    async def save() -> None:
        wanted = str(form.name.read(name))
        if not entry and wanted in form.entries(attrgetter(form.key)(state.config.iris)):
            raise InputError(tr("{name} is in the list already.").format(name=wanted))
        values = {each.key: each.read(widget) for each, widget in widgets.items()}
        await state.settings.run(edit_config, lambda document: form.store(document, wanted, values))

    dialog = SavingDialog(page, form.title, save, Label(form.hint, tone="neutral", wrap=True), *rows)
    dialog.setMinimumWidth(560)
    return str(form.name.read(name)) if await answered(dialog) else None
