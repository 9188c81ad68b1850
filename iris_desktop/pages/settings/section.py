"""A card of settings. Each control writes its key when it is changed, and follows the file."""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

from pydantic.alias_generators import to_camel
from PySide6.QtWidgets import QWidget

from iris_desktop.kit.controls import LARGEST_INT, Choice, NumberField, Switch
from iris_desktop.kit.labels import Label
from iris_desktop.kit.layout import STRETCH, column, divider, row
from iris_desktop.kit.page import Page
from iris_desktop.kit.panels import Card, FormRow
from iris_desktop.state import AppState
from iris_desktop.theme import GAP, PAD


class Section(Page):
    """A key is a path of fields under `iris`, such as `cards.max_cards`."""

    def __init__(self, state: AppState, title: str, *tools: QWidget) -> None:
        super().__init__(state)
        self.title = title
        self.card = Card()
        self.card.body.setSpacing(PAD)
        self.heading = row(Label(title, "heading"), STRETCH, *tools)
        self.setLayout(column(self.heading, self.card, spacing=GAP))
        self.followed: dict[str, list[Callable[[Any], object]]] = {}
        self._shown: dict[str, object] = {}
        self.watch(state.config_changed)

    def add_row(self, name: str, hint: str, *controls: QWidget) -> FormRow:
        if self.card.body.count():
            self.card.add(divider())
        made = FormRow(name, hint, *controls)
        self.card.add(made)
        return made

    def switch(self, key: str, name: str, hint: str) -> None:
        control = Switch(name)
        control.clicked.connect(lambda on: self.save(key, on))
        self.follow(key, control.setChecked)
        self.add_row(name, hint, control)

    def choice(self, key: str, name: str, hint: str, options: Mapping[str, str]) -> FormRow:
        control = Choice(name, options)
        control.chosen.connect(lambda value: self.save(key, value))
        self.follow(key, control.set_value)
        return self.add_row(name, hint, control)

    def number(self, key: str, name: str, hint: str, unit: str = "", scale: int = 1) -> None:
        """The limits are those of config.yaml. The control shows the value divided by `scale`."""
        block, _, last = key.rpartition(".")
        limits = type(self.value(block)).model_fields[last].metadata
        low, high = (
            next((getattr(m, side) for m in limits if hasattr(m, side)), LARGEST_INT) for side in ("ge", "le")
        )
        control = NumberField(name, low // scale, high // scale, unit)
        control.valueChanged.connect(lambda value: self.save(key, value * scale))
        self.follow(key, lambda value: control.show_value(value // scale))
        self.add_row(name, hint, control)

    def follow(self, key: str, show: Callable[[Any], object]) -> None:
        self.followed.setdefault(key, []).append(show)

    def value(self, key: str) -> Any:
        return reduce(getattr, key.split("."), self.state.config.iris)

    def save(self, key: str, value: object) -> None:
        self.touch(key)
        self.state.settings.set(("iris", *map(to_camel, key.split("."))), value)

    def touch(self, key: str) -> None:
        """The control no longer shows the file's value, so the next refresh sets it."""
        self._shown.pop(key, None)

    def refresh(self) -> None:
        """Only what changed is set, so that a field in which someone is typing is left alone."""
        if not self.state.settings.writing:
            for key, shows in self.followed.items():
                if self._shown.get(key) != (value := self.value(key)):
                    self._shown[key] = value
                    for show in shows:
                        show(value)
