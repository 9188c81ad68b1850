"""Decides what one agent sees. The same code serves live sessions, replay and tests."""

from collections.abc import Callable, Iterable, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, field
from typing import Literal

from iris_core.config.settings import Settings
from iris_core.disclosure import notes, wording
from iris_core.disclosure.activation import Outcome, judge, mount_error
from iris_core.disclosure.answers import Answers
from iris_core.disclosure.aperture import Aperture
from iris_core.disclosure.arguments import MAX_QUERY, argument, missing_binding, references
from iris_core.disclosure.context import DecisionContext
from iris_core.disclosure.definitions import needs_definition
from iris_core.disclosure.delivery import COMPACTION, UNKNOWN_TOOL, Layout, native_surface
from iris_core.disclosure.directory import directory
from iris_core.disclosure.forwarding import arguments_for, lacks_required, target_of
from iris_core.disclosure.ranking import RANKING_DEPTH, rank
from iris_core.disclosure.stance import delivery_for, is_engaged, stance_for
from iris_core.disclosure.wants import in_use, wanted
from iris_core.protocol import events
from iris_core.protocol.capability import Capability, Kind
from iris_core.protocol.decision import Decision, ForwardedCall, Outlook
from iris_core.protocol.events import AnyEvent, Cause, Learned
from iris_core.protocol.harness import Ask, Control, FailedCall, Step
from iris_core.protocol.ids import Id
from iris_core.search.index import Index, is_confident, without_padding

RESULTS = {wording.SEARCH: 8, wording.RECOMMEND: 3}
_KINDS: dict[object, Kind | None] = {None: None, "": None, **{kind: kind for kind in wording.KINDS}}
_WITH_DEFINITION: tuple[Cause, ...] = ("model", "recovery", "operator", "pinned", "learned")


