"""Turning semantic search on: the download, and how far the bridge has got with the model."""

from typing import TYPE_CHECKING

from iris_core.base.errors import InputError
from iris_core.base.text import tr

if TYPE_CHECKING:
    from iris_desktop.state import AppState


class SemanticSearch:
    def __init__(self, state: AppState) -> None:
        self._state, self._cancelled = state, False
        self.download: tuple[int, int] | None = None
        """Bytes done and in all, while the model downloads."""

    def enable(self) -> None:
        if self.download is None:
            self._report((0, 0))
            self._state.spawn(self._enable())

    def cancel(self) -> None:
        self._cancelled = True

    def progress(self) -> tuple[str, int, int]:
        """What is under way, if anything, and its amounts done and in all; 0 while they are unknown."""
        done, total = (amount >> 20 for amount in self.download or (0, 0))
        bridge = self._state.status.semantic if self._state.status else {}
        if done < total:
            text = tr("Downloading the search model: {done} of {total} MB")
        elif bridge.get("state") == "indexing":
            text = tr("Indexing capabilities: {done} of {total}")
            done, total = bridge["done"], bridge["total"]
        elif self.download or bridge.get("state") == "loading":
            return tr("Preparing the search model…"), 0, 0
        else:
            return "", 0, 0
        return text.format(done=done, total=total), done, total

    async def _enable(self) -> None:
        from iris_core.operations.semantic import enable_semantic

        state, self._cancelled = self._state, False

        def progress(done: int, total: int) -> None:
            if self._cancelled:
                raise InputError(tr("The download was cancelled."))
            state.tasks.on_ui(self._report)((done, total))

        try:
            await state.in_thread(enable_semantic, state.home, progress)
            await state.settings.run(lambda _: None)
        finally:
            # This also ends the thread when the window closes.
            self.cancel()
            self._report(None)
            # After a failure, this puts the switch in Settings back.
            state.config_changed.emit()

    def _report(self, download: tuple[int, int] | None) -> None:
        self.download = download
        self._state.notices_changed.emit()
