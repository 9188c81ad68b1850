import asyncio
from functools import partial

from PySide6.QtWidgets import QStackedWidget

from iris_core.base.text import plural, tr
from iris_core.config.prices import Currency
from iris_core.insight import tables
from iris_core.insight.ledger import Break, Ledger
from iris_core.insight.money import money
from iris_core.insight.pricing import Pricing
from iris_core.insight.timeline import Timeline
from iris_core.insight.totals import Totals
from iris_desktop.kit.controls import Segmented, button, icon_button, remembered
from iris_desktop.kit.exporting import export_table
from iris_desktop.kit.labels import ElidedLabel, Label, set_tip, set_tone
from iris_desktop.kit.layout import STRETCH, boxed, column, divider, row, split, stacked
from iris_desktop.kit.numbers import compact, count, percent
from iris_desktop.kit.panels import Card, StatTile
from iris_desktop.kit.plot import export_button
from iris_desktop.pages.ledger.advice import AdviceList
from iris_desktop.pages.ledger.chart import CostChart
from iris_desktop.pages.ledger.lists import Lists
from iris_desktop.pages.ledger.saving import show_saving, why_unknown
from iris_desktop.pages.session_page import SessionPage
from iris_desktop.pages.settings.prices import edit_price
from iris_desktop.state import AppState
from iris_desktop.theme import MARGIN, PAD

_VIEWS = ("steps", "breaks", "advice")
_BALANCE_LINES = 5
_REST_SECONDS_PER_STEP = 5e-6
"""A long session that is running is priced less often than it takes a step."""


