"""The page in view, under the session's tabs. A page is imported and built when it is first shown."""

from importlib import import_module

from PySide6.QtWidgets import QStackedWidget, QTabBar

from iris_core.base.text import tr
from iris_core.protocol.names import mode_name
from iris_desktop.kit.labels import Badge
from iris_desktop.kit.layout import boxed, column, divider, row
from iris_desktop.kit.page import Page
from iris_desktop.shell.navigation import PAGES, SESSION_PAGES, pages
from iris_desktop.state import AppState
from iris_desktop.theme import MARGIN, TIGHT


class Tabs(Page):
    def __init__(self, state: AppState, above: Page) -> None:
        super().__init__(state)
        self.pages: dict[str, Page] = {}
        self.bar, self.stack = QTabBar(), QStackedWidget()
        self.bar.setAccessibleName(tr("Pages of the session"))
        self.bar.setExpanding(False)
        for name in SESSION_PAGES:
            self.bar.addTab(pages()[name].title)
        line = row(self.bar, None, SessionBadges(state))
        line.setContentsMargins(MARGIN, 0, MARGIN, 0)
        self.top = boxed(column(line, divider(), spacing=0))
        self.setLayout(column(self.top, above, self.stack, spacing=0, grow=self.stack))
        self.top.hide()
        self.bar.currentChanged.connect(lambda place: state.navigate(SESSION_PAGES[place]))
        state.page_changed.connect(self.refresh)
        self.watch(state.sessions_changed, state.session_selected)

    def show_session(self, session: str) -> None:
        """On the tab that was last in view."""
        self.state.navigate(SESSION_PAGES[self.bar.currentIndex()], session)

    def refresh(self) -> None:
        state = self.state
        if not state.ready:
            return
        name = state.page if state.page in PAGES else PAGES[0]
        if name in SESSION_PAGES and state.session:
            self.bar.setCurrentIndex(SESSION_PAGES.index(name))
        elif name in SESSION_PAGES:
            name = "welcome"
        self.top.setVisible(name in SESSION_PAGES)
        if name not in self.pages:
            module = import_module(f"iris_desktop.pages.{name}.page")
            page = self.pages[name] = getattr(module, f"{name.title()}Page")(state)
            state.preferences.restore_splitters(page)
            self.stack.addWidget(page)
        self.stack.setCurrentWidget(self.pages[name])


class SessionBadges(Page):
    """What kind of session is selected, for every page to see."""

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.scripted, self.mode, self.life = Badge(), Badge(), Badge()
        self.setLayout(row(self.scripted, self.mode, self.life, spacing=TIGHT))
        self._show("", "", "")
        self.watch(state.sessions_changed, state.session_selected, state.status_changed)

    def refresh(self) -> None:
        if session := self.state.sessions.get(self.state.session or ""):
            life = tr("Live") if self.state.live else tr("Imported") if session.imported else tr("Ended")
            self._show(tr("Scripted model") if session.scripted else "", mode_name(session.mode)[:24], life)
        else:
            self._show("", "", "")

    def _show(self, scripted: str, mode: str, life: str) -> None:
        self.scripted.set(scripted, "warn")
        self.mode.set(mode)
        self.life.set(life, "good" if self.state.live else "neutral")
