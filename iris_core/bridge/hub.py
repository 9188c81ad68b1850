"""The bridge's harnesses, sessions and listening clients."""

import asyncio
import os
import time
from collections.abc import Callable
from dataclasses import asdict
from typing import TYPE_CHECKING

from iris_core import __version__
from iris_core.base.errors import BridgeError
from iris_core.base.home import Home
from iris_core.base.text import pack, tr
from iris_core.bridge.services import BridgeServices
from iris_core.bridge.session import LiveSession
from iris_core.protocol.client import Status

if TYPE_CHECKING:
    from iris_core.bridge.harness_link import HarnessLink

_PRUNE_SECONDS = 3600


def running_session(sessions: dict[str, LiveSession], name: str) -> LiveSession:
    if name not in sessions:
        raise BridgeError(tr("Session {session} is not running.").format(session=name))
    return sessions[name]


class Hub:
    def __init__(self, home: Home) -> None:
        self.url = ""
        self.harnesses: dict[str, HarnessLink] = {}
        self.listeners: set[Callable[[str | None], None]] = set()
        self.services = BridgeServices(home, self.announce)
        self._semantic = self.services.library.semantic_status()
        self._spreading: set[asyncio.Task[None]] = set()
        self._next_pruning = 0.0

    @property
    def sessions(self) -> dict[str, LiveSession]:
        return {
            name: session for harness in self.harnesses.values() for name, session in harness.sessions.items()
        }

    def announce(self, session: str | None) -> None:
        for listener in self.listeners:
            listener(session)

    def poll(self) -> None:
        folders = {session.folder for session in self.sessions.values()}
        if self.services.config.poll() or self.services.poll_projects(folders):
            self.apply()
        self.services.secrets.sweep()
        self.services.contents.tend(self.sessions.keys())
        self.services.report("contents", self.services.contents.problem)
        if self._semantic != (semantic := self.services.library.semantic_status()):
            self._semantic = semantic
            self.announce(None)
        if time.monotonic() > self._next_pruning:
            self._next_pruning = time.monotonic() + _PRUNE_SECONDS
            self.services.prune(self.sessions.keys())

    def catch_up(self) -> None:
        config = self.services.config
        if (config.is_behind and config.reload()) or self.services.generations.folders.is_outdated:
            self.apply()

    async def reload(self) -> None:
        """Returns once the file, and what is cached beside it, is in force in every harness that answers."""
        self.services.config.reload()
        self.apply()
        await asyncio.gather(*self._spreading)

    async def operate(self, name: str, action: Callable[[LiveSession], None]) -> None:
        """Changes one session between two of its decisions, and lets its harness know."""
        session = running_session(self.sessions, name)
        harness = self.harnesses[session.harness]
        async with session.turn:
            action(session)
        # Its subagents may have been tightened with it.
        await harness.nudge([s for s in harness.sessions.values() if s is session or s.recorder.row.origin])
        self.announce(None)

    async def restart(self, key: str) -> None:
        harnesses = list(self.harnesses.values())
        await asyncio.gather(*(harness.nudge(list(harness.sessions.values()), key) for harness in harnesses))

    async def audited_status(self) -> Status:
        self.catch_up()
        await asyncio.gather(*self._spreading)
        lapses = await asyncio.gather(*(harness.audit() for harness in self.harnesses.values()))
        return self.status().model_copy(update={"lapses": tuple(filter(None, lapses))})

    def status(self) -> Status:
        services = self.services
        return Status(
            pid=os.getpid(),
            url=self.url,
            version=__version__,
            enabled=services.settings.enabled,
            policy=services.settings.policy,
            revision=services.config.revision,
            problems=tuple(map(pack, services.problems.values())),
            semantic={**asdict(self._semantic), "message": pack(self._semantic.message)},
            harnesses=tuple(harness.status for harness in self.harnesses.values()),
            sessions=tuple(session.status() for session in self.sessions.values()),
            sources=services.monitor.statuses,
        )

    def close(self) -> None:
        self.services.close()

    def apply(self) -> None:
        """Works out afresh what follows from the settings, and tells every harness."""
        self.services.configure()
        self._next_pruning = 0.0
        self.announce(None)
        for harness in self.harnesses.values():
            task = asyncio.create_task(harness.nudge(list(harness.sessions.values())))
            self._spreading.add(task)
            task.add_done_callback(self._spreading.discard)
