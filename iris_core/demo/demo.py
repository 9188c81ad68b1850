"""The demo's temporary homes and its life."""

import threading
from collections.abc import Callable
from contextlib import ExitStack

from iris_core.base.errors import IrisError
from iris_core.base.text import tr
from iris_core.demo import sample_project
from iris_core.demo.story import Story
from iris_core.rig.rig import temporary_rig


class Demo:
    def __init__(self) -> None:
        self._held = ExitStack()
        self._rig = self._held.enter_context(temporary_rig("demo"))
        self._project = self._rig.root / "shop"
        self._rows = sample_project.build(self._rig, self._project)
        self._closed = threading.Event()
        self._starting = threading.Lock()
        self.home = self._rig.home

    def play(self, tell: Callable[[str], None], pace: float) -> None:
        """Blocks until the story ends or the demo is closed. `pace` is the seconds between steps."""

        def say(line: str) -> None:
            if not self._closed.is_set():
                tell(line)

        def pause() -> None:
            self._closed.wait(pace)

        say(tr("Starting the real harness with a scripted model. Nothing leaves this machine."))
        try:
            with self._starting:
                if self._closed.is_set():
                    return
                self._rig.start(*self._rows)
            Story(self._rig, self._project, say, pause).play()
        except IrisError:
            if not self._closed.is_set():
                raise

    def close(self) -> None:
        """Safe from any thread, and to repeat."""
        self._closed.set()
        with self._starting:
            self._held.close()
