"""What every page shares: what has been read, and what is selected. `feeds` keeps it current."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING, Literal, cast

from PySide6.QtCore import QObject, Signal

from iris_core.base.home import Home
from iris_desktop.state.preferences import Preferences
from iris_desktop.state.semantic import SemanticSearch
from iris_desktop.state.settings import Settings
from iris_desktop.state.tasks import Tasks
from iris_desktop.theme import Tone

# The window paints once before pydantic, websockets and numpy are imported.
if TYPE_CHECKING:
    from iris_core.base.scrub import Scrubber
    from iris_core.config.settings import Config
    from iris_core.insight.session_names import Work
    from iris_core.insight.timeline import Timeline
    from iris_core.journal.rows import SessionRow
    from iris_core.protocol.client import Request, SessionStatus, Status

Link = Literal["connecting", "connected", "stopped", "failed"]


class AppState(QObject):
    config_changed = Signal()
    status_changed = Signal()
    sessions_changed = Signal()
    selection_changed = Signal()
    session_selected = Signal()
    timeline_changed = Signal()
    notices_changed = Signal()
    demo_wanted = Signal(bool)
    noticed = Signal(str, str)
    page_changed = Signal()

    config: Config
    """config.yaml as it last made sense. It is read before any page is built."""

    def __init__(
        self, home: Home, preferences: Preferences, loop: asyncio.AbstractEventLoop, *, demo: bool = False
    ) -> None:
        super().__init__()
        self.home, self.preferences, self.loop = home, preferences, loop
        self.demo, self.narration = demo, ""
        self.ready = False
        self.starting_harness = False
        self.link: Link = "connecting"
        self.status: Status | None = None
        self.sessions: dict[str, SessionRow] = {}
        """Those in the journal, the most recently active first."""
        self.work: dict[str, Work] = {}
        """What each of them has done."""
        self.kept_titles: dict[str, str] = {}
        self.subagents: dict[str, SessionStatus] = {}
        """As last seen. One that has ended stays while its parent runs, and so keeps its title."""
        self.problems: dict[str, str] = {}
        """By where the window met them: `config`, `journal` or `bridge`."""
        self.session: str | None = None
        self.session_is_chosen = False
        """By the user, and not by the window."""
        self.capability: str | None = None
        self.calls_of: str | None = None
        """The capability or the family whose calls alone are listed."""
        self.timeline: Timeline | None = None
        """Of the selected session; `None` while it loads."""
        self._step: int | None = None
        self.bridge_wanted, self.journal_stale = asyncio.Event(), asyncio.Event()
        self.tasks = Tasks(loop, partial(self.notify, tone="bad"), self.scrubber)
        self.spawn, self.in_thread = self.tasks.spawn, self.tasks.in_thread
        self.settings, self.semantic = Settings(self), SemanticSearch(self)
        self._kept: dict[type, object] = {}

    @property
    def page(self) -> str:
        return str(self.preferences.get("page", ""))

    @property
    def follow(self) -> bool:
        return self._step is None

    @property
    def step(self) -> int:
        """The selected step, counted from 1; 0 when there is none."""
        last = self.timeline.last if self.timeline is not None else 0
        return last if self._step is None else min(self._step, last)

    @property
    def live(self) -> SessionStatus | None:
        """The selected session, if it is running."""
        return self.running.get(self.session or "")

    @property
    def running(self) -> dict[str, SessionStatus]:
        return {session.id: session for session in self.status.sessions} if self.status else {}

    def select_session(self, session: str | None, *, chosen: bool = True) -> None:
        self.session_is_chosen = chosen
        if session != self.session:
            self.session, self._step, self.timeline, self.calls_of = session, None, None, None
            self.journal_stale.set()
            self.session_selected.emit()
            self.timeline_changed.emit()
            self.selection_changed.emit()

    def select_step(self, step: int | None) -> None:
        """`None` follows the newest."""
        if step != self._step:
            self._step = step
            self.selection_changed.emit()

    def select_capability(self, capability: str | None) -> None:
        if capability != self.capability:
            self.capability = capability
            self.selection_changed.emit()

    def show_calls(self, capability: str | None) -> None:
        self.calls_of = capability
        self.selection_changed.emit()
        self.navigate("calls")

    def navigate(self, page: str, session: str | None = None, step: int | None = None) -> None:
        if session:
            self.select_session(session)
        if step is not None:
            self.select_step(step or None)
        if page != self.page:
            self.preferences.set("page", page)
            self.page_changed.emit()

    def notify(self, text: str, tone: Tone = "good") -> None:
        self.noticed.emit(text if tone == "good" else self.scrubber().text(text), tone)

    def narrate(self, line: str) -> None:
        self.narration = line
        self.notices_changed.emit()

    def set_problem(self, source: str, text: str | None) -> None:
        text = text and self.scrubber().text(text)
        if text != self.problems.get(source):
            self.problems.pop(source, None)
            self.problems.update({source: text} if text else {})
            self.notices_changed.emit()

    def scrubber(self) -> Scrubber:
        """For the secrets of the settings and of the window's own environment."""
        from iris_core.config.secrets import entries_of, scrubber_for
        from iris_core.config.trust import trusted_entries

        own = entries_of(self.config) if hasattr(self, "config") else ()
        return scrubber_for([*own, *trusted_entries(self.home)])

    async def ask(self, request: Request) -> Status:
        from iris_core.control import client

        return await client.ask(self.home, request)

    def kept[T](self, kind: type[T]) -> T:
        """The one instance of `kind`: for what must outlast a page, which a new look builds anew."""
        if kind not in self._kept:
            self._kept[kind] = kind()
        return cast(T, self._kept[kind])
