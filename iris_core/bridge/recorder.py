"""Turns what happens in one session into journal rows."""

import json
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from pydantic import ConfigDict

from iris_core.base.model import Model
from iris_core.base.projects import project_root
from iris_core.bridge.catalogs import Prepared
from iris_core.bridge.services import BridgeServices
from iris_core.catalog import texts
from iris_core.config.prices import billing_provider
from iris_core.disclosure import wording
from iris_core.disclosure.cache import cache_break
from iris_core.journal.rows import CallRow, SessionRow, StepRow
from iris_core.journal.writer import Batch
from iris_core.protocol import events
from iris_core.protocol.events import AnyEvent
from iris_core.protocol.harness import Called, Finished, OfStep, Open, Requested, SideCall

RowOf = Callable[[int, Called], CallRow]
"""Makes the row of a call of that step."""
_REACHING = wording.CONTROLS - {wording.CALL}
_TRANSPORTS = {wording.CALL, "run_code"}


class Progress(Model):
    """What the next bridge needs in order to take the plugin's resent reports exactly once."""

    model_config = ConfigDict(frozen=False)

    attachment: str = ""
    mark: int = 0
    """Twice the harness's step number when its request is recorded, and one more when its end is."""
    last: StepRow | None = None
    calls: int = 0
    """Those of the last step that are recorded."""
    side_calls: int = 0


