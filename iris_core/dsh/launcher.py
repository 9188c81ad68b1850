"""The bundled harness that the window starts. It outlives the window, which finds it again by a file."""

import json
import re
import time
from contextlib import suppress
from pathlib import Path

import psutil

from iris_core.base.errors import HarnessError
from iris_core.base.files import write_atomically
from iris_core.base.home import Home
from iris_core.base.text import tr
from iris_core.control.launch import detached

# The bundled build cannot open a browser: it tries to by running itself as if it were Node.
_ARGUMENTS = ("web", "--no-open", "--port", "0")
_START_SECONDS, _STOP_SECONDS = 60, 15
_URL = re.compile(r"http://(?:127\.0\.0\.1|localhost):\d+\S*")


class BundledHarness:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._record = home.data / "bundled-harness.json"
        self._output = home.data / "bundled-harness.out"

    def process(self) -> psutil.Process | None:
        """The start time tells it from a later process with the same number."""
        with suppress(OSError, ValueError, TypeError, psutil.Error):
            pid, started = json.loads(self._record.read_bytes())
            process = psutil.Process(pid)
            if abs(process.create_time() - started) < 2 and process.status() != psutil.STATUS_ZOMBIE:
                return process
        return None

    def url(self) -> str | None:
        return found[0] if (found := _URL.search(self._printed())) else None

    def start(self) -> str | None:
        """Returns once it serves its page. Gives any notice for the user."""
        # It is slow to import, and the window looks for the process at every launch.
        from iris_core.dsh.bundled import attached_launch

        if self.process():
            return None
        launch = attached_launch(self._home, _ARGUMENTS)
        try:
            # Only the user may read this file: the address in it signs a browser in.
            write_atomically(self._output, "")
            with self._output.open("ab") as output:
                child = detached(launch.command, Path.home(), launch.environment, output)
            write_atomically(self._record, json.dumps([child.pid, psutil.Process(child.pid).create_time()]))
        except OSError as error:
            raise _not_started(str(error)) from error
        deadline = time.monotonic() + _START_SECONDS
        while not self.url():
            if child.returncode is not None or time.monotonic() > deadline:
                self.stop()
                raise _not_started(self._printed().strip().rpartition("\n")[2])
            time.sleep(0.1)
        return launch.notice

    def stop(self) -> None:
        if process := self.process():
            with suppress(psutil.NoSuchProcess):
                process.terminate()
                try:
                    process.wait(_STOP_SECONDS)
                except psutil.TimeoutExpired:
                    process.kill()
        self._record.unlink(missing_ok=True)

    def _printed(self) -> str:
        with suppress(OSError), self._output.open(encoding="utf-8", errors="replace") as output:
            return output.read(1 << 16)
        return ""


def _not_started(reason: str) -> HarnessError:
    return HarnessError(tr("The bundled harness did not start: {reason}").format(reason=reason))
