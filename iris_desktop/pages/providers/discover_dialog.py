"""Looking through the community's plugins."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from iris_core.base.text import tr
from iris_core.providers.discovery import MAX_QUERY, Repository, discover
from iris_desktop.kit.controls import button, search_field
from iris_desktop.kit.dialogs import WorkingDialog
from iris_desktop.kit.labels import Label
from iris_desktop.kit.layout import row
from iris_desktop.kit.numbers import moment
from iris_desktop.kit.page import Page
from iris_desktop.kit.panels import Banner
from iris_desktop.kit.table import Column, Table


class DiscoverDialog(WorkingDialog):
    def __init__(self, page: Page) -> None:
        self.page = page
        allow = button(tr("Turn on"), lambda: page.state.settings.set(("iris", "discovery", "enabled"), True))
        self.off = Banner(
            tr("Community discovery is off, because it sends your query to GitHub."), "accent", allow
        )
        self.query = search_field(tr("Search dsh-plugin repositories"))
        self.query.setMaxLength(MAX_QUERY)
        self.go = button(tr("Search"), lambda: self.start(self._search))
        columns: list[Column[Repository]] = [
            Column(tr("Repository"), lambda r: r.full_name, width=230),
            Column(tr("Description"), lambda r: r.description or ""),
            Column(tr("Stars"), lambda r: r.stargazers_count, numeric=True, width=80),
            Column(tr("Updated"), lambda r: r.pushed_at and r.pushed_at[:10], width=110),
        ]
        empty = tr("Iris only lists repositories. It installs nothing, and nobody has reviewed them.")
        self.table = Table(tr("Repositories"), columns, lambda r: r.full_name, empty=empty)
        self.summary = Label("", "caption", "neutral")
        parts = (self.off, row(self.query, self.go, grow=self.query), self.table, self.summary)
        super().__init__(page, tr("Community plugins"), tr("Open on GitHub"), *parts, grow=self.table)
        self.resize(860, 540)
        self.cancel.setText(tr("Close"))
        self.ok.setDefault(False)
        self.ok.setEnabled(False)
        self.query.returnPressed.connect(self.go.click)
        self.table.picked.connect(lambda: self.ok.setEnabled(True))
        self.table.opened.connect(self.accept)
        page.state.config_changed.connect(self._follow_config)
        self._follow_config()

    def accept(self) -> None:
        if repository := self.table.current():
            QDesktopServices.openUrl(QUrl(repository.url))

    def _follow_config(self) -> None:
        enabled = self.page.state.config.iris.discovery.enabled
        self.off.setVisible(not enabled)
        self.query.setEnabled(enabled)
        self.go.setEnabled(enabled)

    async def _search(self) -> None:
        state = self.page.state
        self.table.set_rows([])
        self.ok.setEnabled(False)
        self.summary.setText(tr("Searching…"))
        try:
            settings = state.config.iris.discovery
            results = await state.in_thread(discover, self.query.text(), settings, state.home)
        finally:
            self.summary.clear()
        self.table.set_rows(results.items)
        self.ok.setEnabled(self.table.current() is not None)
        summary = tr("Showing {shown} of {total} · fetched: {time}").format(
            shown=len(results.items), total=results.total_count, time=moment(results.fetched)
        )
        caveat = " · " + tr("GitHub cut the search short") if results.incomplete_results else ""
        self.summary.setText(summary + caveat if results.items else tr("No repository matches."))