class LedgerPage(SessionPage):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.ledger: Ledger | None = None
        self._priced: tuple[Timeline, Pricing] | None = None
        captions = (tr("Cost"), tr("Against native (estimate)"), tr("Cache hits"), tr("Extra steps"))
        self.cost, self.saving, self.cache, self.extra = tiles = [StatTile(caption) for caption in captions]
        set_tip(
            self.extra,
            tr("Steps spent only on reaching a capability, which the native harness would not take."),
        )
        chart, balance = self._chart_card(), self._balance_card()
        parts = (boxed(row(chart, balance, spacing=PAD, grow=chart)), 200), (self._lists_card(), 290)
        body = split("ledger", *parts, vertical=True)
        self.set_content(boxed(column(row(*tiles, spacing=PAD), body, spacing=PAD, margin=MARGIN, grow=body)))
        self.watch(state.config_changed)

    def _chart_card(self) -> Card:
        self.chart = CostChart()
        manners = {"total": tr("Running total"), "each": tr("Each step")}
        self.manner = remembered(Segmented(tr("Chart"), manners), self.state.preferences, "ledger-chart")
        self.manner.chosen.connect(self.invalidate)
        self.chart.picked.connect(self.state.select_step)
        card = Card(tr("Cost by step"), self.manner, export_button(self, self.chart, "ledger"))
        card.add(self.chart, grow=self.chart)
        return card

    def _balance_card(self) -> Card:
        card = Card(tr("Balance (estimate)"), button(tr("Prices…"), self._edit_prices, "quiet"))
        card.setFixedWidth(290)
        roles = ["body"] * (_BALANCE_LINES - 1) + ["heading"]
        self.balance = [(ElidedLabel("", role), Label("", role)) for role in roles]
        *parts, net = (row(name, STRETCH, amount) for name, amount in self.balance)
        card.add(column(*parts, divider(), net, spacing=6), STRETCH)
        return card

    def _lists_card(self) -> Card:
        self.lists, self.advice = Lists(), AdviceList(self.state)
        titles = dict(zip(_VIEWS, (tr("Steps"), tr("Cache breaks"), tr("Advice")), strict=True))
        self.view = remembered(Segmented(tr("List"), titles), self.state.preferences, "ledger-list")
        self.view.chosen.connect(self.invalidate)
        self.caveat = ElidedLabel("", "caption", "warn")
        self.export = icon_button("export", tr("Export as CSV"), self._export)
        self._views = stacked(QStackedWidget(), self.lists.steps, self.lists.breaks, self.advice)
        card = Card()
        self._views.setMinimumHeight(100)
        self.lists.steps.picked.connect(lambda place: self.state.select_step(self.lists.step_of(place)))
        self.lists.breaks.picked.connect(lambda found: self.state.select_step(found.event.step))
        card.add(row(self.view, STRETCH, self.caveat, self.export), self._views, grow=self._views)
        return card

    def show_timeline(self, timeline: Timeline) -> bool:
        state, ledger, pricing = self.state, self.ledger, Pricing.of(self.state.config.iris)
        if (timeline, pricing) != self._priced:
            self.spawn_alone(partial(self._price, timeline, pricing))
        if not ledger or ledger.timeline.session.id != state.session:
            return False
        self._views.setCurrentIndex(_VIEWS.index(self.view.value()))
        self.export.setVisible(self.view.value() != "advice")
        step = min(state.step, ledger.timeline.last)
        self.chart.show_ledger(ledger, cumulative=self.manner.value() == "total", step=step)
        self.lists.steps.select(None if state.follow else ledger.timeline.steps.place(step))
        self.lists.breaks.select(None if state.follow else step)
        return True

    async def _price(self, timeline: Timeline, pricing: Pricing) -> None:
        def price() -> tuple[Ledger, Totals, list[Break]]:
            ledger = Ledger.read(self.state.home.journal, timeline, pricing)
            return ledger, ledger.totals(), ledger.breaks()

        self._priced = timeline, pricing
        self.ledger, totals, breaks = await self.state.in_thread(price)
        self.lists.show(self.ledger, breaks)
        self.caveat.setText(self.ledger.caveat())
        self._show_totals(totals, len(breaks), pricing.currency)
        self.invalidate()
        await asyncio.sleep(timeline.last * _REST_SECONDS_PER_STEP if self.state.live else 0)

    def _show_totals(self, totals: Totals, breaks: int, currency: Currency) -> None:
        amount = partial(money, currency=currency)
        sent = (totals.input_tokens or 0) + (totals.cache_read_tokens or 0) + (totals.cache_write_tokens or 0)
        notes = [
            tr("{input} tokens in, {output} out").format(
                input=compact(sent), output=compact(totals.output_tokens)
            )
        ]
        if totals.side_call_cost:
            notes.append(
                tr("Titles, compaction and review: {amount}").format(amount=amount(totals.side_call_cost))
            )
        if totals.subagent_cost:
            notes.insert(0, tr("{amount} of it by subagents").format(amount=amount(totals.subagent_cost)))
        self.cost.set(amount(totals.cost), why_unknown(totals) if totals.input_tokens is None else notes[0])
        set_tip(self.cost, "\n".join(notes))
        tone = show_saving(self.saving, totals, currency)
        self.cache.set(
            percent(totals.cache_hit), plural("{count} cache break", "{count:,} cache breaks", breaks)
        )
        steps = plural("of {count} step", "of {count:,} steps", totals.steps)
        self.extra.set(
            count(totals.extra_steps),
            tr("{steps}, with subagents").format(steps=steps) if totals.subagent_cost else steps,
        )
        for (name, figure), (label, part) in zip(self.balance, totals.balance(), strict=True):
            name.setText(label)
            figure.setText(amount(part, signed=True))
        set_tone(self.balance[-1][1], tone)

    def _edit_prices(self) -> None:
        """Of a model that has none, or else of the selected step's."""
        if self.ledger:
            steps = self.ledger.timeline.steps
            route = steps.routes[steps.route[steps.place(min(self.state.step, self.ledger.timeline.last))]]
            self.spawn(edit_price(self, next(iter(self.ledger.unpriced), self.ledger.pricing.name(route))))

    def _export(self) -> None:
        if self.ledger:
            breaks = self.view.value() == "breaks"
            table = partial(tables.breaks_table if breaks else tables.ledger_table, self.ledger)
            self.spawn(export_table(self, "cache-breaks" if breaks else "ledger", table))
