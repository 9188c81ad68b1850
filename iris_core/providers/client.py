"""The operator's own connection to an MCP server, through the MCP SDK. No agent's call comes this way."""

import asyncio
import logging
import os
import re
import tempfile
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import IO, Any

import httpx2
from mcp import Client, MCPError, StdioServerParameters, stdio_client
from mcp.client.oauth import AuthorizationRequiredError, PreRegistrationRequiredError, UserAuth
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError
from mcp.types import Implementation, ToolListChangedNotification

from iris_core import __version__
from iris_core.base.errors import IrisError
from iris_core.base.home import Home
from iris_core.config.providers import McpServer
from iris_core.config.references import Resolver, UnsetError
from iris_core.config.secrets import scrubber_for
from iris_core.protocol.failures import Failure
from iris_core.sources import sign_in
from iris_core.sources.specs import server_launch

OpenUrl = Callable[[str], Awaitable[object]]

_SSE_SECONDS = 5
_OUTPUT_BYTES = 64 * 1024
_WITHHELD = re.compile(r"KEY|PASSWORD|SECRET|TOKEN|^DSH_", re.IGNORECASE)
"""The variables that the harness keeps from a server."""

# The SDK logs tracebacks, which may hold secrets. Its errors reach the operator as failures.
logging.getLogger("mcp").addHandler(logging.NullHandler())


class ServerError(IrisError):
    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.text)
        self.failure = failure


