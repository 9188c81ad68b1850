"""Requests in and answers out, the same for harnesses and clients."""

import json
import logging
import traceback
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from iris_core.base.errors import BridgeError, IrisError
from iris_core.base.model import json_object
from iris_core.base.text import pack, tr
from iris_core.protocol import MAX_MESSAGE_VALUES

_MAX_LISTED_FAULTS = 1000
logger = logging.getLogger(__name__)


def read(frame: str | bytes) -> dict[str, Any]:
    """An empty object if the frame is none. Tiny values take twenty times their size once parsed."""
    is_bounded = isinstance(frame, str) and sum(map(frame.count, ",[{")) < MAX_MESSAGE_VALUES
    return json_object(frame) if is_bounded else {}


def validate[Message](adapter: TypeAdapter[Message], value: dict[str, Any]) -> Message:
    try:
        return adapter.validate_python(value)
    except ValidationError as error:
        where, problem = "*", f"{error.error_count()} faults"
        if error.error_count() <= _MAX_LISTED_FAULTS:
            first = error.errors()[0]
            where, problem = ".".join(map(str, first["loc"]))[:200] or "type", first["type"]
        message = tr("The bridge cannot read the message at {where}: {problem}")
        raise BridgeError(message.format(where=where, problem=problem)) from None


async def answer(
    connection: ServerConnection, number: object, work: Callable[[], Awaitable[BaseModel | None]]
) -> None:
    """Sends the work's result, or its failure. No request can end the bridge."""
    try:
        result = await work()
        body = f'"result":{result.model_dump_json() if result else "null"}'
    except IrisError as error:
        body = f'"error":{json.dumps(pack(error.message))}'
    except Exception as error:
        # The exception's own text could quote what the request held.
        logger.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
        message = tr("The bridge failed with {error}; see its log.").format(error=type(error).__name__)
        body = f'"error":{json.dumps(pack(message))}'
    with suppress(ConnectionClosed):
        await connection.send(f'{{"id":{number if type(number) is int else "null"},{body}}}')
