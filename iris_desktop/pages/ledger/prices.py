"""Editing `iris.prices`."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QAbstractSpinBox, QDoubleSpinBox, QGridLayout

from iris_core.config.file import put
from iris_core.config.history import LIST_PRICES, MAX_PRICE, with_list_prices
from iris_core.text import tr
from iris_desktop.kit.controls import button
from iris_desktop.kit.dialogs import Dialog, answered
from iris_desktop.kit.labels import ElidedLabel, Label
from iris_desktop.kit.layout import STRETCH, row
from iris_desktop.pages.base import Page
from iris_desktop.theme import GAP

_DECIMALS = 6
_UNSET = -(10**-_DECIMALS)
_MOST_MODELS = 10


class _Amount(QDoubleSpinBox):
    def __init__(self, name: str, value: float) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setLocale(QLocale.c())
        self.setDecimals(_DECIMALS)
        self.setRange(min(value, 0), MAX_PRICE)
        self.setSpecialValueText("–" if value < 0 else "")
        self.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setFixedWidth(96)
        self.setValue(value)

    def textFromValue(self, value: float) -> str:
        return f"{value:.{_DECIMALS}f}".rstrip("0").rstrip(".")


class PricesDialog(Dialog):
    def __init__(self, page: Page, models: Iterable[str]) -> None:
        prices = with_list_prices(page.state.config.iris.prices)
        titles = {"input": tr("Cache miss"), "cacheRead": tr("Cache hit"), "output": tr("Output")}
        grid = QGridLayout()
        grid.setSpacing(GAP)
        grid.setColumnStretch(0, 1)
        for place, title in enumerate(titles.values(), 1):
            grid.addWidget(Label(title, "caption", "neutral"), 0, place, Qt.AlignmentFlag.AlignRight)
        self.amounts: dict[str, dict[str, _Amount]] = {}
        for line, model in enumerate([*dict.fromkeys([*models, *prices])][:_MOST_MODELS], 1):
            given = prices[model].model_dump() if model in prices else dict.fromkeys(titles, _UNSET)
            self.amounts[model] = {
                key: _Amount(f"{model} {title}", given[key]) for key, title in titles.items()
            }
            for place, widget in enumerate([ElidedLabel(model), *self.amounts[model].values()]):
                grid.addWidget(widget, line, place)
        self._before = self.entered()
        hint = tr(
            "US dollars for a million tokens. "
            "The list prices are DeepSeek's peak rates; off-peak hours cost half."
        )
        reset = row(button(tr("Use the list prices"), self._reset, "quiet"), STRETCH)
        super().__init__(page, tr("Prices"), tr("Save"), Label(hint, tone="neutral", wrap=True), grid, reset)
        self.setMinimumWidth(520)

    def entered(self) -> dict[str, dict[str, float]]:
        return {
            model: {key: box.value() for key, box in boxes.items()} for model, boxes in self.amounts.items()
        }

    def changes(self) -> dict[str, dict[str, float]]:
        return {model: price for model, price in self.entered().items() if price != self._before[model]}

    def accept(self) -> None:
        if partial := [model for model, price in self.changes().items() if min(price.values()) < 0]:
            self.error.set(tr("Give all three prices for {model}.").format(model=partial[0]))
        else:
            super().accept()

    def _reset(self) -> None:
        for model in LIST_PRICES.keys() & self.amounts.keys():
            for key, box in self.amounts[model].items():
                box.setValue(LIST_PRICES[model][key])


async def edit_prices(page: Page, models: Iterable[str]) -> None:
    dialog = PricesDialog(page, models)
    if not await answered(dialog) or not (changes := dialog.changes()):
        return

    def write(document: Any) -> None:
        for model, price in changes.items():
            # A list price is left out, so that it follows Iris's updates.
            if price == LIST_PRICES.get(model):
                put(document, ("iris", "prices", model), None)
            else:
                for key, amount in price.items():
                    put(document, ("iris", "prices", model, key), amount)

    await page.state.edit_config(write)
