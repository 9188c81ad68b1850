"""Putting the times of a harness whose clock runs ahead on the bridge's clock."""

import time
from collections.abc import Iterator

from iris_core.base.model import Model
from iris_core.protocol.contents import REQUEST, request_key
from iris_core.protocol.harness import Contents, Piece

_MOMENTS = ("time", "since", "started", "ended", "replied")
_PARTS = ("calls", "running")
_TOLERATED_SECONDS = 60


class HarnessClock:
    """One offset moves all times, so that durations stay. A time in the past may be a late report."""

    def __init__(self) -> None:
        self._ahead = 0

    def corrected[Message: Model](self, message: Message) -> Message:
        if moments := list(_moments(message)):
            ahead = max(moments) - time.time()
            was_set_right = ahead < self._ahead / 2
            if was_set_right or ahead > self._ahead + _TOLERATED_SECONDS:
                self._ahead = int(ahead) + 1 if ahead > _TOLERATED_SECONDS else 0
        if not self._ahead:
            return message
        if isinstance(message, Contents):
            return message.model_copy(update={"pieces": tuple(self._pieces(message))})
        return self._moved(message)

    def _moved[Message: Model](self, message: Message) -> Message:
        moments = {name: max(at - self._ahead, 0) for name in _MOMENTS if (at := getattr(message, name, 0))}
        parts = {name: tuple(map(self._moved, of)) for name in _PARTS if (of := getattr(message, name, ()))}
        return message.model_copy(update={**moments, **parts})

    def _pieces(self, message: Contents) -> Iterator[Piece]:
        """A step finds its request by its time, and a later request by the key that the harness gave it."""
        for piece in message.pieces:
            milliseconds = piece.key.removeprefix(REQUEST)
            is_request = milliseconds != piece.key and milliseconds.isdecimal() and len(milliseconds) < 20
            if is_request and not (piece.follows or piece.more):
                yield piece.model_copy(update={"key": request_key(int(milliseconds) / 1000 - self._ahead)})
            yield piece


def _moments(message: Model) -> Iterator[float]:
    yield from filter(None, (getattr(message, name, None) for name in _MOMENTS))
    for part in (part for name in _PARTS for part in getattr(message, name, ())):
        yield from _moments(part)