class Recorder:
    _hashes: dict[str, str]
    _standing: dict[str, AnyEvent]
    _shown: frozenset[str] | None
    _based: bool

    def __init__(self, services: BridgeServices, row: SessionRow, progress: str | None, opened: Open) -> None:
        self.row = (
            row._replace(project=str(project_root(Path(opened.workspace)))) if opened.workspace else row
        )
        self.progress = Progress.model_validate_json(progress) if progress else Progress()
        self._services = services
        self._batch = Batch()
        self._circumstances: set[str] = set()
        self._withdrawn: set[str] = set()
        self._recovered = False
        self._unwritten = False
        self._forget()
        self.unobserved = 0
        """Steps that the session took while no plugin reported them."""
        if self.progress.attachment != opened.attachment:
            self.unobserved = (
                opened.history - self.progress.mark // 2 if row.steps or not opened.parent else 0
            )
            if self.unobserved > 0:
                self.add(events.Gap(missed=self.unobserved), upcoming=True)
            self.progress.attachment, self.progress.mark = opened.attachment, 2 * opened.history + 1
            self.progress.side_calls = 0
        self.add(events.Attached(history=opened.history))

    @property
    def busy(self) -> bool:
        return self.progress.mark % 2 == 0

    def add(self, event: AnyEvent, *, upcoming: bool | None = None) -> None:
        """`upcoming` says that it belongs to the next step; by default, it does unless one is under way."""
        step = self.row.steps + (not self.busy if upcoming is None else upcoming)
        self._batch.events.append(event.model_copy(update={"step": step, "time": event.time or time.time()}))
        match event:
            case events.Operated():
                self._circumstances.add("operator")
            case events.Folded(reason="forced"):
                self._circumstances.add("reveal")
            case events.Activated(cause="recovery"):
                self._recovered = True

    def note(
        self, event: events.Availability | events.StanceTaken | events.Signed | events.Instructed
    ) -> None:
        """Records an event that describes a state, if it differs from the last of its kind."""
        if (before := self._standing.get(event.kind)) != event:
            if isinstance(before, events.Availability) and isinstance(event, events.Availability):
                # Only the operator switches a server or a provider.
                self._circumstances.update(["operator"] if before.off != event.off else [])
            self._standing[event.kind] = event
            self.add(event)

    def catalog(self, prepared: Prepared) -> None:
        before, after = self._hashes, prepared.hashes
        if before is after:
            return
        changed = {i: name for i, name in after.items() if before.get(i) != name}
        removed = tuple(sorted(before.keys() - after.keys()))
        capabilities = prepared.catalog.capabilities
        self._batch.texts.update(
            (name, partial(texts.encode, capabilities[i])) for i, name in changed.items()
        )
        if not before:
            listing = json.dumps(list(after.values()))
            self._batch.texts[texts.hash_of(listing)] = lambda: listing
            self.add(events.CatalogChanged(base=texts.hash_of(listing)))
        elif changed or removed:
            self.add(events.CatalogChanged(added=tuple(changed.values()), removed=removed))
        self._hashes = after

    def requested(self, report: Requested, view: tuple[frozenset[str], int, int] | None) -> None:
        """`view` is (visible ids, how many are available, native size), unless no survey has come yet."""
        if 2 * report.index <= self.progress.mark:
            return
        if (missed := report.index - self.progress.mark // 2 - 1) > 0:
            self.add(events.Gap(missed=missed), upcoming=True)
        self.progress.mark, self.progress.calls = 2 * report.index, 0
        self.row = self.row._replace(steps=self.row.steps + 1)
        last, sizes = self.progress.last, report.sizes
        size = sizes.system + sizes.sdk + sizes.schemas
        if view:
            self._show(None if report.native else view[0])
            visible, available, native = len(view[0]), view[1], view[2] + report.withheld
        else:
            visible, available, native = (last.visible, last.available, last.native) if last else (0, 0, size)
            if report.native:
                self._show(None)
                visible = available
        if last and last.engaged == report.native:
            self._circumstances.add("fallback" if report.fell_back else "switch")
        if report.changes.compacted:
            self.add(events.Compacted(time=report.time))
        if broken := cache_break(report, last.model if last else "", self._circumstances, self._withdrawn):
            self.add(broken.model_copy(update={"time": report.time}))
            if broken.cause in ("operator", "tools"):
                self._withdrawn.update(report.changes.removed)
        self._withdrawn.difference_update(report.changes.added)
        self._circumstances.clear()
        self._recovered = False
        self._put(
            StepRow(
                *(self.row.steps, report.time, report.turn, report.route.model, not report.native),
                *(visible, available, sizes.system, sizes.sdk, sizes.schemas),
                *(sizes.context, sizes.notes, sizes.history, size if report.native else native),
                provider=report.route.provider,
                context_window=report.route.context_window,
                results=report.results,
                withheld=0 if report.native else report.withheld * bool(view or last),
            )
        )

    def called(self, index: int, earlier: int, calls: Sequence[Called], row_of: RowOf) -> bool:
        """`calls` follow the step's `earlier` ones. It records those that are new, and tells if any was."""
        progress = self.progress
        if not progress.last or 2 * index != progress.mark or earlier > progress.calls:
            return False
        rows = [row_of(progress.last.step, call) for call in calls[progress.calls - earlier :]]
        progress.calls += len(rows)
        self._batch.calls += rows
        self.row = self.row._replace(failures=self.row.failures + sum(row.counts_as_failure for row in rows))
        return bool(rows)

    def replied(self, report: OfStep) -> bool:
        """Records what the step under way was billed, and tells if that is news."""
        last = self.progress.last
        if not last or 2 * report.index != self.progress.mark:
            return False
        step = last._replace(
            reply_seconds=report.replied and max(report.replied - last.time, 0),
            provider=billing_provider(last.provider or "", report.host),
            **report.usage.model_dump(by_alias=False),
        )
        if step != last:
            self._put(step)
        return step != last

    def finished(self, report: Finished, row_of: RowOf) -> None:
        self.replied(report)
        self.called(report.index, 0, report.calls, row_of)
        last = self.progress.last
        if not last or 2 * report.index != self.progress.mark:
            return
        self.progress.mark += 1
        calls = [call for call in report.calls if call.name not in _TRANSPORTS]
        reached = self._recovered or any(call.name in _REACHING for call in calls)
        worked = any(call.name not in _REACHING and not (call.failed and self._recovered) for call in calls)
        self._put(last._replace(seconds=max(report.time - last.time, 0), extra=reached and not worked))

    def side_called(self, report: SideCall) -> None:
        if report.number > self.progress.side_calls:
            self.progress.side_calls = report.number
            # What was spent in a period is looked for in the sessions that were active then.
            self.row = self.row._replace(updated=max(self.row.updated, report.time))
            facts = report.model_dump(by_alias=False, include={"time", "purpose", "model"})
            facts["provider"] = billing_provider(report.provider, report.host)
            self.add(events.SideCalled(**facts, **report.usage.model_dump(by_alias=False)), upcoming=False)

    def extend(self, happened: Iterable[AnyEvent]) -> None:
        for event in happened:
            self.add(event)

    def flush(self, aperture: str | None = None) -> bool:
        """Whether the journal took it. What it refuses is dropped, and marked as a gap later."""
        batch, self._batch = self._batch, Batch()
        if self._unwritten:
            batch.events.insert(0, events.Gap(reason="unwritable", step=self.row.steps, time=time.time()))
        batch.aperture, batch.progress = aperture, self.progress.model_dump_json()
        self._unwritten = not self._services.record(self.row, batch)
        if self._unwritten:
            self._forget()
        return not self._unwritten

    def _forget(self) -> None:
        """The next records will stand alone, instead of building on earlier ones."""
        self._hashes, self._standing, self._shown, self._based = {}, {}, None, False

    def _show(self, visible: frozenset[str] | None) -> None:
        """`None` is everything."""
        if self._based and (visible is self._shown or visible == self._shown):
            return
        if visible is None:
            self.add(events.Shown(base="everything"))
        elif self._based and self._shown is not None:
            self.add(
                events.Shown(added=_sorted(visible - self._shown), removed=_sorted(self._shown - visible))
            )
        else:
            self.add(events.Shown(base="nothing", added=_sorted(visible)))
        self._shown, self._based = visible, True

    def _put(self, step: StepRow) -> None:
        self.progress.last = step
        self.row = self.row._replace(updated=step.time)
        self._batch.steps.append(step)


def _sorted(ids: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(ids))
