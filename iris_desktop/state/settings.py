"""Changing config.yaml, and following it whoever edits it."""

import asyncio
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Concatenate

from iris_core.base.home import Home

if TYPE_CHECKING:
    from iris_desktop.state import AppState

_POLL_SECONDS = 0.5


class Settings:
    def __init__(self, state: AppState) -> None:
        self._state = state
        self.lock = asyncio.Lock()
        self.writing = 0
        """Changes that are under way, and that their controls already show."""

    @property
    def loss(self) -> str | None:
        """Why config.yaml counts as gone, if it does."""
        return self._file.loss

    async def open(self) -> None:
        from iris_core.config.watch import WatchedConfig

        self._file = await self._state.in_thread(WatchedConfig, self._state.home)
        self._publish()

    async def follow(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            async with self.lock:
                if await self._state.in_thread(self._file.poll):
                    self._publish()

    async def run[**P, T](
        self, operation: Callable[Concatenate[Home, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs one of `iris_core.operations` in a thread, and returns once the window shows its effect."""
        return await self.run_in(self._state.home, operation, *args, **kwargs)

    async def run_in[**P, T](
        self, home: Home, operation: Callable[Concatenate[Home, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """The same, on the settings of that home's scope."""
        state = self._state
        self.writing += 1
        try:
            async with self.lock:
                try:
                    return await state.in_thread(operation, home, *args, **kwargs)
                finally:
                    await state.in_thread(self._file.reload)
        finally:
            self.writing -= 1
            # Also after a failure, so that a control which was just moved goes back.
            self._publish()

    def set(self, keys: Sequence[str], value: object) -> None:
        """Sets one key, such as `("iris", "policy")`; `None` removes it. A failure becomes a notice."""
        from iris_core.operations.settings import set_setting

        self._state.spawn(self.run(set_setting, keys, value))

    def _publish(self) -> None:
        self._state.config = self._file.config
        self._state.set_problem("config", self._file.problem)
        self._state.config_changed.emit()
