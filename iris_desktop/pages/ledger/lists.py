"""The ledger's tables. A row of steps is a place in the ledger's columns."""

from collections.abc import Callable
from functools import partial

from iris_core.insight.columns import Floats
from iris_core.insight.ledger import Break, Ledger, known
from iris_core.insight.words import break_words, dollars, mark_label
from iris_core.text import tr
from iris_desktop.kit.numbers import count
from iris_desktop.kit.table import Column, Table
from iris_desktop.theme import colors

_DIGITS = 6
_aligned = partial(dollars, digits=_DIGITS)


class Lists:
    ledger: Ledger

    def __init__(self) -> None:
        self._broken: set[int] = set()
        self.steps = Table(tr("Steps"), self._step_columns(), self.step_of)
        self.breaks = Table(
            tr("Cache breaks"),
            _break_columns(),
            lambda found: found.event.step,
            empty=tr("No cache break: every request extended the one before."),
        )

    def show(self, ledger: Ledger, breaks: list[Break]) -> None:
        self.ledger, self._broken = ledger, {found.event.step for found in breaks}
        self.steps.set_rows(range(len(ledger.cost) - 1, -1, -1))
        self.breaks.set_rows(breaks[::-1])

    def step_of(self, place: int) -> int:
        return int(self.ledger.timeline.steps.step.item(place))

    def _step_columns(self) -> list[Column[int]]:
        def figure(
            title: str, of: Callable[[Ledger], Floats], text: Callable[[float | None], str]
        ) -> Column[int]:
            def value(place: int) -> float | None:
                return known(of(self.ledger).item(place))

            return Column(title, value, lambda place: text(value(place)), 112, numeric=True)

        def saved(place: int) -> float | None:
            return known(self.ledger.native_cost.item(place) - self.ledger.cost.item(place))

        return [
            Column(tr("Step"), self.step_of, width=76, numeric=True),
            Column(
                tr("Remark"),
                self._remark,
                color=lambda place: colors().bad if self.step_of(place) in self._broken else colors().muted,
            ),
            figure(tr("Cache miss"), lambda ledger: ledger.timeline.steps.input_tokens, count),
            figure(tr("Cache hit"), lambda ledger: ledger.timeline.steps.cache_read_tokens, count),
            figure(tr("Output"), lambda ledger: ledger.timeline.steps.output_tokens, count),
            figure(tr("Cost"), lambda ledger: ledger.cost, _aligned),
            figure(tr("Native (est.)"), lambda ledger: ledger.native_cost, _aligned),
            Column(
                tr("Saved (est.)"),
                saved,
                lambda place: _aligned(saved(place), signed=True),
                112,
                numeric=True,
                color=lambda place: colors().bad if round(saved(place) or 0, _DIGITS) < 0 else None,
            ),
        ]

    def _remark(self, place: int) -> str:
        steps = self.ledger.timeline.steps
        remarks = {
            mark_label("cacheBreak"): self.step_of(place) in self._broken,
            tr("Extra step"): steps.extra.item(place),
            tr("Native"): not steps.engaged.item(place),
        }
        return " · ".join(remark for remark, applies in remarks.items() if applies)


def _break_columns() -> list[Column[Break]]:
    return [
        Column(tr("Step"), lambda found: found.event.step, width=76, numeric=True),
        Column(tr("Cause"), lambda found: break_words(found.event)),
        Column(
            tr("Charged to"),
            lambda found: tr("Both sides") if found.shared else tr("Iris alone"),
            width=112,
            color=lambda found: colors().muted if found.shared else colors().bad,
        ),
        Column(tr("Tokens lost"), lambda found: found.tokens, width=112, numeric=True),
        Column(tr("Cost"), lambda found: found.cost, lambda found: _aligned(found.cost), 112, numeric=True),
    ]
