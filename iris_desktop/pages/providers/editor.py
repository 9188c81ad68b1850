"""What the dialogs for a provider and for a server have in common."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QHBoxLayout, QWidget

from iris_core.base.text import tr
from iris_core.config.profiles import ProfileField
from iris_core.config.providers import Entry, McpServer, Provider
from iris_core.config.yaml_reader import typed
from iris_core.operations.secrets import save_entry
from iris_core.operations.settings import change
from iris_desktop.kit.controls import field, listed
from iris_desktop.kit.dialogs import SavingDialog
from iris_desktop.kit.labels import Label
from iris_desktop.kit.layout import Item, column, row, scrolled
from iris_desktop.kit.panels import FormRow
from iris_desktop.pages.providers.fields import Pairs
from iris_desktop.pages.providers.keychain_offer import KeychainOffer
from iris_desktop.pages.scope_bar import ScopedPage
from iris_desktop.theme import GAP, PAD, TIGHT


class Editor(SavingDialog):
    """It closes only once the settings have taken the entry; `saved` is then its key."""

    def __init__(self, page: ScopedPage, title: str, key: str | None, entry: Entry | None, name: str) -> None:
        self.form = column(spacing=PAD)
        self.form.setContentsMargins(0, 0, GAP, 0)
        body = scrolled(self.form)
        self.reveal = QCheckBox(tr("Show hidden values"))
        self.offer = KeychainOffer(page)
        super().__init__(page, title, self._store, body, self.offer, grow=body)
        self.offer.show_offer(True)
        if (scope := page.scope.home.scope) and scope.shared:
            self.offer.lacking.setText(tr("A shared file cannot hold a key. Write a reference instead."))
        buttons = self.findChildren(QHBoxLayout)
        next(line for line in buttons if line.indexOf(self.ok) >= 0).insertWidget(0, self.reveal)
        self.resize(820, min(660, page.window().height() - 40))
        self.page, self.key, self.entry, self.saved = page, key, entry, ""
        self.values: dict[str, Any] = entry.model_dump(by_alias=False) if entry else {}
        self.name = field(tr("Name"), text=name)
        self.description = field(tr("Description"), tr("What it is for, in the words of a search"))
        self.description.setText(entry.description if entry else "")
        self.description.setCursorPosition(0)
        self.name.setFixedWidth(220)
        self.fields: dict[str, ProfileField] = entry.fields if entry else {}
        # A field with no value of its own still gets a row.
        self.unset = dict.fromkeys(self.fields, "")
        env = entry.env if entry else {}
        if isinstance(entry, Provider):
            self.env = Pairs(tr("Add a variable"), env, self.reveal)
        else:
            self.env = Pairs(tr("Add a variable"), self.unset | env, self.reveal, self.fields)
        self.requires = field(
            tr("Requires"), "tool:bash, mcp:github", ", ".join(self.values.get("requires", ()))
        )
        hint = tr("For a secret, write {reference}: it is read from the harness's environment.")
        self.env_row = FormRow(tr("Environment"), hint.format(reference="${NAME}"), self.env, stacked=True)
        self.limits = {
            "timeout_ms": self.seconds("timeout_ms", tr("Time limit for a call")),
            "start_timeout_ms": self.seconds("start_timeout_ms", tr("Time limit for starting")),
        }

    def fill(self, *parts: QWidget) -> None:
        about, requires = _titled(self.description), _titled(self.requires)
        self.form.addLayout(row(_titled(self.name), about, grow=about))
        for part in parts:
            self.form.addWidget(part)
        self.form.addLayout(
            row(*map(_titled, self.limits.values()), requires, spacing=2 * PAD, grow=requires)
        )
        self.form.addStretch(1)
        self.name.setFocus()

    def build(self, values: dict[str, Any]) -> tuple[str, Entry]:
        raise NotImplementedError

    def settings(self, pairs: Pairs, given: Mapping[str, object]) -> tuple[dict[str, str], dict[str, object]]:
        """The values of `pairs`, and the fields that Profiles may set among them."""
        ticked = pairs.ticked()
        texts = {
            name: text for name, text in pairs.values().items() if text or name in given or name not in ticked
        }
        kinds = {bool: "boolean", int: "number", float: "number", str: "text"}
        new = {name: {"type": kinds[type(typed(texts.get(name, "")))]} for name in ticked}
        return texts, {name: self.fields.get(name, new[name]) for name in ticked}

    async def _store(self) -> None:
        state = self.page.state
        values = self.values | {name: round(box.value() * 1000) for name, box in self.limits.items()}
        values["requires"] = listed(self.requires.text())
        key, entry = self.build(values | {"description": self.description.text().strip()})
        replacing = (self.key, self.entry) if self.key and self.entry else None
        to_keychain = await self.offer.is_taken()
        await state.settings.run_in(
            self.page.scope.home, change, save_entry, key, entry, replacing, to_keychain=to_keychain
        )
        self.saved = key

    def seconds(self, key: str, name: str) -> QDoubleSpinBox:
        milliseconds = self.values.get(key, McpServer.model_fields[key].default)
        box = QDoubleSpinBox(decimals=3 if milliseconds % 1000 else 0, maximum=86_400, suffix=" s")
        box.setValue(milliseconds / 1000)
        box.setAccessibleName(name)
        return box


def _titled(control: QWidget) -> Item:
    return column(Label(control.accessibleName()), control, spacing=TIGHT)
