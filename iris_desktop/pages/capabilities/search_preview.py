"""Searching as the model does."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from iris_core.base.text import tr
from iris_core.catalog.packs import pack_table
from iris_core.insight.timeline import Timeline
from iris_core.search.models import anchored
from iris_desktop.kit.labels import Label
from iris_desktop.kit.latest import Latest
from iris_desktop.kit.layout import column
from iris_desktop.kit.page import Page
from iris_desktop.kit.table import Column, Table
from iris_desktop.pages.capabilities.listing import Listing
from iris_desktop.state import AppState
from iris_desktop.theme import colors

if TYPE_CHECKING:
    from iris_core.insight.preview import Result
    from iris_core.search.library import Library
    from iris_core.search.worker import SemanticStatus

_MODEL_POLL_MS = 1000


class SearchPreview(Page):
    def __init__(self, state: AppState, listing: Listing) -> None:
        super().__init__(state)
        self._query = ""
        self._asked: object = None
        self._searching = Latest(self, self._search, self._take)
        self._library: Library | None = None

        def faded(result: Result) -> str | None:
            return None if result.explanation else colors().faint

        def row_of(result: Result) -> int | None:
            row = state.timeline.rows.get(result.id) if state.timeline else None
            return row if row is not None and row < len(listing.states) else None

        columns: list[Column[Result]] = [
            Column(tr("Rank"), lambda result: result.rank, width=60, numeric=True, color=faded),
            Column(tr("Capability"), lambda result: result.id, color=faded),
            listing.state_column(row_of),
            Column(tr("Why"), lambda result: result.reason, color=lambda r: faded(r) or colors().muted),
        ]
        self.table = Table(tr("Search results"), columns, lambda result: result.id)
        self.note = Label("", "caption", "warn", wrap=True)
        self.setLayout(column(self.note, self.table, grow=self.table))
        self.note.hide()
        self.watch(state.timeline_changed, state.selection_changed, state.config_changed)

    def ask(self, query: str) -> None:
        self._query = query.strip()
        self.invalidate()

    def refresh(self) -> None:
        timeline, step = self.state.timeline, self.state.step
        if timeline is None or not self._query:
            self._asked = None
            self._fill([], tr("Type a query to see what the model would get at this step, and why."))
            return
        semantic = self.state.config.iris.semantic
        asked = (
            self._query,
            timeline.at(step).form.tobytes(),
            timeline.standing(step),
            timeline.session.id,
            semantic,
        )
        if asked != self._asked:
            self._asked, self.table.empty = asked, tr("Searching…")
            self._searching.request(timeline, step, self._query, object())
        self.table.viewport().update()

    def dispose(self) -> None:
        super().dispose()
        if self._library:
            self._library.use_model(None)

    def _search(
        self, timeline: Timeline, step: int, query: str, _: object
    ) -> tuple[list[Result], SemanticStatus]:
        # Importing the ranker takes longer than building the whole page.
        from iris_core.insight.preview import preview
        from iris_core.search.library import Library

        home, settings = self.state.home, self.state.config.iris
        if not self._library:
            self._library = Library(home.cache)
            self.state.tasks.closing.callback(self._library.close)
        model = anchored(settings.semantic.model, home.config.parent)
        self._library.use_model(model if settings.semantic.enabled else None)
        results = preview(timeline, step, query, self._library, pack_table(settings.packs))
        return results, self._library.semantic_status()

    def _take(self, found: tuple[list[Result], SemanticStatus]) -> None:
        results, status = found
        if not self._asked:
            return
        self._fill(results, tr("Nothing matches. The model would get the list of families instead."))
        if status.state in ("loading", "indexing"):
            self.note.show_text(tr("By words only, until the search model is ready."))
            self._asked = "again"
            QTimer.singleShot(_MODEL_POLL_MS, self, self.invalidate)
        else:
            self.note.show_text(status.message if status.state == "failed" else "")

    def _fill(self, results: list[Result], empty: str) -> None:
        self.table.empty = empty
        self.table.set_rows(results)
