import time
from collections.abc import Mapping
from datetime import date
from functools import partial
from typing import cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QGridLayout, QStackedLayout, QStackedWidget, QWidget

from iris_core.base.errors import JournalError
from iris_core.base.text import plural, tr
from iris_core.insight.attribution import part_names
from iris_core.insight.money import money
from iris_core.insight.periods import Period, period_names
from iris_core.insight.pricing import Pricing
from iris_core.insight.spend import Grouping, rows_table
from iris_desktop.kit.controls import Segmented, button, icon_button, remembered
from iris_desktop.kit.dialogs import Dialog, answered
from iris_desktop.kit.exporting import export_table
from iris_desktop.kit.labels import ElidedLabel, Label, set_tip
from iris_desktop.kit.latest import Latest
from iris_desktop.kit.layout import STRETCH, add, boxed, clear, column, row, scrolled, stacked
from iris_desktop.kit.numbers import percent
from iris_desktop.kit.page import Page
from iris_desktop.kit.panels import Card, EmptyState, StatTile
from iris_desktop.pages.ledger.advice import AdviceList
from iris_desktop.pages.ledger.saving import show_saving
from iris_desktop.pages.overview.charts import DayChart, Meter
from iris_desktop.pages.overview.figures import DAYS, Figures, PeriodFigures
from iris_desktop.pages.overview.lists import Lists
from iris_desktop.pages.settings.prices import budgets, edit_price, project_budgets
from iris_desktop.state import AppState
from iris_desktop.state.spend import Spend
from iris_desktop.theme import GAP, MARGIN, PAD, TIGHT, Tone

_MOST_BUDGETS = 3
_SHARE_OF_A_CORE = 0.03
_WARNING_TONES: dict[int, Tone] = {0: "accent", 80: "warn", 100: "bad"}


