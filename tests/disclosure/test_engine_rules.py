"""The engine against its rules, over arbitrary histories."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from iris_core.catalog.catalog import Catalog, tool_capability
from iris_core.catalog.ceiling import Ceiling
from iris_core.catalog.packs import pack_table
from iris_core.catalog.source import Source
from iris_core.config.settings import POLICIES, Cards, Settings
from iris_core.disclosure.aperture import Aperture
from iris_core.disclosure.context import AllowedCatalog, DecisionContext
from iris_core.disclosure.engine import Engine
from iris_core.protocol.capability import Capability
from iris_core.protocol.decision import Surface
from iris_core.protocol.harness import Control, Facts, FailedCall, Route, Skill, Step, ToolFacts
from iris_core.search.index import Index

NAMES = ["bash", "read", "glob", "web_search", "job_list", "skill", "cordis_inspect_list"]
NAMES += ["mcp__hub__open", "mcp__hub__shut", "lazy_tool"]
TOOLS = {
    name: tool_capability(
        ToolFacts(name=name, description=f"About {name}", parameters='{"type": "object"}', size=900)
    )
    for name in NAMES
}
LAZY = Source(
    "provider:lazy",
    capabilities=(Capability("tool:lazy_tool", "tool", "lazy_tool", "Lazy", group="provider:lazy"),),
    required=frozenset({"lazy_tool"}),
)
SECTIONS = {
    "persona": "You are kind.",
    "tool:glob": "Glob well.",
    "tool:jobs": "Mind jobs.",
    "mcp:hub": "Knock.",
}
IDS = [tool.id for tool in TOOLS.values()]
FAMILIES = ["pack:web", "pack:creator", "mcp:hub", "provider:lazy", "skill:tidy", "nonsense"]
ROUTES = [Route(model="flash", adds_tools=True, appends_system=True), Route(model="pro")]
PACKS = pack_table({})
references = st.sampled_from(IDS + NAMES + FAMILIES)


class Disclosure(RuleBasedStateMachine):
    @initialize(
        mode=st.sampled_from(["standard", "standard", "ptc", "cordis", "minimal", "custom"]),
        route=st.sampled_from(ROUTES),
        denied=st.sets(st.sampled_from([*IDS, "mcp:hub"]), max_size=2),
        pinned=st.lists(st.sampled_from(IDS), max_size=2),
        budget=st.sampled_from([0, 200, 1800]),
    )
    def start(self, mode, route, denied, pinned, budget):
        self.mode, self.route = mode, route
        self.ceiling = Ceiling(denied=dict.fromkeys(denied, "global"))
        self.settings = Settings(pinned=pinned, cards=Cards(total_chars=budget))
        self.engine = Engine()
        self.registered = set(NAMES) - {"lazy_tool"}
        self.mounted, self.delivered, self.cues = set(), set(), set()
        self.mount_works = True
        self.surface = self.prefix = None
        self.revealed, self.carded = set(), []
        self.named = set(pinned)
        self.indexes = {}
        self.read = ""

    def context(self, **outcome):
        names = self.registered | ({"lazy_tool"} if self.mounted else set())
        tools, skills = [TOOLS[name] for name in names], [Skill(name="tidy", description="Tidy up")]
        catalog = Catalog(tools, skills, PACKS, ["hub"], [LAZY], self.mounted)
        facts = Facts(
            mode=self.mode,
            code=self.mode == "ptc",
            route=self.route,
            delivered=self.delivered,
            mounted=self.mounted,
            **outcome,
        )
        return DecisionContext(self.settings, AllowedCatalog(catalog, self.ceiling), facts, SECTIONS)

    def decide(self, ask, *, may_mount=True, **outcome):
        context = self.context(**outcome)
        key = tuple(context.catalog.capabilities)
        if key not in self.indexes:
            self.indexes[key] = Index(context.catalog.searchable)
        index = self.indexes[key] if self.engine.needs_index(ask, context) else None
        decision = self.engine.decide(ask, context, index)
        if decision.mount:
            assert may_mount
            assert not self.mounted
            assert "tool:lazy_tool" not in context.allowed.denied
            self.mounted = set(decision.mount) if self.mount_works else set()
            outcome = {"just_mounted": self.mounted} if self.mounted else {"mount_errors": {LAZY.key: "No"}}
            return self.decide(ask, may_mount=False, **outcome)
        self.read += decision.answer + (decision.note.text if decision.note else "")
        if decision.surface:
            self.surface = decision.surface
            self.mounted &= set(decision.surface.mounts)
        return decision

    @rule(message=st.none() | st.sampled_from(["hello", "use glob and web_search", "cordis_inspect_list"]))
    def step(self, message):
        self.engine.events.clear()
        decision = self.decide(Step(message=message, cues=self.cues))
        surface, happened = decision.surface, self.engine.events
        self.cues = set()
        if not self.settings.enabled or self.settings.policy == "preserve" or self.mode == "minimal":
            assert surface.allow is None
        if surface.allow is None:
            assert surface == Surface(
                denials=surface.denials, sections=surface.sections, mounts=surface.mounts
            )
            assert not surface.mounts or "tool:lazy_tool" in self.engine.aperture.active
            assert self.ceiling.denied or not surface.sections
            assert decision.note is None
            self.prefix = None
            return
        self.delivered |= set(decision.note.keys if decision.note else ())
        self.check_cache(surface, folded=any(event.kind == "folded" for event in happened))
        self.check_aperture(surface)
        for event in happened:
            if event.kind == "carded":
                self.carded += event.ids
                assert event.named or event.size <= self.settings.cards.total_chars
                assert len(self.carded) == len(set(self.carded))
                assert self.context().allowed.barred.isdisjoint(event.ids)

    def check_cache(self, surface, folded):
        prefix = (surface.listed, surface.controls, surface.sections)
        if self.prefix and not folded:
            assert prefix == self.prefix
        self.prefix = prefix

    def check_aperture(self, surface):
        usable = self.context().allowed.usable
        allowed = set(surface.allow) - {"skill"}
        assert allowed >= {name for name in self.revealed if TOOLS[name].id in usable}
        self.revealed |= allowed
        for name in allowed - set(surface.listed):
            handed_over = any(key.startswith(f"{TOOLS[name].id}@") for key in self.delivered)
            assert handed_over or f"{name}()" in self.read + str(surface.controls)

    @precondition(lambda self: self.surface)
    @rule(wanted=st.lists(references, min_size=1, max_size=3))
    def activate(self, wanted):
        self.named.update(wanted)
        decision = self.decide(Control(name="iris_activate", arguments={"capabilityId": wanted}))
        assert decision.answer
        for name in NAMES:
            assert (
                f"{name} is ready" not in decision.answer or name in self.surface.allow + self.surface.standby
            )

    @precondition(lambda self: self.surface)
    @rule(name=st.sampled_from([*NAMES, "nonsense"]))
    def call_a_hidden_tool(self, name):
        self.decide(FailedCall(name=name, code="UNKNOWN_TOOL"))

    @precondition(lambda self: self.surface and self.surface.allow and self.mode != "ptc")
    @rule(name=st.sampled_from([*NAMES, "nonsense"]), twice=st.booleans())
    def call_by_signature(self, name, twice):
        self.named.add(name)
        revealed = name in self.surface.allow
        for _ in range(1 + twice):
            if self.decide(Control(name="iris_call", arguments={"name": name, "arguments": {}})).call:
                assert name in self.surface.allow
                assert revealed or f"{name}()" in self.read + str(self.surface.controls)
                assert revealed or name not in ("cordis_inspect_list", "mcp__hub__open", "mcp__hub__shut")

    @precondition(lambda self: self.surface)
    @rule(query=references | st.text(max_size=8))
    def search(self, query):
        before = dict(self.engine.aperture.active)
        decision = self.decide(Control(name="iris_search", arguments={"query": query}), may_mount=False)
        assert self.engine.aperture.active == before
        assert not any(f"- {n}(" in decision.answer for n in NAMES if self.ceiling.denier(TOOLS[n]))

    @rule()
    def compact(self):
        self.delivered, self.cues = set(), {*self.cues, "compaction"}
        self.carded = []

    @rule()
    def start_a_job(self):
        self.cues.add("job")

    @rule(route=st.sampled_from(ROUTES))
    def change_model(self, route):
        self.route = route

    @rule(name=st.sampled_from(["mcp__hub__open", "web_search"]))
    def add_or_remove_a_tool(self, name):
        self.registered ^= {name}
        self.prefix = None

    @rule(enabled=st.booleans(), policy=st.sampled_from(POLICIES))
    def operate(self, enabled, policy):
        # A policy may reword the controls.
        self.settings = self.settings.model_copy(update={"enabled": enabled, "policy": policy})
        self.prefix = None

    @rule(mount_works=st.booleans())
    def restart(self, mount_works):
        self.engine = Engine(Aperture.model_validate_json(self.engine.aperture.model_dump_json()))
        self.mounted, self.mount_works, self.surface = set(), mount_works, None
        if "lazy_tool" in self.revealed and not mount_works:
            self.prefix = None

    @invariant()
    def nothing_above_the_ceiling_is_offered(self):
        if self.surface and self.surface.allow:
            assert not any(self.ceiling.denier(TOOLS[name]) for name in self.surface.allow)
            assert set(self.surface.listed) <= set(self.surface.allow)

    @invariant()
    def creation_needs_its_name(self):
        if self.named.isdisjoint({"pack:creator", "cordis_inspect_list", "tool:cordis_inspect_list"}):
            assert "tool:cordis_inspect_list" not in self.engine.aperture.active


TestDisclosure = Disclosure.TestCase
TestDisclosure.settings = settings(max_examples=120, stateful_step_count=30)
