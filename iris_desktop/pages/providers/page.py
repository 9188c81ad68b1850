"""The Providers page: every MCP server, the harness's own included, and the Python and Cordis providers."""

import threading

from PySide6.QtCore import QModelIndex, QTimer
from PySide6.QtWidgets import QStackedWidget

from iris_core.base.errors import InputError
from iris_core.base.shipped import RESOURCES
from iris_core.base.text import plural, tr
from iris_core.config.providers import McpServer, Provider
from iris_core.operations import providers
from iris_core.operations.settings import change
from iris_core.protocol.ids import Id
from iris_core.providers import editing
from iris_core.providers.overview import Overview, ToolSummary, overview, usage
from iris_core.providers.own_servers import own_server
from iris_core.providers.proposal import propose
from iris_core.sources import changes
from iris_core.sources.declarations import entries
from iris_core.sources.records import Scan
from iris_desktop.kit.controls import button, search_field
from iris_desktop.kit.dialogs import answered, confirm, file_to_open
from iris_desktop.kit.layout import STRETCH, column, row, split, stacked
from iris_desktop.kit.panels import Card, EmptyState
from iris_desktop.pages.providers.detail import Detail
from iris_desktop.pages.providers.discover_dialog import DiscoverDialog
from iris_desktop.pages.providers.editor import Editor
from iris_desktop.pages.providers.import_dialog import ImportDialog
from iris_desktop.pages.providers.listing import listing
from iris_desktop.pages.providers.provider_editor import ProviderEditor
from iris_desktop.pages.providers.server_editor import ServerEditor
from iris_desktop.pages.providers.sign_in_dialog import SignInDialog
from iris_desktop.pages.providers.try_dialog import ResourceDialog, ToolDialog
from iris_desktop.pages.scope_bar import ScopedPage
from iris_desktop.pages.trust import list_shared_tools
from iris_desktop.state import AppState
from iris_desktop.theme import MARGIN, PAD

# Nothing announces what is added to a log.
_POLL_MS = 1000


