"""The left of the window: the pages that need no session, the sessions, and the harness."""

from importlib import import_module
from types import ModuleType

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from iris_core.base.text import tr
from iris_desktop.kit.controls import button, icon_button, search_field
from iris_desktop.kit.dialogs import confirm
from iris_desktop.kit.labels import Label
from iris_desktop.kit.layout import STRETCH, boxed, column, divider, row
from iris_desktop.kit.page import Page
from iris_desktop.shell.navigation import GLOBAL_PAGES, PageList
from iris_desktop.shell.session_list import session_tree
from iris_desktop.shell.session_tree import SessionTree
from iris_desktop.state import AppState, connect
from iris_desktop.theme import GAP, MARGIN, TIGHT

_SEARCH_FROM = 4


def _actions() -> ModuleType:
    """They need the journal's modules, which the first paint does not wait for."""
    return import_module("iris_desktop.shell.session_actions")


class Sidebar(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.setObjectName("sidebar")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setMinimumWidth(200)
        self.places, self.tree, self.menu = PageList(state), SessionTree(state), QMenu(self)
        self.filter = search_field(tr("Search sessions"))
        self.empty = Label("", "caption", "neutral", wrap=True)
        self.empty.setContentsMargins(GAP, 0, GAP, 0)
        more = icon_button("more", tr("Session actions"))
        more.setMenu(self.menu)
        top = row(Label(tr("Sessions"), "heading"), STRETCH, more)
        top.setContentsMargins(GAP, 0, 0, 0)
        sessions = column(self.places, divider(), top, self.filter, self.empty, self.tree, spacing=TIGHT)
        sessions.setContentsMargins(GAP, GAP, GAP, 0)
        self.setLayout(column(sessions, HarnessPanel(state), spacing=0, grow=sessions))
        self.filter.hide()
        self._listed: object = None
        self.filter.textChanged.connect(self.invalidate)
        self.menu.aboutToShow.connect(lambda: _actions().fill_menu(self.menu, self))
        self.tree.customContextMenuRequested.connect(self._open_menu)
        self.tree.rename_wanted.connect(lambda: self.spawn(_actions().rename(self, state.session or "")))
        self.tree.switched.connect(lambda session: self.spawn(_actions().switch(state, session)))
        self.watch(state.status_changed, state.sessions_changed, state.session_selected, state.page_changed)

    def refresh(self) -> None:
        state, query = self.state, self.filter.text()
        searched = query and (query, state.sessions, state.work)
        listed = (set(state.sessions), list(state.running), searched)
        if listed != self._listed:
            self._listed = listed
            nodes = session_tree(state, query)
            self.tree.show_nodes(nodes)
            self.filter.setVisible(bool(query) or len(self.tree.rows) > _SEARCH_FROM)
            self.empty.setText(
                tr("No session matches.") if query else tr("Live and past sessions appear here.")
            )
            self.empty.setVisible(not nodes)
        self.tree.show_state()
        self.places.show_page(state.page)

    def _open_menu(self, point: QPoint) -> None:
        self.menu.popup(self.tree.viewport().mapToGlobal(point))


class HarnessPanel(Page):
    """Offers a harness while none is connected, and minds the bundled one while it runs."""

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.label = Label("", "caption", "neutral", wrap=True)
        self.offer = button(tr("Connect a harness"), symbol="plug")
        menu = QMenu(self.offer)
        for way in connect.ways(state):
            menu.addAction(way.title, way.take)
        self.offer.setMenu(menu)
        stop = button(tr("Stop"), self.starter(self._stop))
        stop.setAccessibleName(tr("Stop the bundled harness"))
        self.mind = boxed(
            row(button(tr("Open in browser"), lambda: connect.open_bundled(state)), stop, STRETCH)
        )
        self.body = boxed(
            column(divider(), column(self.label, self.offer, self.mind, margin=MARGIN), spacing=0)
        )
        self.setLayout(column(self.body))
        self.body.hide()
        self._seen: object = None
        self._bundled = False
        self.watch(state.status_changed, state.sessions_changed, state.page_changed)

    def refresh(self) -> None:
        from iris_core.dsh.launcher import BundledHarness

        state = self.state
        harnesses = state.status.harnesses if state.status else ()
        if self._seen != (seen := (harnesses, state.starting_harness)):
            self._seen, self._bundled = seen, BundledHarness(state.home).process() is not None
        welcome_offers = not state.sessions and state.page not in GLOBAL_PAGES
        offer = not (welcome_offers or harnesses or self._bundled or state.starting_harness)
        self.offer.setVisible(offer)
        self.mind.setVisible(self._bundled and not state.starting_harness)
        if state.starting_harness:
            self.label.setText(tr("The harness is starting"))
        else:
            self.label.setText(
                tr("No harness is connected.") if offer else tr("The bundled harness is running.")
            )
        self.body.setVisible(not state.demo and (offer or self._bundled or state.starting_harness))

    async def _stop(self) -> None:
        from iris_core.dsh.launcher import BundledHarness

        text = tr("Agents that are at work in it stop too. Their sessions are kept.")
        if await confirm(self, tr("Stop the bundled harness?"), text, tr("Stop"), danger=True):
            await self.state.in_thread(BundledHarness(self.state.home).stop)
            self._seen = None
            self.invalidate()
