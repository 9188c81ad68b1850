"""Trying a server's tool, or reading a resource, as the operator. Nothing of it is stored."""

import threading
import time
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from mcp import Client, MCPError
from mcp.shared.exceptions import ConnectionClosedError

from iris_core.base.model import Model, indented
from iris_core.providers.client import Connection
from iris_core.providers.scanning import wait_for_tools


class Tried(Model):
    failed: bool
    duration_ms: float
    """Of the request alone, without the server's start."""
    text: str
    result: dict[str, Any]
    """As the server sent it, with secrets struck out."""
    output: str
    """What the server's process printed."""


class Caller(Connection):
    def call(self, name: str, arguments: dict[str, Any], cancelled: threading.Event | None = None) -> Tried:
        seconds = self.server.timeout_ms / 1000

        async def work(client: Client) -> tuple[dict[str, Any], float]:
            await wait_for_tools(self, client, {name})
            return await _timed(lambda: client.call_tool(name, arguments, read_timeout_seconds=seconds))

        return _tried(self, *self.run(work, cancelled))

    def read(self, uri: str, cancelled: threading.Event | None = None) -> Tried:
        return _tried(self, *self.run(lambda client: _timed(lambda: client.read_resource(uri)), cancelled))


async def _timed(ask: Callable[[], Awaitable[Any]]) -> tuple[dict[str, Any], float]:
    start = time.perf_counter()
    try:
        result = (await ask()).model_dump(mode="json", by_alias=True, exclude_unset=True)
    except ConnectionClosedError:
        raise
    except MCPError as error:
        result = {"isError": True, "content": [{"type": "text", "text": str(error)}]}
    return result, time.perf_counter() - start


def _tried(connection: Connection, result: dict[str, Any], seconds: float) -> Tried:
    result = connection.scrubber.data(result)
    text = _text_of(result.get("content") or result.get("contents") or ())
    if not text and "structuredContent" in result:
        text = indented(result["structuredContent"])
    failed = bool(result.get("isError"))
    return Tried(
        failed=failed, duration_ms=seconds * 1000, text=text, result=result, output=connection.output
    )


def _text_of(blocks: Iterable[dict[str, Any]]) -> str:
    inner = (block.get("resource", block) for block in blocks)
    return "\n".join(
        block["text"] if "text" in block else f"[{block.get('uri') or block.get('mimeType', '')}]"
        for block in inner
    )
