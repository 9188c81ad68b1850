"""Talking to the bridge, for the window and the command line."""

import asyncio
import json
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from iris_core import protocol
from iris_core.base.errors import BridgeError
from iris_core.base.home import Home
from iris_core.base.text import tr, unpack
from iris_core.control.endpoint import PROOF_HEADER, Endpoint
from iris_core.protocol.client import Question, Request, Status, Subscribe, Update
from iris_core.protocol.contents import Found

PATIENCE_SECONDS = 8


class NotRunningError(BridgeError):
    def __init__(self) -> None:
        super().__init__(tr("The bridge is not running."))


async def ask(home: Home, request: Request) -> Status:
    """One request on a connection of its own. It never starts a bridge."""
    async with _connected(home) as connection:
        return Status.model_validate(await _exchange(connection, request))


async def look_up(home: Home, questions: Iterable[Question]) -> list[Found]:
    """Asks about contents, on one connection."""
    async with _connected(home) as connection:
        return [Found.model_validate(await _exchange(connection, question)) for question in questions]


async def follow(home: Home) -> AsyncIterator[Update]:
    """The status now, and again at each change. It ends when the bridge is stopped, and fails if it dies."""
    async with _connected(home) as connection:
        yield Update(status=Status.model_validate(await _exchange(connection, Subscribe())))
        try:
            async for frame in connection:
                yield Update.model_validate_json(frame)
        except WebSocketException:
            if connection.close_code != protocol.STOPPED:
                raise


async def _exchange(connection: ClientConnection, request: Request | Question) -> object:
    async with asyncio.timeout(PATIENCE_SECONDS):
        await connection.send(json.dumps({"id": 1, **request.model_dump(mode="json")}))
        while "id" not in (reply := json.loads(await connection.recv())):
            pass
    if "error" in reply:
        raise BridgeError(unpack(reply["error"]))
    return reply["result"]


@asynccontextmanager
async def _connected(home: Home) -> AsyncIterator[ClientConnection]:
    endpoint = Endpoint.read(home)
    if not endpoint:
        raise NotRunningError
    try:
        async with connect(
            endpoint.url + protocol.CLIENT_PATH,
            additional_headers={"Authorization": f"Bearer {endpoint.token}"},
            proxy=None,
            compression=None,
            max_size=protocol.MAX_MESSAGE_BYTES,
            open_timeout=PATIENCE_SECONDS,
            close_timeout=1,
        ) as connection:
            if not connection.response or connection.response.headers.get(PROOF_HEADER) != endpoint.proof:
                raise NotRunningError
            yield connection
    except ConnectionRefusedError:
        raise NotRunningError from None
    except (OSError, WebSocketException) as error:
        from iris_core.control.launch import is_running

        if not is_running(home):
            raise NotRunningError from None
        message = tr("The bridge (process {pid}) does not answer: {reason}. `iris stop` ends it.")
        raise BridgeError(
            message.format(pid=endpoint.pid, reason=str(error) or type(error).__name__)
        ) from error
