"""What the harnesses report of their providers and servers: state, failures, output and tools."""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from iris_core.base.errors import BridgeError
from iris_core.base.home import Home
from iris_core.base.scrub import Scrubber
from iris_core.base.text import tr
from iris_core.bridge.server_output import ServerOutput
from iris_core.catalog.catalog import Catalog
from iris_core.config.providers import McpServer
from iris_core.config.secrets import secret_values, shown_target
from iris_core.protocol.capability import Capability
from iris_core.protocol.client import SourceStatus
from iris_core.protocol.failures import Failure
from iris_core.protocol.harness import SourceReport
from iris_core.protocol.ids import Id
from iris_core.sources import records
from iris_core.sources.launch import TOKEN

MAX_INSTANCES = 5000
logger = logging.getLogger(__name__)


class SourceMonitor:
    """Files are written by one thread, in order, so that no step waits for the disk."""

    def __init__(
        self,
        home: Home,
        scrubber: Scrubber,
        learn: Callable[[Mapping[str, str]], None],
        changed: Callable[[], None],
    ) -> None:
        """`changed` is called once a record has been written."""
        self.homes: dict[tuple[str, str], Home] = {}
        """By key and fingerprint, of the settings in force. Earlier ones say nothing about these."""
        self.failures: dict[str, dict[str, Failure]] = {}
        """By session and key, for as long as they stand."""
        self._home, self._scrubber, self._learn, self._changed = home, scrubber, learn, changed
        self._scopes: dict[str, Home] = {}
        self._reports: dict[tuple[str, str], SourceReport] = {}
        self._statuses: dict[tuple[str, str], SourceStatus] = {}
        self._output = ServerOutput()
        self._writer = ThreadPoolExecutor(1, "source-records")

    @property
    def statuses(self) -> tuple[SourceStatus, ...]:
        return tuple(self._statuses.values())

    def report(self, harness: str, report: SourceReport) -> bool:
        """Whether the status has changed."""
        place, key = (harness, report.instance), report.key
        before, status = self._reports.get(place), self._statuses.get(place)
        if not before and len(self._reports) >= MAX_INSTANCES:
            message = tr("At most {limit} providers and servers may run.")
            raise BridgeError(message.format(limit=MAX_INSTANCES))
        if report.referred != (before.referred if before else {}):
            # A token is new, so nothing that is stored can hold it.
            self._scrubber.add([report.referred.get(TOKEN, "")])
            self._learn({name: value for name, value in report.referred.items() if name != TOKEN})
        target = status.target if status else self._target(report)
        home, scrub = self._home_of(report.fingerprint), self._scrubber.text
        if report.output and Id(key).is_server:
            self._write(lambda: self._output.add(home.scope_id, key, scrub(report.output)))
        elif report.output:
            self._write(lambda: records.append_log(key, scrub(report.output), home))
        self._follow(before, report)
        if report.state == "stopped":
            self._reports.pop(place, None)
            return bool(self._statuses.pop(place, None))
        self._reports[place] = report.model_copy(update={"output": ""})
        self._statuses[place] = SourceStatus(
            key=key,
            harness=harness,
            state=report.state,
            pid=report.pid,
            own=report.own is not None,
            remote="url" in (report.own or {}),
            target=target,
            scope=home.scope_id,
            failure=self.scrubbed(report.failure) if report.failure else status.failure if status else None,
        )
        return self._statuses[place] != status

    async def output(self, scope: str, key: str) -> str:
        # A value may have become known as a secret since it was printed.
        reading = self._writer.submit(lambda: self._scrubber.text(self._output.read(scope, key)))
        return await asyncio.wrap_future(reading)

    def scrubbed(self, failure: Failure) -> Failure:
        scrub = self._scrubber
        return Failure(
            code=failure.code, values=scrub.data(failure.values), output=scrub.text(failure.output)
        )

    def failed(self, key: str, mark: str, sessions: Sequence[str], failure: Failure) -> None:
        for session in sessions:
            self.failures.setdefault(session, {})[key] = failure
        self._log(key, mark, f"failed: {failure.english}")
        self._update(key, mark, failure=failure)

    def saw(self, key: str, mark: str, tools: Sequence[Capability], instructions: str) -> None:
        """A server's tools, as a session has them."""

        def write() -> bool:
            found, told = self._scrubber.definition(([_definition(tool) for tool in tools], instructions))
            return records.note_tools(key, _plain(mark), found, told, home or self._home)

        if home := self._current_home(key, mark):
            self._write(write)

    def held(self, catalog: Catalog, *, has_schemas: bool) -> frozenset[str]:
        """The servers' tools that differ from those that the operator has accepted.

        If the catalog's definitions cannot be compared, those that were last seen elsewhere are.
        """
        held = set()
        for key, members in catalog.members.items():
            source = catalog.sources.get(key)
            home = self._home_of(source.spec["fingerprint"] if source else "")
            if Id(key).is_server and (accepted := records.read_accepted(key, home)) is not None:
                known = _by_name(accepted)
                scan = None if has_schemas else records.last_scan(key, home)
                seen = _by_name(scan.tools if scan else ())
                for tool in map(catalog.capabilities.__getitem__, members):
                    name = Id(tool.id).name
                    now, then = _definition(tool) if has_schemas else seen.get(name, {}), known.get(name)
                    if now != then and self._scrubber.definition(now) != then:
                        held.add(tool.id)
        return frozenset(held)

    def forget(self, harness: str) -> None:
        for place in [place for place in self._reports if place[0] == harness]:
            del self._reports[place], self._statuses[place]

    async def written(self) -> None:
        await asyncio.wrap_future(self._writer.submit(bool))

    def close(self) -> None:
        self._writer.shutdown()

    def _target(self, report: SourceReport) -> str:
        """Of one of the harness's own servers, whose secrets are learnt on the way."""
        with suppress(ValidationError):
            if report.own:
                server = McpServer.model_validate(report.own)
                self._scrubber.add(secret_values(server, {}))
                return shown_target(server)
        return ""

    def _follow(self, before: SourceReport | None, report: SourceReport) -> None:
        key, mark = report.key, records.OWN if report.own is not None else report.fingerprint
        was = before.state if before else None
        if report.failure and (not before or before.failure != report.failure):
            # The last words of a server that has been up may quote a call.
            may_quote = Id(key).is_server and was != "starting"
            failure = report.failure.after("") if may_quote else report.failure
            self.failed(key, mark, report.sessions, self.scrubbed(failure))
        elif report.state == "running":
            served = before.sessions if before and was == "running" else ()
            joined = [session for session in report.sessions if session not in served]
            for session in joined:
                self.failures.get(session, {}).pop(key, None)
            if was != "running":
                self._log(key, mark, f"started for {', '.join(joined) or 'the harness'}")
                self._update(key, mark, workspace=report.workspace)
            elif joined:
                self._log(key, mark, f"shared with {', '.join(joined)}")
        elif was == "running" and report.state in ("idle", "stopped"):
            self._log(key, mark, "stopped until the next call" if report.state == "idle" else "stopped")

    def declare(self, key: str, mark: str, home: Home) -> None:
        self.homes[key, mark] = self._scopes[mark.partition("@")[2]] = home

    def _current_home(self, key: str, mark: str) -> Home | None:
        return self._home if mark == records.OWN else self.homes.get((key, mark))

    def _home_of(self, mark: str) -> Home:
        return self._scopes.get(mark.partition("@")[2], self._home)

    def _log(self, key: str, mark: str, line: str) -> None:
        home = self._home_of(mark)
        self._write(lambda: records.append_log(key, line, home))

    def _update(self, key: str, mark: str, **seen: object) -> None:
        if home := self._current_home(key, mark):
            self._write(lambda: records.update_scan(key, _plain(mark), home, **seen))

    def _write(self, write: Callable[[], object]) -> None:
        """`write` gives whether it has changed a record."""
        loop = asyncio.get_running_loop()

        def done(future: Future[object]) -> None:
            if error := future.exception():
                logger.warning("A server's record cannot be written: %s", error)
            elif future.result():
                loop.call_soon_threadsafe(self._changed)

        self._writer.submit(write).add_done_callback(done)


def _plain(mark: str) -> str:
    """A spec's fingerprint also tells its project."""
    return mark.partition("@")[0]


def _by_name(tools: Sequence[records.ScannedTool]) -> dict[str, dict[str, Any]]:
    return {t.name: {"name": t.name, "description": t.description, "parameters": t.parameters} for t in tools}


def _definition(tool: Capability) -> dict[str, Any]:
    return {"name": Id(tool.id).name, "description": tool.description, "parameters": tool.parameters}
