"""The bridge's end of a window's or a command's connection."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic import TypeAdapter
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from iris_core.bridge import wire
from iris_core.bridge.hub import Hub
from iris_core.protocol import client as said
from iris_core.protocol.contents import Found

_UPDATE_SECONDS = 0.005
_MAX_CHANGED = 10_000
_MESSAGES: TypeAdapter[said.Request | said.Question] = TypeAdapter(said.ClientMessage)


class ClientLink:
    def __init__(self, hub: Hub, connection: ServerConnection) -> None:
        self._hub, self._connection = hub, connection
        self._news = asyncio.Event()
        self._changed: set[str] = set()

    async def run(self) -> None:
        updating = asyncio.create_task(self._update())
        try:
            async for frame in self._connection:
                value = wire.read(frame)
                await wire.answer(self._connection, value.get("id"), partial(self._serve, value))
        finally:
            self._hub.listeners.discard(self._hear)
            updating.cancel()

    async def _serve(self, value: dict[str, Any]) -> said.Status | Found:
        hub = self._hub
        match wire.validate(_MESSAGES, value):
            case said.ReadContents() | said.FindContents() as question:
                hub.services.contents.tend(hub.sessions.keys())
                return await hub.services.contents.answer(question)
            case said.ReadOutput(scope=scope, key=key):
                return Found(output=await hub.services.monitor.output(scope, key))
            case said.Subscribe():
                hub.listeners.add(self._hear)
            case said.CheckDenials():
                return await hub.audited_status()
            case said.Reload():
                await hub.reload()
            case said.Switch(session=name, enabled=enabled):
                await hub.operate(name, lambda session: session.switch(enabled))
            case said.Reveal(session=name, ids=ids):
                await hub.operate(name, lambda session: session.reveal(ids))
            case said.Tighten(session=name):
                await hub.operate(name, lambda session: session.tighten())
            case said.Deny(session=name, ids=ids):
                await hub.operate(name, lambda session: session.deny(ids))
            case said.Rename(session=name, title=title):
                await hub.operate(name, lambda session: session.rename(title))
            case said.Restart(key=key):
                await hub.restart(key)
        return hub.status()

    def _hear(self, session: str | None) -> None:
        """Notifications are merged, never queued, so a client that stops reading costs the bridge nothing."""
        if session and len(self._changed) < _MAX_CHANGED:
            self._changed.add(session)
        self._news.set()

    async def _update(self) -> None:
        with suppress(ConnectionClosed):
            while await self._news.wait():
                self._news.clear()
                changed, self._changed = tuple(self._changed), set()
                await self._connection.send(
                    said.Update(status=self._hub.status(), changed=changed).model_dump_json()
                )
                await asyncio.sleep(_UPDATE_SECONDS)
