"""Working with providers and servers. To edit one, give a function of `providers.editing` to `change`.

The MCP SDK is imported on first use: it takes longer than all of a short command.
"""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from iris_core.base.errors import BridgeError, InputError, KeychainError
from iris_core.base.home import Home
from iris_core.base.text import tr
from iris_core.config.providers import Entry, McpServer
from iris_core.config.references import Resolver, UnsetError
from iris_core.control.client import look_up
from iris_core.operations.bridge import ask, current_status
from iris_core.protocol.client import ReadOutput, Restart, Status
from iris_core.sources import sign_in as tokens
from iris_core.sources.records import Scan, interleaved, read_log

if TYPE_CHECKING:
    from iris_core.providers.trying import Caller

_RESTART_SECONDS = 35


def scan(
    home: Home,
    entries: Mapping[str, Entry],
    cancelled: threading.Event | None = None,
    workspace: Path | None = None,
) -> Iterator[tuple[str, Scan]]:
    """Each result as it comes. After the last, a running bridge reads them."""
    from iris_core.providers.scanning import scan_all

    yield from scan_all(entries, home, workspace, cancelled)
    current_status(home, reload=True)


def caller(home: Home, key: str, server: McpServer, workspace: Path | None = None) -> Caller:
    """For trying the server's tools and reading its resources."""
    from iris_core.providers.scanning import usual_workspace
    from iris_core.providers.trying import Caller

    return Caller(server, home, workspace or usual_workspace(key, home))


def log(home: Home, key: str) -> str:
    """What is on disk, and what a running bridge holds of a server's output."""
    held = ""
    with suppress(BridgeError):
        (found,) = asyncio.run(look_up(home, [ReadOutput(scope=home.scope_id, key=key)]))
        held = found.output
    return interleaved(held, read_log(key, home))


def restart(home: Home, key: str) -> Status | None:
    """In every running harness, and with the settings now in force. `None` if no bridge runs."""
    if not (before := current_status(home, reload=True)):
        return None
    status = ask(home, Restart(key=key))
    # It returns once each copy has started or failed. One that has just stopped is about to be replaced.
    began, wanted = time.monotonic(), any(source.key == key for source in before.sources)
    while time.monotonic() < began + _RESTART_SECONDS:
        states = {source.state for source in status.sources if source.key == key}
        if "starting" not in states and (states or not wanted or time.monotonic() > began + 1):
            break
        time.sleep(0.1)
        status = current_status(home) or status
    return status


def sign_in(
    home: Home,
    key: str,
    server: McpServer,
    show: Callable[[str], object],
    cancelled: threading.Event | None = None,
) -> Scan:
    """`show` opens a URL in the operator's browser. The server is then scanned."""
    from iris_core.providers.client import Connection
    from iris_core.providers.scanning import scan_server

    async def open_url(url: str) -> None:
        threading.Thread(target=show, args=(url,), daemon=True).start()

    folder = _tokens_of(server, home)
    is_new = not folder.exists()
    tokens.prepare(folder)
    try:
        Connection(server, home, Path.home(), open_url).sign_in(cancelled)
    except BaseException:
        if is_new:
            with suppress(InputError, KeychainError):
                sign_out(home, key, server)
        raise
    found = scan_server(key, server, home, cancelled=cancelled)
    restart(home, key)
    return found


def sign_out(home: Home, key: str, server: McpServer) -> bool:
    """Deletes the tokens, and gives whether the server has revoked them too. Sessions lose the connection."""
    from mcp.client.oauth import OAuthError

    folder = _tokens_of(server, home)
    if not folder.exists():
        raise InputError(tr("You are not signed in to this server."))
    try:
        url = Resolver(Path.home()).expand(server.url)
        revoked = asyncio.run(tokens.authorizer(url, folder).delete_tokens())
    except UnsetError:
        revoked = False
    except OAuthError as error:
        raise KeychainError(str(error.__cause__ or error)) from None
    tokens.forget(folder)
    restart(home, key)
    return revoked


def _tokens_of(server: McpServer, home: Home) -> Path:
    if not server.url:
        raise InputError(tr("Only a server with a URL has a sign-in."))
    return tokens.folder_for(server.url, home.data)