class OverviewPage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.figures: Figures | None = None
        self._reader = Latest(self, self._read, self._take)
        self._revision, self._seconds, self._rest = 0, 0.0, QTimer(self, singleShot=True)
        self._rest.timeout.connect(self.invalidate)
        self._ask()  # The journal is read while the widgets are built.
        self.period = self._segmented("overview-period", tr("Period"), cast(dict[str, str], period_names()))
        self.caveat = ElidedLabel("", "caption", "warn")
        self.set_price = button(tr("Set a price…"), self._edit_price, "quiet")
        edit_budgets = button(tr("Budgets…"), self._edit_budgets, "quiet")
        heading = row(self.period, self.caveat, self.set_price, STRETCH, edit_budgets)
        self.tiles = {period: StatTile(name) for period, name in period_names().items()}
        self.saving = StatTile(tr("Against native (estimate)"))
        self.budgets, self._meters = Card(), row(spacing=2 * PAD)
        self.budgets.add(self._meters)
        self.chart, days = DayChart(), Card(tr("The last {count} days").format(count=DAYS))
        days.add(self.chart, grow=self.chart)
        self.lists, self.advice = Lists(state), AdviceList(state)
        tiles = row(*self.tiles.values(), self.saving, spacing=PAD)
        charts, lists = row(days, self._parts_card(), spacing=PAD), row(*self._list_cards(), spacing=PAD)
        for line in (charts, lists):
            line.setStretch(0, 9)
            line.setStretch(1, 11)
        body = column(heading, tiles, self.budgets, charts, lists, spacing=GAP, margin=MARGIN, grow=lists)

        self.nothing = EmptyState("chart", tr("Loading…"))
        self._stack = stacked(QStackedLayout(self), self.nothing, scrolled(body))
        self.watch(state.config_changed, state.kept(Spend).changed)
        # The lists name sessions, and names are read later than costs.
        state.sessions_changed.connect(self.update)

    def _segmented(self, key: str, name: str, options: Mapping[str, str]) -> Segmented:
        made = remembered(Segmented(name, options), self.state.preferences, key)
        made.chosen.connect(self._show)
        return made

    def _parts_card(self) -> Card:
        card, grid = Card(tr("What the money went on (estimate)")), QGridLayout()
        grid.setHorizontalSpacing(PAD)
        grid.setVerticalSpacing(TIGHT)
        grid.setColumnStretch(1, 1)
        self.parts = {key: (Meter(), Label("", tone="neutral"), Label()) for key in part_names()}
        for line, (key, name) in enumerate(part_names().items()):
            meter, *figures = self.parts[key]
            grid.addWidget(Label(name), line, 0)
            grid.addWidget(meter, line, 1)
            for place, figure in enumerate(figures, 2):
                grid.addWidget(figure, line, place, Qt.AlignmentFlag.AlignRight)
        card.add(grid)
        return card

    def _list_cards(self) -> list[Card]:
        groupings = {"project": tr("Project"), "model": tr("Model"), "tool": tr("Tool")}
        self.grouping = self._segmented("overview-grouping", tr("Cost by"), groupings)
        kinds = {"sessions": tr("Sessions"), "results": tr("Results"), "breaks": tr("Cache breaks")}
        self.kind = self._segmented("overview-list", tr("Costliest"), kinds | {"advice": tr("Advice")})
        cards = [
            Card(tr("Cost by"), self.grouping, icon_button("export", tr("Export as CSV"), self._export)),
            Card(tr("Costliest"), self.kind),
        ]
        self._views: list[tuple[Segmented, Mapping[str, QWidget], QStackedWidget]] = [
            (self.grouping, self.lists.grouped, QStackedWidget()),
            (self.kind, {**self.lists.costliest, "advice": self.advice}, QStackedWidget()),
        ]
        for card, (_, views, stack) in zip(cards, self._views, strict=True):
            stacked(stack, *views.values()).setMinimumHeight(120)
            card.add(stack, grow=stack)
        return cards

    def refresh(self) -> None:
        self._ask()
        self._show_budgets()

    def _ask(self) -> None:
        # News from the journal waits, so that a busy agent does not keep the page at work.
        if not self._reader.busy and not self._rest.isActive():
            self._revision = self.state.kept(Spend).revision
        self._reader.request(Pricing.of(self.state.config.iris), date.today(), self._revision)

    def _read(self, pricing: Pricing, today: date, _revision: int) -> Figures | JournalError:
        began = time.thread_time()
        try:
            return Figures.read(self.state.home.journal, pricing, today)
        except JournalError as error:
            return error
        finally:
            self._seconds = time.thread_time() - began

    def _take(self, found: Figures | JournalError) -> None:
        if isinstance(found, JournalError):
            self.nothing.set(tr("Nothing to price yet"), found.message)
        self._rest.start(round(1000 * self._seconds / _SHARE_OF_A_CORE))
        self.figures = found if isinstance(found, Figures) else None
        self._show()

    @property
    def _chosen(self) -> PeriodFigures:
        assert self.figures
        return self.figures.periods[cast(Period, self.period.value())]

    def _show(self) -> None:
        self._stack.setCurrentIndex(int(bool(self.figures)))
        if not self.figures:
            return
        chosen, amount = self._chosen, partial(money, currency=self.figures.currency)
        for period, tile in self.tiles.items():
            totals = self.figures.periods[period].totals
            steps = plural("{count} step", "{count:,} steps", totals.steps)
            hits = tr("{steps}, {share} cache hits").format(steps=steps, share=percent(totals.cache_hit))
            tile.set(
                amount(totals.cost if totals.steps else totals.cost or 0), hits if totals.cache_hit else steps
            )
        show_saving(self.saving, chosen.totals, self.figures.currency)
        balance = (f"{name}: {amount(figure, signed=True)}" for name, figure in chosen.totals.balance())
        set_tip(self.saving, "\n".join(balance))
        self.caveat.setText(chosen.caveat)
        self.set_price.setVisible(bool(chosen.unpriced))
        self.chart.set(self.figures.days, chosen.start, self.figures.currency)
        for key, (meter, share, figure) in self.parts.items():
            meter.set(part := chosen.parts[key] / (chosen.totals.cost or 1))
            share.setText(percent(part))
            figure.setText(amount(chosen.parts[key]))
        self.lists.show(chosen, amount)
        for choice, views, stack in self._views:
            stack.setCurrentWidget(views[choice.value()])

    def _show_budgets(self) -> None:
        standing = self.state.kept(Spend).standing
        uses = standing.budgets[:_MOST_BUDGETS] if standing else ()
        self.budgets.setVisible(bool(uses))
        clear(self._meters)
        for use in uses:
            meter = Meter()
            meter.set(use.spent / use.limit, _WARNING_TONES[use.warning])
            words = row(ElidedLabel(use.name, "caption", "neutral"), STRETCH, Label(use.amounts, "caption"))
            add(self._meters, boxed(column(words, meter, spacing=TIGHT)), 1)

    def _edit_budgets(self) -> None:
        dialog = Dialog(self, tr("Budgets"), tr("Done"), budgets(self.state), project_budgets(self.state))
        dialog.setMinimumWidth(620)
        dialog.cancel.hide()
        # A field is saved when the focus leaves it.
        dialog.finished.connect(lambda: dialog.setFocus())
        self.spawn(answered(dialog))

    def _edit_price(self) -> None:
        self.spawn(edit_price(self, self._chosen.unpriced[0]))

    def _export(self) -> None:
        assert self.figures
        by = cast(Grouping, self.grouping.value())
        table = partial(rows_table, by, self._chosen.rows[by], self.figures.currency)
        self.spawn(export_table(self, f"spend-by-{by}", table))
