"""The ledger's tables. A row of steps is a place in the ledger's columns."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import Qt

from iris_core.base.text import tr
from iris_core.config.prices import Currency
from iris_core.insight.costs import known
from iris_core.insight.ledger import Break, Ledger
from iris_core.insight.money import cents
from iris_core.insight.words import break_words, mark_label
from iris_desktop.kit.numbers import count
from iris_desktop.kit.plot_items import Array
from iris_desktop.kit.table import Column, Table
from iris_desktop.theme import colors

_NATIVE, _EXTRA, _BROKEN = 1, 2, 4
_DIGITS = 5
"""Those that `cents` shows."""


class Lists:
    def __init__(self) -> None:
        self._values: Sequence[Array] = ()
        """For each column of the steps."""
        self._currency: Currency = "USD"
        self.steps = Table(tr("Steps"), self._step_columns(), int)
        self.steps.leave_sorting_to_owner()
        self.steps.horizontalHeader().sortIndicatorChanged.connect(lambda: self._sort())
        self.breaks = Table(
            tr("Cache breaks"),
            _break_columns(self._cents),
            lambda found: found.event.step,
            empty=tr("No cache break: every request extended the one before."),
        )

    def show(self, ledger: Ledger, breaks: list[Break]) -> None:
        steps, self._currency = ledger.timeline.steps, ledger.pricing.currency
        broken = np.isin(steps.step, [found.event.step for found in breaks])
        remarks = broken * _BROKEN + steps.extra * _EXTRA + ~steps.engaged * _NATIVE
        tokens = (steps.input_tokens, steps.cache_read_tokens, steps.output_tokens)
        costs = (ledger.cost, ledger.native_cost, ledger.native_cost - ledger.cost)
        self._values = (steps.step, remarks, *tokens, *costs)
        self._sort()
        self.breaks.set_rows(breaks[::-1])

    def step_of(self, place: int) -> int:
        return int(self._values[0][place])

    def _cents(self, amount: float | None, *, signed: bool = False) -> str:
        return cents(amount, self._currency, signed=signed)

    def _sort(self) -> None:
        header = self.steps.horizontalHeader()
        if (column := header.sortIndicatorSection()) < 0:
            self.steps.set_rows(range(len(self._values[0]) - 1, -1, -1))
        else:
            sign = -1 if header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder else 1
            self.steps.set_rows(np.argsort(sign * self._values[column], kind="stable").tolist())

    def _step_columns(self) -> list[Column[int]]:
        def figure(column: int, title: str, text: Callable[[float | None], str]) -> Column[int]:
            def value(place: int) -> float | None:
                return known(self._values[column][place])

            def color(place: int) -> str | None:
                return colors().bad if round(value(place) or 0, _DIGITS) < 0 else None

            return Column(title, value, lambda place: text(value(place)), 112, numeric=True, color=color)

        labels = {_BROKEN: mark_label("cacheBreak"), _EXTRA: tr("Extra step"), _NATIVE: tr("Native")}
        figures: dict[str, Callable[[float | None], str]] = {
            tr("Cache miss"): count,
            tr("Cache hit"): count,
            tr("Output"): count,
            tr("Cost"): self._cents,
            tr("Native (est.)"): self._cents,
            tr("Saved (est.)"): partial(self._cents, signed=True),
        }
        return [
            Column(tr("Step"), self.step_of, width=76, numeric=True),
            Column(
                tr("Remark"),
                lambda place: " · ".join(
                    text for flag, text in labels.items() if self._values[1][place] & flag
                ),
                color=lambda place: colors().bad if self._values[1][place] & _BROKEN else colors().muted,
            ),
            *(figure(column, *about) for column, about in enumerate(figures.items(), 2)),
        ]


def _break_columns(amount: Callable[[float | None], str]) -> list[Column[Break]]:
    return [
        Column(tr("Step"), lambda found: found.event.step, width=76, numeric=True),
        Column(tr("Cause"), lambda found: break_words(found.event)),
        Column(
            tr("Charged to"),
            lambda found: found.payer,
            width=130,
            color=lambda found: colors().muted if found.charged_to == "both" else colors().bad,
        ),
        Column(tr("Tokens lost"), lambda found: found.tokens, width=112, numeric=True),
        Column(tr("Cost"), lambda found: found.cost, lambda found: amount(found.cost), 112, numeric=True),
    ]
