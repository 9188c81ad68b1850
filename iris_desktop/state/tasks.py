"""Work that must not hold up the window."""

import asyncio
import logging
import threading
import traceback
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import Any

from iris_core.base.errors import IrisError
from iris_core.base.scrub import Scrubber
from iris_core.base.text import tr

Work = Coroutine[Any, Any, object]


class Tasks:
    """Coroutines on the window's own thread, and worker threads. Every failure goes to `report`."""

    def __init__(
        self, loop: asyncio.AbstractEventLoop, report: Callable[[str], None], scrubber: Callable[[], Scrubber]
    ) -> None:
        self._loop, self._report, self._scrubber = loop, report, scrubber
        self.running: set[asyncio.Task[object]] = set()
        self.closing = ExitStack()
        """Closed once no thread is left that could use what it holds."""
        self._threads = ThreadPoolExecutor(8, "window")

    def spawn(self, work: Work) -> asyncio.Task[object]:
        task = self._loop.create_task(work)
        self.running.add(task)
        task.add_done_callback(self._finished)
        return task

    async def in_thread[**P, T](self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.begin(work, *args, **kwargs)

    def begin[**P, T](self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        """The same, but it starts before anyone waits for it."""
        return asyncio.wrap_future(self._threads.submit(work, *args, **kwargs), loop=self._loop)

    async def cancellable[T](self, work: Callable[[threading.Event], T]) -> T:
        """In a thread. Its event is set once nobody waits for the result."""
        cancelled = threading.Event()
        try:
            return await self.in_thread(work, cancelled)
        finally:
            cancelled.set()

    def on_ui[**P](self, receive: Callable[P, object]) -> Callable[P, Any]:
        """`receive`, made safe for a worker thread to call, as for progress."""
        return lambda *args, **kwargs: self._loop.call_soon_threadsafe(partial(receive, *args, **kwargs))

    async def close(self) -> None:
        await asyncio.to_thread(self._threads.shutdown, cancel_futures=True)
        self.closing.close()

    async def cancel(self) -> None:
        for task in self.running:
            task.cancel()
        await asyncio.gather(*self.running, return_exceptions=True)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self.running.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, IrisError):
            self._report(error.message)
        elif error:
            trace = self._scrubber().text("".join(traceback.format_exception(error)))
            logging.getLogger("iris").error("A task of the window failed\n%s", trace)
            self._report(tr("Something went wrong: {reason}").format(reason=repr(error)))
