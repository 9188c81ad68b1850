"""One running web harness, driven as its browser would drive it."""

import itertools
import json
import subprocess
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any

from iris_core.base.errors import HarnessError
from iris_core.base.shipped import RESOURCES
from iris_core.base.text import tr
from iris_core.dsh.bundled import any_harness

Row = dict[str, Any]
"""One entry of a harness patch file."""

_REPLY = "@driver "
_PATIENCE = 170.0
_START_SECONDS = 90


class Harness:
    def __init__(
        self,
        patch: Path,
        rows: Sequence[Row],
        cwd: Path,
        environment: Mapping[str, str],
        command: Sequence[str] = (),
        port: int = 0,
    ) -> None:
        """`command` starts a harness, by default the bundled one or else `dsh`."""
        driver = {"insert": [{"id": "iris-driver", "name": str(RESOURCES / "rig" / "driver.mjs")}]}
        patch.write_text(json.dumps([*rows, driver]), encoding="utf-8")
        self.output: list[str] = []
        self._ids = itertools.count(1)
        ready: Future[Any] = Future()
        self._waiting = {0: ready}
        self._writing = threading.Lock()
        options = ["--profile", "web", "--patch", str(patch), "--no-open", "--port", str(port)]
        try:
            self.process = subprocess.Popen(
                [*(command or [str(any_harness())]), *options],
                cwd=cwd,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            )
        except OSError as error:
            raise HarnessError(tr("The harness does not run: {reason}").format(reason=error)) from error
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        try:
            ready.result(_START_SECONDS)
        except TimeoutError:
            self.close()
            message = tr("The harness was not ready after {seconds} s:\n{output}")
            raise HarnessError(message.format(seconds=_START_SECONDS, output=self._last_output())) from None
        except BaseException:
            self.close()
            raise

    def begin(self, operation: str, **request: object) -> Future[Any]:
        """Starts one of the operations of `driver.mjs`."""
        assert self.process.stdin
        with self._writing:
            number = next(self._ids)
            future = self._waiting[number] = Future()
            try:
                line = json.dumps({"id": number, "operation": operation, "request": request})
                print(line, file=self.process.stdin, flush=True)
            except OSError, ValueError:
                raise self._exited() from None
        return future

    def ask(self, operation: str, **request: object) -> Any:
        return self.begin(operation, **request).result(_PATIENCE)

    def settle(self) -> None:
        """Waits until no agent is at work, subagents included."""
        self.ask("settle")

    def evaluate(self, code: str, args: object = None) -> Any:
        """Runs the body of an async function of `ctx` and `args` inside the harness."""
        return self.ask("evaluate", code=code, args=args)

    def close(self) -> None:
        assert self.process.stdin
        with suppress(OSError):
            self.process.stdin.close()
        try:
            self.process.wait(15)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        self._reader.join(5)

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout:
            for line in self.process.stdout:
                if line.startswith(_REPLY):
                    self._settle(json.loads(line.removeprefix(_REPLY)))
                elif line.strip():
                    self.output.append(line.rstrip())
        while self._waiting:
            self._waiting.popitem()[1].set_exception(self._exited())

    def _settle(self, reply: dict[str, Any]) -> None:
        future = self._waiting.pop(reply["id"])
        if "error" in reply:
            future.set_exception(HarnessError(reply["error"]))
        else:
            future.set_result(reply["value"])

    def _exited(self) -> HarnessError:
        return HarnessError(tr("The harness exited:\n{output}").format(output=self._last_output()))

    def _last_output(self) -> str:
        return "\n".join(self.output[-20:])
