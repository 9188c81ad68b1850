"""One running agent: its engine, fed with the plugin's facts and recorded in the journal."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from iris_core.base.errors import BridgeError
from iris_core.base.projects import project_name, real_folder
from iris_core.base.text import tr
from iris_core.bridge.activity import call_row, now_of
from iris_core.bridge.catalogs import Catalogs, Prepared
from iris_core.bridge.recorder import Recorder
from iris_core.bridge.services import BridgeServices
from iris_core.bridge.session_sources import SessionSources
from iris_core.bridge.starting_sets import teach
from iris_core.catalog.denials import compile_denials
from iris_core.disclosure import wording
from iris_core.disclosure.aperture import Aperture
from iris_core.disclosure.context import AllowedCatalog, DecisionContext
from iris_core.disclosure.engine import Engine
from iris_core.disclosure.instructions import instructions_sent
from iris_core.disclosure.stance import is_engaged, stance_for
from iris_core.journal.rows import CallRow, SessionRow
from iris_core.protocol import events
from iris_core.protocol.client import HarnessStatus, Now, SessionStatus
from iris_core.protocol.decision import Decision, Denials, Held, Outlook
from iris_core.protocol.harness import (
    Activity,
    Called,
    Consult,
    Contents,
    Facts,
    Finished,
    Look,
    Open,
    Requested,
    SideCall,
    Step,
    Survey,
    Titled,
)
from iris_core.protocol.ids import Id, tool_id
from iris_core.protocol.names import PROFILE_MODES
from iris_core.sources.generations import Generation

logger = logging.getLogger(__name__)


class LiveSession:
    def __init__(
        self, services: BridgeServices, catalogs: Catalogs, harness: HarnessStatus, opened: Open
    ) -> None:
        self.id = opened.session
        self.harness = harness.id
        self.turn = asyncio.Lock()
        """Keeps the session's messages in order, without holding up other sessions."""
        self._services, self._catalogs = services, catalogs
        self.folder = real_folder(opened.workspace) if opened.workspace else None
        self._sources = SessionSources(services, self.id, self.folder)
        self._profile_mode = PROFILE_MODES.get(harness.profile)
        row, stored, progress = services.recall(self.id)
        now = time.time()
        kind = harness.profile, opened.parent, opened.origin, opened.mode or self._profile_mode
        workspace = project_name(opened.workspace)
        fresh = SessionRow(self.id, *kind, workspace, "", harness.scripted, now, now, 0, "")
        self.recorder = Recorder(services, row or fresh, progress, opened)
        self.engine = Engine(_recall_aperture(services, opened, stored))
        # One step may be lost with a harness that was killed; more were taken without Iris, natively.
        if self.recorder.unobserved > 1:
            self.engine.aperture.hold = "history"
        self._settings = services.settings
        self._history = opened.history
        self._title = ""
        self._now, self._deliveries = Now(since=now), 0
        self._saved = stored
        self._survey: Survey | None = None
        self._context: DecisionContext | None = None
        self._prepared: Prepared | None = None
        self._visible: frozenset[str] = frozenset()
        self._instructed = events.Instructed()
        self._save()

    @property
    def denials(self) -> Denials:
        return self._context.allowed.denials if self._context else compile_denials(self._generation().ceiling)

    @property
    def outlook(self) -> Outlook | None:
        context = self._context
        return self.engine.outlook(context) if context and context.facts.fixes_tools_early else None

    async def consult(self, message: Consult) -> Decision:
        ask = message.ask
        self._survey = message.facts.survey or self._survey
        # What has failed with settings that were since corrected is mounted again at once.
        corrected = self._sources.adopt(message.facts.mount_errors)
        errors = {key: error for key, error in message.facts.mount_errors.items() if key not in corrected}
        mode = message.facts.mode or self._profile_mode
        facts = message.facts.model_copy(update={"mode": mode, "mount_errors": errors})
        context = await self.refresh(facts, settle=not isinstance(ask, Look))
        assert self._prepared
        if self.engine.wants_history:
            teach(self.engine, self._services.journal, self.recorder.row.project, context)
        if self.engine.needs_index(ask, context):
            index = await asyncio.shield(self._prepared.index(self._services.library))
            # Ranking by meaning takes long enough to hold up other sessions.
            decision = await asyncio.to_thread(self.engine.decide, ask, context, index)
        else:
            decision = self.engine.decide(ask, context)
            if is_engaged(stance_for(context.settings, context.facts.mode, self.engine.aperture)):
                self._prepared.index(self._services.library)  # To be ready by the time it is needed.
        self._sources.mounting(decision.mount)
        aperture = self.engine.aperture
        if isinstance(ask, Step) and decision.surface:
            stance = events.StanceTaken(
                stance=aperture.stance, delivery=aperture.delivery, mode=context.facts.mode
            )
            self.recorder.note(stance)
        if decision.surface:
            self._instructed = instructions_sent(context, aperture, decision.surface)
        if decision.surface or isinstance(ask, Look):
            self._visible = self.engine.visible(context)
        logger.debug("%s: %s, %d visible", self.id, ask.kind, len(self._visible))
        self._save()
        outlook = self.outlook if isinstance(ask, Look) else None
        return decision.model_copy(update={"memo": aperture.model_dump(mode="json"), "outlook": outlook})

    async def refresh(self, facts: Facts | None = None, *, settle: bool = False) -> DecisionContext:
        """Brings the context up to date with the facts and the settings in force."""
        is_nudge = facts is None
        facts = facts or (self._context.facts if self._context else None)
        if not self._survey or not facts:
            raise BridgeError(tr("The session has not been surveyed."))
        services, recorder = self._services, self.recorder
        recorder.row = recorder.row._replace(mode=facts.mode)
        generation = self._generation(settle=settle)
        recorder.row = recorder.row._replace(generation=generation.id)
        in_force = services.in_force(self.folder)
        sources = services.generations.sources(generation, self.folder)
        self._prepared = await self._catalogs.prepare(self._survey, sources, facts.mounted, in_force.packs)
        catalog = self._prepared.catalog
        services.saw_names(catalog, facts.mode)
        self._sources.note(catalog, self._survey, facts, is_subagent=bool(recorder.row.origin))
        allowed = AllowedCatalog(catalog, generation.ceiling, self._sources.held(catalog))
        # The earlier one has its sets worked out.
        if self._context and self._context.allowed == allowed:
            allowed = self._context.allowed
        self._context = DecisionContext(
            in_force.settings, allowed, facts, self._survey.sections, recorder.row.origin
        )
        recorder.catalog(self._prepared)
        recorder.note(
            events.Availability(
                denied=allowed.denied,
                lazy=tuple(sorted(allowed.available - catalog.live)),
                off=tuple(sorted(allowed.off)),
                down=tuple(sorted(catalog.down)),
                generation=generation.id,
            )
        )
        # No step follows to save it, and the window shows what is to come as pending.
        if is_nudge:
            self._save(aperture=False)
        return self._context

    async def repair(self, restart: str | None) -> dict[str, dict[str, Any]]:
        """Takes the settings in force for what has failed or is restarted. Gives what to mount afresh."""
        self._sources.adopt(self._sources.failing() | ({restart} if restart else set()))
        context = await self.refresh()
        return self._sources.remounts(context.catalog, context.facts, restart)

    def requested(self, report: Requested) -> None:
        view = None
        if self._context and self._survey:
            allowed, sizes = self._context.allowed, self._survey.sizes
            visible = allowed.usable if report.native else self._visible
            view = visible, len(allowed.available), sizes.system + sizes.sdk + sizes.schemas
        self.recorder.requested(report, view)
        if view:
            signed = () if report.native else sorted(self.engine.aperture.by_signature)
            self.recorder.note(events.Signed(ids=tuple(signed)))
            self.recorder.note(self._instructed)
        if report.faulted:
            self.engine.hold("unsupported")
        self._save(aperture=report.faulted)

    def finished(self, report: Finished) -> None:
        catalog = self._context.catalog if self._context else None
        self.recorder.finished(report, self._call_row)
        before = len(self.engine.aperture.active)
        last = self.recorder.progress.last
        native = last and not last.engaged
        # A skill is loaded through the native tool, so its use is the only sign of it.
        called = (self._id_of(call.name) for call in report.calls if not call.failed)
        self.engine.used(
            i for i in called if catalog and i in catalog.live and (native or Id(i).kind == "skill")
        )
        if changed := len(self.engine.aperture.active) != before:
            self._visible = self.engine.visible(self._context) if self._context else self._visible
        self._save(aperture=changed)

    def active(self, report: Activity) -> None:
        self._now = now_of(report, self._id_of)
        replied = report.replied and self.recorder.replied(report)
        if self.recorder.called(report.index, report.earlier, report.calls, self._call_row) or replied:
            self._save(aperture=False)
        self._services.announce(None)

    async def take(self, message: Contents) -> Held:
        row = self.recorder.row
        held = await self._services.contents.take(message, row.parent if row.origin else None)
        if held.wanted:
            self._deliveries += 1
            self._services.announce(None)
        return held

    def side_called(self, report: SideCall) -> None:
        self.recorder.side_called(report)
        self._save(aperture=False)

    def titled(self, report: Titled) -> None:
        self._title = self._services.scrubber.cut_text(report.title)
        self._services.contents.name(self.id, report.title)
        if report.chosen:
            self.recorder.row = self.recorder.row._replace(title=report.title)
        self._save(aperture=False)

    def switch(self, enabled: bool) -> None:
        self.engine.notice(self._services.settings)
        self.engine.switch(enabled)
        self.operate(events.Operated(action="enable" if enabled else "disable", detail="session"))

    def reveal(self, ids: tuple[str, ...]) -> None:
        aperture = self.engine.aperture
        aperture.requested = list(dict.fromkeys([*aperture.requested, *ids]))[-1000:]
        self._save()

    def tighten(self) -> None:
        generation = self._services.generations.tighten(self.id, self.recorder.row.mode, self.folder)
        self.operate(events.Operated(action="deny", detail=generation.id))

    def deny(self, ids: tuple[str, ...]) -> None:
        if wrong := [
            i for i in ids if not (Id(i).name and Id(i).kind in ("tool", "skill", "mcp", "pack", "provider"))
        ]:
            raise BridgeError(tr("{name} is no capability id.").format(name=wrong[0]))
        self._generation(settle=True)
        self._services.generations.deny(self.id, ids)
        self.operate(events.Operated(action="deny", detail=self._generation().id))

    def rename(self, title: str) -> None:
        self.recorder.row = self.recorder.row._replace(title=title)
        self._save(aperture=False)

    def reconfigure(self) -> None:
        before, after = self._settings, self._services.settings
        self._settings = after
        self.engine.notice(after)
        self.engine.retry_mounts()
        if before.enabled != after.enabled:
            self.operate(events.Operated(action="enable" if after.enabled else "disable"))
        if before.policy != after.policy:
            self.operate(events.Operated(action="policy", detail=after.policy))

    def operate(self, event: events.Operated) -> None:
        self.recorder.add(event, upcoming=True)
        self._save()

    def close(self, *, lost: bool) -> None:
        self._sources.close()
        # The Web UI opens sessions that nobody types into.
        if not self.recorder.row.steps and not self._history and self.engine.aperture.switch is None:
            self._services.forget([self.id])
        else:
            self.recorder.add(events.Detached(lost=lost), upcoming=False)
            self._save()
        self._services.announce(None)

    def status(self) -> SessionStatus:
        row, last = self.recorder.row, self.recorder.progress.last
        stance = stance_for(self._services.settings, row.mode, self.engine.aperture)
        return SessionStatus(
            id=self.id,
            harness=self.harness,
            parent=row.parent,
            title=row.title or self._title,
            workspace=row.workspace,
            mode=row.mode,
            model=last.model if last else "",
            busy=self.recorder.busy,
            now=self._now,
            deliveries=self._deliveries,
            enabled=is_engaged(stance),
            reason=stance,
            steps=row.steps,
            visible=last.visible if last else 0,
            available=len(self._context.allowed.available) if self._context else 0,
            generation=row.generation,
            behind=self._services.generations.is_behind(row.generation, row.mode, self.folder),
            requested=tuple(self.engine.aperture.requested),
            untrusted=str(self.folder) if self._services.in_force(self.folder).waiting else "",
            failing=tuple(sorted(self._sources.failing())),
            mounted=tuple(sorted(self._context.facts.mounted)) if self._context else (),
        )

    def _id_of(self, name: str) -> str:
        """For the name that a call was made by."""
        catalog = self._context.catalog if self._context else None
        if known := catalog and (catalog.by_name.get(name) or catalog.capabilities.get(name)):
            return known.id
        # The model may have made it up, from anything that it has read.
        clean = self._services.scrubber.text(name)
        return name if name in wording.CONTROLS else clean if Id(name).kind == "skill" else tool_id(clean)

    def _call_row(self, step: int, call: Called) -> CallRow:
        capability = self._id_of(call.name)
        denied = self._context is not None and capability in self._context.allowed.denied
        return call_row(step, capability, call, denied=denied)

    def _generation(self, *, settle: bool = False) -> Generation:
        row = self.recorder.row
        started = settle or bool(row.steps or self._history)
        delegated = row.origin == "subagent"
        return self._services.generations.bind(
            self.id, row.mode, row.parent, settle=started, delegated=delegated, folder=self.folder
        )

    def _save(self, *, aperture: bool = True) -> None:
        for place, event in enumerate(self.engine.events):
            if isinstance(event, events.Mounted) and self._context:
                self.engine.events[place] = self._sources.with_failure(event, self._context.catalog)
        self.recorder.extend(self.engine.events)
        self.engine.events.clear()
        state = None
        if (aperture or self._saved is None) and self.engine.aperture.model_dump_json() != self._saved:
            self.engine.aperture.revision += 1
            self._saved = state = self.engine.aperture.model_dump_json()
        if not self.recorder.flush(state):
            self._saved = None


def _recall_aperture(services: BridgeServices, opened: Open, stored: str | None) -> Aperture:
    """The later of the journal's and the plugin's; for a new session, what its parent passes on."""
    known = [Aperture.model_validate_json(stored)] if stored else []
    with suppress(ValidationError):
        known += [Aperture.model_validate(opened.memo)] if opened.memo else []
    if known:
        return max(known, key=lambda aperture: aperture.revision)
    inherited = services.recall(opened.parent)[1] if opened.parent else None
    parent = Aperture.model_validate_json(inherited) if inherited else None
    if opened.history:
        return parent or Aperture(hold="history")
    return Aperture(switch=parent.switch, master=parent.master) if parent else Aperture()
