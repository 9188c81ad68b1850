"""Deriving something in a thread from values that change faster than it can be derived."""

from collections.abc import Awaitable, Callable

from iris_desktop.kit.page import Page


class Latest[T]:
    """One job at a time. Of the requests that come meanwhile, only the last is served."""

    def __init__(self, page: Page, derive: Callable[..., T], receive: Callable[[T], None]) -> None:
        self._page, self._derive, self._receive = page, derive, receive
        self._wanted: tuple[object, ...] = ()
        self.busy = False

    def request(self, *inputs: object) -> None:
        """The same inputs again cost nothing."""
        if inputs != self._wanted:
            self._wanted = inputs
            if not self.busy:
                self.busy = True
                self._page.spawn(self._serve(*self._begin()))

    def _begin(self) -> tuple[object, Awaitable[T]]:
        return self._wanted, self._page.state.tasks.begin(self._derive, *self._wanted)

    async def _serve(self, served: object, job: Awaitable[T]) -> None:
        try:
            skipped = False
            while True:
                result = await job
                # One that is out of date is not worth a frame, but a steady stream must still show.
                skipped = served is not self._wanted and not skipped
                if not skipped:
                    self._receive(result)
                if served is self._wanted:
                    return
                served, job = self._begin()
        finally:
            self.busy = False