class Connection:
    """Starts the server as a session in `workspace` would, for one piece of work."""

    def __init__(
        self, server: McpServer, home: Home, workspace: Path, open_url: OpenUrl | None = None
    ) -> None:
        """With `open_url`, the operator is asked to sign in if the server wants that."""
        self.server = server
        self.scrubber = scrubber_for([server])
        self.output = ""
        """What the server's process printed, scrubbed."""
        self.tools_changed = asyncio.Event()
        self._home, self._workspace, self._open_url = home, workspace, open_url
        self._launch: dict[str, Any] = {}
        self._status = 0

    def run[T](self, work: Callable[[Client], Awaitable[T]], cancelled: threading.Event | None = None) -> T:
        """Blocks. Raises `ServerError`, or `asyncio.CancelledError` once `cancelled` is set."""
        with tempfile.TemporaryFile() as printed:
            try:
                self._resolve()
                try:
                    return asyncio.run(self._watched(self._use(work, printed), cancelled))
                finally:
                    printed.seek(max(0, os.fstat(printed.fileno()).st_size - _OUTPUT_BYTES))
                    self.output = self.scrubber.text(printed.read().decode(errors="replace"))
            except Exception as error:  # Whatever a server does wrong comes up as some library's exception.
                failure = self._explain(error)
                failure = Failure(code=failure.code, values=self.scrubber.data(failure.values))
                raise ServerError(failure.after(self.output)) from None

    def sign_in(self, cancelled: threading.Event | None = None) -> None:
        async def ensure(_: Client) -> None:
            # A server may greet anyone, and ask who it is only when a tool is called.
            auth = self._authorizer()
            if auth and (await auth.status()).state != "authorized":
                await auth.authorize()

        self.run(ensure, cancelled)

    def _resolve(self) -> None:
        resolver = Resolver(self._workspace)
        self._launch = resolver.expand(server_launch(self.server, self._home))
        self.scrubber = scrubber_for([self.server], {**os.environ, **resolver.referred})

    @staticmethod
    async def _watched[T](work: Coroutine[Any, Any, T], cancelled: threading.Event | None) -> T:
        task = asyncio.create_task(work)
        while not (await asyncio.wait([task], timeout=0.1))[0]:
            if cancelled and cancelled.is_set() and not task.cancelling():
                task.cancel()
        return task.result()

    async def _use[T](self, work: Callable[[Client], Awaitable[T]], printed: IO[bytes]) -> T:
        async with AsyncExitStack() as stack:
            # The SDK limits a sign-in by itself.
            async with asyncio.timeout(None if self._open_url else self.server.start_timeout_ms / 1000):
                client = await self._connect(stack, printed)
            return await work(client)

    async def _connect(self, stack: AsyncExitStack, printed: IO[bytes]) -> Client:
        transport = self._launch["transport"]
        try:
            # The older handshake comes first, since some servers end at any other first message.
            return await stack.enter_async_context(self._client(transport, "legacy", printed))
        except Exception as error:
            if not isinstance(cause := _first(error), MCPError) or isinstance(cause, ConnectionClosedError):
                raise
        if transport == "streamable-http" and self._status in (404, 405) and await self._speaks_sse(printed):
            raise ServerError(Failure.of("sse-only"))
        return await stack.enter_async_context(self._client(transport, "auto", printed))

    async def _speaks_sse(self, printed: IO[bytes]) -> bool:
        with suppress(Exception):
            async with asyncio.timeout(_SSE_SECONDS), self._client("sse", "legacy", printed):
                return True
        return False

    @asynccontextmanager
    async def _client(self, transport: str, mode: str, printed: Any) -> AsyncIterator[Client]:
        launch = self._launch
        async with AsyncExitStack() as stack:
            if transport == "stdio":
                inherited = {name: value for name, value in os.environ.items() if not _WITHHELD.search(name)}
                program = StdioServerParameters(
                    command=launch["command"],
                    args=launch["args"],
                    env=inherited | launch["env"],
                    cwd=launch.get("cwd", self._workspace),
                )
                streams = stdio_client(program, printed)
            elif transport == "sse":
                streams = sse_client(launch["url"], httpx_client_factory=lambda *_, **__: self._http())
            else:
                http = await stack.enter_async_context(self._http())
                streams = streamable_http_client(launch["url"], http_client=http)
            yield await stack.enter_async_context(
                Client(
                    streams,
                    mode=mode,
                    client_info=Implementation(name="iris", version=__version__),
                    read_timeout_seconds=max(self.server.timeout_ms, self.server.start_timeout_ms) / 1000,
                    message_handler=self._hear,
                    cache=None,
                    validate_tool_results=False,
                )
            )

    def _http(self) -> httpx2.AsyncClient:
        async def note(response: httpx2.Response) -> None:
            if response.request.method == "POST" or self._launch["transport"] == "sse":
                self._status = response.status_code
            self.scrubber.add(response.request.headers.get("authorization", "").split()[1:])

        limits = httpx2.Timeout(self.server.start_timeout_ms / 1000, read=None)
        return httpx2.AsyncClient(
            headers=self._launch["headers"],
            auth=self._authorizer(),
            timeout=limits,
            event_hooks={"response": [note]},
        )

    def _authorizer(self) -> UserAuth | None:
        folder = Path(self._launch["signIn"])
        return sign_in.authorizer(self._launch["url"], folder, self._open_url) if folder.exists() else None

    async def _hear(self, message: object) -> None:
        if isinstance(message, ToolListChangedNotification):
            self.tools_changed.set()

    def _explain(self, error: BaseException) -> Failure:
        error, launch = _first(error), self._launch
        match error:
            case ServerError():
                return error.failure
            case UnsetError():
                return Failure.of("unset", name=error.args[0])
            case TimeoutError():
                return Failure.of("slow-start", seconds=f"{self.server.start_timeout_ms / 1000:g}")
            case OSError() if "command" in launch:
                if not Path(folder := launch.get("cwd", self._workspace)).is_dir():
                    return Failure.of("no-folder", path=str(folder))
                return Failure.of("no-program", program=launch["command"], reason=str(error.strerror))
            case ConnectionClosedError() if "command" in launch:
                return Failure.of("ended")
            case AuthorizationRequiredError():
                return Failure.of("sign-in")
            case PreRegistrationRequiredError():
                return Failure.of("no-registration")
            case httpx2.TransportError():
                return Failure.of("unreachable", reason=str(error) or type(error).__name__)
            case MCPError() | httpx2.HTTPStatusError() if self._status >= 400:
                wants_sign_in = self._status == 401 and self.server.signs_in
                return Failure.of("sign-in") if wants_sign_in else Failure.of("refused", status=self._status)
        return Failure.of("other", text=str(error) or type(error).__name__)


def _first(error: BaseException) -> BaseException:
    return _first(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