@dataclass
class Engine:
    aperture: Aperture = field(default_factory=Aperture)
    events: list[AnyEvent] = field(default_factory=list)
    """What has happened since the caller last emptied it; the caller gives each its step and time."""
    _broken: set[str] = field(default_factory=set)
    """Sources that failed to mount. Only a request by name tries them again, or each turn would stall."""
    _refusals: set[tuple[str, str]] = field(default_factory=set)
    _learned: Learned | None = None
    _used_before: AbstractSet[str] | None = None

    def decide(self, ask: Ask, context: DecisionContext, index: Index | None = None) -> Decision:
        """`index` ranks `context.catalog.searchable`; pass it when `needs_index` says so."""
        self.notice(context.settings)
        if context.facts.fell_back or context.facts.faulted:
            self.hold("unsupported" if context.facts.faulted else "fallback")
        if isinstance(ask, Step):
            return self._step(ask, context, index)
        if not is_engaged(self.aperture.stance):
            return Decision(answer=wording.OFFLINE if isinstance(ask, Control) else "", failed=True)
        if isinstance(ask, FailedCall):
            return self._recover(ask, context, index)
        if isinstance(ask, Control) and ask.name in RESULTS and index:
            return self._search(ask, context, index)
        if isinstance(ask, Control) and ask.name == wording.CALL:
            return self._forward(ask, context, index)
        if isinstance(ask, Control):
            asked = references(argument(ask.arguments, "capabilityId"), context.catalog)
            return self._activate(asked, "model", context, index) if asked else _bad(wording.BAD_IDS)
        return Decision()

    def outlook(self, context: DecisionContext) -> Outlook:
        """What the next step will need unless something happens first. Nothing changes."""
        stance = stance_for(context.settings, context.facts.mode, self.aperture)
        if not is_engaged(stance):
            return Outlook()
        trial = Engine(self.aperture.model_copy(deep=True))
        surface = trial._arrange(Step(), stance, trial._wanted(Step(), stance, context), context).surface()
        return Outlook(keep=(*(surface.allow or ()), *surface.standby), controls=surface.controls)

    def needs_index(self, ask: Ask, context: DecisionContext) -> bool:
        if isinstance(ask, Step):
            engaged = is_engaged(stance_for(context.settings, context.facts.mode, self.aperture))
            return engaged and bool(ask.message) and not context.settings.legacy_interface
        if isinstance(ask, Control) and ask.name == wording.ACTIVATE:
            asked = references(argument(ask.arguments, "capabilityId"), context.catalog)
            return not all(map(context.catalog.resolve, asked))
        return isinstance(ask, Control | FailedCall)

    @property
    def wants_history(self) -> bool:
        """Until its first step a session's catalog may still grow, and its project's set change."""
        return self._used_before is None or not self.aperture.stance

    def start_with(self, learned: Learned | None, used: AbstractSet[str]) -> None:
        """What the project's earlier sessions have shown. A session that has begun keeps its starting set."""
        self._used_before = used
        if not self.aperture.stance:
            self._learned = learned
            self.aperture.learned = {tool.id: tool.form for tool in learned.tools} if learned else {}

    def notice(self, settings: Settings) -> None:
        if self.aperture.master not in (None, settings.enabled):
            self.aperture.switch = self.aperture.hold = None
        self.aperture.master = settings.enabled

    def switch(self, enabled: bool) -> None:
        self.aperture.switch, self.aperture.hold = enabled, None

    def hold(self, reason: Literal["fallback", "unsupported"]) -> None:
        """The model has seen the native surface, and hiding it again would cost more than it saves."""
        self.aperture.hold = self.aperture.hold or reason

    def retry_mounts(self) -> None:
        self._broken.clear()

    def used(self, ids: Iterable[str]) -> None:
        """What the model has called stays in view, should Iris take over a native session."""
        if new := tuple(i for i in dict.fromkeys(ids) if i not in self.aperture.active):
            self.aperture.active.update(dict.fromkeys(new, "used"))
            if is_engaged(self.aperture.stance):
                self.events.append(events.Activated(ids=new, cause="used"))

    def visible(self, context: DecisionContext) -> frozenset[str]:
        """What the model can call or has the description of, while Iris shapes the session."""
        skills = context.allowed.skills & self.aperture.listed_skills.union(self.aperture.active)
        return skills.union(tool.id for tool in Layout(context, self.aperture).tools)

    def _step(self, ask: Step, context: DecisionContext, index: Index | None) -> Decision:
        aperture = self.aperture
        stance = stance_for(context.settings, context.facts.mode, aperture)
        if ask.late and stance != aperture.stance:
            return Decision()
        facts = context.facts
        if absent := context.allowed.always_connected.difference(
            facts.mounted, facts.mount_errors, self._broken
        ):
            return Decision(mount={key: context.catalog.sources[key].spec for key in sorted(absent)})
        if not is_engaged(stance):
            return self._step_natively(stance, context)

        outcomes = self._wanted(ask, stance, context)
        retry = {o.mount.key for o in outcomes if o.mount and o.cause == "operator"}
        if mounts := _mounts(outcomes, lambda key: key not in self._broken or key in retry):
            return mounts
        if self._learned:
            self.events.append(self._learned.model_copy(update={"time": 0.0}))
            self._learned = None
        before = aperture.directory
        layout = self._arrange(ask, stance, outcomes, context)
        offered, carded = notes.offer(layout, index, ask.message, self._used_before or frozenset())
        if aperture.directory and aperture.directory is not before:
            carded = carded.model_copy(update={"named": aperture.directory.named})
        if carded.ids or carded.named:
            self.events.append(carded)
        return Decision(surface=layout.surface(), note=notes.note(layout, offered))

    def _wanted(self, ask: Step, stance: str, context: DecisionContext) -> list[Outcome]:
        kept = None if self._begins_anew(context) else self.aperture.directory
        return wanted(
            ask.cues, context, self.aperture.model_copy(update={"stance": stance, "directory": kept})
        )

    def _begins_anew(self, context: DecisionContext) -> bool:
        """Only then may the prefix change. After a compaction or on another model, it is still warm."""
        aperture = self.aperture
        in_code = context.facts.code
        other_form = aperture.delivery != "native" and in_code != (aperture.delivery == "sdk")
        return not is_engaged(aperture.stance) or aperture.directory is None or other_form

    def _arrange(self, ask: Step, stance: str, outcomes: list[Outcome], context: DecisionContext) -> Layout:
        aperture = self.aperture
        anew, first, was_native = (
            self._begins_anew(context),
            not aperture.stance,
            aperture.delivery == "native",
        )
        self._take(stance, context)
        self._commit(outcomes, context)
        aperture.requested.clear()
        aperture.unread.clear()
        if COMPACTION in ask.cues:
            aperture.compacted()
        layout = Layout(context, aperture)
        if layout.skill_list:
            aperture.listed_skills |= context.allowed.skills
        folds = anew or was_native or aperture.delivery == "native"
        if folds and layout.fold(sections=not ask.late) and not first:
            self.events.append(events.Folded(reason="switch" if anew else "forced"))
        if anew:
            aperture.directory = directory(layout)
            aperture.named.update(aperture.directory.named)
        return layout

    def _step_natively(self, stance: str, context: DecisionContext) -> Decision:
        # The session keeps the providers and servers that it uses.
        if mounts := _mounts(in_use(context, self.aperture), lambda key: key not in self._broken):
            return mounts
        self._take(stance, context)
        self._commit((), context)
        return Decision(surface=native_surface(context))

    def _take(self, stance: str, context: DecisionContext) -> None:
        delivery = delivery_for(context.settings, context.facts) if is_engaged(stance) else "native"
        self.aperture.stance, self.aperture.delivery = stance, delivery

    def _search(self, ask: Control, context: DecisionContext, index: Index) -> Decision:
        query, kind = argument(ask.arguments, "query"), argument(ask.arguments, "kind")
        if not isinstance(query, str):
            return _bad(wording.BAD_QUERY)
        if not isinstance(kind, str | None) or kind not in _KINDS:
            return _bad(wording.BAD_KIND)
        query, answers = query.strip()[:MAX_QUERY], Answers(Layout(context, self.aperture))
        barred = context.withheld(self.aperture.stance)
        hits, is_listing = rank(context.catalog, index, query, barred, _KINDS[kind])
        ranking = [hit.capability for hit in hits]
        if is_listing:
            returned, answer = len(ranking), answers.listing(ranking)
        else:
            best = without_padding(hits[: RESULTS[ask.name]])
            returned, confident = len(best), bool(best) and is_confident(best)
            answer = answers.results(ranking[:returned], confident=confident) if query else answers.browse()
        ids = tuple(capability.id for capability in ranking[:RANKING_DEPTH])
        self.events.append(
            events.Searched(
                control=ask.name, query=query, only=kind, ranking=ids, returned=min(returned, len(ids))
            )
        )
        return Decision(surface=answers.layout.surface(), answer=answer)

    def _forward(self, ask: Control, context: DecisionContext, index: Index | None) -> Decision:
        """The plugin forwards a plain call of a revealed tool by itself, and asks about any other."""
        name = target_of(ask.arguments)
        if not name or name in wording.CONTROLS:
            return _bad(wording.bad_call())
        tool = context.catalog.resolve(name)
        if tool and tool.kind == "skill" and (loader := context.catalog.resolve("tool:skill")):
            tool, ask = loader, ask.model_copy(update={"arguments": {"arguments": {"name": tool.name}}})
        if tool is None or tool.is_family:
            return self._reveal_instead(name, context, index)
        arguments = arguments_for(tool, ask.arguments)
        is_hidden = tool.id in self.aperture.unread or tool not in Layout(context, self.aperture).tools
        if is_hidden and (why := self._obstacle(tool, arguments, context)):
            return self._reveal_instead(name, context, index, wording.not_run(tool, why))
        if arguments is None:
            return _bad(wording.bad_call(tool))
        # The answer is read only if the plugin could not put the call in the control's place.
        call = ForwardedCall(name=tool.name, arguments=arguments)
        forwarded = Decision(call=call, answer=wording.CALL_DIRECTLY, failed=True)
        if not is_hidden:
            return forwarded
        activated = self._activate([tool.id], "model", context, index, by_signature=True)
        if activated.mount or activated.failed:
            return activated
        return forwarded.model_copy(update={"surface": activated.surface})

    def _obstacle(
        self, tool: Capability, arguments: dict[str, object] | None, context: DecisionContext
    ) -> wording.Obstacle | None:
        """Why a hidden tool cannot be activated and run in one step."""
        aperture, facts = self.aperture, context.facts
        # Then the harness runs only the tools that it had when the step began.
        too_late = (facts.fixes_tools_early or facts.reviewed) and (
            tool.id not in context.catalog.live or tool.group in facts.just_mounted
        )
        if tool.id not in aperture.signatures_told or too_late or context.follows_code_rules(aperture.stance):
            return "unseen"
        if tool.id in aperture.unread or needs_definition(tool, context):
            return "definition"
        return "arguments" if arguments is None or lacks_required(tool, arguments) else None

    def _recover(self, ask: FailedCall, context: DecisionContext, index: Index | None) -> Decision:
        name = ask.name if ask.error is None else missing_binding(ask.error, context.catalog)
        if not name or name in wording.CONTROLS:
            return Decision()
        if ask.error is not None or ask.code == UNKNOWN_TOOL:
            return self._reveal_instead(name, context, index, direct=True)
        tool = context.catalog.by_name.get(name)
        if not tool or tool.id not in self.aperture.by_signature or not (ask.code or tool.kind == "mcp"):
            return Decision()
        self.aperture.by_signature.discard(tool.id)
        return Decision(surface=Layout(context, self.aperture).surface(), answer=wording.DEFINITION_FOLLOWS)

    def _reveal_instead(
        self, name: str, context: DecisionContext, index: Index | None, why: str = "", *, direct: bool = False
    ) -> Decision:
        """For a call that does not run. Nor does a second one in the same reply."""
        tool = context.catalog.resolve(name)
        by_name = not direct and tool and tool.id in context.catalog.explicit
        before = set(self.aperture.active)
        decision = self._activate([name[:200]], "model" if by_name else "recovery", context, index)
        if decision.mount:
            return decision
        self.aperture.unread |= self.aperture.active.keys() - before
        answer = why if why and not decision.failed else f"{wording.NOT_REPLAYED} {decision.answer}"
        return Decision(surface=Layout(context, self.aperture).surface(), answer=answer, failed=True)

    def _activate(
        self,
        asked: Sequence[str],
        cause: Cause,
        context: DecisionContext,
        index: Index | None,
        *,
        by_signature: bool = False,
    ) -> Decision:
        outcomes = [judge(reference, cause, context, self.aperture) for reference in asked]
        if mounts := _mounts(outcomes, lambda _: True):
            return mounts
        for outcome in outcomes:
            outcome.by_signature = by_signature
        self._commit(outcomes, context)
        # A server that lacks the tool that was asked for stays connected, since it may list it later.
        in_use_now = {Id(i).server for i in self.aperture.active}
        for key in sorted(context.facts.just_mounted - in_use_now):
            if Id(key).is_server:
                self.aperture.active[key] = cause
        layout = Layout(context, self.aperture)
        answer = "\n".join(line for o in outcomes for line in Answers(layout).activation(o, index))
        succeeded = any(outcome.ready or outcome.choice for outcome in outcomes)
        return Decision(surface=layout.surface(), answer=answer, failed=not succeeded)

    def _commit(self, outcomes: Iterable[Outcome], context: DecisionContext) -> None:
        for key in sorted(
            {*context.facts.mount_errors, *context.facts.just_mounted} & context.catalog.sources.keys()
        ):
            error = mount_error(context.catalog.sources[key], context)
            (self._broken.add if error else self._broken.discard)(key)
            self.events.append(events.Mounted(source=key, error=error))
        for outcome in outcomes:
            if new := tuple(c.id for c in outcome.ready if c.id not in self.aperture.active):
                self.aperture.active.update(dict.fromkeys(new, outcome.cause))
                self.aperture.by_signature.update(new if outcome.by_signature else ())
                self.events.append(events.Activated(ids=new, cause=outcome.cause, detail=outcome.detail))
            if outcome.cause in _WITH_DEFINITION and not outcome.by_signature:
                self.aperture.by_signature.difference_update(c.id for c in outcome.ready)
            if outcome.choice and outcome.choice.id in context.catalog.sources:
                # The server stays connected while the model chooses among its tools.
                self.aperture.active.setdefault(outcome.choice.id, outcome.cause)
            for reference, reason, detail in outcome.refused:
                asked = outcome.cause in ("model", "recovery", "operator")
                # A standing want, such as a pin, is refused at every turn but recorded once.
                if asked or (outcome.cause == "pinned" and (reference, reason) not in self._refusals):
                    self._refusals.update([] if asked else [(reference, reason)])
                    self.events.append(
                        events.Refused(id=reference, reason=reason, cause=outcome.cause, detail=detail)
                    )


def _mounts(outcomes: Iterable[Outcome], may_mount: Callable[[str], bool]) -> Decision | None:
    specs = {o.mount.key: o.mount.spec for o in outcomes if o.mount and may_mount(o.mount.key)}
    return Decision(mount=specs) if specs else None


def _bad(answer: str) -> Decision:
    return Decision(answer=answer, failed=True)