class ProvidersPage(ScopedPage):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.rows: dict[str, Overview] = {}
        self.chosen = ""
        self._scanning: list[str] = []
        self.table, self.detail = listing(), Detail()
        self._connect()

        self.filter = search_field(tr("Filter by name or tool"))
        self.filter.textChanged.connect(self.table.set_filter)
        self.scan = button(tr("Scan all"), lambda: self.spawn(self._scan(self._servers())))
        left = Card()
        left.add(row(self.filter, self.scan, grow=self.filter), self.table, grow=self.table)
        about = tr(
            "Add an MCP server, or bring yours over from another app. "
            "A server starts only when an agent needs it."
        )
        example = button(tr("Try a Python example"), self.starter(self._add_example), "quiet")
        empty = Card()
        empty.add(EmptyState("plug", tr("No servers yet"), about, example))
        self.content = stacked(QStackedWidget(), split("servers", (left, 380), (self.detail, 620)), empty)
        add_server = self.starter(lambda: self._open(ServerEditor(self)))
        discover = self.starter(lambda: answered(DiscoverDialog(self)))
        actions = row(
            button(tr("Add an MCP server…"), add_server, "primary", "plus"),
            button(tr("Import…"), self.starter(self._import), symbol="import"),
            button(tr("Add your own tools…"), self.starter(self._add_provider), symbol="terminal"),
            STRETCH,
            button(tr("Community plugins"), discover, "quiet", "search"),
        )
        self.setLayout(
            column(self.scope, actions, self.content, spacing=PAD, margin=MARGIN, grow=self.content)
        )
        self.content.setCurrentIndex(int(not state.ready or not entries(self.scope.settings)))
        poll = QTimer(self, interval=_POLL_MS)
        poll.start()
        self.watch(state.config_changed, self.scope.changed, poll.timeout)

    def refresh(self) -> None:
        self.spawn_alone(self._load)

    def _connect(self) -> None:
        table, detail = self.table, self.detail
        table.clicked.connect(self._clicked)
        table.picked.connect(lambda entry: self._choose(entry.key))
        table.opened.connect(self._opened)
        detail.switch.clicked.connect(lambda on: self._switch(self.chosen, on))
        detail.changes.hold.clicked.connect(
            lambda on: self.state.settings.set(("iris", "holdChangedTools"), on)
        )
        for signal, work in (
            (detail.scan.clicked, lambda: self._scan([self.chosen])),
            (detail.restart.clicked, self._restart),
            (detail.edit.clicked, self._edit),
            (detail.remove.clicked, self._remove),
            (detail.sign_in.clicked, self._sign_in),
            (detail.sign_out.clicked, self._sign_out),
            (detail.use_sse.clicked, self._use_sse),
            (detail.changes.accept.clicked, self._accept),
            (detail.open.clicked, self._try),
            (detail.tools.opened, self._try),
            (detail.resources.opened, self._try),
        ):
            signal.connect(self.starter(work))

    async def _load(self) -> None:
        state, home, chosen = self.state, self.scope.home, self.chosen
        found = await state.in_thread(overview, self.scope.settings, home, state.status)
        if chosen != self.chosen:
            return  # It may have been added while this was being read.
        if found != list(self.rows.values()):
            self.rows = {entry.key: entry for entry in found}
            self.table.set_rows(found)
        if self.chosen not in self.rows:
            self.chosen = next(iter(self.rows), "")
        self._present()
        if entry := self.rows.get(self.chosen):
            log = await state.in_thread(providers.log, home, entry.key)
            used = await state.in_thread(usage, entry, state.home)
            if entry.key == self.chosen:
                self.detail.present_log(log)
                self.detail.present_usage(used)

    def _present(self) -> None:
        self.content.setCurrentIndex(int(not self.rows))
        self.scan.setEnabled(not self._scanning and bool(self._servers()))
        self.detail.scan.setEnabled(not self._scanning)
        if (entry := self.rows.get(self.chosen)) and not self.state.settings.writing:
            self.table.select(entry.key)
            holds = self.state.config.iris.hold_changed_tools
            self.detail.present(entry, scanning=entry.key in self._scanning, holds=holds)

    def _choose(self, key: str) -> None:
        self.chosen = key
        self.detail.present_log("")
        self._present()
        self.refresh()

    def _servers(self) -> list[str]:
        return [
            key for key, entry in self.rows.items() if entry.enabled and entry.is_server and not entry.own
        ]

    def _server(self) -> McpServer | None:
        """The settings of the chosen one, if it is a server that the settings declare."""
        entry = entries(self.scope.settings).get(self.chosen)
        return entry if isinstance(entry, McpServer) and not self.rows[self.chosen].own else None

    def _clicked(self, index: QModelIndex) -> None:
        entry = self.table.source.rows[index.row()]
        if index.column() == 0 and not entry.own:
            self._switch(entry.key, not entry.enabled)

    def _opened(self, entry: Overview) -> None:
        if self.table.currentIndex().column() and not entry.own:
            self.spawn(self._edit())

    def _switch(self, key: str, on: bool) -> None:
        self.state.spawn(self.state.settings.run_in(self.scope.home, change, editing.switch, key, on))

    async def _open(self, editor: Editor) -> None:
        before = self.rows.get(editor.key or "")
        if await answered(editor):
            await self.scope.read()
            self._choose(editor.saved)
            if before and before.running and before.state != "failed":
                kept = tr("Saved. Sessions that have begun keep the earlier settings.")
                until = tr("Saved. Sessions that use it keep the earlier settings until you restart it.")
                self.state.notify(until if before.is_server else kept, "neutral")
            if (scope := self.scope.home.scope) and scope.shared:
                await list_shared_tools(self.state, scope.folder)

    async def _add_provider(self) -> None:
        kinds = tr("Python modules and Cordis plugins") + " (*.py *.mjs *.js)"
        if path := await file_to_open(self, tr("Add a provider"), kinds):
            await self._open(ProviderEditor(self, None, await self.state.in_thread(propose, path)))

    async def _add_example(self) -> None:
        await self._open(ProviderEditor(self, None, propose(RESOURCES / "examples" / "text_tools.py")))

    async def _edit(self) -> None:
        key, entry = editing.find(self.scope.settings, self.chosen)
        await self._open(
            ProviderEditor(self, key, entry)
            if isinstance(entry, Provider)
            else ServerEditor(self, key, entry)
        )

    async def _remove(self) -> None:
        entry = self.rows[self.chosen]
        text = tr(
            "Its declaration, scan and log are deleted, and sessions lose its tools. Its own files stay."
        )
        if await confirm(self, tr("Remove {name}?").format(name=entry.name), text, tr("Remove"), danger=True):
            await self.state.settings.run_in(self.scope.home, change, editing.remove, entry.key)

    async def _import(self) -> None:
        dialog = ImportDialog(self)
        if await answered(dialog):
            self.scope.choose(dialog.chosen[0].project, shared=False)
            self._choose(f"mcp:{dialog.chosen[0].name}")
            self.state.notify(tr("Imported. Scan the servers, so that search finds their tools."))

    async def _restart(self) -> None:
        await self.state.in_thread(providers.restart, self.state.home, self.chosen)
        self.refresh()

    async def _accept(self) -> None:
        await self.state.settings.run_in(
            self.scope.home, change, changes.accept, self.chosen, self.detail.changes.shown
        )

    async def _try(self) -> None:
        key, item, server, problem = self.chosen, self.detail.picked(), self._server(), ""
        if self.rows[key].own:
            try:
                server = await self.state.in_thread(own_server, Id(key).name)
            except InputError as error:
                problem = error.message
        if isinstance(item, ToolSummary):
            dialog = ToolDialog(self, key, server, item)
            dialog.error.set(problem)
            await answered(dialog)
        elif item and server:
            await answered(ResourceDialog(self, key, server, item))

    async def _sign_in(self) -> None:
        if (server := self._server()) and await answered(SignInDialog(self, self.chosen, server)):
            self.state.notify(tr("You are signed in."))
            self.refresh()

    async def _sign_out(self) -> None:
        if server := self._server():
            revoked = await self.state.settings.run_in(
                self.scope.home, providers.sign_out, self.chosen, server
            )
            kept = tr("You are signed out here. The server did not revoke the tokens.")
            self.state.notify(tr("You are signed out.") if revoked else kept, "neutral")

    async def _use_sse(self) -> None:
        if server := self._server():
            key, after = self.chosen, server.model_copy(update={"type": "sse"})
            await self.state.settings.run_in(self.scope.home, change, editing.update, key, server, key, after)
            await self._scan([key])

    async def _scan(self, keys: list[str]) -> None:
        state, home = self.state, self.scope.home
        chosen = {
            key: await state.in_thread(own_server, Id(key).name)
            if self.rows[key].own
            else editing.find(self.scope.settings, key)[1]
            for key in keys
        }
        results: dict[str, Scan] = {}

        def finished(key: str) -> None:
            if key in self._scanning:
                self._scanning.remove(key)
                self.refresh()

        def work(cancelled: threading.Event) -> None:
            for key, result in providers.scan(home, chosen, cancelled=cancelled):
                results[key] = result
                state.tasks.on_ui(finished)(key)

        self._scanning = list(chosen)
        self._present()
        try:
            await state.tasks.cancellable(work)
        finally:
            self._scanning = []
            state.config_changed.emit()
        if failed := [Id(key).name for key, result in results.items() if result.error]:
            state.notify(tr("Did not start: {names}").format(names=", ".join(failed)), "bad")
        else:
            tools = sum(len(result.tools) for result in results.values())
            state.notify(plural("Found {count} tool.", "Found {count:,} tools.", tools))
