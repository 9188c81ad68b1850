"""The overview's tables: cost by project, model or tool, and the costliest single things."""

from collections.abc import Callable
from functools import partial

from iris_core.base.projects import project_name
from iris_core.base.text import tr
from iris_core.insight.money import money
from iris_core.insight.spend import Costly, Row, break_label
from iris_desktop.kit.numbers import compact
from iris_desktop.kit.table import Column, Table
from iris_desktop.kit.wording import title_of
from iris_desktop.pages.overview.figures import PeriodFigures
from iris_desktop.state import AppState
from iris_desktop.theme import colors

_FIGURE = 94


class Lists:
    def __init__(self, state: AppState) -> None:
        self._state = state
        self.money: Callable[..., str] = money
        self.grouped = {
            "project": self._grouped(tr("Project"), project_name, tr("Steps"), saved=True),
            "model": self._grouped(tr("Model"), str, tr("Steps"), saved=True),
            "tool": self._grouped(tr("Tool, by its results (est.)"), str, tr("Calls"), saved=False),
        }
        session: Column[Costly] = Column(tr("Session"), lambda found: title_of(state, found.session))
        step: Column[Costly] = Column(tr("Step"), lambda found: found.step, width=56, numeric=True)
        project: Column[Costly] = Column(tr("Project"), lambda found: project_name(found.about), width=130)
        tool: Column[Costly] = Column(tr("Tool"), lambda found: found.about)
        cause: Column[Costly] = Column(tr("Cause"), lambda found: break_label(found.about))
        self.costliest = {
            "sessions": self._costliest("ledger", [session, project], tr("Steps"), tr("Nothing was spent.")),
            "results": self._costliest(
                "calls", [tool, session, step], tr("Characters"), tr("No result was sent to a model.")
            ),
            "breaks": self._costliest("ledger", [cause, session, step], tr("Tokens"), tr("No cache break.")),
        }

    def show(self, figures: PeriodFigures, amount: Callable[..., str]) -> None:
        self.money = amount
        for name, table in self.grouped.items():
            table.set_rows(figures.rows[name])
        for name, costliest in self.costliest.items():
            costliest.set_rows(figures.costliest[name])

    def _grouped(self, title: str, shown: Callable[[str], str], uses: str, *, saved: bool) -> Table[Row]:
        columns: list[Column[Row]] = [
            Column(title, lambda row: row.name, lambda row: shown(row.name) or "–", tip=lambda row: row.name),
            Column(uses, lambda row: row.uses, width=64, numeric=True),
            Column(tr("Cost"), lambda row: row.cost, lambda row: self.money(row.cost), _FIGURE, numeric=True),
            Column(
                tr("Saved (est.)"),
                lambda row: row.saved,
                lambda row: self.money(row.saved, signed=True),
                100,
                numeric=True,
                color=lambda row: colors().bad if (row.saved or 0) < 0 else None,
            ),
        ]
        return Table(title, columns[: 3 + saved], lambda row: row.name, empty=tr("Nothing was spent."))

    def _costliest(self, page: str, about: list[Column[Costly]], size: str, empty: str) -> Table[Costly]:
        columns: list[Column[Costly]] = [
            *about,
            Column(size, lambda found: found.size, lambda found: compact(found.size), _FIGURE, numeric=True),
            Column(tr("Cost"), lambda found: found.cost, lambda f: self.money(f.cost), _FIGURE, numeric=True),
        ]
        table = Table(about[0].title, columns, lambda found: found[:2], empty=empty)
        table.opened.connect(partial(self._open, page))
        table.clicked.connect(lambda index: self._open(page, table.source.rows[index.row()]))
        return table

    def _open(self, page: str, found: Costly) -> None:
        self._state.navigate(page, found.session, found.step)
