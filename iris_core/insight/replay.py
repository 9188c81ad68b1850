"""Repeats a recorded session's first request and searches under other settings."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import cast

from iris_core.catalog.catalog import Catalog
from iris_core.catalog.ceiling import Ceiling
from iris_core.catalog.packs import PackTable, pack_table
from iris_core.config.profiles import GLOBAL
from iris_core.config.settings import Config
from iris_core.disclosure import wording
from iris_core.disclosure.context import AllowedCatalog, DecisionContext
from iris_core.disclosure.engine import RESULTS
from iris_core.disclosure.first_request import FirstRequest, first_request
from iris_core.disclosure.ranking import rank
from iris_core.insight.actions import Action
from iris_core.insight.timeline import Timeline
from iris_core.protocol import events
from iris_core.protocol.capability import Kind
from iris_core.protocol.harness import Facts, Route
from iris_core.search.index import Index


@dataclass
class Replayer:
    """Replays under `config`, or with one action applied to it. Sessions that are alike share the work."""

    config: Config
    _catalogs: dict[object, Catalog] = field(default_factory=dict)
    _openings: dict[object, FirstRequest] = field(default_factory=dict)
    _keys: dict[str, frozenset[int]] = field(default_factory=dict)
    _indexes: dict[Catalog, Index] = field(default_factory=dict)

    def opening(self, timeline: Timeline, action: Action | None = None) -> FirstRequest:
        context = self._context(timeline, action)
        key = context.catalog, context.facts.mode, context.facts.code, context.facts.route, action
        if key not in self._openings:
            self._openings[key] = first_request(context)
        return self._openings[key]

    def search(
        self, timeline: Timeline, asked: events.Searched, action: Action | None = None
    ) -> events.Searched:
        context = self._context(timeline, action)
        catalog = context.catalog
        if catalog not in self._indexes:
            self._indexes[catalog] = Index(catalog.searchable, reuse=self._indexes.values())
        kind = cast(Kind | None, asked.only or None)
        hits, is_listing = rank(catalog, self._indexes[catalog], asked.query, context.allowed.barred, kind)
        ranking = tuple(hit.capability.id for hit in hits)
        returned = len(ranking if is_listing else ranking[: RESULTS[wording.SEARCH]])
        return asked.model_copy(update={"ranking": ranking, "returned": returned})

    @cached_property
    def _table(self) -> PackTable:
        return pack_table(self.config.iris.packs, self.config.iris.keywords)

    def _context(self, timeline: Timeline, action: Action | None) -> DecisionContext:
        settings, mode = self.config.iris, timeline.session.mode
        # The question is what Iris would do, also when it is off just now.
        changes: dict[str, object] = {"enabled": True, "policy": "adaptive"}
        table, denied = self._table, {}
        match action:
            case Action(kind="pin"):
                changes["pinned"] = (*settings.pinned, action.target)
            case Action(kind="keywords"):
                words = (*settings.keywords.get(action.target, ()), action.words)
                table = pack_table(settings.packs, settings.keywords | {action.target: words})
            case Action(kind="deny"):
                denied = {action.target: GLOBAL}
        if timeline.session.id not in self._keys:
            self._keys[timeline.session.id] = frozenset(map(id, timeline.catalog(timeline.last)))
        key = self._keys[timeline.session.id], None if table is self._table else action
        if key not in self._catalogs:
            self._catalogs[key] = Catalog.recorded(timeline.catalog(timeline.last), table)
        ceiling = Ceiling.of(self.config.capabilities, mode, table).tightened(Ceiling(denied=denied))
        stance = timeline.latest(events.StanceTaken, timeline.last)
        route = Route(adds_tools=bool(stance and stance.delivery == "history"))
        facts = Facts(mode=mode, code=bool(timeline.steps.sdk[-1]), route=route)
        return DecisionContext(
            settings.model_copy(update=changes), AllowedCatalog(self._catalogs[key], ceiling), facts, {}
        )
