"""The bridge's end of one plugin's connection."""

import asyncio
import itertools
import logging
import secrets
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic import BaseModel, TypeAdapter
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from iris_core.base.errors import BridgeError
from iris_core.base.text import tr
from iris_core.bridge import wire
from iris_core.bridge.audit import lapsed_sessions
from iris_core.bridge.catalogs import Catalogs
from iris_core.bridge.clock import HarnessClock
from iris_core.bridge.hub import Hub, running_session
from iris_core.bridge.own_servers import OwnServers
from iris_core.bridge.session import LiveSession
from iris_core.protocol import harness as said
from iris_core.protocol.client import HarnessStatus, Lapse
from iris_core.protocol.decision import Audit, Denials, Explanation, Stale, Welcome
from iris_core.protocol.levels import unseen_levels
from iris_core.sources import wording

MAX_SESSIONS = 2000
_MAX_IN_FLIGHT = 256
_HELLO_SECONDS = 10
_ACKNOWLEDGE_SECONDS = 2

_MESSAGES: TypeAdapter[said.AnyMessage] = TypeAdapter(said.HarnessMessage)
logger = logging.getLogger(__name__)


class HarnessLink:
    status: HarnessStatus

    def __init__(self, hub: Hub, connection: ServerConnection, proof: str, key: str) -> None:
        self.sessions: dict[str, LiveSession] = {}
        self._hub, self._connection, self._proof = hub, connection, proof
        self._key, self._has_key = key, False
        self._own_servers = OwnServers(hub.services.home)
        self._clock = HarnessClock()
        self._catalogs = Catalogs()
        self._numbers = itertools.count(1)
        self._unanswered: dict[int, asyncio.Future[object]] = {}
        self._id = secrets.token_hex(4)

    async def run(self) -> None:
        try:
            first = wire.read(await asyncio.wait_for(self._connection.recv(), _HELLO_SECONDS))
        except TimeoutError:
            return
        try:
            await wire.answer(self._connection, first.get("id"), partial(self._greet, first))
            if self._id in self._hub.harnesses:
                await self._listen()
        finally:
            self._hub.harnesses.pop(self._id, None)
            while self.sessions:
                self.sessions.popitem()[1].close(lost=True)
            self._hub.services.monitor.forget(self._id)
            self._hub.announce(None)

    async def nudge(self, sessions: Iterable[LiveSession], restart: str | None = None) -> None:
        """Has the plugin enforce each session's denials now, and consult before its next step."""
        denials, outlooks, remounts = {}, {}, {}
        for session in sessions:
            async with session.turn:
                session.reconfigure()
                with suppress(BridgeError):
                    if specs := await session.repair(restart):
                        remounts[session.id] = self._disclosed(specs)
                denials[session.id] = session.denials
                if outlook := session.outlook:
                    outlooks[session.id] = outlook
        number = next(self._numbers)
        await self._ask(
            Stale(id=number, denials=denials, outlooks=outlooks, restart=restart, remounts=remounts)
        )

    async def audit(self) -> Lapse | None:
        """Whether the plugin really holds each session's denials. Nothing is sent that could mend them."""

        def wanted() -> dict[str, Denials]:
            return {name: session.denials for name, session in self.sessions.items()}

        before = wanted()
        answer = await self._ask(Audit(id=next(self._numbers)))
        if answer is None:
            return Lapse(harness=self._id)
        # Rules that changed while the question was under way prove nothing.
        steady = {name: rules for name, rules in wanted().items() if before.get(name) == rules}
        lapsed = lapsed_sessions(answer, steady)
        return Lapse(harness=self._id, sessions=lapsed) if lapsed else None

    async def _ask(self, message: Stale | Audit) -> object:
        """The plugin's answer. A frozen harness must not hold up the operator; it hears when it thaws."""
        answer = self._unanswered[message.id] = asyncio.get_running_loop().create_future()
        try:
            async with asyncio.timeout(_ACKNOWLEDGE_SECONDS):
                await self._connection.send(message.model_dump_json())
                return await answer
        except TimeoutError, ConnectionClosed:
            return None
        finally:
            del self._unanswered[message.id]

    async def _greet(self, value: dict[str, Any]) -> Welcome:
        hello = wire.validate(_MESSAGES, value)
        if not isinstance(hello, said.Hello):
            raise BridgeError(tr("A harness must say hello first."))
        logger.info("Harness %d connected: %s", hello.pid, hello.version)
        self.status = HarnessStatus(id=self._id, **hello.model_dump(exclude={"type"}))
        self._hub.harnesses[self._id] = self
        self._hub.announce(None)
        return Welcome(proof=self._proof)

    async def _listen(self) -> None:
        room = asyncio.Semaphore(_MAX_IN_FLIGHT)
        async with asyncio.TaskGroup() as tasks:
            with suppress(ConnectionClosed):
                async for frame in self._connection:
                    value = wire.read(frame)
                    number = value.get("id")
                    if "result" in value:
                        answer = self._unanswered.get(number) if type(number) is int else None
                        if answer and not answer.done():
                            answer.set_result(value["result"])
                        continue
                    await room.acquire()
                    # Tasks start in the order that they are made, and so join a session's queue in order.
                    task = tasks.create_task(
                        wire.answer(self._connection, number, partial(self._serve, value))
                    )
                    task.add_done_callback(lambda _: room.release())
                    await asyncio.sleep(0)

    async def _serve(self, value: dict[str, Any]) -> BaseModel | None:
        message = self._clock.corrected(wire.validate(_MESSAGES, value))
        if isinstance(message, said.Hello):
            raise BridgeError(tr("This harness has said hello already."))
        if isinstance(message, said.Environment):
            self._has_key = secrets.compare_digest(message.key.encode(errors="replace"), self._key.encode())
            self._hub.services.learn(message.variables)
            return None
        if isinstance(message, said.Levels):
            self._take_levels(message)
            return None
        if isinstance(message, said.Define):
            self._catalogs.define(message)
            return None
        if isinstance(message, said.SourceReport):
            if self._hub.services.monitor.report(self._id, message):
                self._hub.announce(None)
            self._own_servers.take(message)
            return None
        if isinstance(message, said.Explain):
            return await self._explain(message)
        # By now the harness has reported all of its servers.
        if self._own_servers.notice_renames(self.status.profile):
            self._hub.apply()
        if isinstance(message, said.Open):
            self._open(message)
            return None
        session = running_session(self.sessions, message.session)
        if isinstance(message, said.Contents):
            # Not in turn, where a decision would wait for it.
            return await session.take(message)
        async with session.turn:
            match message:
                case said.Consult():
                    decision = await session.consult(message)
                    return decision.model_copy(update={"mount": self._disclosed(decision.mount)})
                case said.Requested():
                    session.requested(message)
                case said.Activity():
                    session.active(message)
                case said.Finished():
                    session.finished(message)
                case said.SideCall():
                    session.side_called(message)
                case said.Titled():
                    session.titled(message)
                case said.Close() if self.sessions.get(session.id) is session:
                    self.sessions.pop(session.id).close(lost=False)
        return None

    def _disclosed(self, specs: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
        """A launch may hold a key that is written out in the settings, so the token alone does not get it."""
        return specs if self._has_key else {key: {**spec, "launch": {}} for key, spec in specs.items()}

    async def _explain(self, message: said.Explain) -> Explanation:
        services = self._hub.services
        if not message.failure:
            return Explanation(text=await asyncio.to_thread(services.scrubber.text, message.text))
        failure = services.monitor.scrubbed(message.failure)
        # Whoever hears of the failure may look it up next.
        await services.monitor.written()
        return Explanation(text=wording.failed_call(failure) if message.of_call else failure.english)

    def _take_levels(self, message: said.Levels) -> None:
        # An error's text may quote anything.
        scrub = self._hub.services.scrubber.data
        seen = {s.level: s.model_copy(update={"values": scrub(s.values)}) for s in message.levels}
        levels = tuple(seen.get(unseen.level, unseen) for unseen in unseen_levels())
        for level in levels:
            if level.state == "fails" and level not in self.status.levels:
                logger.warning("Level %s does not work: %s %s", level.level, level.reason, level.values)
        self.status = self.status.model_copy(update={"levels": levels})
        self._hub.announce(None)

    def _open(self, message: said.Open) -> None:
        if len(self.sessions) >= MAX_SESSIONS:
            raise BridgeError(tr("A harness may run at most {limit} sessions.").format(limit=MAX_SESSIONS))
        # A plugin may reconnect before its old connection is found dead.
        for harness in self._hub.harnesses.values():
            if earlier := harness.sessions.pop(message.session, None):
                earlier.close(lost=True)
        # A hand edit made just now must bind the new session, though the next poll is still to come.
        self._hub.catch_up()
        self.sessions[message.session] = LiveSession(self._hub.services, self._catalogs, self.status, message)
