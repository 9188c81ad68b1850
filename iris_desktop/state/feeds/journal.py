"""Following the journal: the list of sessions, and the timeline of the selected one."""

import asyncio
import time
from collections.abc import Collection
from contextlib import suppress

from iris_core.base.errors import InputError, JournalError
from iris_core.base.files import is_missing
from iris_core.base.text import tr
from iris_core.insight.timeline import Timeline
from iris_core.journal.queries import data_version
from iris_core.journal.reader import JournalReader
from iris_core.journal.rows import SessionRow
from iris_desktop.state import AppState
from iris_desktop.state.feeds.attention import attend

# The bridge tells of its own writes. This is for those of `iris sessions import` and `delete`.
_LOOK_SECONDS = 2
_FIRST_SESSIONS = 100


class JournalFeed:
    def __init__(self, state: AppState) -> None:
        self._state = state
        self._journal: JournalReader | None = None
        self._version: int | None = None
        self._whole_from = 0.0
        self._heard: set[str] = set()

    def hear(self, sessions: Collection[str]) -> None:
        if sessions:
            self._heard.update(sessions)
            self._state.journal_stale.set()

    async def follow(self) -> None:
        stale = self._state.journal_stale
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_SECONDS):
                    await stale.wait()
            stale.clear()
            await self.read()

    async def read(self) -> None:
        state, selected = self._state, self._state.session
        sessions, timeline = state.sessions, state.timeline
        try:
            # A step's end is followed at once by the next one's start: one frame can show both.
            for _ in range(2):
                heard, self._heard = self._heard, set()
                sessions, timeline = await state.in_thread(self._read, sessions, heard, timeline, selected)
                if not self._heard:
                    break
        except JournalError as error:
            self._version = None
            state.set_problem("journal", error.message)
            return
        state.set_problem("journal", None)
        if sessions != state.sessions:
            state.sessions = sessions
            state.sessions_changed.emit()
        if selected == state.session and timeline is not state.timeline:
            state.timeline = timeline
            state.timeline_changed.emit()
        if selected == state.session:
            attend(state, gone=timeline is None and not state.live)

    def close(self) -> None:
        if self._journal:
            self._journal.close()

    def _read(
        self,
        sessions: dict[str, SessionRow],
        heard: set[str],
        timeline: Timeline | None,
        selected: str | None,
    ) -> tuple[dict[str, SessionRow], Timeline | None]:
        if not self._journal and is_missing(self._state.home.journal):
            return {}, None
        journal = self._journal = self._journal or JournalReader(self._state.home.journal)
        version = data_version(journal)
        if heard:
            # News comes many times a second, so only those rows are read. The next quiet look reads all.
            news = {row.id: row for row in map(journal.session, heard) if row}
            sessions = news | {name: row for name, row in sessions.items() if name not in news}
        elif not sessions and len(latest := journal.sessions(_FIRST_SESSIONS)) == _FIRST_SESSIONS:
            # The first page does not wait for a long history to be listed and named.
            self._whole_from, sessions = time.monotonic() + _LOOK_SECONDS / 2, {row.id: row for row in latest}
        elif version != self._version and time.monotonic() > self._whole_from:
            self._version, sessions = version, {row.id: row for row in journal.sessions()}
        try:
            if selected and timeline is None:
                timeline = Timeline.load(journal, selected)
            elif timeline is not None and (selected in heard or _is_outdated(timeline, sessions)):
                timeline = timeline.refreshed(journal)
        except InputError:
            timeline = None
        except (ValueError, LookupError) as error:
            message = tr("The record of session {session} is damaged.")
            raise JournalError(message.format(session=selected)) from error
        return sessions, timeline


def _is_outdated(timeline: Timeline, sessions: dict[str, SessionRow]) -> bool:
    name = timeline.session.id
    family = {row for row in sessions.values() if row.id == name or (row.parent == name and row.origin)}
    return family != {timeline.session, *timeline.subagents}
