"""Adding and editing a Python or Cordis provider."""

import json
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from iris_core.base.errors import InputError, IrisError
from iris_core.base.text import tr
from iris_core.config.providers import DeclaredCapability, Entry, Provider
from iris_core.config.yaml_reader import typed
from iris_core.providers import editing
from iris_core.providers.proposal import propose
from iris_core.sources.specs import module_location
from iris_desktop.kit.controls import button, field, listed
from iris_desktop.kit.labels import Label, set_tip
from iris_desktop.kit.layout import Item, boxed, column, row
from iris_desktop.kit.panels import FormRow
from iris_desktop.pages.providers.editor import Editor
from iris_desktop.pages.providers.fields import Pairs, Rows
from iris_desktop.pages.scope_bar import ScopedPage
from iris_desktop.theme import TIGHT

_NAME_WIDTH, _LIST_WIDTH, _CODE_WIDTH = 170, 120, 76


class ProviderEditor(Editor):
    def __init__(self, page: ScopedPage, key: str | None, provider: Provider) -> None:
        super().__init__(
            page, tr("Edit provider") if key else tr("Add a provider"), key, provider, provider.id
        )
        self.provider = provider
        self.module = field(tr("Module"), text=provider.module)
        self.python = field(tr("Python interpreter"), tr("The one that runs Iris"), provider.python or "")
        self.declared: dict[QWidget, DeclaredCapability] = {}
        self.tools = Rows(tr("Add a tool"), self._tool)
        for tool in provider.tools:
            self.tools.append(self._tool(tool))
        settings = self.unset | {name: _text(value) for name, value in provider.config.items()}
        self.config = Pairs(tr("Add a setting"), settings, self.reveal, self.fields)

        reread = button(tr("Read again"), self._reread, symbol="refresh")
        set_tip(reread, tr("Adds the file's new functions. The file is read, not run."))
        python_parts = (
            reread,
            FormRow(tr("Python interpreter"), "", self.python, stacked=True),
            self.env_row,
        )
        hint = tr("Only these are offered. A tool with permissions asks for approval at each call.")
        tools = boxed(column(self._tool_header(), self.tools, spacing=TIGHT))
        self.fill(
            FormRow(tr("Module"), "", self.module, reread, stacked=True),
            FormRow(tr("Tools"), hint, tools, stacked=True),
            *python_parts[1:],
            FormRow(tr("Settings"), tr("Passed to the module when it starts."), self.config, stacked=True),
        )

        def follow_kind() -> None:
            for part in python_parts:
                part.setVisible(self._is_python())

        self.module.textChanged.connect(follow_kind)
        follow_kind()

    def build(self, values: dict[str, Any]) -> tuple[str, Entry]:
        capabilities = [c.model_dump() for c in self.provider.capabilities if c.kind != "tool"]
        tools = [self._declaration(*cells) for cells in self.tools.rows.values()]
        if not any(tools):
            raise InputError(tr("Declare at least one tool."))
        was = self.provider.config
        texts, fields = self.settings(self.config, was)
        config = {
            name: was[name] if name in was and _text(was[name]) == text else typed(text)
            for name, text in texts.items()
        }
        provider = editing.build_provider(
            values
            | {"id": self.name.text(), "module": self.module.text(), "config": config, "fields": fields}
            | {"capabilities": [*filter(None, tools), *capabilities]}
            | {"python": self.python.text().strip() or None, "env": self.env.values()}
            | ({} if self._is_python() else {"python": None, "env": {}})
        )
        return f"provider:{provider.id}", provider

    def _is_python(self) -> bool:
        return self.module.text().strip().lower().endswith(".py")

    def _tool_header(self) -> Item:
        titles = (tr("Name"), tr("Description"), tr("Keywords"), tr("Permissions"), tr("Code mode"), "")
        labels = [Label(title, "caption", "neutral") for title in titles]
        for label, width in zip(
            labels, (_NAME_WIDTH, 0, _LIST_WIDTH, _LIST_WIDTH, _CODE_WIDTH, 28), strict=True
        ):
            if width:
                label.setFixedWidth(width)
        return row(*labels, spacing=TIGHT, grow=labels[1])

    def _tool(self, tool: DeclaredCapability | None = None) -> list[QWidget]:
        lines = [
            field(tr("Tool name"), text=tool.registered if tool else ""),
            field(tr("Tool description"), text=tool.description if tool else ""),
            field(tr("Keywords"), text=", ".join(tool.keywords) if tool else ""),
            field(tr("Permissions"), text=", ".join(tool.permissions) if tool else ""),
        ]
        code = QCheckBox()
        code.setAccessibleName(tr("Code mode"))
        code.setChecked(tool.ptc_compatible if tool else self._is_python())
        for cell, width in zip(
            (lines[0], *lines[2:], code), (_NAME_WIDTH, _LIST_WIDTH, _LIST_WIDTH, _CODE_WIDTH), strict=True
        ):
            cell.setFixedWidth(width)
        for line in lines:
            line.setCursorPosition(0)
        if tool:
            self.declared[lines[0]] = tool
        return [*lines, code]

    def _declaration(self, *cells: Any) -> dict[str, Any] | None:
        name, description, keywords, permissions = (cell.text().strip() for cell in cells[:4])
        if not name and not description:
            return None
        before = self.declared.get(cells[0])
        identity = (
            {"id": before.id, "name": before.name} if before and before.registered == name else {"id": name}
        )
        lists = {"keywords": listed(keywords), "permissions": listed(permissions)}
        return {**identity, **lists, "description": description, "ptc_compatible": cells[4].isChecked()}

    def _reread(self) -> None:
        path = Path(module_location(self.module.text().strip(), self.page.scope.home))
        try:
            proposed = propose(path)
        except IrisError as error:
            self.error.set(error.message)
            return
        self.error.set("")
        present = {texts[0].strip() for texts in self.tools.texts()}
        for tool in proposed.tools:
            if tool.registered not in present:
                self.tools.append(self._tool(tool))


def _text(setting: object) -> str:
    return setting if isinstance(setting, str) else json.dumps(setting)
